/** The Check panel: the figures of a design, and highlights of its flaws. */

import { create, element, input } from "../app/dom.js";
import { work } from "../app/jobs.js";
import { set, state, watch } from "../app/store.js";
import { paintCells } from "../view/cells.js";
import { HIGHLIGHTS, word } from "../view/colours.js";

/** @typedef {{ figures: [string, string][], highlights?: Uint8Array, present: number }} Check */

/** @type {WeakMap<object, Check>} by answer */
const checks = new WeakMap();

export function offerChecking() {
  const boxes = Object.entries(HIGHLIGHTS).map(([name, colour]) => {
    const box = /** @type {HTMLInputElement} */ (element("highlights").querySelector(`[value=${name}]`));
    box.parentElement?.style.setProperty("--swatch", colour);
    return box;
  });

  const show = (absence = "") => {
    const { answer, grid } = state;
    const check = answer && checks.get(answer);
    element("figures").replaceChildren(
      ...(check?.figures ?? [[absence, ""]]).flatMap(([label, text]) => [
        create("dt", { textContent: label }),
        create("dd", { textContent: text }),
      ]),
    );
    for (const [bit, box] of boxes.entries()) box.disabled = !((check?.present ?? 0) & (1 << bit));
    const colours = Object.values(HIGHLIGHTS);
    // Of a cell's bits that are switched on, the highest decides.
    const palette = Uint32Array.from({ length: 2 ** colours.length }, (_, bits) => {
      const colour = colours.findLast((_colour, bit) => bits & (1 << bit) && boxes[bit].checked);
      return colour ? word(colour, 0.65) : 0;
    });
    const flaws = boxes.some((box) => box.checked && !box.disabled) && check?.highlights;
    set({
      overlay:
        grid && flaws ? { tint: (context, view) => paintCells(context, view, grid, flaws, palette, "tint") } : null,
    });
  };
  input("highlights").onchange = () => show();

  watch(["panel", "answer"], async () => {
    const { panel, answer, grid } = state;
    if (panel !== "check") return;
    show(grid ? "Counting…" : "There is no maze to check.");
    if (!answer || !grid || checks.has(answer)) return;
    const check = await work("Checking the design", "check.figures");
    if (check) checks.set(answer, check);
    if (state.panel === "check" && state.answer === answer) show("Not counted.");
  });
}
