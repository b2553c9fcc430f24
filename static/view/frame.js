/** The part of the picture that the fitted view shows: the user's crop, or else the maze and not the desk round it. */

import { state } from "../app/store.js";

/** @import { Box } from "../app/types.js" */

/** Room round the maze, as a share of its longer side. */
const AIR = 0.03;
/** A maze that fills this much of the picture's width and height is shown with all of it. */
const MOST = 0.8;

/** @returns {Box} */
export function frame() {
  const { size, job, mazes, tool, answer } = state;
  /** @type {Box} */
  const picture = [0, 0, ...(size ?? [1, 1])];
  const whole = job?.edits.crop ?? picture;
  if (tool === "crop") return picture;
  if (!mazes.length || (job?.edits.crop && tool !== "play")) return whole;

  const boxes = (tool === "play" && answer ? [mazes[answer.maze]] : mazes).map(({ box }) => box);
  const [left, top] = [0, 1].map((side) => Math.min(...boxes.map((box) => box[side])));
  const [right, bottom] = [2, 3].map((side) => Math.max(...boxes.map((box) => box[side])));
  if (right - left > MOST * (whole[2] - whole[0]) && bottom - top > MOST * (whole[3] - whole[1])) return whole;
  const air = AIR * Math.max(right - left, bottom - top);
  return [
    Math.max(left - air, whole[0]),
    Math.max(top - air, whole[1]),
    Math.min(right + air, whole[2]),
    Math.min(bottom + air, whole[3]),
  ];
}
