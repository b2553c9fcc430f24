/** The answer key: one PDF of the whole document, with every route. */

import { closeMenus } from "../app/dom.js";
import { Failure } from "../app/errors.js";
import { atPage } from "../app/job.js";
import { ask, release, request } from "../app/python.js";
import { set, state } from "../app/store.js";
import { survey } from "../app/survey.js";
import { runTask } from "../app/tasks.js";
import { catalogues, ENGLISH } from "../language/choice.js";
import { letteringOf } from "../language/lettering.js";
import { sentences, t } from "../language/phrase.js";
import { textOf } from "../language/write.js";
import { save, stemOf } from "./save.js";

/** @import { Job, Sheet, Source } from "../app/types.js" */
/** @import { Words } from "../language/phrase.js" */

const REPLACED = t("key.replaced");
const UNFINISHED = t("key.unfinished");
/** In pixels: at 12 points, a note then prints at 360 to the inch. */
const NOTE_SIZE = 60;

export async function downloadKey() {
  const sources = state.job?.sources;
  closeMenus();
  if (!sources) return;
  const stem = sources.length > 1 ? "mazes" : stemOf(sources[0]);
  const name = state.sheets.length > 1 ? `${stem}-key.pdf` : `${stem}-route.pdf`;
  const key = await runTask(name, t("stage.every-page"), (signal) => makeKey(sources, signal));
  if (!key) return;
  save(key.data, name, "application/pdf");
  set({ problem: { text: key.text } });
}

/** @param {Source[]} sources @param {AbortSignal} signal */
async function makeKey(sources, signal) {
  if (state.job?.sources === sources) await survey();
  signal.throwIfAborted();
  const { job, opening, sheets } = state;
  const unfinished = sheets.some(({ edits }) => !edits);
  if (job?.sources !== sources || (unfinished && opening)) throw new Failure(REPLACED);
  if (unfinished) throw new Failure(UNFINISHED);

  set({ task: t("stage.pdf") });
  const isLost = (/** @type {Sheet} */ { source, refusal }) => Boolean(refusal) && !source.pages;
  const slot = sheets.length > 1 ? "background" : "shown";
  const readable = sheets.filter((sheet) => !isLost(sheet));
  const { data, message } = await writeKey(job, readable, slot, signal).finally(() => release("background"));
  const lost = sheets.filter(isLost).map(({ source }) => source.name);
  const saved = sheets.length > 1 ? t("key.saved") : t("key.pdf-saved");
  const names = new Intl.ListFormat(document.documentElement.lang).format(lost.map((name) => `“${name}”`));
  return { data, text: sentences(saved, message, lost.length ? t("key.lost", { names }) : "") };
}

/** What the key may say of a maze that is not solved, in the user's language, by the key of each phrase. */
function notes() {
  const keys = Object.keys(catalogues[ENGLISH]).filter((key) => key.startsWith("note."));
  const noteOf = (/** @type {string} */ text) => ({ text, lettering: letteringOf(text, NOTE_SIZE) });
  return Object.fromEntries(keys.map((key) => [key, noteOf(textOf({ key }))]));
}

/**
 * All in one turn at the worker, so that nothing else that the user does meanwhile can come between the pages.
 * @param {Job} job
 * @param {Sheet[]} sheets
 * @param {string} slot
 * @param {AbortSignal} signal
 */
function writeKey(job, sheets, slot, signal) {
  const pages = sheets.map((sheet) => ({ ...sheet, asked: request(atPage(job, sheet), slot) }));
  /** @type {Parameters<typeof ask<{ data: Uint8Array<ArrayBuffer>, message: Words }>>[2]} */
  const write = async (python, load) => {
    await python.call("begin_key", JSON.stringify(notes()));
    for (const { source, asked, marks } of pages) {
      await load(source);
      await python.call("add_to_key", asked, marks ?? new Uint8Array());
    }
    return python.call("finish_key");
  };
  return ask(null, signal, write, slot);
}
