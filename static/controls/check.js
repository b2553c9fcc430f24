/** The Check panel: the figures of a design, and highlights of its flaws. */

import { create, element, input } from "../app/dom.js";
import { work } from "../app/jobs.js";
import { set, state, watch } from "../app/store.js";
import { HIGHLIGHTS } from "../view/colours.js";

export function offerChecking() {
  const boxes = Object.entries(HIGHLIGHTS).map(([name, colour]) => {
    const box = /** @type {HTMLInputElement} */ (element("highlights").querySelector(`[value=${name}]`));
    box.parentElement?.style.setProperty("--swatch", colour);
    return box;
  });
  const highlight = () => {
    const bits = boxes.reduce((sum, box, bit) => sum + (box.checked ? 1 << bit : 0), 0);
    set({ highlighted: state.panel === "check" ? bits : 0 });
  };
  input("highlights").onchange = highlight;
  watch(["panel"], highlight);

  watch(["panel", "answer"], async () => {
    if (state.panel !== "check" || !state.answer || !state.grid || state.check) return;
    const check = await work("Checking the design", (python, edits) => python.check(edits));
    if (check) set({ check });
  });

  watch(["check", "grid"], () => {
    const { check, grid } = state;
    const figures = check?.figures ?? [[grid ? "Counting…" : "There is no maze to check.", ""]];
    element("figures").replaceChildren(
      ...figures.flatMap(([label, text]) => [
        create("dt", { textContent: label }),
        create("dd", { textContent: text }),
      ]),
    );
    for (const [bit, box] of boxes.entries()) box.disabled = !((check?.present ?? 0) & (1 << bit));
  });
}
