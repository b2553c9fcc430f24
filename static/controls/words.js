/** What there is to say now, and what can be done about it. */

import { lastMaze } from "../app/history.js";
import { BACK, cancel, edit, fix, placeEnds, undo } from "../app/jobs.js";
import { set, state } from "../app/store.js";
import { isSeeking, pauseSurvey } from "../app/survey.js";
import { cancelTasks } from "../app/tasks.js";
import { pickFiles } from "../input/drop.js";
import { endsShown } from "../view/scene.js";
import { swapWall } from "./edit.js";
import { markAt, moveEnd } from "./ends.js";
import { acceptDraft, askWhereWrong, avoid, placeOnLine } from "./not-here.js";

/** @import { Answer, Message, Pending, Point, Prompt, Remedy } from "../app/types.js" */
/** @typedef {{ text: string, more: Remedy[] }} Question */

const DISMISS = { label: "OK", act: () => set({ problem: null }) };
const NEVER_MIND = { label: "Cancel", act: () => set({ pending: null }) };
const UNDO = { label: "Undo", act: undo };
const SHOW = { label: "Show the route", act: () => set({ reveal: 1, change: "" }) };
const SHOW_DRAFT = { ...SHOW, label: "Show the draft" };
const NOT_HERE = { label: "Not here", act: askWhereWrong };
const OTHER_ENDS = { label: "Other ends", act: () => set({ pending: { ends: [] } }) };
const NEXT_PHOTO = { label: "Next photo", act: () => pickFiles(true) };
const SWAP_WALL = { label: "Swap wall and floor", act: () => swapWall() };
const FIND_THRESHOLD = { label: "Find the threshold for me", act: () => edit({ threshold: null }) };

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
  if (problem)
    return { state: answer?.status ?? "ready", ...problem, remedy: problem.remedy ?? (answer ? DISMISS : undefined) };
  if (answer) return { ...(prompt ?? afterChange(verdict(answer))), state: answer.status };
  return loaded < 1 ? { state: "loading", text: "Starting Python…" } : { state: "ready", text: "Ready for a maze." };
}

/** @param {Pending} pending @returns {Question | null} */
function nextStep({ corner, ends, avoid: wrong }) {
  if (corner) return { text: "Now tap the opposite corner.", more: [NEVER_MIND] };
  if (wrong?.length === 0) return { text: "Tap the line where it goes wrong.", more: [NEVER_MIND] };
  if (wrong) return { text: "Does the route go wrong here?", more: [ruleOut(wrong[0]), NEVER_MIND] };
  if (ends?.length === 0) return { text: "Tap the start.", more: [NEVER_MIND] };
  return ends?.length === 1 ? { text: "Now tap the end.", more: [...insteadOfTheEnd(ends[0]), NEVER_MIND] } : null;
}

/** @param {Point} place */
const ruleOut = (place) => ({ label: "Not here", act: () => avoid(place) });

/** What else a first tap may have meant. @param {Point} tapped @returns {Remedy[]} */
function insteadOfTheEnd(tapped) {
  const shown = endsShown();
  const alone = { label: "Find it for me", act: () => placeEnds([tapped], "Start placed.") };
  if (shown.length < 2 || shown.includes(tapped)) return state.grid ? [alone] : [];
  const moves = ["Move S here", "Move E here"].map((label, index) => ({ label, act: () => moveEnd(index, tapped) }));
  const onDraft = state.answer?.draft.length && !markAt(tapped) ? placeOnLine(tapped) : undefined;
  return onDraft ? [...moves, ruleOut(onDraft)] : moves;
}

/** Say first what the last edit did, and offer to undo it. @param {Question} question @returns {Prompt} */
function afterChange({ text, more }) {
  if (!state.change) return { text, more };
  const asking = state.answer?.status !== "solved";
  return { text: `${state.change} ${text}`, more: asking ? [...more, UNDO] : [UNDO] };
}

/** @param {Answer} answer @returns {Question} */
function verdict(answer) {
  const { status, message: text, draft } = answer;
  const { reveal, overlay, past, job, sheets } = state;
  const swap = answer.wallInDoubt ? [SWAP_WALL] : [];
  if (status === "solved" && reveal < 1 && overlay?.fraction === undefined) {
    const puzzle = reveal ? "Only the first part of the route is shown." : "There is a way through. Can you find it?";
    return { text: puzzle, more: [SHOW] };
  }
  if (status === "solved") return { text, more: swap.length || !offersCamera() ? swap : [NEXT_PHOTO] };
  if (status === "needs-ends" && draft.length && reveal < 1)
    return { text: "Are S and E the ends? If not, tap the start, then the end.", more: takeOfferedEnds(answer) };
  if (status === "needs-ends") return { text, more: [...takeOfferedEnds(answer), ...swap] };
  if (status === "no-maze") {
    if (job && job.edits.threshold !== null) return { text, more: [FIND_THRESHOLD] };
    return { text, more: lastMaze(past) >= 0 && sheets.length < 2 ? [BACK] : swap };
  }
  if (!draft.length) return { text, more: [...openBarrier(answer), OTHER_ENDS, ...swap] };
  if (reveal < 1)
    return {
      text: "I am not sure of the walls. Someone must check the route before it is played.",
      more: [SHOW_DRAFT],
    };
  return { text, more: [{ label: "Yes", act: acceptDraft }, NOT_HERE] };
}

const offersCamera = () => !state.panel && matchMedia("(pointer: coarse)").matches;

/** A draft that is hidden has not been checked, so then it is only the ends that are taken. @param {Answer} answer */
function takeOfferedEnds({ guess, draft }) {
  if (draft.length && state.reveal === 1) return [{ label: "Yes, solve it", act: acceptDraft }, NOT_HERE];
  return guess.length ? [{ label: "Yes, solve it", act: () => placeEnds(guess, "Ends placed.") }] : [];
}

/** @param {Answer} answer */
function openBarrier({ doubts: [doubt] }) {
  return doubt ? [{ label: "Open it", act: () => fix({ doubt, wall: false }, "Barrier opened.") }] : [];
}
