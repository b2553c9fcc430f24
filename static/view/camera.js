/** Which part of the picture is in view: wheel, drag and pinch through d3-zoom, and moves that the page asks for. */

import { select } from "d3-selection";
import "d3-transition";
import { zoom, zoomIdentity } from "d3-zoom";
import { clamp, element, reducedMotion } from "../app/dom.js";
import { state, watch } from "../app/store.js";
import { frame } from "./frame.js";

/** @import { ZoomTransform } from "d3-zoom" */
/** @import { Box, Point } from "../app/types.js" */

/** In CSS pixels: room round the fitted picture for the marks of its ends, and the size of a pixel at full zoom. */
const MARGIN = 12;
const LARGEST_PIXEL = 64;
const GLIDE_MS = 220;
export const ZOOM_STEP = 2;

const stage = select(element("stage"));
/** @type {import("d3-zoom").ZoomBehavior<HTMLElement, unknown>} */
const gestures = zoom();
/** @type {(() => void)[]} */
const listeners = [];
let transform = zoomIdentity;
/** Where the view is, or is gliding to. */
let target = zoomIdentity;
let fitted = true;
/** The middle of the free area, as it was last seen. @type {Point} */
let middle = [0, 0];
/** Whether a tool takes a drag from a point of the window. @type {(at: Point, pointerType: string, pointers: number) => boolean} */
let isTaken = () => false;

/** In CSS pixels. */
export const camera = () => transform;
/** The part of the window that no control covers. */
export const freeArea = () => element("free").getBoundingClientRect();
/** @param {() => void} listener */
export const onMove = (listener) => listeners.push(listener);

/** @param {Point} point @returns {Point} */
export const toScreen = ([x, y]) => transform.apply([x + 0.5, y + 0.5]);

/** @param {Point} point @returns {Point} */
export function toPicture(point) {
  const [x, y] = transform.invert(point);
  return [x - 0.5, y - 0.5];
}

/** @returns {Point} the middle of the free area */
export function centre() {
  const { left, top, width, height } = freeArea();
  return [left + width / 2, top + height / 2];
}

/** @param {typeof isTaken} takes */
export function yieldTo(takes) {
  isTaken = takes;
}

export function startCamera() {
  gestures
    .filter(isGesture)
    .constrain(keptInView)
    .on("zoom", (event) => {
      transform = event.transform;
      if (event.sourceEvent) [fitted, target] = [false, transform];
      for (const listener of listeners) listener();
    });
  // d3-zoom has a double tap of its own, with too little room for a finger's drift.
  stage.call(gestures).on("dblclick.zoom", null);
  followPicture();

  middle = centre();
  new ResizeObserver(followFreeArea).observe(element("free"));
}

/**
 * Keep the view in step with the room that it has. Whoever changes the layout calls this at once: an observer hears of
 * it only with the next frame, and until then the maze would seem to overflow.
 */
export function followFreeArea() {
  const [x, y] = middle;
  middle = centre();
  if (fitted) fit(false);
  else if (middle[0] !== x || middle[1] !== y) panBy(middle[0] - x, middle[1] - y);
}

/** Fit each new picture and crop. A picture that comes back after Cancel comes back at its place. */
function followPicture() {
  /** @type {WeakMap<Point, ZoomTransform | false>} by the picture's size, which is an object of its own */
  const places = new WeakMap();
  let shown = { size: state.size, preview: false, crop: "", frame: "" };
  watch(["size", "job", "mazes", "tool"], () => {
    const { size, picture, job } = state;
    const was = shown;
    shown = { size, preview: "preview" in (picture ?? {}), crop: `${job?.edits.crop}`, frame: `${frame()}` };
    if (!size) return;
    // The pixels from Python replace a preview of the same size, and the user may be exploring it already.
    if (size !== was.size && !(was.preview && `${size}` === `${was.size}` && !places.has(size))) {
      if (was.size) places.set(was.size, !fitted && target);
      const place = places.get(size);
      fit(false);
      if (place) moveTo(place, false);
    } else if (shown.crop !== was.crop || (fitted && shown.frame !== was.frame)) {
      fit();
    }
  });
}

/** A tool may take the main button and a single finger. @param {MouseEvent | TouchEvent} event */
function isGesture(event) {
  if (event.type === "wheel") return true;
  if (!("touches" in event)) return event.button === 1 || (!event.button && !isTaken([event.x, event.y], "mouse", 1));
  const [{ clientX, clientY }] = event.touches;
  return !isTaken([clientX, clientY], "touch", event.touches.length);
}

/** Any point of the picture can be brought to the centre, and no further. @param {ZoomTransform} wanted */
function keptInView({ k, x, y }) {
  const [width, height] = state.size ?? [0, 0];
  const [middleX, middleY] = centre();
  return zoomIdentity
    .translate(clamp(x, middleX - k * width, middleX), clamp(y, middleY - k * height, middleY))
    .scale(k);
}

/** The scale at which `box` fills the free area. @param {Box} box */
function scaleFor([left, top, right, bottom]) {
  const free = freeArea();
  const room = (/** @type {number} */ side) => Math.max(side - 2 * MARGIN, MARGIN);
  const largest = Math.min(room(free.width) / (right - left), room(free.height) / (bottom - top), LARGEST_PIXEL);
  // A whole number of screen pixels to a picture pixel is sharpest, and worth a slightly smaller picture.
  const whole = Math.floor(largest * devicePixelRatio) / devicePixelRatio;
  return whole > 0.88 * largest ? whole : largest;
}

export function fit(gliding = true) {
  if (!state.size) return;
  const [left, top, right, bottom] = frame();
  const k = scaleFor([left, top, right, bottom]);
  const [x, y] = centre();
  gestures.scaleExtent([scaleFor([0, 0, ...state.size]) / 2, Math.max(LARGEST_PIXEL, 3 * k)]);
  const [dx, dy] = [x - (k * (left + right)) / 2, y - (k * (top + bottom)) / 2].map(Math.round);
  moveTo(zoomIdentity.translate(dx, dy).scale(k), gliding);
  fitted = true;
}

/** @param {number} factor @param {Point} [about] a point of the window that stays where it is */
export function zoomBy(factor, about = centre()) {
  const k = clamp(target.k * factor, ...gestures.scaleExtent());
  const [x, y] = target.invert(about);
  moveTo(keptInView(zoomIdentity.translate(about[0] - k * x, about[1] - k * y).scale(k)), true);
}

/** @param {number} dx @param {number} dy in CSS pixels */
export const panBy = (dx, dy) => moveTo(keptInView(target.translate(dx / target.k, dy / target.k)), false);

/** @param {Point} point */
export const centreOn = (point, gliding = false) => zoomTo(target.k, point, gliding);

/** @param {number} scale @param {Point} point brought to the centre */
export function zoomTo(scale, point, gliding = true) {
  const k = clamp(scale, ...gestures.scaleExtent());
  const [x, y] = centre();
  moveTo(keptInView(zoomIdentity.translate(x - k * (point[0] + 0.5), y - k * (point[1] + 0.5)).scale(k)), gliding);
}

/** Whether `point` is in the free area, or would be after zooming by `factor`. @param {Point} point */
export function isInView(point, factor = 1) {
  const [[x, y], [middleX, middleY], { width, height }] = [toScreen(point), centre(), freeArea()];
  return factor * Math.abs(x - middleX) <= width / 2 && factor * Math.abs(y - middleY) <= height / 2;
}

/** @param {Point} point */
export function bringIntoView(point) {
  if (!isInView(point)) centreOn(point, true);
}

/** @param {ZoomTransform} to @param {boolean} gliding */
function moveTo(to, gliding) {
  [fitted, target] = [false, to];
  if (!gliding || reducedMotion()) return gestures.transform(stage, to);
  const slowing = (/** @type {number} */ time) => 1 - (1 - time) ** 3;
  return gestures.transform(stage.transition().duration(GLIDE_MS).ease(slowing), to);
}
