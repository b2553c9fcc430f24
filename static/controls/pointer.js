/** Hands taps and drags on the canvas to the tool in hand. */

import { closeMenus, element, isMenuOpen } from "../app/dom.js";
import { bookmark } from "../app/jobs.js";
import { isStray } from "../app/presses.js";
import { set, state } from "../app/store.js";
import { toPicture, yieldTo, ZOOM_STEP, zoomBy } from "../view/camera.js";

/** @import { Point } from "../app/types.js" */

/**
 * Points are in the picture, and may lie beyond its edge.
 * @typedef {object} Tool
 * @property {(point: Point) => void} [tap]
 * @property {(from: Point, to: Point) => void} [drag] with this, the tool takes one finger, and it takes two to pan
 * @property {(point: Point, pointerType: string) => boolean} [grabs] whether it takes a drag from `point`; left out, it takes every one
 * @property {() => void} [release] ends a drag
 * @property {() => void} [abandon] a press came to nothing, as when a second finger made it a pinch
 * @property {boolean} [quickTaps] two taps in quick succession are two taps, and do not zoom
 * @property {(direction: Point) => void} [arrow] with this, the tool takes the arrow keys
 */

/** In CSS pixels: how far a pointer may stray within a tap, and how far apart the taps of a double tap may land. */
const FINGER = { slop: 10, drift: 40 };
const MOUSE = { slop: 5, drift: 10 };
/** From the end of one tap to the beginning of the next. */
const DOUBLE_TAP_MS = 400;
/** For so long after a pen was last on or over the screen, a touch is taken for the hand that holds it. */
const PALM_MS = 1000;

/** @type {Record<string, Tool>} */
const tools = {};

/** @param {string} name what `state.tool` calls it @param {Tool} tool */
export function addTool(name, tool) {
  tools[name] = tool;
}

export const toolInHand = () => (state.job && !state.opening && tools[state.tool]) || {};

/** @param {Point} at in the window @param {string} pointerType */
function takesDrag(at, pointerType) {
  const { drag, grabs } = toolInHand();
  return Boolean(drag && (grabs?.(toPicture(at), pointerType) ?? true));
}

/** @param {Point} a @param {Point} b */
const apart = (a, b) => Math.hypot(a[0] - b[0], a[1] - b[1]);
/** @param {PointerEvent} event @returns {Point} */
const placeOf = ({ clientX, clientY }) => [clientX, clientY];
/** @param {PointerEvent} event */
const limitsOf = ({ pointerType }) => (pointerType === "mouse" ? MOUSE : FINGER);

export function listenToPointer() {
  const stage = element("stage");
  /** @type {{ id: number, byPen: boolean, at: Point, time: number, tool: Tool, taken: boolean, dragging: boolean } | null} */
  let press = null;
  /** The last tap, in case it proves to be half of a double tap. @type {{ at: Point, time: number, undo: () => void } | null} */
  let last = null;
  const abandon = () => {
    if (press?.taken) press.tool.abandon?.();
    press = last = null;
  };
  let penSeen = -Infinity;
  const isPalm = (/** @type {PointerEvent} */ { pointerType, timeStamp }) =>
    pointerType === "touch" && (press?.byPen || timeStamp - penSeen < PALM_MS);
  for (const type of /** @type {const} */ (["pointermove", "pointerup"])) {
    stage.addEventListener(type, ({ pointerType, timeStamp }) => {
      if (pointerType === "pen") penSeen = timeStamp;
    });
  }
  yieldTo((at, pointerType, pointers) => (press?.byPen ? press.taken : pointers === 1 && takesDrag(at, pointerType)));

  // A second finger means a pinch, wherever it lands.
  window.addEventListener("pointerdown", (event) => event.isPrimary || isPalm(event) || abandon(), { capture: true });
  // Before iOS 18.3, a tap outside a menu does not close it.
  window.addEventListener("pointerdown", ({ target }) => {
    if (target instanceof Element && !target.closest("[popover], [popovertarget]")) closeMenus();
  });
  stage.onpointercancel = (event) => press?.id === event.pointerId && abandon();

  stage.addEventListener("pointerdown", (event) => {
    if (isPalm(event)) return;
    if (!event.isPrimary || event.button) return abandon();
    if (press) abandon(); // the palm came down before the pen
    if (isMenuOpen()) return; // all that this press does is close it
    const [at, tool] = [placeOf(event), toolInHand()];
    press = {
      id: event.pointerId,
      byPen: event.pointerType === "pen",
      at,
      time: event.timeStamp,
      tool,
      taken: takesDrag(at, event.pointerType),
      dragging: false,
    };
    /** @type {Element} */ (event.target).setPointerCapture(event.pointerId);
  });

  stage.onpointermove = (event) => {
    if (press?.id !== event.pointerId) return;
    press.dragging ||= apart(placeOf(event), press.at) > limitsOf(event).slop;
    if (!press.dragging || !press.taken) return;
    const moves = event.getCoalescedEvents?.() ?? [];
    for (const move of moves.length ? moves : [event]) press.tool.drag?.(toPicture(press.at), toPicture(placeOf(move)));
  };

  stage.onpointerup = (event) => {
    if (press?.id !== event.pointerId) return;
    const { at, time, tool, taken, dragging } = press;
    const first = last;
    press = last = null;
    if (dragging) {
      if (taken) tool.release?.();
    } else if (isStray(event.target)) {
      return; // the button that was meant has gone
    } else if (first && time - first.time < DOUBLE_TAP_MS && apart(at, first.at) <= limitsOf(event).drift) {
      first.undo();
      zoomBy(ZOOM_STEP, at);
    } else {
      const drawing = taken && !tool.grabs; // two quick dabs of a brush are two dabs
      if (!drawing && !tool.quickTaps) last = { at, time: event.timeStamp, undo: takingBack() };
      tool.tap?.(toPicture(at));
    }
  };
}

/** Gives a function that takes back whatever the next tap does. */
function takingBack() {
  const [revert, { pending }] = [bookmark(), state];
  return () => {
    revert();
    set({ pending });
  };
}
