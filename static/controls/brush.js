/** The wall brush and the eraser. */

import { clamp, element } from "../app/dom.js";
import { fix } from "../app/jobs.js";
import { set, state, watch } from "../app/store.js";
import { camera, onMove } from "../view/camera.js";

/** @import { Point, Stroke } from "../app/types.js" */

/** Where no maze was read, the brush is sized as if this many corridors lay across the picture. */
const USUAL_CORRIDORS = 40;
/** In CSS pixels: once corridors look wider than this, the brush grows no more on the screen, and so gets finer. */
const WIDEST_CORRIDOR = 32;
/** The radius of the pointer's ring, in CSS pixels. Browsers refuse a cursor that is more than 128 across. */
const RING = { least: 2, most: 60 };

/** @param {Point[]} points @returns {Stroke} */
function strokeOf(points) {
  const corridor = state.grid?.corridor ?? Math.max(...(state.size ?? [0])) / USUAL_CORRIDORS;
  const unit = Math.min(corridor, WIDEST_CORRIDOR / camera().k);
  return { points, radius: (state.brush * unit) / 2, wall: state.tool === "wall" };
}

/** @type {import("./pointer.js").Tool} */
export const brush = {
  tap: (point) => fix(strokeOf([point])),
  drag: (from, to) => set({ pending: { stroke: strokeOf([...(state.pending?.stroke?.points ?? [from]), to]) } }),
  release: () => state.pending?.stroke && fix(state.pending.stroke),
  abandon: () => set({ pending: null }),
};

/** While a brush is in hand, the pointer is a ring of its size. */
export function showBrushSize() {
  const show = () => {
    const radius = Math.round(clamp(strokeOf([]).radius * camera().k, RING.least, RING.most));
    const middle = radius + 2;
    const circle = `circle cx="${middle}" cy="${middle}" r="${radius}" fill="none"`;
    const ring = `<svg xmlns="http://www.w3.org/2000/svg" width="${2 * middle}" height="${2 * middle}">
      <${circle} stroke="white" stroke-width="3"/><${circle} stroke="black"/></svg>`;
    const cursor = `url("data:image/svg+xml,${encodeURIComponent(ring)}") ${middle} ${middle}, crosshair`;
    element("maze").style.cursor = ["wall", "eraser"].includes(state.tool) ? cursor : "";
  };
  watch(["tool", "brush", "grid"], show);
  onMove(show);
}
