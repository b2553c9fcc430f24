/** Keeps each document, its edits and its trails on the device, says so in Settings, and offers to forget them. */

import { button, element } from "../app/dom.js";
import { state, watch } from "../app/store.js";
import { note } from "../controls/notes.js";
import { t } from "../language/phrase.js";
import { write } from "../language/write.js";
import { scoresOf, watchScores } from "../play/scores.js";
import { listRecent } from "./recent.js";
import { markUnkept, reopen, resume } from "./resume.js";
import { openShelf } from "./shelf.js";

/** @import { Source } from "../app/types.js" */
/** @import { Entry, Shelf, Work } from "./shelf.js" */

const KEPT = t("kept.kept");
const WORDS = {
  idle: KEPT,
  kept: KEPT,
  empty: t("kept.empty"),
  forgotten: t("kept.forgotten"),
  full: t("kept.full"),
  failed: t("kept.failed"),
};
const RETRY_MS = 5000;

/** Tells the other tabs what was forgotten (`{ names }`, or `{ all: true }`), or only that the list has changed. */
const otherTabs = new BroadcastChannel("mazefill.kept");
/** @type {Shelf | undefined} */
let shelf;
/** The latest work in each document, until it is safe. @type {Map<Source[], Work>} */
const unwritten = new Map();
/** The documents that the user does not want kept. @type {WeakSet<Source[]>} */
const forgotten = new WeakSet();
/** How the last write went. @type {"idle" | "kept" | "full" | "failed"} */
let outcome = "idle";
let queue = Promise.resolve();
let retry = 0;

/** @param {unknown} error */
const isFull = (error) => error instanceof DOMException && error.name === "QuotaExceededError";

/** One use of the storage at a time. @param {(shelf: Shelf) => Promise<unknown>} action */
function inTurn(action) {
  element("kept").ariaBusy = "true";
  const mine = queue.then(async () => {
    try {
      shelf ??= await openShelf();
      await action(shelf);
    } catch (error) {
      outcome = isFull(error) ? "full" : "failed";
    }
    await showKept();
    if (queue === mine) element("kept").ariaBusy = "false";
  });
  queue = mine;
  return queue;
}

const refresh = () => inTurn(async () => {});

/** Whether a reload would lose nothing, once what is being written is safe. */
export async function isKept() {
  await queue;
  return !state.job || element("kept").dataset.kept === "kept";
}

export async function keepWork() {
  button("forget").onclick = () => forget({ all: true });
  otherTabs.onmessage = ({ data }) => (data ? removeKept(data) : refresh());
  const forgetThis = async () => {
    await forget({ names: [(state.job && shelf?.nameOf(state.job.sources)) ?? ""] });
    note(WORDS.forgotten);
  };
  await inTurn((opened) => resume(opened, { label: t("kept.forget"), act: forgetThis }));
  // A moment later, when every widget has had its turn and the address is up to date.
  watch(["answer", "reveal", "panel", "stage", "problem"], () => queueMicrotask(noteChange));
  window.addEventListener("addresschange", noteChange);
  watchScores(noteChange);
  document.addEventListener("visibilitychange", () => unwritten.size && inTurn(writeAll));
}

function noteChange() {
  const { job, answer, opening, problem, reveal, panel } = state;
  // Only what has been answered is kept, so a picture that is too much for the tab never is.
  if (!job || !answer || opening) return;
  if (forgotten.has(job.sources)) return void refresh();
  const address = problem?.state === "error" ? "" : location.hash; // it may hold a link that was refused
  const work = { job, reveal, playing: panel === "play", scores: scoresOf(job), address, time: Date.now() };
  const waiting = unwritten.has(job.sources) && outcome !== "failed" && outcome !== "full";
  unwritten.set(job.sources, work);
  if (!waiting) inTurn(writeAll);
}

/** What fails to be written stays in `unwritten`, and is tried again. @param {Shelf} opened */
async function writeAll(opened) {
  clearTimeout(retry);
  let failure;
  for (const [sources, work] of unwritten) {
    unwritten.delete(sources);
    const isNew = !opened.nameOf(sources);
    try {
      await opened.write(work);
      outcome = "kept";
      if (isNew) otherTabs.postMessage(null);
    } catch (error) {
      failure = { error, sources, work };
      break;
    }
  }
  const shown = state.job?.sources;
  if (shown) markUnkept(forgotten.has(shown) || !opened.nameOf(shown));
  if (!failure) return;
  // It goes to the back of the line, so that a file that does not fit holds up no other.
  if (!unwritten.has(failure.sources) && !forgotten.has(failure.sources)) unwritten.set(failure.sources, failure.work);
  if (!isFull(failure.error)) retry = window.setTimeout(() => inTurn(writeAll), RETRY_MS);
  throw failure.error;
}

/** @typedef {{ all?: boolean, names?: string[] }} Forgetting */

/** @param {Forgetting} what */
function forget(what) {
  otherTabs.postMessage(what);
  return removeKept(what).then(() => otherTabs.postMessage(null));
}

/** Every tab does this, so that none writes back what was forgotten in another. @param {Forgetting} what */
function removeKept({ all, names = [] }) {
  const { job, past, future } = state;
  const open = [...past, ...future, ...(job ? [job] : [])].map(({ sources }) => sources);
  for (const sources of [...open, ...unwritten.keys()]) {
    if (!all && !names.includes(shelf?.nameOf(sources) ?? "")) continue;
    forgotten.add(sources);
    unwritten.delete(sources);
  }
  return inTurn(async (opened) => {
    await (all ? opened.clear() : opened.remove(names));
    await writeAll(opened); // there may be room for it now
  });
}

/** Say in Settings what is kept, and list it under Open. */
async function showKept() {
  const entries = (await shelf?.list().catch(() => null)) ?? null;
  const sources = state.job?.sources;
  const how = sources && forgotten.has(sources) ? (entries?.length === 0 ? "empty" : "forgotten") : outcome;
  element("kept").dataset.kept = how;
  write(element("kept-words"), WORDS[how]);
  button("forget").disabled = !entries?.length;
  const current = sources && shelf?.nameOf(sources);
  const open = (/** @type {Entry} */ entry) =>
    inTurn(async (opened) => {
      const work = await opened.read(entry);
      if (work) reopen(work);
    });
  if (entries)
    listRecent(
      entries.filter(({ name }) => name !== current),
      open,
      ({ name }) => forget({ names: [name] }),
    );
}
