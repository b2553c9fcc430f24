/** Choosing the ends: tap two places, drag a mark, or move it with the arrow keys. */

import { ARROWS, button, clamp, create, element } from "../app/dom.js";
import { givenEnds } from "../app/job.js";
import { placeEnds } from "../app/jobs.js";
import { set, state, watch } from "../app/store.js";
import { t } from "../language/phrase.js";
import { write } from "../language/write.js";
import { bringIntoView, camera, onMove, toScreen } from "../view/camera.js";
import { endsShown } from "../view/scene.js";

/** @import { Box, Point } from "../app/types.js" */

/** In CSS pixels: a press this near a mark, a ring or the picture's edge means it, and this near the last repeats it. */
export const NEAR = 22;
const SAME = 6;
/** More candidates than this would bury the other controls in the tab order. The crosshair reaches the rest. */
const MAX_CANDIDATE_BUTTONS = 12;
const MOVED = [t("change.start-moved"), t("change.end-moved")];

/** On the screen. @param {Point} a @param {Point} b */
export const apart = (a, b) => Math.hypot(a[0] - b[0], a[1] - b[1]) * camera().k;

/** The one of `points` that a press at `point` means, if any. @param {Point[]} points @param {Point} point */
const nearestInReach = (points, point) =>
  points.filter((other) => apart(other, point) < NEAR).sort((a, b) => apart(a, point) - apart(b, point))[0];

/** @param {Box} box @param {Point} point */
export const holds = ([left, top, right, bottom], [x, y]) => x >= left && x < right && y >= top && y < bottom;

/** @param {Point} point @returns {Point} */
function inPicture([x, y]) {
  const [width, height] = state.size ?? [1, 1];
  return [clamp(x, 0, width - 1), clamp(y, 0, height - 1)];
}

const candidates = () => (state.answer?.status === "needs-ends" ? state.answer.candidates : []);
/** While the route is hidden, a drag from S is someone tracing it. Only Edit moves the ends then. */
const isPuzzle = () => state.answer?.status === "solved" && state.reveal < 1;
const movable = () => (state.tool === "ends" || (state.tool === "look" && !isPuzzle()) ? endsShown() : []);
/** Whether the picture is being read, and nothing is known yet of its mazes. */
export const isReading = () => !state.answer && !state.mazes.length;
/** The mark or ring that a tap at `point` means, if any. @param {Point} point */
export const markAt = (point) => nearestInReach([...candidates(), ...movable()], point);

function loneStart() {
  const tapped = state.pending?.ends ?? state.ends;
  return tapped.length === 1 ? tapped[0] : undefined;
}

/** Put one end at `point`, and keep the other. @param {number} index 0 for the start @param {Point} point */
export const moveEnd = (index, point) => placeEnds(endsShown().with(index, point), MOVED[index]);

/** @type {import("./pointer.js").Tool & { tap: (point: Point) => void }} */
export const ends = {
  tap(point) {
    const chosen = markAt(point) ?? inPicture(point);
    const start = loneStart();
    const stray = apart(chosen, point) > NEAR + camera().k / 2;
    if (stray || (start && apart(start, chosen) < SAME)) set({ pending: null });
    else choose(chosen);
  },
  grabs: (point) => Boolean(nearestInReach(movable(), point)),
  drag(from, to) {
    const end = nearestInReach(movable(), from);
    if (!end) return;
    // The mark keeps its place under the pointer, so that it does not jump when it is taken.
    const point = inPicture([end[0] + to[0] - from[0], end[1] + to[1] - from[1]]);
    set({ pending: { ends: endsShown().with(endsShown().indexOf(end), point) } });
  },
  release() {
    const moved = state.pending?.ends;
    if (moved?.length === 2) placeEnds(moved, MOVED[moved[0] === endsShown()[0] ? 1 : 0]);
  },
  abandon: () => state.pending?.ends?.length === 2 && set({ pending: null }),
};

/** @param {Point} point */
function choose(point) {
  const start = loneStart();
  if (isReading()) set({ pending: { ends: start ? [start, point] : [point], early: true } });
  else if (start) placeEnds([start, point], t("change.ends-placed"));
  else set({ pending: { ends: [point] } });
}

/** Taps that came during the reading wait for its answer, since new work would throw the reading away. */
function takeEarlyTaps() {
  const { answer, pending, mazes } = state;
  if (!answer || !pending?.early || !pending.ends) return;
  const tapped = pending.ends.map((point) => markAt(point) ?? point);
  const maze = mazes.findIndex(({ box }) => holds(box, tapped[0]));
  if (tapped.length === 2) placeEnds(tapped, t("change.ends-placed"), maze < 0 ? answer.maze : maze);
  else set({ pending: answer.status === "solved" ? null : { ends: tapped } });
}

export function offerEnds() {
  const handles = [button("start-handle"), button("end-handle")];
  handles.forEach(obeyArrows);
  /** @type {HTMLElement[]} */
  let choices = [];
  /** @type {Point[]} */
  let rings = [];

  const place = () => {
    const points = movable().length ? (state.pending?.ends ?? endsShown()) : [];
    for (const [i, handle] of handles.entries()) position(handle, points.length === 2 ? points[i] : undefined);
    for (const [i, choice] of choices.entries()) position(choice, rings[i]);
  };
  watch(["answer"], () => queueMicrotask(takeEarlyTaps));
  watch(["answer"], () => {
    if (choices.some((choice) => choice === document.activeElement)) element("maze").focus();
    for (const choice of choices) choice.remove();
    rings = candidates().slice(0, MAX_CANDIDATE_BUTTONS);
    choices = rings.map((point, i) => ringButton(i + 1, point, () => choose(point)));
    element("stage").append(...choices);
  });
  watch(["ends", "pending", "tool", "answer", "reveal"], place);
  onMove(place);

  button("swap").onclick = () => placeEnds(state.ends.toReversed(), t("change.ends-swapped"));
  watch(["ends"], () => button("swap").toggleAttribute("disabled", state.ends.length < 2));
}

/** @param {HTMLElement} handle @param {Point} [point] */
function position(handle, point) {
  handle.hidden = !point;
  if (point) handle.style.translate = `${toScreen(point).join("px ")}px`;
}

/** @param {number} number @param {Point} point @param {() => void} onclick */
function ringButton(number, point, onclick) {
  const [x, y] = point.map(Math.round);
  const ring = create("button", { className: "handle candidate", onclick, onfocus: () => bringIntoView(point) });
  return write(ring, t("ask.possible-end", { number, x, y }), "ariaLabel");
}

/** @param {HTMLElement} handle @param {number} index */
function obeyArrows(handle, index) {
  handle.onfocus = () => handle.matches(":focus-visible") && bringIntoView(endsShown()[index]);
  handle.onkeydown = (event) => {
    if (!(event.key in ARROWS)) return;
    event.preventDefault();
    // Step from where the end was put, not from where it snapped to, or it could never cross a wall.
    const from = givenEnds(state.job)[index] ?? endsShown()[index];
    const point = inPicture(squaresAway(from, ARROWS[event.key], event.shiftKey ? 10 : 1));
    moveEnd(index, point);
    bringIntoView(point);
  };
}

/**
 * The middle of the square that lies `count` squares from `point`. A maze that has no squares is stepped by corridors.
 * @param {Point} point
 * @param {Point} direction
 * @param {number} count
 * @returns {Point}
 */
function squaresAway(point, direction, count) {
  const { grid } = state;
  const axis = direction[0] ? 0 : 1;
  const [at, sign] = [point[axis], direction[axis]];
  const moved = (/** @type {number} */ to) => /** @type {Point} */ (point.with(axis, to));
  if (!grid?.firstSquare) return moved(at + sign * count * (grid?.corridor ?? 1));

  const edges = axis ? grid.ys : grid.xs;
  const lastBand = edges.length - 2;
  const band = clamp(
    edges.findLastIndex((edge) => edge <= at),
    0,
    lastBand,
  );
  const inSquare = (band - grid.firstSquare[axis]) % 2 === 0;
  const to = clamp(band + sign * (inSquare ? 2 * count : 2 * count - 1), 0, lastBand);
  return moved((edges[to] + edges[to + 1]) / 2);
}
