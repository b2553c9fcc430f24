/** Paints what stands on top of the maze: ends, candidates, doubts, frames, the crop and the crosshair. */

import { END, INK, PAPER, START } from "./colours.js";

/** @import { Box, Point, Sketch, View } from "../app/types.js" */

/** In CSS pixels. */
const MARK_RADIUS = 9;

/** @param {View} view @param {Point} point @returns {Point} */
const toCanvas = ({ k, x, y }, point) => [x + k * (point[0] + 0.5), y + k * (point[1] + 0.5)];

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
export function paintEnds(context, view, ends, scale = 1) {
  const radius = scale * MARK_RADIUS * view.density;
  const [start, end] = ends.map((point) => toCanvas(view, point));
  if (start) paintBadge(context, start, "S", START, radius, 1);
  if (end) paintBadge(context, end, "E", END, radius, 1 / 3);
}

/**
 * @param {CanvasRenderingContext2D} context
 * @param {Point} at on the canvas
 * @param {string} letter
 * @param {string} colour
 * @param {number} radius
 * @param {number} roundness 1 for a disc
 */
function paintBadge(context, [x, y], letter, colour, radius, roundness) {
  context.beginPath();
  context.roundRect(x - radius, y - radius, 2 * radius, 2 * radius, roundness * radius);
  outline(context, colour, radius / 9, radius / 4.5);
  context.fillStyle = colour;
  context.fill();
  Object.assign(context, { font: `700 ${1.3 * radius}px system-ui, sans-serif`, textAlign: "center" });
  Object.assign(context, { textBaseline: "alphabetic", fillStyle: colour === END ? INK : PAPER });
  context.fillText(letter, x, y + 0.47 * radius);
}

/** @param {CanvasRenderingContext2D} context @param {View} view @param {Point[]} points @param {number} radius */
export function paintRings(context, view, points, radius = 1.3 * MARK_RADIUS * view.density) {
  for (const point of points) {
    context.beginPath();
    context.arc(...toCanvas(view, point), radius, 0, 2 * Math.PI);
    outline(context, START, 2.5 * view.density, 1.5 * view.density);
  }
}

/**
 * Dashed, unlike the rings of possible ends.
 * @param {CanvasRenderingContext2D} context
 * @param {View} view
 * @param {Point[]} points
 */
export function paintDoubts(context, view, points) {
  const { density } = view;
  for (const point of points) {
    context.beginPath();
    context.arc(...toCanvas(view, point), 1.6 * MARK_RADIUS * density, 0, 2 * Math.PI);
    outline(context, END, 3 * density, 1.5 * density);
    context.setLineDash([2 * density, 7 * density]);
    Object.assign(context, { strokeStyle: INK, lineWidth: 2 * density }).stroke();
    context.setLineDash([]);
  }
}

/**
 * A cross at each place where the user has said that the way does not go.
 * @param {CanvasRenderingContext2D} context
 * @param {View} view
 * @param {Point[]} points
 */
export function paintCrosses(context, view, points) {
  const reach = 0.6 * MARK_RADIUS * view.density;
  context.beginPath();
  for (const [x, y] of points.map((point) => toCanvas(view, point))) {
    for (const sign of [-1, 1]) {
      context.moveTo(x - reach, y - sign * reach);
      context.lineTo(x + reach, y + sign * reach);
    }
  }
  outline(context, INK, 3 * view.density, 2 * view.density);
}

/**
 * On a page of several mazes, a frame round the chosen one, and a flag on each that is not solved.
 * @param {CanvasRenderingContext2D} context
 * @param {View} view
 * @param {Sketch[]} mazes
 * @param {number} chosen
 */
export function paintFrames(context, view, mazes, chosen) {
  const { k, x, y, density } = view;
  const air = 7 * density;
  for (const [index, { box, status }] of mazes.entries()) {
    if (index !== chosen && status === "solved") continue;
    const [left, top] = [x + k * box[0] - air, y + k * box[1] - air];
    context.beginPath();
    context.roundRect(left, top, k * (box[2] - box[0]) + 2 * air, k * (box[3] - box[1]) + 2 * air, air);
    outline(context, index === chosen ? START : END, 1.5 * density, density);
    if (status !== "solved") paintBadge(context, [left, top], "!", END, MARK_RADIUS * density, 1);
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
  const [x, y] = toCanvas(view, point);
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
