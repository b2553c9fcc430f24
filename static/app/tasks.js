/**
 * Work that ends in a file, such as a download, an answer key or a book. Tasks run one at a time, in the order in which
 * they were asked for. Asking twice gives one file. Only Cancel stops a task: an edit or a turn of the page does not.
 * `state.task` holds the stage of the one that is running.
 */

import { t } from "../language/phrase.js";
import { wordsOf } from "./errors.js";
import { isRepeat } from "./presses.js";
import { ask, interrupt } from "./python.js";
import { set, state } from "./store.js";

/** @import { Words } from "../language/phrase.js" */

/** The stage of each task that is running or waiting, by its name. @type {Map<string, Words>} */
let unfinished = new Map();
let queue = Promise.resolve();
let stop = new AbortController();

/**
 * Run `task` after those that came before it. Gives its result, or undefined if it was cancelled, was asked for
 * already, or failed. After a failure, `state.problem` says why.
 * @template T
 * @param {string} name the same for tasks that would give the same file
 * @param {Words} stage
 * @param {(signal: AbortSignal) => Promise<T>} task
 * @returns {Promise<T | undefined>}
 */
export async function runTask(name, stage, task) {
  if (unfinished.has(name) || isRepeat()) return undefined;
  const [{ signal }, mine] = [stop, unfinished];
  mine.set(name, stage);
  set({ task: state.task ?? stage, problem: null });
  const result = queue.then(() => (signal.aborted ? undefined : task(signal)));
  const ignore = () => {};
  queue = result.then(ignore, ignore);
  try {
    const value = await result;
    return signal.aborted ? undefined : value;
  } catch (error) {
    if (!signal.aborted) set({ problem: { state: "error", text: wordsOf(error) } });
    return undefined;
  } finally {
    mine.delete(name);
    if (!signal.aborted) set({ task: [...mine.values()].at(0) ?? null });
  }
}

/**
 * A task that is one call to Python, and needs no maze.
 * @param {Words} stage
 * @param {string} name a function of `mazefill.web`, such as "books.pdf"
 * @param {object} options
 */
export function computeAsTask(stage, name, options) {
  const given = JSON.stringify(options);
  return runTask(name + given, stage, (signal) => ask(null, signal, (python) => python.call("compute", name, given)));
}

/** Stop the task that is running, and drop those that wait. */
export function cancelTasks() {
  if (state.task === null) return;
  stop.abort();
  [stop, unfinished, queue] = [new AbortController(), new Map(), Promise.resolve()];
  if (state.stage === null) interrupt();
  set({ task: null, problem: { text: t("status.cancelled") } });
}
