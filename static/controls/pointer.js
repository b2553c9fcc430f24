/** Hands taps and drags on the canvas to the tool in use. */

import { element } from "../app/dom.js";
import { set, state } from "../app/store.js";
import { toPicture } from "../view/camera.js";
import { brush } from "./brush.js";
import { crop } from "./crop.js";
import { ends } from "./ends.js";

/** @import { Point } from "../app/types.js" */

/**
 * Points are in the picture, and may lie beyond its edge.
 * @typedef {object} Tool
 * @property {(point: Point) => void} tap
 * @property {(from: Point, to: Point) => void} [drag]
 * @property {() => void} [release] ends a drag
 */

/** How far a pointer may stray and still make a tap, in CSS pixels. */
const SLOP = 5;

/** @type {Record<string, Tool>} */
const TOOLS = { ends, wall: brush, eraser: brush, crop };

/** @param {Point} at in the window */
export const tap = (at) => state.job && TOOLS[state.tool].tap(toPicture(at));

export function listenToPointer() {
  const surface = element("maze");
  /** @type {{ at: Point, dragging: boolean } | null} */
  let press = null;
  const abandon = () => {
    if (press?.dragging && TOOLS[state.tool].drag) set({ draft: null });
    press = null;
  };

  surface.onpointerdown = (event) => {
    if (!event.isPrimary || event.button) return abandon(); // a second finger means a pinch
    press = { at: [event.clientX, event.clientY], dragging: false };
    surface.setPointerCapture(event.pointerId);
  };
  surface.onpointermove = ({ clientX, clientY }) => {
    if (!press) return;
    press.dragging ||= Math.hypot(clientX - press.at[0], clientY - press.at[1]) > SLOP;
    if (press.dragging) TOOLS[state.tool].drag?.(toPicture(press.at), toPicture([clientX, clientY]));
  };
  surface.onpointerup = () => {
    if (press?.dragging) TOOLS[state.tool].release?.();
    else if (press) tap(press.at);
    press = null;
  };
  surface.onpointercancel = abandon;
}
