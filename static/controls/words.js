/** What there is to say now, and what can be done about it. */

import { lastMaze } from "../app/history.js";
import { BACK, cancel, fix, placeEnds, undo } from "../app/jobs.js";
import { set, state } from "../app/store.js";
import { isSeeking, pauseSurvey } from "../app/survey.js";
import { cancelTasks } from "../app/tasks.js";
import { doubtsShown } from "../view/scene.js";
import { swapWall } from "./edit.js";

/** @import { Answer, Pending, Message, Prompt } from "../app/types.js" */

const DISMISS = { label: "OK", act: () => set({ problem: null }) };
const DROP_PENDING = { label: "Cancel", act: () => set({ pending: null }) };
const UNDO = { label: "Undo", act: undo };
const SHOW = { label: "Show the route", act: () => set({ reveal: 1, change: "" }) };

/** Stop all that Python is doing. */
export function cancelAll() {
  cancelTasks();
  pauseSurvey();
  if (state.stage !== null) cancel();
}

/** @returns {Message} */
export function message() {
  const { loaded, stage, task, problem, prompt, answer, pending } = state;
  const work = isSeeking() ? "Looking for a maze on the next pages" : (stage ?? task);
  if (work !== null && loaded < 1) return { state: "loading", text: "Starting Python. Your maze is next…" };
  if (work !== null) return { state: "working", text: `${work}…`, remedy: { label: "Cancel", act: cancelAll } };

  const question = pending && nextStep(pending);
  if (question) return { ...question, state: answer?.status ?? "ready" };
  if (problem) return { ...problem, remedy: problem.remedy ?? (answer ? DISMISS : undefined) };
  if (answer) return { ...(prompt ?? verdict(answer)), state: answer.status };
  return loaded < 1 ? { state: "loading", text: "Starting Python…" } : { state: "ready", text: "Ready for a maze." };
}

/** @param {Pending} pending @returns {Prompt | null} */
function nextStep({ corner, ends, doubt }) {
  if (corner) return { text: "Now tap the opposite corner.", remedy: DROP_PENDING };
  if (ends?.length === 1) {
    const alone = { label: "Find it for me", act: () => placeEnds(ends, "Start placed.") };
    return { text: "Now tap the end.", remedy: state.grid ? alone : undefined, other: DROP_PENDING };
  }
  if (!doubt) return null;
  const [remedy, other] = ["Wall", "Open"].map((label) => ({
    label,
    act: () => fix({ doubt, wall: label === "Wall" }, `Marked as ${label.toLowerCase()}.`),
  }));
  return { text: "Is there a wall here, or is it open?", remedy, other };
}

/** @param {Answer} answer @returns {Prompt} */
function verdict(answer) {
  const { change, reveal, overlay, past } = state;
  const hidden = answer.status === "solved" && reveal < 1 && overlay?.fraction === undefined;
  const doubts = doubtsShown().length;
  const unsure =
    doubts && answer.status === "solved" ? ` Tap ${doubts > 1 ? "a" : "the"} ring if it hides a wall.` : "";
  const puzzle = reveal ? "Only the first part of the route is shown." : "There is a way through. Can you find it?";
  const text = hidden ? puzzle : answer.message + unsure;
  const remedy = hidden ? SHOW : remedyFor(answer, lastMaze(past) >= 0);
  return change ? { text: `${change} ${text}`, remedy: UNDO } : { text, remedy };
}

/** @param {Answer} answer @param {boolean} hadMaze */
function remedyFor({ status, guess, wallInDoubt }, hadMaze) {
  if (guess.length) return { label: "Yes, solve it", act: () => placeEnds(guess, "Ends placed.") };
  if (wallInDoubt) return { label: "Swap wall and floor", act: swapWall };
  return status === "no-maze" && hadMaze && state.sheets.length < 2 ? BACK : undefined;
}
