/** The resting tool, and the tool that places ends. With the resting tool, taps alone never change a settled answer. */

import { turnTo } from "../app/jobs.js";
import { set, state } from "../app/store.js";
import { ends, holds, isReading, markAt } from "./ends.js";
import { avoid, placeOnLine } from "./not-here.js";

/** @import { Point } from "../app/types.js" */

/** If `point` is in another maze of the page than the chosen one, choose that. Tells whether it was. @param {Point} point */
export function chooseMazeAt(point) {
  const { mazes, answer } = state;
  const maze = mazes.findIndex(({ box }) => holds(box, point));
  const another = answer !== null && maze >= 0 && !holds(mazes[answer.maze].box, point);
  if (another) turnTo({ maze });
  return another;
}

/** Takes the tap if the page has asked where the route goes wrong, and tells whether it has. @param {Point} point */
function answersWhereWrong(point) {
  if (state.pending?.avoid?.length !== 0) return false;
  const place = placeOnLine(point);
  if (place) avoid(place);
  return true;
}

/** @type {import("./pointer.js").Tool} */
export const placing = {
  ...ends,
  tap: (point) => answersWhereWrong(point) || chooseMazeAt(point) || ends.tap(point),
};

/** @type {import("./pointer.js").Tool} */
export const look = {
  ...ends,
  tap(point) {
    if (answersWhereWrong(point) || chooseMazeAt(point)) return;
    const status = state.answer?.status;
    const onLine = markAt(point) || state.overlay ? undefined : placeOnLine(point);
    if (state.pending?.ends || isReading() || status === "needs-ends" || status === "no-maze") ends.tap(point);
    else if (status === "solved") set({ pending: onLine ? { avoid: [onLine] } : null });
    else if (status === "unsure" && onLine) avoid(onLine);
    else if (status === "unsure") ends.tap(point);
  },
};
