/** The Check panel: whether a design has one way through, its figures, and where its flaws are. */

import { button, create, element, input } from "../app/dom.js";
import { work } from "../app/jobs.js";
import { set, state, watch } from "../app/store.js";
import { t } from "../language/phrase.js";
import { write } from "../language/write.js";
import { paintCells } from "../view/cells.js";
import { word } from "../view/colours.js";
import { paintRoute } from "../view/route.js";
import { routeColour, showLegend } from "./legend.js";

/** @import { Words } from "../language/phrase.js" */

/**
 * @typedef {object} Check
 * @property {Words} verdict
 * @property {[Words, Words][]} figures
 * @property {Words} length of the shortest route
 * @property {{ line: Float32Array, length: Words }[]} others each line is the stretch that leaves the shortest route
 * @property {Record<string, boolean>} present which flaws there are
 * @property {Uint8Array} [highlights] for each cell, a bit for each flaw
 */

/** In the order of their bits. */
const FLAWS = { loops: "#3aa0f0", sealed: "#55555f" };
/** Apart from each other and from the route, in each kind of colour blindness. */
const OTHER_ROUTES = ["#0072b2", "#f0a000", "#3b2a80"];

/** @type {WeakMap<object, Check>} by answer */
const checks = new WeakMap();
const boxes = Object.keys(FLAWS).map(
  (name) => /** @type {HTMLInputElement} */ (element("highlights").querySelector(`[value=${name}]`)),
);

export function offerChecking() {
  for (const [bit, colour] of Object.values(FLAWS).entries()) {
    boxes[bit].parentElement?.style.setProperty("--swatch", colour);
  }
  input("highlights").onchange = () => show();
  button("count-again").onclick = count;
  watch(["panel", "answer"], count);
  watch(["reveal"], () => state.panel === "check" && state.answer && checks.has(state.answer) && show());
}

async function count() {
  const { panel, answer, grid } = state;
  if (panel !== "check") return;
  show(grid || !answer ? t("check.counting") : t("check.no-maze"));
  if (!answer || !grid || checks.has(answer)) return;
  const check = await work(t("stage.checking"), "check.figures");
  if (check) checks.set(answer, check);
  if (state.panel === "check" && state.answer === answer) show(t("check.stopped"), true);
}

/** @param {[Words, Words]} figure */
function rowOf([label, text]) {
  const row = create("div");
  row.append(write(create("dt"), label), write(create("dd"), text));
  return row;
}

/** @param {Words} [absence] what to say if there are no figures @param {boolean} [stopped] */
function show(absence = "", stopped = false) {
  const check = (state.answer && checks.get(state.answer)) || undefined;
  write(element("verdict"), check?.verdict ?? absence);
  button("count-again").hidden = Boolean(check) || !stopped;
  element("figures").replaceChildren(...(check?.figures ?? []).map(rowOf));

  // The other routes would give a hidden one away.
  const others = state.reveal === 1 ? (check?.others ?? []) : [];
  /** @type {[Words, string][]} */
  const lines = others.map(({ length }, i) => [t("check.another-way", { length }), OTHER_ROUTES[i]]);
  const shortest = t("check.shortest", { length: check?.length ?? "" });
  showLegend(element("other-routes"), others.length ? [[shortest, routeColour()], ...lines] : []);
  element("highlights").hidden = !check?.highlights;
  for (const box of boxes) box.disabled = !check?.present[box.value];
  set({ overlay: check ? overlayOf(check.highlights, others) : null });
}

/**
 * @param {Check["highlights"]} flaws
 * @param {Check["others"]} others
 * @returns {import("../app/store.js").Overlay | null}
 */
function overlayOf(flaws, others) {
  const { grid } = state;
  const wanted = boxes.map((box) => box.checked && !box.disabled);
  if (!grid || !(others.length || wanted.includes(true))) return null;
  const colours = Object.values(FLAWS);
  const palette = Uint32Array.from({ length: 2 ** colours.length }, (_, bits) => {
    const colour = colours.findLast((_colour, bit) => bits & (1 << bit) && wanted[bit]);
    return colour ? word(colour, 0.65) : 0;
  });
  return {
    tint(context, view) {
      if (flaws && wanted.includes(true)) paintCells(context, view, grid, flaws, palette, "tint");
      for (const [i, { line }] of [...others.entries()].reverse()) {
        paintRoute(context, view, line, 1, grid.corridor, { colour: OTHER_ROUTES[i] });
      }
    },
  };
}
