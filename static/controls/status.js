/** The one sentence that says what is going on, the button that acts on it, and <body data-state>. */

import { button, element } from "../app/dom.js";
import { lastMaze } from "../app/history.js";
import { BACK, cancel } from "../app/jobs.js";
import { set, state, watch } from "../app/store.js";

/** @import { Message } from "../app/types.js" */

/** Quick work on the same maze ends before this, so its sentence does not flicker. */
const QUIET_MS = 250;
const DISMISS = { label: "OK", act: () => set({ problem: null }) };

/** @returns {Message} */
function message() {
  const { loaded, stage, problem, job, answer, draft, reveal, replay } = state;
  if (stage !== null && loaded < 1) return { state: "loading", text: "Starting Python. Your maze is next…" };
  if (stage !== null) return { state: "working", text: `${stage}…`, remedy: { label: "Cancel", act: cancel } };

  const prompt = draft?.corner ? "Now tap the opposite corner." : draft?.ends?.length === 1 ? "Now tap the end." : "";
  if (prompt) return { state: answer?.status ?? "ready", text: prompt, remedy: { label: "Cancel", act: dropDraft } };
  if (problem) return { ...problem, remedy: problem.remedy ?? (answer ? DISMISS : undefined) };
  if (!job || !answer) {
    return loaded < 1 ? { state: "loading", text: "Starting Python…" } : { state: "ready", text: "Ready for a maze." };
  }
  if (answer.status === "solved" && reveal < 1 && !replay) {
    const text = reveal ? "Only the first part of the route is shown." : "There is a way through. Can you find it?";
    return { state: "solved", text, remedy: { label: "Show the route", act: () => set({ reveal: 1 }) } };
  }
  const back = answer.status === "no-maze" && lastMaze(job);
  return {
    state: answer.status,
    text: answer.message,
    remedy: back ? BACK : undefined,
  };
}

const dropDraft = () => set({ draft: null });

export function showStatus() {
  const [sentence, remedy] = [element("status"), button("remedy")];
  const progress = /** @type {HTMLProgressElement} */ (element("progress"));
  let timer = 0;
  const write = () => {
    const now = message();
    timer = 0;
    if (sentence.textContent !== now.text) sentence.textContent = now.text;
    if (!now.remedy && document.activeElement === remedy) element("maze").focus();
    remedy.hidden = !now.remedy;
    remedy.textContent = now.remedy?.label ?? "";
    remedy.onclick = now.remedy?.act ?? null;
  };

  watch(["loaded", "stage", "problem", "answer", "draft", "reveal", "replay"], () => {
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
