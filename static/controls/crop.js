/** The crop tool, for a page that holds several mazes. */

import { clamp } from "../app/dom.js";
import { edit } from "../app/jobs.js";
import { set, state } from "../app/store.js";

/** @import { Box, Point } from "../app/types.js" */

/** No maze fits in fewer pixels, so a smaller box is a slip of the hand. */
const SMALLEST_SIDE = 3;

/** @param {Point} a @param {Point} b @returns {Box} */
function boxBetween(a, b) {
  const edges = (/** @type {number} */ axis) =>
    [a[axis], b[axis]].map((at) => clamp(Math.round(at + 0.5), 0, state.size?.[axis] ?? 0)).sort((p, q) => p - q);
  const [[left, right], [top, bottom]] = [edges(0), edges(1)];
  return [left, top, right, bottom];
}

/** @param {Box} box */
function apply(box) {
  const [left, top, right, bottom] = box;
  if (Math.min(right - left, bottom - top) < SMALLEST_SIDE) return set({ pending: null });
  set({ tool: "ends" }); // the next taps may be asked for as ends
  return edit({ crop: box });
}

/** @type {import("./pointer.js").Tool} */
export const crop = {
  tap: (point) =>
    state.pending?.corner ? apply(boxBetween(state.pending.corner, point)) : set({ pending: { corner: point } }),
  drag: (from, to) => set({ pending: { crop: boxBetween(from, to) } }),
  release: () => state.pending?.crop && apply(state.pending.crop),
  abandon: () => set({ pending: null }),
};
