/** The dialog that shows the map and its route as 田口＝ text, to copy or to save. */

import { button, closeMenus, element } from "../app/dom.js";
import { work } from "../app/jobs.js";
import { state } from "../app/store.js";
import { save, stemOf } from "./save.js";

const KEY = "田 is a wall, 口 is the floor and ＝ is the route.";
const KEY_WITH_DRAFT = "田 is a wall and 口 is the floor. The broken line of ＝ is a draft, which may be wrong.";
const KEY_WITHOUT_ROUTE = "田 is a wall and 口 is the floor.";
const COPIED = "Text copied.";
const NOT_COPIED = "The browser would not copy the text. It is selected for you to copy.";
/** @type {(columns: number, rows: number) => string} */
const tooLargeToShow = (columns, rows) =>
  `At ${columns} × ${rows} cells this maze is too large to read here, but you can save it.`;
/** @type {(columns: number, rows: number) => string} */
const tooLargeToSave = (columns, rows) =>
  `At ${columns} × ${rows} cells this maze is too large for this kind of text. Download it as a matrix.`;

const dialog = /** @type {HTMLDialogElement} */ (element("glyphs"));
const box = /** @type {HTMLTextAreaElement} */ (element("glyphs-text"));

/** @param {string} text */
function say(text) {
  element("glyphs-words").textContent = text;
}

export async function showGlyphs() {
  closeMenus();
  const hidden = state.reveal < 1;
  /** @type {{ text: string, columns: number, rows: number, savable: boolean } | undefined} */
  const reply = await work("Writing the text", "glyphs.shown", { hidden });
  if (!reply) return;
  const { text, columns, rows, savable } = reply;

  if (!text) say((savable ? tooLargeToShow : tooLargeToSave)(columns, rows));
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
  const file = await work("Writing the file", "glyphs.file", { hidden });
  if (job && file) save(file.data, `${stemOf(job.source)}-text.txt`, "text/plain;charset=utf-8");
}
