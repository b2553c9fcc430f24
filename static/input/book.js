/** A book from the New maze dialog: its title as the browser draws it, and its way to a file or the printer. */

import { contextOf, create } from "../app/dom.js";
import { computeAsTask } from "../app/tasks.js";
import { save } from "../controls/save.js";
import { t } from "../language/phrase.js";
import { write } from "../language/write.js";

/** @import { Recipe } from "./recipe.js" */

/** In pixels. The size is `LETTERED_SIZE` in export/title.py; the width is what every browser allows a canvas. */
const LETTERING = { size: 160, height: 320, widest: 16000 };

/** @param {string} svg */
export const svgUrl = (svg) => URL.createObjectURL(new Blob([svg], { type: "image/svg+xml" }));

/** Python has no fonts here, so a title beyond ASCII goes with a picture of itself: rows of 0 and 1. @param {string} title */
export function letteringOf(title) {
  if (/^[ -~]*$/.test(title)) return null;
  const { size, height, widest } = LETTERING;
  const surface = create("canvas");
  const context = contextOf(surface);
  const look = { font: `bold ${size}px sans-serif`, textBaseline: "middle", textAlign: "left" };
  const width = Math.min(Math.ceil(Object.assign(context, look).measureText(title).width), widest) + size;
  Object.assign(surface, { width, height });
  // Between these two marks, text runs in the direction of its first letter.
  Object.assign(context, look).fillText(`\u2068${title}\u2069`, size / 2, height / 2, widest);
  const { data } = context.getImageData(0, 0, width, height);
  const digits = Uint8Array.from({ length: width * height }, (_, i) => 48 + (data[4 * i + 3] >> 7));
  const text = new TextDecoder().decode(digits);
  return Array.from({ length: height }, (_, row) => text.slice(row * width, (row + 1) * width));
}

/** Gives what to tell the user, unless it failed. @param {Recipe} recipe @param {object} book @param {boolean} key */
export async function saveBook(recipe, book, key) {
  const reply = await computeAsTask(t("stage.book"), "books.pdf", { recipe, book, key });
  if (!reply) return undefined;
  save(reply.data, reply.name, "application/pdf");
  return t("book.saved", { name: reply.name });
}

/** Lay the pages out for the printer alone, until it has had them. @param {Recipe} recipe @param {object} book */
export async function printBook(recipe, book) {
  /** @type {{ svgs: string[] } | undefined} */
  const reply = await computeAsTask(t("stage.book"), "books.sheets", { recipe, book });
  if (!reply) return undefined;
  const pages = reply.svgs.map((svg, i) =>
    write(create("img", { src: svgUrl(svg) }), t("book.page", { number: i + 1 }), "alt"),
  );
  await Promise.all(pages.map((page) => page.decode().finally(() => URL.revokeObjectURL(page.src))));
  document.getElementById("book-sheets")?.remove();
  const sheets = document.body.appendChild(create("div", { id: "book-sheets" }));
  sheets.append(...pages);
  // On a phone `print` returns at once, and `afterprint` may come before the pages have been read.
  for (const type of ["pointerdown", "keydown"]) window.addEventListener(type, () => sheets.remove(), { once: true });
  window.print();
  return "";
}
