/** Paints a route of up to millions of points, or its first part, visibly at every zoom. */

import { clamp, contextOf, create } from "../app/dom.js";
import { PAPER, ROUTE, word } from "./colours.js";

/** @import { Point, View } from "../app/types.js" */
/** @typedef {{ first: number, last: number, from: number, length: number, box: number[] }} Stretch */

/** Points in a stretch. A stretch that is out of view costs nothing. */
const STRETCH = 256;
/** With more points than this in view, stroking a line takes too long for a frame, and the route is plotted. */
const MAX_STROKED = 20000;
/** The line's width, as a share of a corridor's and within bounds in CSS pixels. */
const WIDTH = { share: 0.42, least: 1.6, most: 8 };
/** The dashes of a draft and the gaps between them, in widths of the line. */
const DASHES = [2, 1.3];

/** @type {WeakMap<Float32Array, Stretch[]>} */
const measured = new WeakMap();
const scratch = create("canvas");

/** @param {Float32Array} route @param {number} i */
const stepLength = (route, i) => Math.sqrt((route[i + 2] - route[i]) ** 2 + (route[i + 3] - route[i + 1]) ** 2);

/** @param {Float32Array} route */
function stretchesOf(route) {
  let stretches = measured.get(route);
  if (stretches) return stretches;
  stretches = [];
  for (let first = 0, from = 0; first < route.length - 2; first += 2 * STRETCH) {
    const last = Math.min(first + 2 * STRETCH, route.length - 2);
    let [left, top, right, bottom, length] = [route[last], route[last + 1], route[last], route[last + 1], 0];
    for (let i = first; i < last; i += 2) {
      left = Math.min(left, route[i]);
      right = Math.max(right, route[i]);
      top = Math.min(top, route[i + 1]);
      bottom = Math.max(bottom, route[i + 1]);
      length += stepLength(route, i);
    }
    stretches.push({ first, last, from, length, box: [left, top, right, bottom] });
    from += length;
  }
  measured.set(route, stretches);
  return stretches;
}

/** @param {Float32Array} route */
export function lengthOf(route) {
  const final = stretchesOf(route).at(-1);
  return final ? final.from + final.length : 0;
}

/**
 * Of the points in the first `fraction` of the route, the one nearest to `point`.
 * @param {Float32Array} route
 * @param {number} fraction
 * @param {Point} point
 * @returns {Point}
 */
export function nearestOf(route, fraction, [x, y]) {
  const { index } = tipOf(route, fraction);
  let [best, least] = [0, Infinity];
  for (let i = 0; i <= index; i += 2) {
    const square = (route[i] - x) ** 2 + (route[i + 1] - y) ** 2;
    if (square < least) [best, least] = [i, square];
  }
  return [route[best], route[best + 1]];
}

/**
 * The place on the route's line that is nearest to `point`, which may lie between two of its points.
 * @param {Float32Array} route
 * @param {Point} point
 */
export function projectOnto(route, [x, y]) {
  /** @type {Point} */
  let best = [route[0], route[1]];
  let least = Infinity;
  for (let i = 0; i < route.length - 2; i += 2) {
    const [dx, dy] = [route[i + 2] - route[i], route[i + 3] - route[i + 1]];
    const part = clamp(((x - route[i]) * dx + (y - route[i + 1]) * dy) / (dx * dx + dy * dy) || 0, 0, 1);
    const [px, py] = [route[i] + part * dx, route[i + 1] + part * dy];
    const square = (px - x) ** 2 + (py - y) ** 2;
    if (square < least) [best, least] = [[px, py], square];
  }
  return best;
}

/**
 * The point at `fraction` of the route's length, and the index of the route's point before it.
 * @param {Float32Array} route
 * @param {number} fraction
 * @returns {{ index: number, point: Point }}
 */
export function tipOf(route, fraction) {
  const stretches = stretchesOf(route);
  const final = stretches.at(-1);
  if (!final) return { index: 0, point: [route[0], route[1]] };
  const distance = fraction * lengthOf(route);
  const { first, last, from } = stretches.findLast((stretch) => stretch.from <= distance) ?? final;
  let [i, left] = [first, distance - from];
  for (; i < last - 2 && left > stepLength(route, i); i += 2) left -= stepLength(route, i);
  const part = clamp(left / stepLength(route, i) || 0, 0, 1);
  const between = (/** @type {number} */ at) => route[at] + part * (route[at + 2] - route[at]);
  return { index: i, point: [between(i), between(i + 1)] };
}

/**
 * @param {CanvasRenderingContext2D} context
 * @param {View} view
 * @param {Float32Array} route
 * @param {number} fraction how much of it to paint
 * @param {number} corridor
 * @param {{ colour?: string, dips?: Uint8Array, dashed?: boolean }} [look] `dips` is 1 for each step that is under a bridge
 */
export function paintRoute(context, view, route, fraction, corridor, { colour = ROUTE, dips, dashed } = {}) {
  const { k, density } = view;
  const width = clamp(corridor * k * WIDTH.share, WIDTH.least * density, WIDTH.most * density);
  const [x, y] = [view.x + k / 2, view.y + k / 2];
  const tip = tipOf(route, fraction);
  const shown = stretchesOf(route).filter(({ first, box: [left, top, right, bottom] }) => {
    const across = x + k * right > -width && x + k * left < view.width + width;
    return first <= tip.index && across && y + k * bottom > -width && y + k * top < view.height + width;
  });
  if (shown.length * STRETCH > MAX_STROKED && width < 4 * density) {
    const plotted = dashed ? shown.filter(({ first }) => first % (4 * STRETCH) === 0) : shown;
    plot(context, view, route, plotted, tip.index, Math.round(width), word(colour));
    return;
  }

  const [line, under] = [new Path2D(), new Path2D()];
  let pen = { path: line, at: -1 };
  for (const { first, last } of shown) {
    for (let i = first; i < Math.min(last, tip.index + 2); i += 2) {
      const path = dips?.[i / 2] ? under : line;
      const [toX, toY] = i === tip.index ? tip.point : [route[i + 2], route[i + 3]];
      if (pen.path !== path || pen.at !== i) path.moveTo(x + k * route[i], y + k * route[i + 1]);
      path.lineTo(x + k * toX, y + k * toY);
      pen = { path, at: i + 2 };
    }
  }
  if (dips) {
    // Under a bridge the route is only a faint thread, and the line stops short of the rails.
    Object.assign(context, { lineCap: "butt", strokeStyle: `${colour}55`, lineWidth: width / 3 }).stroke(under);
  }
  context.lineCap = dips || dashed ? "butt" : "round";
  if (dashed) context.setLineDash(DASHES.map((length) => length * Math.max(width, 2.5 * density)));
  context.lineJoin = "round";
  if (width >= 3 * density) {
    context.strokeStyle = `${PAPER}d0`; // a pale edge sets the route off from a dark or a red floor
    context.lineWidth = width + 1.5 * density;
    context.stroke(line);
  }
  context.strokeStyle = colour;
  context.lineWidth = width;
  context.stroke(line);
  context.setLineDash([]);
}

/**
 * Set pixels along the route directly, skipping points that would land on the same pixel.
 * @param {CanvasRenderingContext2D} context
 * @param {View} view
 * @param {Float32Array} route
 * @param {Stretch[]} stretches
 * @param {number} stop
 * @param {number} side of the square that is plotted
 * @param {number} colour as a word
 */
function plot(context, { k, x, y, width, height }, route, stretches, stop, side, colour) {
  const image = new ImageData(width, height);
  const words = new Uint32Array(image.data.buffer);
  const [left, top] = [x + (k - side + 1) / 2, y + (k - side + 1) / 2];
  for (const { first, last, length } of stretches) {
    const stride = 2 * Math.max(1, Math.floor((last - first) / 2 / (k * length)));
    const end = Math.min(last, stop + 2);
    for (let i = first; i < end; i += stride) {
      const next = Math.min(i + stride, end);
      const dx = k * (route[next] - route[i]);
      const dy = k * (route[next + 1] - route[i + 1]);
      const steps = Math.ceil(Math.max(Math.abs(dx), Math.abs(dy), 0.5));
      for (let step = 0; step < steps; step++) {
        const column = Math.floor(left + k * route[i] + (dx * step) / steps);
        const row = Math.floor(top + k * route[i + 1] + (dy * step) / steps);
        if (column < 0 || row < 0 || column + side > width || row + side > height) continue;
        for (let at = row * width + column, down = 0; down < side; down++, at += width) {
          for (let across = 0; across < side; across++) words[at + across] = colour;
        }
      }
    }
  }
  if (scratch.width < width || scratch.height < height) Object.assign(scratch, { width, height });
  contextOf(scratch).putImageData(image, 0, 0);
  context.drawImage(scratch, 0, 0, width, height, 0, 0, width, height);
}
