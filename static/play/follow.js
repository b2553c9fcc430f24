/** Keeps the trail's tip in view on a maze that is larger than the screen. */

import { clamp } from "../app/dom.js";
import { camera, centre, centreOn, freeArea, panBy, toPicture, toScreen, zoomTo } from "../view/camera.js";

/** @import { Point } from "../app/types.js" */
/** @import { Game } from "./game.js" */

/** The side of a square in CSS pixels: too small to trace, and a comfortable size to zoom in to. */
const SQUARE = { finger: { least: 10, good: 28 }, mouse: { least: 7, good: 20 } };
/** The share of the view, at each edge, in which the tip makes it move. */
const EDGE = 0.2;
/** The share of the view's width or height that a hint may take, if the view has to move to show it. */
const HINT_SHARE = 0.85;
/** In squares a second, for a finger at the very edge. */
const FASTEST = 6;

/**
 * Along each axis, how deep `point` lies in an edge of the view beyond which the maze goes on: from -1 to 1.
 * @param {Game} game
 * @param {Point} point
 */
function depths({ corridors }, point) {
  const { left, top, right, bottom } = freeArea();
  const [at, first, last] = [point, ...corridors.corners].map(toScreen);
  return [
    [left, right],
    [top, bottom],
  ].map(([low, high], axis) => {
    const edge = EDGE * (high - low);
    const before = first[axis] < low ? clamp((low + edge - at[axis]) / edge, 0, 1) : 0;
    return (last[axis] > high ? clamp((at[axis] - high + edge) / edge, 0, 1) : 0) - before;
  });
}

/** Whether some of the maze is out of view. @param {Game} game */
export const overflows = (game) => game.corridors.corners.some((corner) => depths(game, corner).some(Boolean));

/** Glide so that the tip is clear of the edges. @param {Game} game */
function keepInView(game) {
  const { point } = game.trail.tip;
  const [across, down] = depths(game, point);
  const middle = toPicture(centre());
  if (across || down) centreOn([across ? point[0] : middle[0], down ? point[1] : middle[1]], true);
}

/** Whether the view has drawn back to hold a long hint. */
let drawnBack = false;

/** Bring the whole of a hint into view, and with it the tip at which it begins. @param {Point[]} points */
export function showHint(points) {
  const { left, top, width, height } = freeArea();
  const spans = [0, 1].map((axis) => ({
    low: points.reduce((least, point) => Math.min(least, point[axis]), Infinity),
    high: points.reduce((most, point) => Math.max(most, point[axis]), -Infinity),
  }));
  const isInView = (/** @type {Point} */ [x, y]) => x >= left && x <= left + width && y >= top && y <= top + height;
  if (points.map(toScreen).every(isInView)) return;
  const scales = [width, height].map((side, axis) => (HINT_SHARE * side) / (spans[axis].high - spans[axis].low));
  const [x, y] = spans.map(({ low, high }) => (low + high) / 2);
  drawnBack ||= Math.min(...scales) < camera().k;
  zoomTo(Math.min(camera().k, ...scales), [x, y]);
}

/** After a move: keep the tip in view, and come close again if a hint drew the view back. @param {Game} game */
export function followTip(game) {
  if (drawnBack) comeClose(game);
  else keepInView(game);
}

/** Slide the maze under a finger that holds the tip near an edge, and tell whether it moved. @param {Game} game @param {number} seconds */
export function slide(game, seconds) {
  const [across, down] = depths(game, game.trail.tip.point);
  const reach = FASTEST * seconds * game.corridors.pitch * camera().k;
  if (across || down) panBy(-across * reach, -down * reach);
  return Boolean(across || down);
}

/** Zoom in on the tip if the squares are too small to trace. @param {Game} game */
export function comeClose(game) {
  const { least, good } = matchMedia("(pointer: coarse)").matches ? SQUARE.finger : SQUARE.mouse;
  const { pitch, corners } = game.corridors;
  drawnBack = false;
  if (pitch * camera().k >= least) return keepInView(game);
  // The tip need not be in the middle: as much of the view as can be is maze.
  const { width, height } = freeArea();
  const [x, y] = [width, height].map((side, axis) => {
    const half = Math.min((0.5 * side * pitch) / good - pitch, (corners[1][axis] - corners[0][axis]) / 2);
    return clamp(game.trail.tip.point[axis], corners[0][axis] + half, corners[1][axis] - half);
  });
  return zoomTo(good / pitch, [x, y]);
}
