/** The main canvas: as large as the window, sharp on any screen, and repainted at most once a frame. */

import { canvas, contextOf } from "../app/dom.js";
import { state, watch } from "../app/store.js";
import { camera, centre, onMove, toPicture } from "./camera.js";
import { paintDigits } from "./cells.js";
import { paintCrop, paintCrosshair, paintEnds, paintRings, paintStrokes } from "./marks.js";
import { paintAnswer, paintMaze, SCENE } from "./scene.js";

/** Sets a picture off from a desk of its own colour, in either theme. */
const RIM = "#8886";

const surface = canvas("maze");
let due = false;

export function startCanvas() {
  watch([...SCENE, "ends", "draft", "tool"], repaint);
  // Whoever sees <body data-state> change finds the canvas painted to match.
  watch(["answer"], paint);
  onMove(repaint);
  window.addEventListener("resize", repaint);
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
  if (surface.width !== width || surface.height !== height) Object.assign(surface, { width, height });
  const context = contextOf(surface);
  context.clearRect(0, 0, width, height);
  const { size, grid, job, answer, draft, layer } = state;
  if (!size) return;

  const { k, x, y } = camera();
  const view = { k: k * density, x: x * density, y: y * density, width, height, density };
  context.fillStyle = RIM;
  context.fillRect(view.x - density, view.y - density, view.k * size[0] + 2 * density, view.k * size[1] + 2 * density);
  paintMaze(context, view, layer);
  context.globalAlpha = draft?.ends ? 0.3 : 1; // the answer is about to be replaced
  paintAnswer(context, view);
  context.globalAlpha = 1;
  if (grid && layer === "matrix") paintDigits(context, view, grid);

  const crop = draft?.crop ?? job?.edits.crop;
  if (crop) paintCrop(context, view, size, crop);
  if (draft?.stroke) paintStrokes(context, view, [draft.stroke]);
  if (draft?.corner) paintCrosshair(context, view, draft.corner);
  if (answer?.status === "needs-ends") paintRings(context, view, answer.candidates);
  paintEnds(context, view, draft?.ends ?? state.ends);
  if (surface.matches(":focus-visible") && state.tool !== "play") paintCrosshair(context, view, toPicture(centre()));
}
