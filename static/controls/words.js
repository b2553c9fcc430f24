/** What there is to say now, and what can be done about it. */

import { lastMaze } from "../app/history.js";
import { BACK, cancel, edit, fix, placeEnds, undo } from "../app/jobs.js";
import { set, state } from "../app/store.js";
import { isSeeking, pauseSurvey } from "../app/survey.js";
import { cancelTasks } from "../app/tasks.js";
import { pickFiles } from "../input/drop.js";
import { sentences, t } from "../language/phrase.js";
import { endsShown } from "../view/scene.js";
import { swapWall } from "./edit.js";
import { markAt, moveEnd } from "./ends.js";
import { acceptDraft, askWhereWrong, avoid, placeOnLine } from "./not-here.js";

/** @import { Answer, Message, Pending, Point, Prompt, Remedy } from "../app/types.js" */
/** @import { Words } from "../language/phrase.js" */
/** @typedef {{ text: Words, more: Remedy[] }} Question */

const DISMISS = { label: t("action.ok"), act: () => set({ problem: null }) };
const NEVER_MIND = { label: t("action.cancel"), act: () => set({ pending: null }) };
const UNDO = { label: t("action.undo"), act: undo };
const SHOW = { label: t("action.show-route"), act: () => set({ reveal: 1, change: "" }) };
const SHOW_DRAFT = { ...SHOW, label: t("action.show-draft") };
const NOT_HERE = { label: t("action.not-here"), act: askWhereWrong };
const OTHER_ENDS = { label: t("action.other-ends"), act: () => set({ pending: { ends: [] } }) };
const NEXT_PHOTO = { label: t("action.next-photo"), act: () => pickFiles(true) };
const SWAP_WALL = { label: t("action.swap-wall"), act: () => swapWall() };
const FIND_THRESHOLD = { label: t("action.find-threshold"), act: () => edit({ threshold: null }) };

/** Stop all that Python is doing. */
export function cancelAll() {
  cancelTasks();
  pauseSurvey();
  if (state.stage !== null) cancel();
}

/** @returns {Message} */
export function message() {
  const { loaded, stage, task, problem, prompt, answer, pending } = state;
  const work = isSeeking() ? t("stage.seeking") : (stage ?? task);
  if (work !== null && loaded < 1) return { state: "loading", text: t("status.starting-with-maze") };
  if (work !== null)
    return {
      state: "working",
      text: t("stage.going-on", { stage: work }),
      remedy: { label: t("action.cancel"), act: cancelAll },
    };

  const question = pending && nextStep(pending);
  if (question) return { ...question, state: answer?.status ?? "ready" };
  if (problem)
    return { state: answer?.status ?? "ready", ...problem, remedy: problem.remedy ?? (answer ? DISMISS : undefined) };
  if (answer) return { ...(prompt ?? afterChange(verdict(answer))), state: answer.status };
  return loaded < 1
    ? { state: "loading", text: t("markup.starting-python") }
    : { state: "ready", text: t("status.ready") };
}

/** @param {Pending} pending @returns {Question | null} */
function nextStep({ corner, ends, avoid: wrong }) {
  if (corner) return { text: t("ask.corner"), more: [NEVER_MIND] };
  if (wrong?.length === 0) return { text: t("ask.where-wrong"), more: [NEVER_MIND] };
  if (wrong) return { text: t("ask.wrong-here"), more: [ruleOut(wrong[0]), NEVER_MIND] };
  if (ends?.length === 0) return { text: t("ask.start"), more: [NEVER_MIND] };
  return ends?.length === 1 ? { text: t("ask.end"), more: [...insteadOfTheEnd(ends[0]), NEVER_MIND] } : null;
}

/** @param {Point} place */
const ruleOut = (place) => ({ label: t("action.not-here"), act: () => avoid(place) });

/** What else a first tap may have meant. @param {Point} tapped @returns {Remedy[]} */
function insteadOfTheEnd(tapped) {
  const shown = endsShown();
  const alone = { label: t("action.find-end"), act: () => placeEnds([tapped], t("change.start-placed")) };
  if (shown.length < 2 || shown.includes(tapped)) return state.grid ? [alone] : [];
  const moves = [t("action.move-start"), t("action.move-end")].map((label, index) => ({
    label,
    act: () => moveEnd(index, tapped),
  }));
  const onDraft = state.answer?.draft.length && !markAt(tapped) ? placeOnLine(tapped) : undefined;
  return onDraft ? [...moves, ruleOut(onDraft)] : moves;
}

/** Say first what the last edit did, and offer to undo it. @param {Question} question @returns {Prompt} */
function afterChange({ text, more }) {
  if (!state.change) return { text, more };
  const asking = state.answer?.status !== "solved";
  return { text: sentences(state.change, text), more: asking ? [...more, UNDO] : [UNDO] };
}

/** @param {Answer} answer @returns {Question} */
function verdict(answer) {
  const { status, message: text, draft } = answer;
  const { reveal, overlay, past, job, sheets } = state;
  const swap = answer.wallInDoubt ? [SWAP_WALL] : [];
  if (status === "solved" && reveal < 1 && overlay?.fraction === undefined) {
    const puzzle = reveal ? t("answer.partly-shown") : t("answer.puzzle");
    return { text: puzzle, more: [SHOW] };
  }
  if (status === "solved") return { text, more: swap.length || !offersCamera() ? swap : [NEXT_PHOTO] };
  if (status === "needs-ends" && draft.length && reveal < 1)
    return { text: t("ask.ends"), more: takeOfferedEnds(answer) };
  if (status === "needs-ends") return { text, more: [...takeOfferedEnds(answer), ...swap] };
  if (status === "no-maze") {
    if (job && job.edits.threshold !== null) return { text, more: [FIND_THRESHOLD] };
    return { text, more: lastMaze(past) >= 0 && sheets.length < 2 ? [BACK] : swap };
  }
  if (!draft.length) return { text, more: [...openBarrier(answer), OTHER_ENDS, ...swap] };
  if (reveal < 1)
    return {
      text: t("answer.unsure-puzzle"),
      more: [SHOW_DRAFT],
    };
  return { text, more: [{ label: t("action.accept"), act: acceptDraft }, NOT_HERE] };
}

const offersCamera = () => !state.panel && matchMedia("(pointer: coarse)").matches;

/** A draft that is hidden has not been checked, so then it is only the ends that are taken. @param {Answer} answer */
function takeOfferedEnds({ guess, draft }) {
  if (draft.length && state.reveal === 1) return [{ label: t("action.solve"), act: acceptDraft }, NOT_HERE];
  return guess.length ? [{ label: t("action.solve"), act: () => placeEnds(guess, t("change.ends-placed")) }] : [];
}

/** @param {Answer} answer */
function openBarrier({ doubts: [doubt] }) {
  return doubt
    ? [{ label: t("action.open-barrier"), act: () => fix({ doubt, wall: false }, t("change.barrier-opened")) }]
    : [];
}
