/** The layers of the maze, bottom to top. The canvas, the overview and the printed sheet are all painted from these. */

import { state } from "../app/store.js";
import { paintCells } from "./cells.js";
import { END, INK, PAPER, START, UNWALKED, word } from "./colours.js";
import { paintStrokes } from "./marks.js";
import { paintPicture } from "./picture.js";
import { paintRoute } from "./route.js";

/** @import { View } from "../app/types.js" */

/** @type {(keyof import("../app/store.js").State)[]} what the layers are painted from */
export const SCENE = ["job", "size", "picture", "grid", "answer", "reveal", "overlay", "layer"];

/** The picture fades where its corridors are narrower than `below` CSS pixels. */
const VEIL = { below: 4, opacity: 0.5 };

const AS_DRAWN = Uint32Array.of(word(PAPER), word(PAPER), word(INK));
const AS_SOLVED = Uint32Array.of(word(PAPER), word(UNWALKED), word(INK));
const REACH = Uint32Array.of(0, word(START, 0.45), word(END, 0.55), word(START, 0.45));

/**
 * The picture with the user's edits, or the matrix.
 * @param {CanvasRenderingContext2D} context
 * @param {View} view
 * @param {string} layer
 */
export function paintMaze(context, view, layer) {
  const { size, picture, grid, job } = state;
  if (!size) return;
  const showMatrix = grid && (layer === "matrix" || !picture);
  fillSheet(context, view, showMatrix && layer === "matrix" ? UNWALKED : PAPER);
  if (showMatrix) paintCells(context, view, grid, grid.cells, layer === "matrix" ? AS_SOLVED : AS_DRAWN, "solid");
  else if (picture) paintPicture(context, view, picture, size);
  if (job && (!showMatrix || !state.answer)) {
    const strokes = job.edits.fixes.filter((fix) => "points" in fix);
    paintStrokes(context, view, showMatrix ? strokes.slice(-1) : strokes);
  }
}

/**
 * The tints and the route.
 * @param {CanvasRenderingContext2D} context
 * @param {View} view
 */
export function paintAnswer(context, view) {
  const { grid, answer, overlay } = state;
  if (!grid || !answer) return;
  const [route, fraction] = [overlay?.route ?? answer.route, overlay?.fraction ?? state.reveal];
  const showRoute = route.length > 0 && fraction > 0;
  if (showRoute || overlay?.tint) veil(context, view, grid.corridor);

  if (overlay?.tint) overlay.tint(context, view);
  else if (answer.reach) paintCells(context, view, grid, answer.reach, REACH, "tint");
  if (showRoute) paintRoute(context, view, route, fraction, grid.corridor);
  overlay?.over?.(context, view);
}

/**
 * Seen from afar, a fine maze is a dazzle in which a thin line is lost. Fade it, the more the finer it is.
 * @param {CanvasRenderingContext2D} context
 * @param {View} view
 * @param {number} corridor
 */
function veil(context, view, corridor) {
  const fineness = 1 - (corridor * view.k) / (VEIL.below * view.density);
  if (fineness <= 0) return;
  context.save();
  context.globalAlpha *= VEIL.opacity * Math.min(2 * fineness, 1);
  fillSheet(context, view, PAPER);
  context.restore();
}

/** @param {CanvasRenderingContext2D} context @param {View} view @param {string} colour */
function fillSheet(context, { k, x, y }, colour) {
  const [width, height] = state.size ?? [0, 0];
  const [left, top, right, bottom] = [x, y, x + k * width, y + k * height].map(Math.round);
  context.fillStyle = colour;
  context.fillRect(left, top, right - left, bottom - top);
}
