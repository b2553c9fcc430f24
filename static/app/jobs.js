/** The one way from a drop or an edit to an answer. The newest job wins; one that is refused or cancelled changes nothing. */

import { copyToMemory, preview } from "../host/decode.js";
import { t } from "../language/phrase.js";
import { Refusal, wordsOf } from "./errors.js";
import { lastMaze, withoutMaze, worthKeeping } from "./history.js";
import { atPage, firstJob, givenEnds, samePage } from "./job.js";
import { ask, interrupt, request, start, ticketForDrafts } from "./python.js";
import { isHiding, keepReveal, revealOf } from "./reveal.js";
import { NO_MAZE, set, state, watch } from "./store.js";

/** @import { Edits, Fix, Job, Point, Remedy, Source } from "./types.js" */
/** @import { Words } from "../language/phrase.js" */
/** @typedef {{ job: Job, past: Job[], future: Job[], change?: Words, fallback?: Step | null }} Step a job, its place in the history, and the unanswered step that it took over from */

/** The last job that was answered, with all that was shown for it. */
let lastAnswered = NO_MAZE;
/** The latest step in the document of `lastAnswered`, which may not have been answered yet. @type {Step | null} */
let latest = null;
/** A job on the page whose picture Python has given. @type {Job | null} */
let jobWithPicture = null;
/** The step that is being solved, in whatever document. @type {Step | null} */
let unanswered = null;
let current = new AbortController();
/** How many jobs and tasks are showing their stage. */
let busy = 0;

export function startPython() {
  set({ problem: null });
  start().ready.catch((error) => {
    if (!state.job && !state.problem && !busy)
      complain(wordsOf(error), { label: t("action.try-again"), act: startPython });
  });
}

watch(["reveal"], () => state.job && keepReveal(state.job, state.reveal));

/** @param {Words} text @param {Remedy} [remedy] */
export const complain = (text, remedy) => set({ problem: { state: "error", text, remedy } });

/** Open one document made of all the sources. @param {Source[]} sources */
export const open = (...sources) =>
  run({ job: firstJob(sources), past: latest ? [...latest.past, latest.job] : [], future: [] });

/** Open a job that was kept, with as much of its route showing as before. @param {Job} job @param {number} reveal */
export function restore(job, reveal) {
  keepReveal(job, reveal);
  return run({ job, past: [], future: [] });
}

/**
 * @param {Partial<Edits>} edits
 * @param {Words} [change] what to tell the user, beside an offer to undo it
 */
export function edit(edits, change) {
  const { job, past } = state;
  if (!job) return undefined;
  const maze = "crop" in edits ? null : job.maze;
  const edited = { ...job, maze, seeking: false, edits: { ...job.edits, ...edits } };
  return run({ job: edited, past: [...past, job], future: [], change });
}

/** Change the walls. @param {Fix} one @param {Words} [change] */
export const fix = (one, change) => edit({ fixes: [...(state.job?.edits.fixes ?? []), one] }, change);

/** Give a maze both its ends, or a start alone. @param {Point[]} points @param {Words} change */
export function placeEnds(points, change, maze = state.job?.maze ?? 0) {
  const { job, past } = state;
  if (!job) return;
  const edits = { ...job.edits, ends: { ...job.edits.ends, [maze]: points } };
  run({ job: { ...job, maze, seeking: false, edits }, past: [...past, job], future: [], change });
}

/**
 * Go to another page, or to another maze of this one. Neither is a step to undo.
 * @param {{ source?: Source, page?: number, maze?: number | null }} place
 */
export function turnTo({ source, page, maze = null }) {
  const { job, past, future } = state;
  if (job) run({ job: { ...(source && page ? atPage(job, { source, page }) : job), maze }, past, future });
}

export const undo = () => goBack(state.past.length - 1);

export const BACK = { label: t("action.last-maze"), act: () => goBack(lastMaze(state.past)) };

/** @param {number} index in the past */
function goBack(index) {
  const { job, past, future } = state;
  if (!job || index < 0) return;
  run({ job: past[index], past: past.slice(0, index), future: [...past.slice(index + 1), job, ...future] });
}

export function redo() {
  const { job, past, future } = state;
  if (job && future.length) run({ job: future[0], past: [...past, job], future: future.slice(1) });
}

/** Gives a function that takes back, with no trace in the history, whatever edits are made from now on. */
export function bookmark() {
  const { job, past, future } = state;
  return () => job && job !== state.job && job.sources === state.job?.sources && run({ job, past, future });
}

export function cancel() {
  abandon();
  interrupt();
  goBackToAnswered({ text: t("status.cancelled") });
}

function abandon() {
  current.abort();
  current = new AbortController();
  busy = 0;
  set({ earlyDraft: null });
}

/** @param {import("./types.js").Notice} problem */
function goBackToAnswered(problem) {
  const { job, past, future } = lastAnswered;
  [jobWithPicture, latest, unanswered] = [job, job && { job, past, future }, null];
  set({
    ...lastAnswered,
    reveal: job ? revealOf(job) : 1,
    opening: null,
    stage: null,
    pending: null,
    change: "",
    problem,
  });
}

/**
 * Do further work on the chosen maze, such as an export. Gives undefined if it failed or the job changed meanwhile.
 * @param {Words | null} stage null to show none
 * @param {string} name a function of `mazefill.web`, such as "check.figures"
 * @param {object} [options]
 */
export const work = (stage, name, options = {}) =>
  workWith(stage, (python, asked) => python.call("work", asked, name, JSON.stringify(options)));

/**
 * @template T
 * @param {Words | null} stage
 * @param {(python: import("./python.js").Remote, request: string) => Promise<T>} task
 */
export async function workWith(stage, task) {
  const { job, opening } = state;
  if (!job || opening) return undefined;
  return attempt(stage, (signal) => ask(job.source, signal, (python) => task(python, request(job))));
}

/** The same for work that needs no maze. @param {Words | null} stage @param {string} name @param {object} [options] */
export const compute = (stage, name, options = {}) =>
  attempt(stage, (signal) => ask(null, signal, (python) => python.call("compute", name, JSON.stringify(options))));

/**
 * Show `stage` while `task` runs, and say why if it fails. The next job, or Cancel, aborts its signal.
 * @template T
 * @param {Words | null} stage
 * @param {(signal: AbortSignal) => Promise<T>} task
 */
export async function attempt(stage, task) {
  const { signal } = current;
  if (stage !== null && ++busy) set({ stage, problem: null });
  try {
    return await task(signal);
  } catch (error) {
    if (!signal.aborted) complain(wordsOf(error));
    return undefined;
  } finally {
    if (stage !== null && !signal.aborted && --busy === 0) set({ stage: null });
  }
}

/** Solve the job of `step` and show it. @param {Step} step */
async function run(step) {
  abandon();
  const { signal } = current;
  const { job, future, change = "" } = step;
  const past = worthKeeping(step.past, job);
  if (step.fallback === undefined) step.fallback = unanswered;
  unanswered = step;
  if (job.sources === lastAnswered.job?.sources) latest = step;

  busy = 1;
  const begun = { job, past, future, opening: null, answer: null };
  try {
    if (samePage(job, jobWithPicture)) {
      // What is known of the mazes stays in view meanwhile, unless another part of the picture is to be read.
      const { ends, mazes } = job.edits.crop === state.job?.edits.crop ? state : NO_MAZE;
      set({
        ...begun,
        mazes,
        ends: givenEnds(job).length === 2 ? givenEnds(job) : ends,
        stage: t("stage.solving"),
        pending: null,
        problem: null,
      });
    } else {
      set({ opening: job, stage: t("stage.opening"), problem: null, pending: null });
      await show({ ...begun, ends: [], mazes: [], grid: null, retouch: NO_MAZE.retouch }, signal);
    }
    const known = state.grid?.id;
    const showDraft = (/** @type {Float32Array} */ earlyDraft) => {
      if (!signal.aborted && !state.answer) set({ earlyDraft });
    };
    const ticket = isHiding(job) ? undefined : ticketForDrafts(showDraft);
    const reply = await ask(job.source, signal, (python) => python.solve(request(job), known, ticket));
    Object.assign(job, { maze: reply.maze, edits: { ...job.edits, ends: reply.given, hints: reply.hints } });
    if (reply.status === "no-maze") withoutMaze.add(job);
    lastAnswered = {
      job,
      past,
      future,
      size: state.size,
      picture: state.picture,
      reveal: revealOf(job),
      ...unpackReply(reply),
    };
    [latest, unanswered] = [{ job, past, future }, null];
    set({ ...lastAnswered, earlyDraft: null, change, stage: --busy ? state.stage : null });
  } catch (error) {
    if (signal.aborted) return;
    abandon();
    const message = wordsOf(error);
    const text = job.sources.length > 1 ? t("file.named", { name: job.source.name, message }) : message;
    const again = { label: t("action.try-again"), act: () => run(step) };
    // Of several files, one that is refused is passed over. A new one that was too much for Python would be so again.
    const next = job.seeking && error instanceof Refusal && job.sources[job.sources.indexOf(job.source) + 1];
    if (next) await run({ ...step, job: { ...job, source: next } });
    else if (error instanceof Refusal || (lastAnswered.job && job.sources !== lastAnswered.job.sources))
      await retreat(text, step.fallback);
    else set({ stage: null, opening: null, problem: { state: "error", text, remedy: again } });
  }
}

/** @param {import("./types.js").Reply} reply */
function unpackReply({ grid, mazes, retouch, ...rest }) {
  const { route, draft, ends } = mazes[rest.maze] ?? { route: new Float32Array(), draft: new Float32Array(), ends: [] };
  return {
    answer: { ...rest, route, draft, ends },
    grid: grid ?? (rest.gridId ? state.grid : null),
    mazes,
    retouch,
    ends,
  };
}

/**
 * Put a new page on the canvas: the browser's quick rendering first, then the pixels that Python read.
 * @param {Partial<typeof state> & { job: Job }} begun what changes along with the picture
 * @param {AbortSignal} signal
 */
async function show(begun, signal) {
  const { job } = begun;
  const { source } = job;
  const early = "blob" in source ? await preview(source.blob) : null;
  signal.throwIfAborted();
  early?.rendering.then((bitmap) => {
    if (!bitmap || signal.aborted || state.opening !== job) return bitmap?.close();
    jobWithPicture = null;
    return set({ ...begun, reveal: revealOf(job), size: early.size, picture: { preview: bitmap } });
  });
  if ("blob" in source) source.blob = await copyToMemory(source.blob);
  const { size, levels, puzzle, pages } = await ask(source, signal, (python) => python.picture(request(job)));
  Object.assign(source, { pages, puzzle: source.puzzle || puzzle });
  jobWithPicture = job;
  set({ ...begun, reveal: revealOf(job), size, picture: levels ? { levels } : null });
}

/**
 * Go back to what was there before a job that failed, and say why.
 * @param {Words} text
 * @param {Step | null} before the step that was still being solved when that job came
 */
async function retreat(text, before) {
  goBackToAnswered({ state: "error", text });
  if (!before) return;
  await run(before);
  if (state.job === before.job && state.answer && !state.problem) complain(text);
}
