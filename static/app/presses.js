/**
 * The second half of a double click or a double tap never reaches anything but the button that the first half pressed.
 * So a button may change its meaning, or vanish, as soon as it is pressed, and needs no guard of its own.
 */

/** For a finger or a pen. With a mouse, the system says what a double click is. */
const DOUBLE_TAP = { ms: 500, pixels: 40 };

/** The last press, if it was on a button. @type {{ button: Element, label: string, x: number, y: number, time: number } | null} */
let first = null;
/** Whether the press in hand came quickly after that one, at the same place. */
let quick = false;
let repeating = false;

/** @param {EventTarget | null} target */
const buttonAt = (target) => (target instanceof Element ? target.closest("button") : null);

/** Whether the press in hand is a second half that has landed on something else. @param {EventTarget | null} target */
export function isStray(target) {
  const button = buttonAt(target);
  return quick && first !== null && (button !== first.button || button.textContent !== first.label);
}

/** Whether the click that is being handled is a second half on the same button. Zoom wants those; a download does not. */
export const isRepeat = () => repeating;

export function guardPresses() {
  const capture = { capture: true };
  window.addEventListener("pointerdown", notePress, capture);
  window.addEventListener("mousedown", noteDoubleClick, capture);
  window.addEventListener("click", filterClick, capture);
}

/** @param {PointerEvent} event */
function notePress({ pointerType, timeStamp, clientX, clientY }) {
  quick =
    first !== null &&
    pointerType !== "mouse" &&
    timeStamp - first.time < DOUBLE_TAP.ms &&
    Math.hypot(clientX - first.x, clientY - first.y) < DOUBLE_TAP.pixels;
}

/** @param {MouseEvent} event */
function noteDoubleClick({ detail }) {
  if (detail > 1) quick = true;
  else if (!quick) first = null;
}

/** @param {MouseEvent} event */
function filterClick(event) {
  const byKeyboardOrScript = event.detail === 0;
  if (byKeyboardOrScript) return;
  if (isStray(event.target)) {
    event.preventDefault();
    event.stopImmediatePropagation();
    return;
  }
  repeating = quick && first !== null;
  setTimeout(() => {
    repeating = false;
  });
  const button = buttonAt(event.target);
  first = button && { button, label: button.textContent, x: event.clientX, y: event.clientY, time: event.timeStamp };
}
