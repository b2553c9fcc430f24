/** The Hint panel: shows only the first part of the route. */

import { button, element, input } from "../app/dom.js";
import { set, state, watch } from "../app/store.js";
import { bringIntoView } from "../view/camera.js";
import { tipOf } from "../view/route.js";

/** As fractions of the route. */
const FIRST_HINT = 0.1;
const A_LITTLE = 0.05;

/** @param {number} fraction */
function reveal(fraction) {
  set({ reveal: Math.min(fraction, 1) });
  if (state.answer?.route.length) bringIntoView(tipOf(state.answer.route, state.reveal).point);
}

export function offerHints() {
  const slider = input("hint-amount");
  slider.oninput = () => reveal(slider.valueAsNumber / 100);
  button("hint-more").onclick = () => reveal(state.reveal + A_LITTLE);
  button("hint-all").onclick = () => set({ reveal: 1 });

  watch(["panel"], () => {
    if (state.panel === "hint" && (state.reveal === 0 || state.reveal === 1)) set({ reveal: FIRST_HINT });
  });
  watch(["reveal", "answer"], () => {
    slider.valueAsNumber = 100 * state.reveal;
    element("hint-figure").textContent = slider.ariaValueText = `${Math.round(100 * state.reveal)}%`;
    for (const control of [slider, button("hint-more"), button("hint-all")]) {
      control.disabled = state.answer?.status !== "solved";
    }
  });
}
