/** Keeps the open document, its edits and its trails on the device, says so in Settings, and offers to forget them. */

import { button, element } from "../app/dom.js";
import { state, watch } from "../app/store.js";
import { note } from "../controls/notes.js";
import { scoresOf, watchScores } from "../play/scores.js";
import { resume } from "./resume.js";
import { openShelf } from "./shelf.js";

/** @import { Source } from "../app/types.js" */

const KEPT = "Your maze, edits and trail are kept on this device, for when you come back.";
const WORDS = {
  idle: KEPT,
  kept: KEPT,
  forgotten: "Nothing is kept on this device. This maze goes when you close the page.",
  failed: "This browser has no room for this maze, or keeps nothing. It goes when you close the page.",
};

/** @type {import("./shelf.js").Shelf | undefined} */
let shelf;
/** The document that is not to be written: it was forgotten, or would not fit. @type {Source[] | undefined} */
let spurned;
let writing = Promise.resolve();
let due = false;

/** @param {keyof typeof WORDS} how */
function say(how) {
  element("kept").dataset.kept = how;
  element("kept-words").textContent = WORDS[how];
  button("forget").disabled = !shelf || how === "forgotten";
}

/** Whether a reload would lose nothing, once what is being written is safe. */
export async function isKept() {
  await writing;
  return !state.job || element("kept").dataset.kept === "kept";
}

export async function keepWork() {
  button("forget").onclick = forget;
  try {
    shelf = await openShelf();
    await resume(shelf, { label: "Forget it", act: () => forget().then(() => note(WORDS.forgotten)) });
  } catch {
    if (!shelf) return say("failed");
  }
  say("idle");
  watch(["answer", "reveal", "panel", "stage"], writeSoon);
  watchScores(writeSoon);
}

/** One write at a time, and of all the changes that come meanwhile, only the last. */
function writeSoon() {
  if (due) return;
  due = true;
  writing = writing.then(() => new Promise((later) => setTimeout(later))).then(write);
}

async function write() {
  due = false;
  const { job, answer, opening, problem, reveal, panel } = state;
  // Only what has been answered is kept, so a picture that is too much for the tab never is.
  if (!shelf || !job || !answer || opening || problem || job.sources === spurned) return;
  try {
    await shelf.write({ job, reveal, playing: panel === "play", scores: scoresOf(job), address: location.hash });
    say("kept");
  } catch {
    spurned = job.sources;
    say("failed");
    await shelf.drop().catch(() => {}); // or an older maze would come back as if it were the last
  }
}

function forget() {
  spurned = state.job?.sources;
  writing = writing
    .then(() => shelf?.clear())
    .then(
      () => say("forgotten"),
      () => say("failed"),
    );
  return writing;
}
