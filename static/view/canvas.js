/** The main canvas: as large as the window, sharp on any screen, and repainted at most once a frame. */

import { canvas, contextOf, create } from "../app/dom.js";
import { state, watch } from "../app/store.js";
import { camera, centre, onMove, toPicture } from "./camera.js";
import { paintDigits } from "./cells.js";
import { paintCrop, paintCrosses, paintCrosshair, paintDoubts, paintEnds, paintFrames, paintRings } from "./marks.js";
import { ANSWER, doubtsShown, endsShown, MAZE, paintAnswer, paintMaze } from "./scene.js";
import { paintStrokes } from "./walls.js";

/** @import { View } from "../app/types.js" */

/** Sets a picture off from a desk of its own colour, in either theme. */
const RIM = "#8886";
/** The opacity of what is about to be replaced, or is only offered. */
const FADED = 0.3;

const surface = canvas("maze");
/** The maze alone, kept while only what lies on it changes. */
const backdrop = create("canvas");
let stale = true;
let due = false;

export function startCanvas() {
  const repaintAll = () => {
    stale = true;
    repaint();
  };
  watch(MAZE, repaintAll);
  watch([...ANSWER, "ends", "pending", "tool"], repaint);
  // Whoever sees <body data-state> change finds the canvas painted to match.
  watch(["answer"], paint);
  onMove(repaintAll);
  window.addEventListener("resize", repaintAll);
  backdrop.addEventListener("contextrestored", repaintAll);
  for (const type of ["focus", "blur", "keydown"]) surface.addEventListener(type, repaint);
}

function repaint() {
  if (!due) requestAnimationFrame(() => due && paint());
  due = true;
}

function paint() {
  due = false;
  const density = devicePixelRatio;
  const [width, height] = [Math.round(innerWidth * density), Math.round(innerHeight * density)];
  if (surface.width !== width || surface.height !== height) {
    for (const each of [surface, backdrop]) Object.assign(each, { width, height });
    stale = true;
  }
  const context = contextOf(surface);
  context.clearRect(0, 0, width, height);
  const { size, grid, pending, layer } = state;
  if (!size) return;

  const { k, x, y } = camera();
  const view = { k: k * density, x: x * density, y: y * density, width, height, density };
  if (stale) {
    const behind = contextOf(backdrop);
    behind.clearRect(0, 0, width, height);
    behind.fillStyle = RIM;
    behind.fillRect(view.x - density, view.y - density, view.k * size[0] + 2 * density, view.k * size[1] + 2 * density);
    paintMaze(behind, view);
    stale = false;
  }
  context.drawImage(backdrop, 0, 0);
  context.globalAlpha = pending?.ends ? FADED : 1;
  paintAnswer(context, view);
  context.globalAlpha = 1;
  if (grid && layer === "matrix") paintDigits(context, view, grid);
  paintMarks(context, view, size);
}

/** @param {CanvasRenderingContext2D} context @param {View} view @param {import("../app/types.js").Point} size */
function paintMarks(context, view, size) {
  const { job, answer, mazes, pending, tool } = state;
  const crop = pending?.crop ?? job?.edits.crop;
  if (crop) paintCrop(context, view, size, crop);
  if (mazes.length > 1) paintFrames(context, view, mazes, job?.maze ?? -1);
  if (pending?.stroke) paintStrokes(context, view, [pending.stroke]);
  if (pending?.corner) paintCrosshair(context, view, pending.corner);
  if (answer?.status === "needs-ends") paintRings(context, view, answer.candidates);
  if (tool === "bridge") paintRings(context, view, state.grid?.bridges ?? []);
  for (const [index, { ends }] of mazes.entries()) if (index !== job?.maze) paintEnds(context, view, ends, 0.7);
  paintDoubts(context, view, doubtsShown());
  if (tool !== "play") paintCrosses(context, view, [...(job?.edits.avoid ?? []), ...(pending?.avoid ?? [])]);
  if (pending?.ends && pending.ends.length < 2) {
    context.globalAlpha = FADED;
    paintEnds(context, view, endsShown());
    context.globalAlpha = 1;
  }
  paintEnds(context, view, pending?.ends ?? endsShown());
  if (surface.matches(":focus-visible") && tool !== "play") paintCrosshair(context, view, toPicture(centre()));
}
