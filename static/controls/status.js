/** The one sentence that says what is going on, the button that acts on it, and <body data-state>. */

import { button, element } from "../app/dom.js";
import { state, watch } from "../app/store.js";
import { message } from "./words.js";

/** @import { Message } from "../app/types.js" */

/** Quick work on the same maze ends before this, so its sentence does not flicker. */
const QUIET_MS = 250;

/** @param {HTMLButtonElement} control @param {Message["remedy"]} remedy */
function offer(control, remedy) {
  if (!remedy && document.activeElement === control) element("maze").focus();
  control.hidden = !remedy;
  control.textContent = remedy?.label ?? "";
  control.onclick = remedy?.act ?? null;
}

export function showStatus() {
  const sentence = element("status");
  const progress = /** @type {HTMLProgressElement} */ (element("progress"));
  let timer = 0;
  const write = () => {
    const now = message();
    timer = 0;
    if (sentence.textContent !== now.text) sentence.textContent = now.text;
    offer(button("remedy"), now.remedy);
    offer(button("other-remedy"), now.other);
  };

  watch(
    [
      "loaded",
      "stage",
      "task",
      "problem",
      "answer",
      "pending",
      "reveal",
      "overlay",
      "prompt",
      "change",
      "surveying",
      "tool",
    ],
    () => {
      const was = document.body.dataset.state;
      const now = message().state;
      document.body.dataset.state = now;
      progress.hidden = now !== "loading";
      progress.value = state.loaded;
      if (now === "working" && !state.opening && state.size && (timer || was !== "working")) {
        timer ||= window.setTimeout(write, QUIET_MS);
        button("remedy").onclick = button("other-remedy").onclick = null; // they belong to the old sentence
      } else {
        clearTimeout(timer);
        write();
      }
    },
  );
}
