/** Brings kept work back when the page loads, unless something else has come, or it crashed the tab the last time. */

import { restore } from "../app/jobs.js";
import { set, state, watch } from "../app/store.js";
import { note } from "../controls/notes.js";
import { showAddress } from "../input/links.js";
import { setScores } from "../play/scores.js";
import { unlessBlocked } from "./slot.js";

/** @import { Remedy } from "../app/types.js" */
/** @import { Shelf, Work } from "./shelf.js" */

/** Work that has been shown for this long has not crashed the tab. */
const SAFE_MS = 2000;
const NOTE_MS = 8000;

/** @param {Shelf} shelf @param {Remedy} forget */
export async function resume(shelf, forget) {
  const work = await shelf.read();
  if (!work) return;
  const come = state.opening ?? state.job;
  if (come && !isReloadOf(work)) {
    const linkOf = (/** @type {Work["job"]} */ { source }) => "link" in source && source.link;
    if (linkOf(come) && linkOf(come) === linkOf(work.job)) setScores(come, work.scores);
    return;
  }

  // The mark is set while the work is being opened. Only a tab that dies leaves it behind.
  const key = `mazefill.opening.${shelf.name}`;
  const unmark = () => unlessBlocked(() => localStorage.removeItem(key));
  const bringBack = async () => {
    unlessBlocked(() => localStorage.setItem(key, "1"));
    window.addEventListener("pagehide", unmark);
    await reopen(work, forget);
    setTimeout(unmark, SAFE_MS);
  };
  if (!unlessBlocked(() => localStorage.getItem(key))) return void bringBack();

  const text = `The page stopped while opening “${work.job.source.name}”, so it was left closed.`;
  const offer = note(text, { label: "Open it", act: bringBack });
  watch(["opening"], () => state.opening && offer.remove());
  watch(["answer"], () => state.answer && state.job?.sources !== work.job.sources && unmark());
}

/** Copying a link puts it in the address bar. It then stands for the work, which holds more than a link can. @param {Work} work */
function isReloadOf({ address }) {
  const [{ type } = {}] = /** @type {PerformanceNavigationTiming[]} */ (performance.getEntriesByType("navigation"));
  return type === "reload" && address !== "" && address === location.hash;
}

/** @param {Work} work @param {Remedy} forget */
async function reopen({ job, reveal, playing, scores }, forget) {
  setScores(job, scores);
  const opened = restore(job, reveal);
  if (location.hash) showAddress(location.href);
  await opened;
  if (state.job !== job || !state.answer) return;
  set({ panel: playing ? "play" : null });
  const card = note("Kept on this device.", forget);
  card.onclick = () => card.remove();
  setTimeout(() => card.remove(), NOTE_MS);
}
