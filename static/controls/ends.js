/** Choosing the ends: tap two places, drag a mark, or move it with the arrow keys. */

import { ARROWS, button, clamp, create, element } from "../app/dom.js";
import { givenEnds } from "../app/job.js";
import { placeEnds } from "../app/jobs.js";
import { set, state, watch } from "../app/store.js";
import { bringIntoView, camera, onMove, toScreen } from "../view/camera.js";
import { doubtsShown } from "../view/scene.js";

/** @import { Point } from "../app/types.js" */

/** In CSS pixels: a press this near a mark, a ring or the picture's edge means it, and this near the last repeats it. */
const NEAR = 22;
const SAME = 6;
/** More candidates than this would bury the other controls in the tab order. The crosshair reaches the rest. */
const MAX_CANDIDATE_BUTTONS = 12;
const MOVED = ["Start moved.", "End moved."];

/** On the screen. @param {Point} a @param {Point} b */
const apart = (a, b) => Math.hypot(a[0] - b[0], a[1] - b[1]) * camera().k;

/** The one of `points` that a press at `point` means, if any. @param {Point[]} points @param {Point} point */
export const meant = (points, point) =>
  points.filter((other) => apart(other, point) < NEAR).sort((a, b) => apart(a, point) - apart(b, point))[0];

/** @param {Point} point @returns {Point} */
function inPicture([x, y]) {
  const [width, height] = state.size ?? [1, 1];
  return [clamp(x, 0, width - 1), clamp(y, 0, height - 1)];
}

const candidates = () => (state.answer?.status === "needs-ends" ? state.answer.candidates : []);
const loneStart = () => state.pending?.ends?.[0] ?? (state.ends.length === 1 ? state.ends[0] : undefined);
/** While the route is hidden, a drag from S is someone tracing it. Only Edit moves the ends then. */
const isPuzzle = () => state.answer?.status === "solved" && state.reveal < 1;
const movable = () => (state.tool === "ends" || (state.tool === "look" && !isPuzzle()) ? state.ends : []);

/** @type {import("./pointer.js").Tool & { tap: (point: Point) => void }} */
export const ends = {
  tap(point) {
    const chosen = meant([...candidates(), ...movable()], point) ?? inPicture(point);
    const start = loneStart();
    const stray = apart(chosen, point) > NEAR + camera().k / 2;
    if (stray || (start && apart(start, chosen) < SAME)) set({ pending: null });
    else choose(chosen);
  },
  grabs: (point) => Boolean(meant(movable(), point)),
  drag(from, to) {
    const end = meant(movable(), from);
    if (!end) return;
    // The mark keeps its place under the pointer, so that it does not jump when it is taken.
    const point = inPicture([end[0] + to[0] - from[0], end[1] + to[1] - from[1]]);
    set({ pending: { ends: state.ends.with(state.ends.indexOf(end), point) } });
  },
  release() {
    const moved = state.pending?.ends;
    if (moved?.length === 2) placeEnds(moved, MOVED[moved[0] === state.ends[0] ? 1 : 0]);
  },
  abandon: () => state.pending?.ends?.length === 2 && set({ pending: null }),
};

/** @param {Point} point */
function choose(point) {
  const start = loneStart();
  if (start) placeEnds([start, point], "Ends placed.");
  else set({ pending: { ends: [point] } });
}

export function offerEnds() {
  const handles = [button("start-handle"), button("end-handle")];
  handles.forEach(obeyArrows);
  /** @type {HTMLElement[]} */
  let choices = [];
  /** @type {Point[]} */
  let rings = [];

  const place = () => {
    const points = movable().length ? (state.pending?.ends ?? state.ends) : [];
    for (const [i, handle] of handles.entries()) position(handle, points.length === 2 ? points[i] : undefined);
    for (const [i, choice] of choices.entries()) position(choice, rings[i]);
  };
  watch(["answer", "reveal", "tool"], () => {
    if (choices.some((choice) => choice === document.activeElement)) element("maze").focus();
    for (const choice of choices) choice.remove();
    const [possible, doubts] = [candidates().slice(0, MAX_CANDIDATE_BUTTONS), doubtsShown()];
    rings = [...possible, ...doubts];
    choices = [
      ...possible.map((point, i) => ringButton(`Possible end ${i + 1}`, point, () => choose(point))),
      ...doubts.map((doubt, i) => ringButton(`Doubtful place ${i + 1}`, doubt, () => set({ pending: { doubt } }))),
    ];
    element("stage").append(...choices);
  });
  watch(["ends", "pending", "tool", "answer", "reveal"], place);
  onMove(place);

  button("swap").onclick = () => placeEnds(state.ends.toReversed(), "Ends swapped.");
  watch(["ends"], () => button("swap").toggleAttribute("disabled", state.ends.length < 2));
}

/** @param {HTMLElement} handle @param {Point} [point] */
function position(handle, point) {
  handle.hidden = !point;
  if (point) handle.style.translate = `${toScreen(point).join("px ")}px`;
}

/** @param {string} name @param {Point} point @param {() => void} onclick */
function ringButton(name, point, onclick) {
  return create("button", {
    className: "handle candidate",
    ariaLabel: `${name}, at ${point.map(Math.round).join(", ")}`,
    onclick,
    onfocus: () => bringIntoView(point),
  });
}

/** @param {HTMLElement} handle @param {number} index */
function obeyArrows(handle, index) {
  handle.onfocus = () => handle.matches(":focus-visible") && bringIntoView(state.ends[index]);
  handle.onkeydown = (event) => {
    if (!(event.key in ARROWS)) return;
    event.preventDefault();
    // Step from where the end was put, not from where it snapped to, or it could never cross a wall.
    const [x, y] = givenEnds(state.job)[index] ?? state.ends[index];
    const step = (state.grid?.corridor ?? 1) * (event.shiftKey ? 10 : 1);
    const point = inPicture([x + step * ARROWS[event.key][0], y + step * ARROWS[event.key][1]]);
    placeEnds(state.ends.with(index, point), MOVED[index]);
    bringIntoView(point);
  };
}
