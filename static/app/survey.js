/** Works through the pages of a document of several, behind the one in view, and keeps `state.sheets` up to date. */

import { copyToMemory, preview } from "../host/decode.js";
import { wordsOf } from "./errors.js";
import { atPage, samePage } from "./job.js";
import { turnTo } from "./jobs.js";
import { ask, release, request } from "./python.js";
import { set, state, watch } from "./store.js";

/** @import { Job, Sheet, Source } from "./types.js" */

/** @type {WeakMap<Source[], Sheet[]>} so that Undo finds a document as it was left */
const surveyed = new WeakMap();
/** @type {{ sources: Source[], stop: AbortController, done: Promise<void> } | null} */
let running = null;
/** The document whose survey was cancelled. @type {Source[] | null} */
let paused = null;

export function startSurveying() {
  watch(["job", "opening", "answer"], () => {
    const { job, opening, answer } = state;
    if (running && running.sources !== (opening ?? job)?.sources) stop();
    publish();
    if (answer && !opening && state.sheets.length > 1 && paused !== job?.sources) survey();
  });
}

/** Stop working through the pages. Those that are done stay. */
export function pauseSurvey() {
  paused = running?.sources ?? paused;
  stop();
}

function stop() {
  running?.stop.abort();
  running = null;
  release("background");
  set({ surveying: false });
}

/** Bring every sheet up to date. Settles when that is done, or was stopped. */
export function survey() {
  const { job } = state;
  paused = null;
  if (job && !running && nextSheet(job)) {
    const mine = { sources: job.sources, stop: new AbortController(), done: Promise.resolve() };
    running = mine;
    set({ surveying: true });
    mine.done = workThrough(mine.stop.signal).finally(() => running === mine && stop());
  }
  return running?.done;
}

/** The edits that the sheet should reflect. @param {Job} job @param {Sheet} sheet */
const editsOf = (job, sheet) => JSON.stringify(atPage(job, sheet).edits);

/** The page in view comes first, since Python has solved it already. @param {Job} job */
function nextSheet(job) {
  const stale = state.sheets.filter((sheet) => sheet.edits !== editsOf(job, sheet));
  return stale.find((sheet) => samePage(job, atPage(job, sheet))) ?? stale.at(0);
}

/** @param {AbortSignal} signal */
async function workThrough(signal) {
  while (state.job) {
    const [job, sheet] = [state.job, nextSheet(state.job)];
    if (!sheet) return;
    const [there, edits, seeking] = [atPage(job, sheet), editsOf(job, sheet), isSeeking()];
    // The first page with a maze will be turned to, so it had better be in the slot of the page in view.
    const slot = seeking || samePage(job, there) ? "shown" : "background";
    const found = await look(there, slot, signal).catch((error) => ({ mazes: 0, solved: 0, refusal: wordsOf(error) }));
    if (signal.aborted) return;
    Object.assign(sheet, { refusal: undefined }, found, { edits });
    publish();
    if (seeking && isSeeking() && found.mazes) turnTo(sheet);
  }
}

/** @param {Job} job @param {string} slot @param {AbortSignal} signal */
async function look(job, slot, signal) {
  const { source } = job;
  if ("blob" in source && !source.pages) {
    (await preview(source.blob))?.rendering.then((bitmap) => bitmap?.close()); // refuses what is past the limits
    source.blob = await copyToMemory(source.blob);
  }
  const { pages, ...found } = await ask(source, signal, (python) => python.call("survey", request(job, slot)), slot);
  source.pages = pages;
  return found;
}

/** Whether the document opened at a page with no maze, such as a cover, and the user has left it there. */
export function isSeeking() {
  const { job, answer, opening, surveying } = state;
  return Boolean(surveying && !opening && answer?.status === "no-maze" && job?.seeking);
}

/** A sheet for each page that is known of. A file that has not been opened yet counts as one. */
function publish() {
  const sources = state.job?.sources;
  if (!sources) return set({ sheets: [] });
  const known = surveyed.get(sources) ?? [];
  const sheets = sources.flatMap((source) => {
    const own = known.filter((sheet) => sheet.source === source);
    return Array.from({ length: source.pages ?? 1 }, (_, i) => own[i] ?? { source, page: i + 1, mazes: 0, solved: 0 });
  });
  surveyed.set(sources, sheets);
  return set({ sheets });
}
