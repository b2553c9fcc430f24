/** Paints walls that are in no picture: the user's strokes, and the pen strokes of a linked or a new maze. */

import { state } from "../app/store.js";

/** @import { Lines, Stroke, View } from "../app/types.js" */

/** @type {WeakMap<Lines, Path2D>} */
const paths = new WeakMap();

/**
 * @param {CanvasRenderingContext2D} context
 * @param {View} view
 * @param {Path2D} path in picture pixels
 * @param {number} width
 * @param {string} colour
 */
function stroke(context, { k, x, y }, path, width, colour) {
  context.save();
  context.transform(k, 0, 0, k, x + k / 2, y + k / 2);
  Object.assign(context, { lineCap: "round", lineJoin: "round", lineWidth: width, strokeStyle: colour });
  context.stroke(path);
  context.restore();
}

/** @param {CanvasRenderingContext2D} context @param {View} view @param {Lines} lines */
export function paintLines(context, view, lines) {
  const path = paths.get(lines) ?? new Path2D();
  if (!paths.has(lines)) {
    const { points, lengths } = lines;
    let at = 0;
    for (const length of lengths) {
      path.moveTo(points[at] - 0.001, points[at + 1]); // a line of no length would not be painted
      for (const end = at + 2 * length; at < end; at += 2) path.lineTo(points[at], points[at + 1]);
    }
    paths.set(lines, path);
  }
  stroke(context, view, path, lines.width, lines.colour);
}

/**
 * A stroke that Python has not given a colour yet takes the usual one of the walls or the floor.
 * @param {CanvasRenderingContext2D} context
 * @param {View} view
 * @param {(Stroke & { colour?: string })[]} strokes
 */
export function paintStrokes(context, view, strokes) {
  const [width, height] = state.size ?? [0, 0];
  context.save();
  context.beginPath();
  context.rect(view.x, view.y, view.k * width, view.k * height);
  context.clip();
  for (const { points, radius, wall, colour } of strokes) {
    const path = new Path2D();
    path.moveTo(points[0][0] - 0.001, points[0][1]);
    for (const point of points) path.lineTo(...point);
    stroke(context, view, path, 2 * radius, colour ?? state.retouch.tones[wall ? 0 : 1]);
  }
  context.restore();
}
