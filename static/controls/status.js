/** The one sentence that says what is going on, the button that acts on it, and <body data-state>. */

import { button, element } from "../app/dom.js";
import { lastMaze } from "../app/history.js";
import { BACK, cancel, undo } from "../app/jobs.js";
import { set, state, watch } from "../app/store.js";

/** @import { Message } from "../app/types.js" */

/** Quick work on the same maze ends before this, so its sentence does not flicker. */
const QUIET_MS = 250;
const UNDO = { label: "Undo", act: undo };
const DISMISS = { label: "OK", act: () => set({ problem: null }) };

/** @returns {Message} */
function message() {
  const { loaded, stage, problem, prompt, change, job, past, answer, draft, reveal, overlay } = state;
  if (stage !== null && loaded < 1) return { state: "loading", text: "Starting Python. Your maze is next…" };
  if (stage !== null) return { state: "working", text: `${stage}…`, remedy: { label: "Cancel", act: cancel } };

  const next = draft?.corner ? "Now tap the opposite corner." : draft?.ends?.length === 1 ? "Now tap the end." : "";
  if (next) return { state: answer?.status ?? "ready", text: next, remedy: { label: "Cancel", act: dropDraft } };
  if (problem) return { ...problem, remedy: problem.remedy ?? (answer ? DISMISS : undefined) };
  if (!job || !answer) {
    return loaded < 1 ? { state: "loading", text: "Starting Python…" } : { state: "ready", text: "Ready for a maze." };
  }
  if (prompt) return { ...prompt, state: answer.status };
  const hidden = answer.status === "solved" && reveal < 1 && overlay?.fraction === undefined;
  if (change)
    return {
      state: answer.status,
      text: `${change} ${hidden ? "There is a way through." : answer.message}`,
      remedy: UNDO,
    };
  if (hidden) {
    const text = reveal ? "Only the first part of the route is shown." : "There is a way through. Can you find it?";
    return { state: "solved", text, remedy: { label: "Show the route", act: () => set({ reveal: 1 }) } };
  }
  const back = answer.status === "no-maze" && lastMaze(past) >= 0;
  return {
    state: answer.status,
    text: answer.message,
    remedy: back ? BACK : undefined,
  };
}

const dropDraft = () => set({ draft: null });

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

  watch(["loaded", "stage", "problem", "answer", "draft", "reveal", "overlay", "prompt", "change"], () => {
    const was = document.body.dataset.state;
    const now = message().state;
    document.body.dataset.state = now;
    progress.hidden = now !== "loading";
    progress.value = state.loaded;
    if (now === "working" && state.stage !== "Opening the maze" && (timer || was !== "working")) {
      timer ||= window.setTimeout(write, QUIET_MS);
    } else {
      clearTimeout(timer);
      write();
    }
  });
}
