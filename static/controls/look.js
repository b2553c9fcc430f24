/** The resting tool, and the tool that places ends. A tap of the resting tool never changes a solved maze. */

import { turnTo } from "../app/jobs.js";
import { set, state } from "../app/store.js";
import { doubtsShown } from "../view/scene.js";
import { ends, meant } from "./ends.js";

/** @import { Box, Point } from "../app/types.js" */

/** @param {Box} box @param {Point} point */
const holds = ([left, top, right, bottom], [x, y]) => x >= left && x < right && y >= top && y < bottom;

/** If `point` is in another maze of the page than the chosen one, choose that. Tells whether it was. @param {Point} point */
export function chooseMazeAt(point) {
  const { mazes, answer } = state;
  const maze = mazes.findIndex(({ box }) => holds(box, point));
  const another = answer !== null && maze >= 0 && !holds(mazes[answer.maze].box, point);
  if (another) turnTo({ maze });
  return another;
}

/** @param {() => boolean} placesEnds @returns {import("./pointer.js").Tool} */
const looking = (placesEnds) => ({
  ...ends,
  tap(point) {
    if (chooseMazeAt(point)) return;
    const doubt = !state.pending?.ends && meant(doubtsShown(), point);
    if (doubt) set({ pending: { doubt } });
    else if (state.pending?.doubt) set({ pending: null });
    else if (placesEnds()) ends.tap(point);
  },
});

export const look = looking(() => Boolean(state.answer && state.answer.status !== "solved"));
export const placing = looking(() => true);
