/** The one way from a drop or an edit to an answer. The newest job wins, and a refused one changes nothing. */

import { copied, preview } from "../input/decode.js";
import { Refusal } from "./errors.js";
import { forgetOlderMazes, future, lastMaze, past } from "./history.js";
import { ask, interrupt, start } from "./python.js";
import { settings } from "./settings.js";
import { set, state } from "./store.js";

/** @import { Edits, Job, Message, Source } from "./types.js" */
/** @import { State } from "./store.js" */

/** @type {Edits} */
export const NO_EDITS = {
  method: "fill",
  ends: [],
  hints: [],
  strokes: [],
  lightWalls: null,
  threshold: null,
  crop: null,
};
const NOTHING = { job: null, size: null, picture: null, grid: null, ends: [], answer: null };

/** @type {Partial<State>} the last job that was answered, with all that was shown for it */
let settled = NOTHING;
/** @type {Source | null} the source that `state.picture` and `state.size` were read from by Python */
let pictured = null;
let current = new AbortController();
let tasks = 0;

export function startPython() {
  set({ problem: null });
  start().ready.catch((error) => {
    if (!state.job) complain(error.message, { label: "Try again", act: retry });
  });
}

/** @param {Source} source */
export function open(source) {
  const job = { source, edits: NO_EDITS };
  const failedAlready = state.job && state.answer?.status === "no-maze" && lastMaze(state.job);
  advance(job, failedAlready ? state.job?.source : undefined);
}

/** @param {Partial<Edits>} change */
export function edit(change) {
  if (state.job) advance({ source: state.job.source, edits: { ...state.job.edits, ...change } });
}

export const undo = () => step(past, future);
export const redo = () => step(future, past);

/** @param {Job[]} from @param {Job[]} to */
function step(from, to) {
  const job = from.pop();
  if (!job || !state.job) return;
  to.push(state.job);
  run(job);
}

export const BACK = { label: "Back to the last maze", act: backToLastMaze };

function backToLastMaze() {
  const job = state.job && lastMaze(state.job);
  if (!job) return;
  past.length = past.lastIndexOf(job) + 1;
  undo();
}

export function cancel() {
  current.abort();
  current = new AbortController();
  interrupt();
  const remedy = state.answer ? undefined : { label: "Solve again", act: retry };
  set({ stage: null, problem: { state: state.answer?.status ?? "ready", text: "Cancelled.", remedy } });
}

const retry = () => (state.job ? run(state.job) : startPython());

/** @param {string} text @param {Message["remedy"]} [remedy] */
export const complain = (text, remedy) => set({ problem: { state: "error", text, remedy } });

/**
 * Do further work on the current job, such as an export. Gives undefined if it failed or the job changed meanwhile.
 * @template T
 * @param {string} stage
 * @param {(remote: import("./python.js").Remote, edits: Edits) => Promise<T>} task
 */
export async function work(stage, task) {
  const { job } = state;
  const { signal } = current;
  if (!job) return undefined;
  tasks++;
  set({ stage, problem: null });
  try {
    return await ask(job.source, signal, (remote) => task(remote, job.edits));
  } catch (error) {
    if (!signal.aborted) complain(/** @type {Error} */ (error).message);
    return undefined;
  } finally {
    if (--tasks === 0 && !signal.aborted) set({ stage: null });
  }
}

/**
 * @param {Job} job
 * @param {Source} [discard] a source whose steps are not worth going back to, once `job` has been answered
 */
function advance(job, discard) {
  if (state.job) past.push(state.job);
  run(job, () => {
    future.length = 0;
    while (discard && past.at(-1)?.source === discard) past.pop();
  });
}

/**
 * Solve `job` and show it.
 * @param {Job} job
 * @param {() => void} [onAnswer] called just before the answer is shown
 */
async function run(job, onAnswer) {
  current.abort();
  current = new AbortController();
  const { signal } = current;
  const { source, edits } = job;
  const fresh = source !== pictured;
  const ends = edits.ends.length || fresh ? edits.ends : state.ends;
  const stage = fresh ? "Opening the maze" : "Solving";
  set({ job, stage, ends, answer: null, replay: null, check: null, draft: null, problem: null });
  try {
    if (fresh) await show(source, signal);
    const { grid: sent, ...answer } = await ask(source, signal, (remote) => remote.solve(edits, state.grid?.id));
    const grid = sent ?? (answer.gridId ? state.grid : null);
    const { size, picture } = state;
    job.edits = { ...edits, hints: answer.hints };
    onAnswer?.();
    forgetOlderMazes(job);
    settled = { job, size, picture, grid, answer, ends: answer.ends };
    set({ stage: null, ...settled });
  } catch (error) {
    if (signal.aborted) return;
    const { message } = /** @type {Error} */ (error);
    if (error instanceof Refusal) await retreat(message);
    else set({ stage: null, problem: { state: "error", text: message, remedy: afterBreakdown(job) } });
  }
}

/**
 * A new picture that was too much for Python would only be so again.
 * @param {Job} job
 */
function afterBreakdown(job) {
  const replacing = job.source !== settled.job?.source && lastMaze(job);
  return replacing ? BACK : { label: "Try again", act: retry };
}

/**
 * Put a new source's picture on the canvas: the browser's quick rendering first, then the pixels that Python read.
 * @param {Source} source
 * @param {AbortSignal} signal
 */
async function show(source, signal) {
  pictured = null;
  const early = "blob" in source ? await preview(source.blob) : null;
  signal.throwIfAborted();
  early?.rendering.then((bitmap) => {
    const wanted = bitmap && !signal.aborted && state.job?.source === source && pictured !== source;
    if (wanted) set({ size: early.size, picture: { preview: bitmap }, grid: null });
    else bitmap?.close();
  });
  if ("blob" in source) source.blob = await copied(source.blob);
  const { size, levels, puzzle } = await ask(source, signal, (remote) => remote.picture());
  pictured = source;
  set({ size, picture: levels ? { levels } : null, grid: null, reveal: puzzle || settings.hideRoute ? 0 : 1 });
}

/**
 * Go back to the job before the refused one, and say why.
 * @param {string} message
 */
async function retreat(message) {
  const job = past.pop();
  if (job && job !== settled.job) {
    const answered = run(job);
    const { signal } = current;
    await answered;
    if (signal.aborted && state.stage !== null) return; // the user has moved on
  } else {
    pictured = job?.source ?? null;
    set({ ...(job ? settled : NOTHING), stage: null, problem: { state: "error", text: message } });
  }
  complain(message);
}
