/** The inset that shows where the view is in the whole maze. Press or drag in it to go elsewhere. */

import { canvas, clamp, contextOf, create } from "../app/dom.js";
import { state, watch } from "../app/store.js";
import { camera, centreOn, freeArea, onMove } from "./camera.js";
import { INK, START } from "./colours.js";
import { frame } from "./frame.js";
import { paintEnds } from "./marks.js";
import { ANSWER, MAZE, paintAnswer, paintMaze } from "./scene.js";

/** In CSS pixels. */
const SIDE = { least: 24, most: 170 };
const SMALLEST_FRAME = 12;
const MARK_RADIUS = 6;
/** An overlay may change with every frame, which is more than the inset needs. */
const OVERLAY_MS = 250;

const inset = canvas("overview");
/** The whole maze, kept between moves of the view. */
const whole = create("canvas");
let stale = true;
let due = false;
/** CSS pixels of the inset to a picture pixel. */
let scale = 1;

export function startOverview() {
  const repaint = () => {
    if (!due) requestAnimationFrame(paint);
    due = true;
  };
  const renew = () => {
    stale = true;
    repaint();
  };
  watch([...MAZE, ...ANSWER.filter((key) => key !== "overlay"), "ends"], renew);
  let timer = 0;
  watch(["overlay"], () => {
    if (timer) return;
    timer = window.setTimeout(() => {
      timer = 0;
      renew();
    }, OVERLAY_MS);
  });
  onMove(repaint);
  inset.onpointerdown = inset.onpointermove = (event) => {
    if (event.type === "pointerdown") inset.setPointerCapture(event.pointerId);
    if (inset.hasPointerCapture(event.pointerId)) centreOn([event.offsetX / scale, event.offsetY / scale]);
  };
}

function paint() {
  due = false;
  const [width, height] = state.size ?? [0, 0];
  const box = frame();
  const { k, x, y } = camera();
  const free = freeArea();
  inset.hidden = k * (box[2] - box[0]) <= free.width && k * (box[3] - box[1]) <= free.height;
  if (inset.hidden) return;

  const density = devicePixelRatio;
  scale = Math.min(SIDE.most, Math.min(innerWidth, innerHeight) / 3.5) / Math.max(width, height);
  const [across, down] = [width, height].map((side) => Math.round(Math.max(SIDE.least, side * scale) * density));
  const view = { k: scale * density, x: 0, y: 0, width: across, height: down, density };
  if (stale || whole.width !== across || whole.height !== down) {
    for (const surface of [whole, inset]) Object.assign(surface, { width: across, height: down });
    inset.style.width = `${across / density}px`;
    paintMaze(contextOf(whole), view);
    paintAnswer(contextOf(whole), view);
    stale = false;
  }

  const zoom = (scale * density) / k;
  const [frameWidth, frameHeight] = [free.width, free.height].map((side) =>
    Math.max(side * zoom, SMALLEST_FRAME * density),
  );
  const left = (free.left + free.width / 2 - x) * zoom - frameWidth / 2;
  const top = (free.top + free.height / 2 - y) * zoom - frameHeight / 2;
  const context = contextOf(inset);
  context.clearRect(0, 0, across, down);
  context.drawImage(whole, 0, 0);
  context.beginPath();
  context.rect(0, 0, across, down);
  context.rect(left, top, frameWidth, frameHeight);
  context.fillStyle = `${INK}30`;
  context.fill("evenodd");
  for (const [colour, lineWidth] of Object.entries({ white: 4, [START]: 2 })) {
    context.strokeStyle = colour;
    context.lineWidth = lineWidth * density;
    context.strokeRect(left, top, frameWidth, frameHeight);
  }
  // An end on the picture's edge is drawn just inside it.
  const inside = (/** @type {number} */ at, /** @type {number} */ side) =>
    clamp(at, MARK_RADIUS / scale, side - MARK_RADIUS / scale);
  /** @type {import("../app/types.js").Point[]} */
  const ends = state.ends.map(([x, y]) => [inside(x, width), inside(y, height)]);
  paintEnds(context, view, ends, 2 / 3);
}
