/** The wall brush and the eraser. */

import { edit } from "../app/jobs.js";
import { set, state } from "../app/store.js";

/** @import { Point, Stroke } from "../app/types.js" */

/** Where no maze was read, the brush is sized as if this many corridors lay across the picture. */
const USUAL_CORRIDORS = 40;

/** @param {Point[]} points @returns {Stroke} */
function strokeOf(points) {
  const corridor = state.grid?.corridor ?? Math.max(...(state.size ?? [0])) / USUAL_CORRIDORS;
  return { points, radius: (state.brush * corridor) / 2, wall: state.tool === "wall" };
}

/** @param {Stroke} stroke */
const apply = (stroke) => edit({ strokes: [...(state.job?.edits.strokes ?? []), stroke] });

/** @type {import("./pointer.js").Tool} */
export const brush = {
  tap: (point) => apply(strokeOf([point])),
  drag: (from, to) => set({ draft: { stroke: strokeOf([...(state.draft?.stroke?.points ?? [from]), to]) } }),
  release: () => state.draft?.stroke && apply(state.draft.stroke),
};
