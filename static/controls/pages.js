/** The strip of pages: how far the work has come, which mazes need attention, and the way to each page. */

import { button, contextOf, create, element } from "../app/dom.js";
import { turnTo } from "../app/jobs.js";
import { state, watch } from "../app/store.js";
import { pauseSurvey, survey } from "../app/survey.js";
import { t } from "../language/phrase.js";
import { write } from "../language/write.js";
import { imageOf } from "../view/picture.js";
import { downloadKey } from "./key.js";

/** @import { Sheet } from "../app/types.js" */
/** @import { Words } from "../language/phrase.js" */

/** @type {WeakMap<Sheet, HTMLButtonElement>} */
const buttons = new WeakMap();

/** @param {Sheet} sheet */
const isShown = ({ source, page }) => state.job?.source === source && state.job.page === page;

export function offerPages() {
  const list = element("page-list");
  watch(["sheets"], () => {
    element("pages").hidden = state.sheets.length < 2;
    const wanted = state.sheets.length < 2 ? [] : state.sheets.map(buttonFor);
    // Buttons that are there already stay, and with them the focus.
    for (const child of [...list.children]) if (!wanted.some((choice) => choice === child)) child.remove();
    for (const [i, choice] of wanted.entries())
      if (list.children[i] !== choice) list.insertBefore(choice, list.children[i]);
  });
  watch(["size"], () => list.querySelector("[aria-current]")?.scrollIntoView({ block: "nearest", inline: "nearest" }));
  watch(["sheets", "surveying"], summarize);
}

function summarize() {
  const { sheets, surveying } = state;
  const done = sheets.filter(({ edits }) => edits).length;
  const [mazes, solved] = /** @type {const} */ (["mazes", "solved"]).map((key) =>
    sheets.reduce((sum, sheet) => sum + sheet[key], 0),
  );
  const unfinished = done < sheets.length;
  const { label, act } = !unfinished
    ? { label: t("markup.answer-key"), act: downloadKey }
    : { label: surveying ? t("action.cancel") : t("pages.go-on"), act: surveying ? pauseSurvey : survey };
  const summary = unfinished ? t("pages.done", { done, count: sheets.length }) : t("pages.solved", { solved, mazes });
  write(element("pages-summary"), summary);
  Object.assign(write(button("pages-action"), label), { onclick: act, disabled: !unfinished && !mazes });
}

/** @param {Sheet} sheet @param {number} index */
function buttonFor(sheet, index) {
  const choice = buttons.get(sheet) ?? create("button", { onclick: () => turnTo(sheet) });
  if (!buttons.has(sheet)) choice.append(create("canvas", { width: 3, height: 4 }), create("span"));
  buttons.set(sheet, choice);
  const [surface, number] = /** @type {[HTMLCanvasElement, HTMLElement]} */ ([...choice.children]);
  if (sheet.thumb) {
    Object.assign(surface, { width: sheet.thumb.width, height: sheet.thumb.height });
    contextOf(surface).putImageData(imageOf(sheet.thumb), 0, 0);
    sheet.thumb = undefined; // the canvas keeps it
  }
  const [outcome, words] = outcomeOf(sheet);
  const facts = { number: index + 1, name: sheet.source.name, outcome: words };
  const label = state.job?.sources.length === 1 ? t("pages.page", facts) : t("pages.page-of-file", facts);
  number.textContent = String(index + 1);
  choice.dataset.outcome = outcome;
  write(choice, label, "title", "ariaLabel");
  choice.ariaCurrent = isShown(sheet) ? "page" : null;
  return choice;
}

/** @param {Sheet} sheet @returns {[string, Words]} */
function outcomeOf({ edits, refusal, mazes, solved }) {
  if (!edits) return ["waiting", t("pages.waiting")];
  if (refusal) return ["attention", refusal];
  if (!mazes) return ["blank", t("pages.blank")];
  if (solved < mazes) return ["attention", t("pages.unsolved", { unsolved: mazes - solved, mazes })];
  return ["solved", t("pages.all-solved", { mazes })];
}

/** Go to the next or the last maze, here or on the nearest page that may have one. Tells if there was one. @param {1 | -1} step */
export function goToNextMaze(step) {
  const { job, mazes, sheets } = state;
  const maze = (job?.maze ?? 0) + step;
  const at = sheets.findIndex(isShown);
  const onward = step > 0 ? sheets.slice(at + 1) : sheets.slice(0, at).reverse();
  const sheet = onward.find(({ edits, mazes }) => mazes || !edits);
  if (mazes[maze]) turnTo({ maze });
  else if (sheet) turnTo({ ...sheet, maze: step > 0 ? 0 : Math.max(sheet.mazes - 1, 0) });
  return Boolean(mazes[maze] || sheet);
}
