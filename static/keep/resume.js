/** Brings kept work back when the page loads, unless something else has come, or it crashed the tab the last time. */

import { restore } from "../app/jobs.js";
import { set, state, watch } from "../app/store.js";
import { note } from "../controls/notes.js";
import { showAddress } from "../input/links.js";
import { t } from "../language/phrase.js";
import { setScores } from "../play/scores.js";
import { unlessBlocked } from "./slot.js";

/** @import { Job, Remedy, Source } from "../app/types.js" */
/** @import { Entry, Shelf, Work } from "./shelf.js" */

/** Work that has been shown for this long has not crashed the tab. */
const SAFE_MS = 2000;
const NOTE_MS = 8000;
const UNKEPT_KEY = "mazefill.unkept";

/** While the maze in view is not kept, a reload must not bring back an older one as if it were the last. @param {boolean} unkept */
export const markUnkept = (unkept) => unlessBlocked(() => sessionStorage.setItem(UNKEPT_KEY, unkept ? "1" : ""));

/** @param {Shelf} shelf @param {Remedy} forget */
export async function resume(shelf, forget) {
  const entries = await shelf.list();
  const last = entries.find(({ tab }) => tab === shelf.tab);
  const work = last && !unlessBlocked(() => sessionStorage.getItem(UNKEPT_KEY)) && (await shelf.read(last));
  const come = state.opening ?? state.job;
  if (come && !(work && isReloadOf(work))) return carryOnLink(shelf, entries, come);
  if (!work) return;

  // The mark is set while the work is being opened. Only a tab that dies leaves it behind.
  const key = `mazefill.opening.${shelf.tab}`;
  const unmark = () => unlessBlocked(() => localStorage.removeItem(key));
  const bringBack = async () => {
    unlessBlocked(() => localStorage.setItem(key, "1"));
    window.addEventListener("pagehide", unmark);
    const opened = reopen(work);
    if (location.hash) showAddress(location.href);
    if (await opened) sayKept(forget);
    setTimeout(unmark, SAFE_MS);
  };
  if (!unlessBlocked(() => localStorage.getItem(key))) return void bringBack();

  const text = t("kept.crashed", { name: work.job.source.name });
  const offer = note(text, { label: t("kept.open"), act: bringBack });
  watch(["opening"], () => state.opening && offer.remove());
  watch(["answer"], () => state.answer && state.job?.sources !== work.job.sources && unmark());
}

/** Copying a link puts it in the address bar. It then stands for the work, which holds more than a link can. @param {Work} work */
function isReloadOf({ address }) {
  const [{ type } = {}] = /** @type {PerformanceNavigationTiming[]} */ (performance.getEntriesByType("navigation"));
  return type === "reload" && address !== "" && address === location.hash;
}

/** A link that was opened before gets its trail back. @param {Shelf} shelf @param {Entry[]} entries @param {Job} job */
async function carryOnLink(shelf, entries, job) {
  const linkOf = (/** @type {Source} */ source) => "link" in source && source.link;
  const entry = linkOf(job.source) && entries.find(({ sources }) => linkOf(sources[0]) === linkOf(job.source));
  const work = entry && (await shelf.read(entry));
  if (!entry || !work) return;
  setScores(job, work.scores);
  if (!entry.edited) await shelf.adopt(job.sources, entry);
}

/** Tells whether the work is now in view. @param {Work} work */
export async function reopen({ job, reveal, playing, scores }) {
  setScores(job, scores);
  await restore(job, reveal);
  if (state.job !== job || !state.answer) return false;
  set({ panel: playing ? "play" : null });
  return true;
}

/** @param {Remedy} forget */
function sayKept(forget) {
  const card = note(t("kept.note"), forget);
  card.onclick = () => card.remove();
  setTimeout(() => card.remove(), NOTE_MS);
  watch(["opening"], () => state.opening && card.remove()); // its button means this maze, and no other
}
