/** "New maze": one dialog, with a live preview, for a maze to play or a book to print. */

import { all, button, closeMenus, element, input, radios } from "../app/dom.js";
import { compute, open, work } from "../app/jobs.js";
import { state, watch } from "../app/store.js";
import { cancelTasks } from "../app/tasks.js";
import { t } from "../language/phrase.js";
import { write } from "../language/write.js";
import { printBook, saveBook, svgUrl } from "./book.js";
import { hasOneSize, newSeed, readOrder, setUpFields, showSize, shuffle, switchFields } from "./recipe.js";

/** @import { Recipe } from "./recipe.js" */

/** The preview waits this long for the next key. */
const TYPING_MS = 200;

const dialog = /** @type {HTMLDialogElement} */ (element("new-maze"));
const form = /** @type {HTMLFormElement} */ (dialog.querySelector("form"));
const picture = /** @type {HTMLImageElement} */ (element("preview-picture"));

/** @param {Recipe} recipe */
const openNew = (recipe) => open({ name: `maze-${recipe.columns}x${recipe.rows}`, puzzle: true, recipe });

/** A new maze from the recipe of the one that is open, or else of its shape and about its size. */
export async function openAnother() {
  const source = state.job?.source;
  const like = source && "recipe" in source ? source.recipe : await work(t("stage.making"), "another.recipe");
  if (like) openNew({ difficulty: null, loops: 0, ...like, seed: newSeed() });
}

export function offerNewMaze() {
  setUpFields();
  for (const opener of all(".generate")) {
    opener.onclick = () => {
      closeMenus();
      dialog.showModal();
      update();
    };
  }
  button("close-new-maze").onclick = () => dialog.close();
  button("cancel-book").onclick = cancelTasks;
  button("shuffle").onclick = () => {
    shuffle();
    update();
  };
  radios("making", (making) => {
    switchFields(making === "book");
    for (const action of all("[data-making]")) action.hidden = action.dataset.making !== making;
    update();
  });
  form.oninput = update;
  watch(["task", "problem"], showTask);

  form.onsubmit = (event) => {
    const { recipe, book } = readOrder();
    if (book) {
      event.preventDefault();
      makeBook(/** @type {HTMLButtonElement} */ (event.submitter).value, recipe, book);
    } else {
      openNew(recipe);
      shuffle();
    }
  };
}

/** @param {string} action the value of the button that was pressed @param {Recipe} recipe @param {object} book */
async function makeBook(action, recipe, book) {
  const done = await (action === "print" ? printBook(recipe, book) : saveBook(recipe, book, action === "key"));
  if (done !== undefined && state.task === null) say(done);
}

/** The dialog covers the page's own sentence, so it tells of the work itself. */
function showTask() {
  const { task, problem } = state;
  button("cancel-book").hidden = task === null;
  if (!dialog.open) return;
  if (task !== null) say(t("stage.going-on", { stage: task }));
  else if (problem) say(problem.text, problem.state === "error");
}

/** @param {import("../language/phrase.js").Words} text */
function say(text, refusal = false) {
  write(element("new-maze-words"), text).classList.toggle("refusal", refusal);
}

let timer = 0;
let previewing = Promise.resolve();

/** Bring the form up to date with its fields, and ask for a preview once the typing pauses. */
function update() {
  input("rows").disabled = hasOneSize();
  write(element("columns-name"), hasOneSize() ? t("make.across") : t("markup.columns"));
  allow(true);
  element("preview").ariaBusy = "true";
  if (picture.hidden && state.loaded < 1) write(element("preview-words"), t("markup.starting-python"));
  clearTimeout(timer);
  const mine = window.setTimeout(() => {
    previewing = previewing.then(() => preview(() => timer === mine && dialog.open));
  }, TYPING_MS);
  timer = mine;
}

/** @param {() => boolean} isWanted */
async function preview(isWanted) {
  if (!isWanted()) return;
  const invalid = /** @type {HTMLInputElement | null} */ (form.querySelector("input:invalid"));
  const asked = readOrder();
  const reply = invalid ? { refusal: faultOf(invalid) } : await compute(null, "books.preview", asked);
  if (!isWanted()) return;
  const { svg, pages, size, refusal } = reply ?? {};
  if (size) showSize(size);
  URL.revokeObjectURL(picture.src);
  picture.hidden = !svg;
  if (svg) picture.src = svgUrl(svg);
  element("preview").ariaBusy = "false";
  write(element("preview-words"), svg ? "" : pages ? t("make.too-fine") : t("make.no-preview"));
  allow(!refusal);
  say(refusal ?? (asked.book && pages ? t("book.pages", { count: pages }) : ""), Boolean(refusal));
}

/** The browser's own sentence would be in the browser's language. @param {HTMLInputElement} field */
function faultOf({ labels, min, max }) {
  const field = labels?.[0].textContent?.trim() ?? "";
  return max ? t("make.between", { field, min: Number(min), max: Number(max) }) : t("make.from", { field, min });
}

/** @param {boolean} allowed */
function allow(allowed) {
  for (const action of all("[data-making]")) action.toggleAttribute("disabled", !allowed || Boolean(action.hidden));
}
