/** The layers of the maze, bottom to top. The canvas and the overview are both painted from these. */

import { isHiding, revealOf } from "../app/reveal.js";
import { state } from "../app/store.js";
import { paintCells } from "./cells.js";
import { BLACK, END, INK, PAPER, START, UNWALKED, word } from "./colours.js";
import { paintPicture } from "./picture.js";
import { paintRoute } from "./route.js";
import { paintLines, paintStrokes } from "./walls.js";

/** @import { Sketch, View } from "../app/types.js" */
/** @typedef {(keyof import("../app/store.js").State)[]} Keys */

/** @type {Keys} what the maze is painted from */
export const MAZE = ["job", "size", "picture", "grid", "retouch", "layer"];
/** @type {Keys} and what the tints and routes are painted from */
export const ANSWER = ["answer", "mazes", "reveal", "overlay", "earlyDraft", "panel"];

/** The picture fades where its corridors are narrower than `below` CSS pixels. */
const VEIL = { below: 4, opacity: 0.5 };

/** Until the corridors are known, an early draft is painted as if they were this wide, in CSS pixels. */
const EARLY_CORRIDOR = 8;

const AS_DRAWN = Uint32Array.of(word(PAPER), word(PAPER), word(BLACK));
const AS_SOLVED = Uint32Array.of(word(PAPER), word(UNWALKED), word(INK));
const REACH = Uint32Array.of(0, word(START, 0.45), word(END, 0.55), word(START, 0.45));

/**
 * The picture with the user's edits, or the matrix.
 * @param {CanvasRenderingContext2D} context
 * @param {View} view
 */
export function paintMaze(context, view, layer = state.layer) {
  const { size, picture, grid, job, retouch } = state;
  if (!size || !job) return;
  const asMatrix = grid && layer === "matrix";
  fillSheet(context, view, asMatrix ? UNWALKED : PAPER);
  if (asMatrix) {
    paintCells(context, view, grid, grid.cells, AS_SOLVED, "solid");
  } else if (grid?.lines) {
    if (grid.blocky) paintCells(context, view, grid, grid.cells, AS_DRAWN, "solid");
    paintLines(context, view, grid.lines);
  } else if (picture) {
    paintPicture(context, view, picture, size);
    paintStrokes(context, view, retouch.strokes);
  }
  // Python has yet to answer for these.
  const fresh = job.edits.fixes.slice(retouch.fixes).filter((fix) => "points" in fix);
  paintStrokes(context, view, fresh);
}

/**
 * The tints and the routes.
 * @param {CanvasRenderingContext2D} context
 * @param {View} view
 */
export function paintAnswer(context, view) {
  const { job, grid, answer, mazes, overlay } = state;
  for (const [index, maze] of mazes.entries()) {
    const fraction = job && index !== job.maze ? revealOf(job, index) : 0;
    if (fraction && maze.route.length) paintRoute(context, view, maze.route, fraction, maze.corridor, maze);
    if (fraction === 1) paintDraft(context, view, maze);
  }
  paintEarlyDraft(context, view);
  if (!grid || !answer) return;
  const [route, fraction] = [overlay?.route ?? answer.route, overlay?.fraction ?? state.reveal];
  const showRoute = route.length > 0 && fraction > 0;
  if ((showRoute || overlay?.tint) && mazes.length === 1) veil(context, view, grid.corridor);

  if (overlay?.tint) overlay.tint(context, view);
  else if (answer.reach) paintCells(context, view, grid, answer.reach, REACH, "tint");
  if (overlay?.tint && grid.blocky && grid.lines) paintLines(context, view, grid.lines); // the rails of bridges
  const { colour, dips } = mazes[answer.maze];
  const look = { colour, dips: overlay?.route ? overlay.dips : dips };
  if (showRoute) paintRoute(context, view, route, fraction, grid.corridor, look);
  if (state.reveal === 1 && !overlay?.tint) paintDraft(context, view, mazes[answer.maze]);
  overlay?.over?.(context, view);
}

/** @param {CanvasRenderingContext2D} context @param {View} view @param {Sketch} maze */
function paintDraft(context, view, { draft, corridor, colour }) {
  if (draft.length) paintRoute(context, view, draft, 1, corridor, { colour, dashed: true });
}

/**
 * It may run through any maze of the page, so it is left out if the route of any is to be hidden.
 * @param {CanvasRenderingContext2D} context
 * @param {View} view
 */
function paintEarlyDraft(context, view) {
  const { job, earlyDraft, grid, panel } = state;
  if (!job || !earlyDraft || isHiding(job) || panel === "play") return;
  const corridor = grid?.corridor ?? (EARLY_CORRIDOR * view.density) / view.k;
  paintRoute(context, view, earlyDraft, 1, corridor, { dashed: true });
}

/** The doubts about a draft lie along it, so they are hidden with it. */
export function doubtsShown() {
  const { answer, reveal, overlay, tool } = state;
  const hidden = answer?.draft.length && reveal < 1;
  return answer && !hidden && !overlay && ["look", "ends", "eraser"].includes(tool) ? answer.doubts : [];
}

/** The chosen maze's ends, or else those that are offered. */
export const endsShown = () => (state.answer?.guess.length ? state.answer.guess : state.ends);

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
