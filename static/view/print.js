/** The printed sheet: the maze with its ends and edits, and without its route. */

import { button, canvas, closeMenus, contextOf } from "../app/dom.js";
import { state } from "../app/store.js";
import { paintEnds } from "./marks.js";
import { paintMaze } from "./scene.js";

/** In pixels: about 300 to the inch on A4, and room for the marks of the ends. */
const SIDE = 3000;
const MARGIN = 48;

export function offerPrinting() {
  const sheet = canvas("sheet");
  const update = (/** @type {boolean} */ printing) =>
    printing ? paintSheet(sheet) : Object.assign(sheet, { width: 0 });
  window.addEventListener("beforeprint", () => update(true));
  matchMedia("print").addEventListener("change", ({ matches }) => update(matches));
  button("print").onclick = () => {
    closeMenus();
    window.print();
  };
}

/** @param {HTMLCanvasElement} sheet */
function paintSheet(sheet) {
  if (!state.size) return;
  const [left, top, right, bottom] = state.job?.edits.crop ?? [0, 0, ...state.size];
  const largest = SIDE / Math.max(right - left, bottom - top);
  const k = Math.floor(largest) || largest;
  const [width, height] = [right - left, bottom - top].map((side) => Math.ceil(side * k) + 2 * MARGIN);
  Object.assign(sheet, { width, height });
  const view = { k, x: MARGIN - left * k, y: MARGIN - top * k, width, height, density: 3.5 };
  const context = contextOf(sheet);
  context.save();
  context.rect(MARGIN, MARGIN, width - 2 * MARGIN, height - 2 * MARGIN);
  context.clip();
  paintMaze(context, view, "picture");
  context.restore();
  paintEnds(context, view, state.ends);
}
