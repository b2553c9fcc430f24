/** Which part of the picture is in view: wheel, drag and pinch through d3-zoom, and moves that the page asks for. */

import { select } from "d3-selection";
import { zoom, zoomIdentity } from "d3-zoom";
import { clamp, element, reducedMotion } from "../app/dom.js";
import { state, watch } from "../app/store.js";

/** @import { ZoomTransform } from "d3-zoom" */
/** @import { Point } from "../app/types.js" */

/** In CSS pixels: room round the fitted picture for the marks of its ends, and the size of a pixel at full zoom. */
const MARGIN = 12;
const LARGEST_PIXEL = 64;
const GLIDE_MS = 180;
export const ZOOM_STEP = 2;

const stage = select(element("stage"));
/** @type {import("d3-zoom").ZoomBehavior<HTMLElement, unknown>} */
const gestures = zoom();
/** @type {(() => void)[]} */
const listeners = [];
let transform = zoomIdentity;
/** Where the view is gliding to, if it is. @type {ZoomTransform | null} */
let target = null;
let fitted = true;
/** Whether a tool takes a drag from a point of the window. @type {(at: Point, pointerType: string) => boolean} */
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
      if (event.sourceEvent) [fitted, target] = [false, null];
      for (const listener of listeners) listener();
    });
  stage.call(gestures).on("dblclick.zoom", null);

  let shown = "";
  watch(["size"], () => {
    // The pixels from Python replace a preview of the same size, and the user may be exploring it already.
    const same = shown === `preview ${state.size}`;
    shown = state.picture && "preview" in state.picture ? `preview ${state.size}` : "";
    if (!same) fit(false);
  });
  new ResizeObserver(() => fitted && fit(false)).observe(element("free"));
}

/** A drawing tool takes the main button and a single finger. @param {MouseEvent | TouchEvent} event */
function isGesture(event) {
  if (event.type === "wheel") return true;
  const { clientX, clientY } = "touches" in event ? event.touches[0] : event;
  const panning = "touches" in event ? event.touches.length > 1 : event.button === 1;
  return (
    panning ||
    (!("button" in event && event.button) && !isTaken([clientX, clientY], "touches" in event ? "touch" : "mouse"))
  );
}

/** Any point of the picture can be brought to the centre, and no further. @param {ZoomTransform} wanted */
function keptInView({ k, x, y }) {
  const [width, height] = state.size ?? [0, 0];
  const [middleX, middleY] = centre();
  return zoomIdentity
    .translate(clamp(x, middleX - k * width, middleX), clamp(y, middleY - k * height, middleY))
    .scale(k);
}

export function fit(gliding = true) {
  const free = freeArea();
  if (!state.size) return;
  const [width, height] = state.size;
  const room = (/** @type {number} */ side) => Math.max(side - 2 * MARGIN, MARGIN);
  const largest = Math.min(room(free.width) / width, room(free.height) / height, LARGEST_PIXEL);
  // A whole number of screen pixels to a picture pixel is sharpest, and worth a slightly smaller picture.
  const whole = Math.floor(largest * devicePixelRatio) / devicePixelRatio;
  const k = whole > 0.88 * largest ? whole : largest;
  const [x, y] = centre();
  gestures.scaleExtent([k / 2, Math.max(LARGEST_PIXEL, 3 * k)]);
  moveTo(zoomIdentity.translate(Math.round(x - (k * width) / 2), Math.round(y - (k * height) / 2)).scale(k), gliding);
  fitted = true;
}

/** @param {number} factor @param {Point} [about] a point of the window that stays where it is */
export function zoomBy(factor, about = centre()) {
  const from = target ?? transform;
  const k = clamp(from.k * factor, ...gestures.scaleExtent());
  const [x, y] = from.invert(about);
  moveTo(keptInView(zoomIdentity.translate(about[0] - k * x, about[1] - k * y).scale(k)), true);
}

/** @param {number} dx @param {number} dy in CSS pixels */
export function panBy(dx, dy) {
  const from = target ?? transform;
  moveTo(keptInView(from.translate(dx / from.k, dy / from.k)), false);
}

/** @param {Point} point */
export const centreOn = (point, gliding = false) => zoomTo((target ?? transform).k, point, gliding);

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
  const [from, began] = [transform, performance.now()];
  const duration = gliding && !reducedMotion() ? GLIDE_MS : 0;
  const step = () => {
    if (target !== to) return;
    const left = duration && Math.max(0, 1 - (performance.now() - began) / duration) ** 3;
    const eased = (/** @type {"x" | "y" | "k"} */ key) => to[key] + left * (from[key] - to[key]);
    stage.call(gestures.transform, zoomIdentity.translate(eased("x"), eased("y")).scale(eased("k")));
    if (left) requestAnimationFrame(step);
    else target = null;
  };
  [fitted, target] = [false, to];
  step();
}
