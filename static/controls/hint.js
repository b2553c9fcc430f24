/** Play's slider, which shows only the first part of the route. */

import { button, clamp, element, input } from "../app/dom.js";
import { set, state, watch } from "../app/store.js";
import { bringIntoView, camera, freeArea } from "../view/camera.js";
import { lengthOf, tipOf } from "../view/route.js";

/** As a fraction of the route. */
const LONGEST_STEP = 0.05;
const PERCENT = new Intl.NumberFormat("en", { style: "percent", maximumSignificantDigits: 2 });

/** A step is never longer than the view is wide, so that one can walk a big maze and not lose one's place. */
function step() {
  const { width, height } = freeArea();
  const onScreen = state.answer ? lengthOf(state.answer.route) * camera().k : 0;
  return Math.min(LONGEST_STEP, Math.min(width, height) / onScreen || 1);
}

/** @param {number} fraction */
function reveal(fraction) {
  set({ reveal: clamp(fraction, 0, 1) });
  if (state.answer?.route.length) bringIntoView(tipOf(state.answer.route, state.reveal).point);
}

export function offerHints() {
  const slider = input("hint-amount");
  const unfold = (/** @type {boolean} */ open) => {
    element("peeking").hidden = !open;
    button("peek").ariaExpanded = String(open);
  };
  button("peek").onclick = () => unfold(button("peek").ariaExpanded !== "true");
  watch(["panel"], () => unfold(false));
  slider.oninput = () => reveal(slider.valueAsNumber / 100);
  button("hint-less").onclick = () => reveal(state.reveal - step());
  button("hint-more").onclick = () => reveal(state.reveal + step());

  watch(["reveal", "answer"], () => {
    slider.valueAsNumber = 100 * state.reveal;
    element("hint-figure").textContent = slider.ariaValueText = PERCENT.format(state.reveal);
    for (const control of [slider, button("hint-less"), button("hint-more")]) {
      control.disabled = state.answer?.status !== "solved";
    }
  });
}
