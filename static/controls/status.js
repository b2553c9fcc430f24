/** The one sentence that says what is going on, the button that acts on it, and <body data-state>. */

import { all, create, element } from "../app/dom.js";
import { state, watch } from "../app/store.js";
import { write } from "../language/write.js";
import { followFreeArea } from "../view/camera.js";
import { message } from "./words.js";

/** @import { Message } from "../app/types.js" */

/** Quick work on the same maze ends before this, so its sentence does not flicker. */
const QUIET_MS = 250;

const buttons = () => /** @type {HTMLButtonElement[]} */ (all("#remedies button"));

/** Buttons that are there already are used again, so that they keep the focus. @param {Message} message */
function offer({ remedy, other, more = [] }) {
  const remedies = [remedy, other, ...more].filter((each) => each !== undefined);
  while (buttons().length < remedies.length) element("remedies").append(create("button", { className: "outlined" }));
  for (const [i, control] of buttons().entries()) {
    if (!remedies[i] && document.activeElement === control) element("maze").focus();
    control.hidden = !remedies[i];
    write(control, remedies[i]?.label ?? "");
    control.onclick = remedies[i]?.act ?? null;
  }
  element("message").classList.toggle("choosing", remedies.length > 1);
}

export function showStatus() {
  const sentence = element("status");
  const progress = /** @type {HTMLProgressElement} */ (element("progress"));
  let timer = 0;
  const show = () => {
    const now = message();
    timer = 0;
    write(sentence, now.text);
    offer(now);
  };

  // A question needs more room, which stays the same until the next answer so that the maze does not jump under a tap.
  watch(["answer"], () => {
    if (!state.answer) return;
    document.body.classList.toggle("asking", !["solved", "no-maze"].includes(state.answer.status));
    followFreeArea();
  });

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
      "panel",
    ],
    () => {
      const was = document.body.dataset.state;
      const now = message().state;
      document.body.dataset.state = now;
      progress.hidden = now !== "loading";
      progress.value = state.loaded;
      if (now === "working" && !state.opening && state.size && (timer || was !== "working")) {
        timer ||= window.setTimeout(show, QUIET_MS);
        for (const control of buttons()) control.onclick = null; // they belong to the old sentence
      } else {
        clearTimeout(timer);
        show();
      }
    },
  );
}
