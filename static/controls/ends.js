/** Choosing the ends: tap two places, drag a mark, or move it with the arrow keys. */

import { button, clamp, create, element } from "../app/dom.js";
import { edit } from "../app/jobs.js";
import { set, state, watch } from "../app/store.js";
import { bringIntoView, camera, onMove, toPicture, toScreen, zoomBy } from "../view/camera.js";
import { ZOOM_STEP } from "./explore.js";

/** @import { Point } from "../app/types.js" */

/** @type {Record<string, Point>} */
export const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/** In CSS pixels: a tap this near a candidate or the picture's edge means it, and this near the last tap repeats it. */
const NEAR = 18;
const SAME = 6;
/** More candidates than this would bury the other controls in the tab order. The crosshair reaches the rest. */
const MAX_CANDIDATE_BUTTONS = 12;

/** On the screen. @param {Point} a @param {Point} b */
const apart = (a, b) => Math.hypot(a[0] - b[0], a[1] - b[1]) * camera().k;

/** @param {Point} point @returns {Point} */
function inPicture([x, y]) {
  const [width, height] = state.size ?? [1, 1];
  return [clamp(x, 0, width - 1), clamp(y, 0, height - 1)];
}

const candidates = () => (state.answer?.status === "needs-ends" ? state.answer.candidates : []);

/** @type {import("./pointer.js").Tool} */
export const ends = {
  tap(point) {
    const [nearest] = candidates().toSorted((a, b) => apart(a, point) - apart(b, point));
    const chosen = nearest && apart(nearest, point) < NEAR ? nearest : inPicture(point);
    const start = state.draft?.ends?.[0];
    if (apart(chosen, point) > NEAR + camera().k / 2) {
      set({ draft: null });
    } else if (start && apart(start, chosen) < SAME) {
      set({ draft: null });
      zoomBy(ZOOM_STEP, toScreen(point)); // a double tap
    } else {
      choose(chosen);
    }
  },
};

/** @param {Point} point */
function choose(point) {
  const start = state.draft?.ends?.[0];
  if (start) edit({ ends: [start, point] });
  else set({ draft: { ends: [point] } });
}

export function offerEnds() {
  const handles = [button("start-handle"), button("end-handle")];
  handles.forEach(makeMovable);
  /** @type {HTMLElement[]} */
  let choices = [];

  const place = () => {
    const points = state.tool === "ends" ? (state.draft?.ends ?? state.ends) : [];
    for (const [i, handle] of handles.entries()) position(handle, points.length === 2 ? points[i] : undefined);
    for (const [i, choice] of choices.entries()) position(choice, candidates()[i]);
  };
  watch(["answer"], () => {
    if (choices.some((choice) => choice === document.activeElement)) element("maze").focus();
    for (const choice of choices) choice.remove();
    choices = candidates().slice(0, MAX_CANDIDATE_BUTTONS).map(candidateButton);
    element("stage").append(...choices);
  });
  watch(["ends", "draft", "tool", "answer"], place);
  onMove(place);
}

/** @param {HTMLElement} handle @param {Point} [point] */
function position(handle, point) {
  handle.hidden = !point;
  if (point)
    handle.style.translate = toScreen(point)
      .map((offset) => `${offset}px`)
      .join(" ");
}

/** @param {Point} point @param {number} index */
function candidateButton(point, index) {
  return create("button", {
    className: "handle candidate",
    ariaLabel: `Possible end ${index + 1}, at ${point.map(Math.round).join(", ")}`,
    onclick: () => choose(point),
    onfocus: () => bringIntoView(point),
  });
}

/** @param {HTMLElement} handle @param {number} index */
function makeMovable(handle, index) {
  /** From the pointer to the middle of the mark, so that the mark does not jump when it is taken. @type {Point} */
  let grip = [0, 0];
  handle.onpointerdown = ({ pointerId, clientX, clientY }) => {
    const [x, y] = toScreen(state.ends[index]);
    grip = [x - clientX, y - clientY];
    handle.setPointerCapture(pointerId);
  };
  handle.onpointermove = ({ pointerId, clientX, clientY }) => {
    if (!handle.hasPointerCapture(pointerId) || state.ends.length < 2) return;
    const point = inPicture(toPicture([clientX + grip[0], clientY + grip[1]]));
    if (state.draft || apart(point, state.ends[index]) > SAME) set({ draft: { ends: state.ends.with(index, point) } });
  };
  handle.onpointerup = () => (state.draft?.ends ? edit({ ends: state.draft.ends }) : choose(state.ends[index]));
  handle.onpointercancel = () => set({ draft: null });

  handle.onfocus = () => handle.matches(":focus-visible") && bringIntoView(state.ends[index]);
  handle.onkeydown = (event) => {
    if (!(event.key in ARROWS)) return;
    event.preventDefault();
    // Step from where the end was put, not from where it snapped to, or it could never cross a wall.
    const [x, y] = state.job?.edits.ends[index] ?? state.ends[index];
    const step = (state.grid?.corridor ?? 1) * (event.shiftKey ? 10 : 1);
    const point = inPicture([x + step * ARROWS[event.key][0], y + step * ARROWS[event.key][1]]);
    edit({ ends: state.ends.with(index, point) });
    bringIntoView(point);
  };
}
