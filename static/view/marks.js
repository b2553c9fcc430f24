/** Paints what stands on top of the maze: ends, candidates, brush strokes, the crop and the crosshair. */

import { END, INK, PAPER, START } from "./colours.js";

/** @import { Box, Point, Stroke, View } from "../app/types.js" */

/** In CSS pixels. */
const MARK_RADIUS = 9;

/** @param {View} view @param {Point} point @returns {Point} */
const placed = ({ k, x, y }, point) => [x + k * (point[0] + 0.5), y + k * (point[1] + 0.5)];

/**
 * Stroke the current path in `colour` over a wider white line, so that it shows on any picture.
 * @param {CanvasRenderingContext2D} context
 * @param {string} colour
 * @param {number} width
 * @param {number} edge
 */
function outline(context, colour, width, edge) {
  context.lineCap = context.lineJoin = "round";
  context.strokeStyle = PAPER;
  context.lineWidth = width + 2 * edge;
  context.stroke();
  context.strokeStyle = colour;
  context.lineWidth = width;
  context.stroke();
}

/**
 * The start is a disc and the end a square, so that colour is not all that tells them apart.
 * @param {CanvasRenderingContext2D} context
 * @param {View} view
 * @param {Point[]} ends
 */
export function paintEnds(context, view, ends) {
  const radius = MARK_RADIUS * view.density;
  context.font = `700 ${1.3 * radius}px system-ui, sans-serif`;
  context.textAlign = "center";
  context.textBaseline = "alphabetic";
  ends.forEach((point, isEnd) => {
    const [x, y] = placed(view, point);
    context.beginPath();
    context.roundRect(x - radius, y - radius, 2 * radius, 2 * radius, isEnd ? radius / 3 : radius);
    context.fillStyle = isEnd ? END : START;
    outline(context, context.fillStyle, view.density, 2 * view.density);
    context.fill();
    context.fillStyle = isEnd ? INK : PAPER;
    context.fillText(isEnd ? "E" : "S", x, y + 0.47 * radius);
  });
}

/** @param {CanvasRenderingContext2D} context @param {View} view @param {Point[]} points @param {number} radius */
export function paintRings(context, view, points, radius = 1.3 * MARK_RADIUS * view.density) {
  for (const point of points) {
    context.beginPath();
    context.arc(...placed(view, point), radius, 0, 2 * Math.PI);
    outline(context, START, 2.5 * view.density, 1.5 * view.density);
  }
}

/** @param {CanvasRenderingContext2D} context @param {View} view @param {Stroke[]} strokes */
export function paintStrokes(context, view, strokes) {
  context.lineCap = context.lineJoin = "round";
  for (const { points, radius, wall } of strokes) {
    const [x, y] = placed(view, points[0]);
    context.beginPath();
    context.moveTo(x - 0.01, y); // a line of no length would not be painted
    for (const point of points) context.lineTo(...placed(view, point));
    context.strokeStyle = "#7fb8dc"; // a pale blue edge tells an edit from the picture
    context.lineWidth = 2 * radius * view.k + 2 * view.density;
    context.stroke();
    context.strokeStyle = wall ? INK : PAPER;
    context.lineWidth = 2 * radius * view.k;
    context.stroke();
  }
}

/** @param {CanvasRenderingContext2D} context @param {View} view @param {Point} size @param {Box} crop */
export function paintCrop(context, view, size, [left, top, right, bottom]) {
  const { k, x, y } = view;
  /** @type {Box} */
  const kept = [x + k * left, y + k * top, k * (right - left), k * (bottom - top)];
  context.beginPath();
  context.rect(x, y, k * size[0], k * size[1]);
  context.rect(...kept);
  context.fillStyle = `${INK}a0`;
  context.fill("evenodd");
  context.beginPath();
  context.rect(...kept);
  outline(context, START, 1.5 * view.density, view.density);
}

/** @param {CanvasRenderingContext2D} context @param {View} view @param {Point} point */
export function paintCrosshair(context, view, point) {
  const [x, y] = placed(view, point);
  const [gap, reach] = [5 * view.density, 15 * view.density];
  context.beginPath();
  for (const sign of [-1, 1]) {
    context.moveTo(x + sign * gap, y);
    context.lineTo(x + sign * reach, y);
    context.moveTo(x, y + sign * gap);
    context.lineTo(x, y + sign * reach);
  }
  outline(context, START, 2 * view.density, 1.5 * view.density);
}
