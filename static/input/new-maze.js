/** "New maze": one dialog, with a live preview, for a maze to play or a book to print. */

import { all, button, clamp, closeMenus, element, input, radios } from "../app/dom.js";
import { compute, open } from "../app/jobs.js";
import { state, watch } from "../app/store.js";
import { letteringOf, printBook, saveBook, svgUrl } from "./book.js";

/** @typedef {{ columns: number, rows: number, shape: string, difficulty: string | null, seed: number, loops: number }} Recipe */

/** Enough loops to give several ways through, and few enough to leave a puzzle. */
const LOOPS = 0.1;
/** The preview waits this long for the next key. */
const TYPING_MS = 200;
/** These have one size, their width. */
const EVEN_SHAPES = ["round", "triangular"];

const dialog = /** @type {HTMLDialogElement} */ (element("new-maze"));
const form = /** @type {HTMLFormElement} */ (dialog.querySelector("form"));
const picture = /** @type {HTMLImageElement} */ (element("preview-picture"));

const newSeed = () => Math.floor(Math.random() * 1e6);

/** @param {Recipe} recipe */
const openNew = (recipe) => open({ name: `maze-${recipe.columns}x${recipe.rows}`, puzzle: true, recipe });

/** A new maze like the one that is open, or else of about its size. @param {import("../play/game.js").Game} game */
export function openAnother({ corridors: { corners, pitch } }) {
  const [columns, rows] = [0, 1].map((axis) => clamp(Math.floor((corners[1][axis] - corners[0][axis]) / pitch), 5, 60));
  const source = state.job?.source;
  const like = source && "recipe" in source ? source.recipe : {};
  openNew({ columns, rows, shape: "square", difficulty: null, loops: 0, ...like, seed: newSeed() });
}

export function offerNewMaze() {
  const shuffle = () => {
    input("seed").valueAsNumber = newSeed();
  };
  shuffle();
  if (innerWidth < 600) [input("columns").value, input("rows").value] = ["12", "14"]; // wide enough for a finger
  if (/-(US|CA|MX|PH)$/.test(navigator.language)) input("paper").value = "letter";

  for (const opener of all(".generate")) {
    opener.onclick = () => {
      closeMenus();
      dialog.showModal();
      update();
    };
  }
  button("close-new-maze").onclick = () => dialog.close();
  button("shuffle").onclick = () => {
    shuffle();
    update();
  };
  radios("making", (making) => {
    Object.assign(element("book"), { hidden: making !== "book", disabled: making !== "book" });
    for (const action of all("[data-making]")) action.hidden = action.dataset.making !== making;
    update();
  });
  form.oninput = update;
  watch(["stage"], () => dialog.open && state.stage && say(`${state.stage}…`));

  form.onsubmit = async (event) => {
    const { recipe, book } = chosen();
    if (!book) {
      openNew(recipe);
      return shuffle(); // a book keeps its seed, so that its key can be fetched later
    }
    event.preventDefault();
    if (state.stage !== null) return;
    const { value } = /** @type {HTMLButtonElement} */ (event.submitter);
    const done = await (value === "print" ? printBook(recipe, book) : saveBook(recipe, book, value === "key"));
    say(done ?? state.problem?.text ?? "", !done);
  };
}

function chosen() {
  const [shape, columns, title] = [input("shape").value, input("columns").valueAsNumber, input("book-title").value];
  /** @type {Recipe} */
  const recipe = {
    columns,
    rows: EVEN_SHAPES.includes(shape) ? columns : input("rows").valueAsNumber,
    shape,
    difficulty: input("difficulty").value || null,
    seed: input("seed").valueAsNumber,
    loops: input("loops").checked ? LOOPS : 0,
  };
  if (element("book").hidden) return { recipe };
  const layout = { count: input("count").valueAsNumber, per_page: Number(input("per-page").value) };
  return { recipe, book: { ...layout, paper: input("paper").value, title, lettering: letteringOf(title) } };
}

/** @param {string} text */
function say(text, refusal = false) {
  Object.assign(element("new-maze-words"), { textContent: text, className: refusal ? "refusal" : "" });
}

let timer = 0;
let previewing = Promise.resolve();

function update() {
  const even = EVEN_SHAPES.includes(input("shape").value);
  input("rows").disabled = even;
  element("columns-name").textContent = even ? "Across" : "Columns";
  allow(true);
  element("preview").ariaBusy = "true";
  if (picture.hidden && state.loaded < 1) element("preview-words").textContent = "Starting Python…";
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
  const asked = chosen();
  const reply = invalid
    ? { refusal: `${invalid.labels?.[0].textContent?.trim()}: ${invalid.validationMessage}` }
    : await compute(null, "books.preview", asked);
  if (!isWanted()) return;
  const { svg, pages, refusal } = reply ?? {};
  URL.revokeObjectURL(picture.src);
  picture.hidden = !svg;
  if (svg) picture.src = svgUrl(svg);
  element("preview").ariaBusy = "false";
  element("preview-words").textContent = svg ? "" : pages ? "Too fine to preview." : "No preview.";
  allow(!refusal);
  say(refusal ?? (asked.book && pages ? `${pages} ${pages === 1 ? "page" : "pages"}.` : ""), Boolean(refusal));
}

/** @param {boolean} allowed */
function allow(allowed) {
  for (const action of all("[data-making]")) action.toggleAttribute("disabled", !allowed || Boolean(action.hidden));
}
