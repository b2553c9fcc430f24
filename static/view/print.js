/** The printed sheet: the picture on the screen, with the ends marked as in a download, and no route. */

import { button, canvas, closeMenus, contextOf } from "../app/dom.js";
import { state } from "../app/store.js";
import { paintMaze } from "./scene.js";
import { paintLines } from "./walls.js";

/** In pixels: about 300 to the inch on A4. */
const SIDE = 3000;
/** As a share of the longer side: room for marks that stand beside the ends. */
const BORDER = 0.04;

export function offerPrinting() {
  const sheet = canvas("sheet");
  // Painted here and now, since the browser's own Print does not wait for Python.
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
  const side = Math.max(right - left, bottom - top);
  const k = Math.floor(SIDE / side) || SIDE / side;
  const margin = Math.round(BORDER * k * side);
  const [width, height] = [right - left, bottom - top].map((length) => Math.ceil(length * k) + 2 * margin);
  Object.assign(sheet, { width, height });
  const view = { k, x: margin - left * k, y: margin - top * k, width, height, density: 1 };
  const context = contextOf(sheet);
  context.save();
  context.rect(margin, margin, width - 2 * margin, height - 2 * margin);
  context.clip();
  paintMaze(context, view, "picture");
  context.restore();
  for (const pen of state.mazes.flatMap(({ badges }) => badges)) paintLines(context, view, pen);
}
