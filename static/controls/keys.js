/** The keyboard. */

import { ARROWS, element } from "../app/dom.js";
import { redo, undo } from "../app/jobs.js";
import { set, state } from "../app/store.js";
import { leaveSamples } from "../input/welcome.js";
import { centre, fit, panBy, toPicture, ZOOM_STEP, zoomBy } from "../view/camera.js";
import { goToNextMaze } from "./pages.js";
import { toolInHand } from "./pointer.js";
import { cancelAll } from "./words.js";

/** In CSS pixels. The fine step, with Shift, is for aiming the crosshair. */
const PAN = { coarse: 48, fine: 4 };

export function listenToKeys() {
  window.addEventListener("keydown", (event) => {
    const action = document.querySelector("dialog[open], :popover-open") ? undefined : actionFor(event);
    if (!action || event.defaultPrevented) return;
    event.preventDefault();
    action();
  });
}

/**
 * @param {KeyboardEvent} event
 * @returns {(() => void) | undefined}
 */
function actionFor({ key, target, ctrlKey, metaKey, altKey, shiftKey }) {
  if (key === "Escape") return backOut;
  if (!document.body.matches(".exploring") || altKey) return undefined;
  if (ctrlKey || metaKey) return { z: shiftKey ? redo : undo, y: redo }[key.toLowerCase()];

  const { tap, arrow } = toolInHand();
  const onMaze = target === element("maze");
  if (key === "Enter" || key === " ") return onMaze && !arrow ? () => tap?.(toPicture(centre())) : undefined;
  const within = (/** @type {string} */ selector) => target instanceof Element && target.closest(selector);
  if (key in ARROWS && arrow && !within("input")) return () => arrow(ARROWS[key]);
  if (key in ARROWS && !within("input, .panel")) {
    const [dx, dy] = ARROWS[key].map((sign) => -sign * (shiftKey ? PAN.fine : PAN.coarse));
    return () => panBy(dx, dy);
  }
  if (/^Page(Up|Down)$/.test(key) && !within("input, .panel")) return () => goToNextMaze(key === "PageUp" ? -1 : 1);
  if (key === "+" || key === "=") return () => zoomBy(ZOOM_STEP);
  if (key === "-") return () => zoomBy(1 / ZOOM_STEP);
  return key === "0" ? () => fit() : undefined;
}

function backOut() {
  if (state.pending) set({ pending: null });
  else if (state.stage !== null || state.task !== null) cancelAll();
  else if (leaveSamples()) return;
  else if (state.panel) set({ panel: null });
  else cancelAll();
}
