/** The fields of the New maze dialog. The maze to play and the book each keep their own, so neither changes the other. */

import { element, input } from "../app/dom.js";
import { letteringOf } from "../language/lettering.js";

/**
 * @typedef {object} Recipe
 * @property {number | null} columns null for a book whose mazes are to fill the page
 * @property {number | null} rows
 * @property {string} shape
 * @property {string | null} difficulty
 * @property {number} seed
 * @property {number} loops the share of the inner walls to knock through
 */

/** Enough loops to give several ways through, and few enough to leave a puzzle. */
const LOOPS = 0.1;
/** These have one size, their width. */
const EVEN_SHAPES = ["round", "triangular"];
/** In pixels, as `LETTERED_SIZE` in export/title.py. */
const TITLE_SIZE = 160;
const SHARED_FIELDS = ["shape", "difficulty", "columns", "rows", "seed"];

/** Until a size is typed, a book's mazes take the one that fills the page. */
let sizeTyped = false;
/** The fields of whichever of the maze and the book is not shown. @type {ReturnType<typeof readFields> | null} */
let setAside = null;

export const newSeed = () => Math.floor(Math.random() * 1e6);
export const isBook = () => !element("book").hidden;
export const hasOneSize = () => EVEN_SHAPES.includes(input("shape").value);

export function shuffle() {
  input("seed").valueAsNumber = newSeed();
}

export function setUpFields() {
  shuffle();
  if (innerWidth < 600) [input("columns").value, input("rows").value] = ["12", "14"]; // wide enough for a finger
  if (/-(US|CA|MX|PH)$/.test(navigator.language)) input("paper").value = "letter";
  input("columns").oninput = input("rows").oninput = () => {
    sizeTyped = true;
  };
}

const readFields = () => ({
  values: SHARED_FIELDS.map((id) => input(id).value),
  loops: input("loops").checked,
  sizeTyped,
});

/** Go from the maze to the book, or back. The book begins with the maze's fields. @param {boolean} toBook */
export function switchFields(toBook) {
  const fields = setAside ?? readFields();
  setAside = readFields();
  for (const [i, id] of SHARED_FIELDS.entries()) input(id).value = fields.values[i];
  [input("loops").checked, sizeTyped] = [fields.loops, fields.sizeTyped];
  Object.assign(element("book"), { hidden: !toBook, disabled: !toBook });
}

/** Show the size that Python chose for a book. @param {[number, number]} size */
export function showSize(size) {
  if (isBook() && !sizeTyped) [input("columns").valueAsNumber, input("rows").valueAsNumber] = size;
}

/** What the fields ask for. */
export function readOrder() {
  const columns = input("columns").valueAsNumber;
  const rows = hasOneSize() ? columns : input("rows").valueAsNumber;
  /** @type {Recipe} */
  const recipe = {
    ...(isBook() && !sizeTyped ? { columns: null, rows: null } : { columns, rows }),
    shape: input("shape").value,
    difficulty: input("difficulty").value || null,
    seed: input("seed").valueAsNumber,
    loops: input("loops").checked ? LOOPS : 0,
  };
  if (!isBook()) return { recipe };
  const title = input("book-title").value;
  const layout = { count: input("count").valueAsNumber, per_page: Number(input("per-page").value) };
  return { recipe, book: { ...layout, paper: input("paper").value, title, lettering: letteringOf(title, TITLE_SIZE) } };
}
