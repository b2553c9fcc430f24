/** The page's side of the worker: starts Python, runs one task at a time, and replaces a worker that has to go. */

import { proxy, transfer, wrap } from "comlink";
import { decode } from "../host/decode.js";
import { startWorker } from "../host/host.js";
import { t } from "../language/phrase.js";
import { Breakdown, Refusal, UnknownFormat } from "./errors.js";
import { set, state } from "./store.js";

/** @import { Job, Source } from "./types.js" */
/** @import { Words } from "../language/phrase.js" */
/** @typedef {import("comlink").Remote<import("../worker.js").Api>} Remote */

/** How long work that is no longer wanted may hold up the next task: about the time of a restart. */
const PATIENCE_MS = 4000;
const NO_START = t("python.no-start");
const NO_MEMORY = t("python.no-memory");
const STOPPED = t("python.stopped");

/** @type {{ worker: Worker, remote: Remote, ready: Promise<void>, sources: Record<string, Source> } | null} */
let running = null;
/** @type {Set<(error: Error) => void>} rejects the calls that the worker has not answered yet */
const unanswered = new Set();
let queue = Promise.resolve();
/** The slot of the task in hand. Only the stages of the page in view are worth showing. */
let busyWith = "shown";
/** Who is to get early drafts. They travel apart from the replies, so the ticket tells whose they are. */
let draftsFor = { ticket: 0, show: (/** @type {Float32Array} */ _line) => {} };

/** Start Python unless it runs already. */
export function start() {
  if (running) return running;
  const worker = startWorker();
  const remote = /** @type {Remote} */ (wrap(worker));
  const current = () => running?.worker === worker;
  const onProgress = (/** @type {number} */ fraction) => {
    if (current() && state.loaded < 1) set({ loaded: Math.min(fraction, 0.99) });
  };
  const onStage = (/** @type {Words} */ stage) => {
    if (!current() || busyWith !== "shown") return;
    if (state.stage !== null) set({ stage });
    else if (state.task !== null) set({ task: stage });
  };
  const onDraft = (/** @type {number} */ ticket, /** @type {Float32Array} */ line) => {
    if (ticket === draftsFor.ticket) draftsFor.show(line);
  };
  worker.onerror = () => current() && stop(new Breakdown(STOPPED));
  const ready = whileWorkerLives(remote.start(proxy(onProgress), proxy(onStage), proxy(onDraft))).then(
    () => set({ loaded: 1 }),
    (error) => {
      console.warn(error);
      if (current()) stop(new Breakdown(NO_START));
      throw new Breakdown(NO_START);
    },
  );
  ready.catch(() => {}); // whoever needs Python next hears of the failure
  running = { worker, remote, ready, sources: {} };
  return running;
}

/** @param {Error} reason */
function stop(reason) {
  running?.worker.terminate();
  running = null;
  for (const reject of unanswered) reject(reason);
  unanswered.clear();
  set({ loaded: 0 });
}

/** Python cannot be interrupted, so the only way to end its work is to replace it. */
export function interrupt() {
  if (state.loaded < 1 || !unanswered.size) return;
  stop(new Breakdown(STOPPED));
  start();
}

/**
 * A call to the worker that also settles if the worker is ended first.
 * @template T
 * @param {Promise<T>} call
 * @returns {Promise<T>}
 */
function whileWorkerLives(call) {
  return new Promise((resolve, reject) => {
    unanswered.add(reject);
    call.then(resolve, reject).finally(() => unanswered.delete(reject));
  });
}

/** A ticket for one call of `solve`, whose early drafts then go to `show`. @param {(line: Float32Array) => void} show */
export function ticketForDrafts(show) {
  draftsFor = { ticket: draftsFor.ticket + 1, show };
  return draftsFor.ticket;
}

/** What Python is told of a job. @param {Job} job */
export const request = ({ page, maze, edits }, slot = "shown") => JSON.stringify({ slot, page, maze, edits });

/**
 * Run `task` once the worker is free and holds `source` in `slot`. Rejects if `signal` was aborted meanwhile.
 * @template T
 * @param {Source | null} source
 * @param {AbortSignal} signal
 * @param {(remote: Remote, load: (source: Source) => Promise<void>) => Promise<T>} task may `load` other files in turn
 * @returns {Promise<T>}
 */
export function ask(source, signal, task, slot = "shown") {
  const result = queue.then(async () => {
    signal.throwIfAborted();
    const python = start();
    await python.ready;
    signal.throwIfAborted();

    busyWith = slot;
    let timer = 0;
    const losePatience = () => {
      timer = window.setTimeout(interrupt, PATIENCE_MS);
    };
    signal.addEventListener("abort", losePatience);
    const load = async (/** @type {Source} */ wanted) => {
      if (python.sources[slot] !== wanted) await open(python.remote, slot, wanted);
      python.sources[slot] = wanted;
      signal.throwIfAborted();
    };
    try {
      if (source) await load(source);
      return await outcome(task(python.remote, load));
    } finally {
      signal.removeEventListener("abort", losePatience);
      clearTimeout(timer);
    }
  });
  const forget = () => {};
  queue = result.then(forget, forget);
  return result.finally(() => signal.throwIfAborted());
}

/** Let Python forget the file in `slot`. @param {string} slot */
export function release(slot) {
  queue = queue.then(() => {
    if (!running?.sources[slot]) return;
    delete running.sources[slot];
    running.remote.call("close", slot);
  });
}

/** @param {Remote} remote @param {string} slot @param {Source} source */
async function open(remote, slot, source) {
  try {
    await outcome(handOver(remote, slot, source));
  } catch (error) {
    if (!(error instanceof UnknownFormat && "blob" in source)) throw error;
    const bitmap = await decode(source.blob);
    if (!bitmap) throw error;
    if (running?.remote !== remote) throw new Breakdown(STOPPED);
    await outcome(remote.openBitmap(slot, transfer(bitmap, [bitmap])));
  }
}

/** @param {Remote} remote @param {string} slot @param {Source} source */
async function handOver(remote, slot, source) {
  if ("link" in source) return remote.call("open_link", slot, source.link);
  if ("recipe" in source) return remote.call("open_new", slot, JSON.stringify(source.recipe));
  // In WebKit, the single file's worker cannot read a Blob.
  const bytes = new Uint8Array(await source.blob.arrayBuffer());
  return remote.openFile(slot, transfer(bytes, [bytes.buffer]), Boolean(source.pasted));
}

/**
 * Turn the worker's failures, which arrive as a name and words in JSON, into the page's errors.
 * @template T
 * @param {Promise<T>} call
 */
async function outcome(call) {
  try {
    return await whileWorkerLives(call);
  } catch (error) {
    const { name, message } = /** @type {Error} */ (error);
    if (error instanceof Breakdown || error instanceof Refusal || name === "AbortError") throw error;
    if (name === "UnknownFormat") throw new UnknownFormat(JSON.parse(message));
    if (name === "InputError") throw new Refusal(JSON.parse(message));
    console.warn(error);
    const breakdown = new Breakdown(name === "MemoryError" || name === "RangeError" ? NO_MEMORY : STOPPED);
    stop(breakdown);
    start();
    throw breakdown;
  }
}
