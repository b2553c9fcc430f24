/** The dialog that shows the map and its route as 田口＝ text, to copy or to save. */

import { button, closeMenus, element } from "../app/dom.js";
import { work } from "../app/jobs.js";
import { state } from "../app/store.js";
import { t } from "../language/phrase.js";
import { write } from "../language/write.js";
import { save, stemOf } from "./save.js";

/** @import { Words } from "../language/phrase.js" */

const KEY = t("glyphs.key");
const KEY_WITH_DRAFT = t("glyphs.key-with-draft");
const KEY_WITHOUT_ROUTE = t("glyphs.key-without-route");
const COPIED = t("glyphs.copied");
const NOT_COPIED = t("glyphs.not-copied");

const dialog = /** @type {HTMLDialogElement} */ (element("glyphs"));
const box = /** @type {HTMLTextAreaElement} */ (element("glyphs-text"));

/** @param {Words} text */
function say(text) {
  write(element("glyphs-words"), text);
}

export async function showGlyphs() {
  closeMenus();
  const hidden = state.reveal < 1;
  /** @type {{ text: string, columns: number, rows: number, savable: boolean } | undefined} */
  const reply = await work(t("stage.text"), "glyphs.shown", { hidden });
  if (!reply) return;
  const { text, columns, rows, savable } = reply;

  if (!text) say(savable ? t("glyphs.too-large-to-show", { columns, rows }) : t("glyphs.too-large", { columns, rows }));
  else if (!text.includes("＝")) say(KEY_WITHOUT_ROUTE);
  else say(state.answer?.status === "solved" ? KEY : KEY_WITH_DRAFT);
  Object.assign(box, { value: text, rows: text.split("\n").length, hidden: !text });
  Object.assign(button("copy-glyphs"), { hidden: !text, onclick: copyText });
  Object.assign(button("save-glyphs"), { hidden: !savable, onclick: () => saveText(hidden) });
  dialog.showModal();
  box.scrollTo(0, 0);
}

async function copyText() {
  try {
    await navigator.clipboard.writeText(box.value); // A page without HTTPS has no clipboard.
    say(COPIED);
  } catch {
    box.select();
    say(NOT_COPIED);
  }
}

/** @param {boolean} hidden whether to leave the route out */
async function saveText(hidden) {
  const { job } = state;
  if (!dialog.open) return; // the second half of a double click
  dialog.close();
  const file = await work(t("stage.file"), "glyphs.file", { hidden });
  if (job && file) save(file.data, `${stemOf(job.source)}-text.txt`, "text/plain;charset=utf-8");
}
