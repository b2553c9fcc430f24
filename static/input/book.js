/** A book from the New maze dialog: its way to a file or the printer. */

import { create } from "../app/dom.js";
import { computeAsTask } from "../app/tasks.js";
import { save } from "../controls/save.js";
import { t } from "../language/phrase.js";
import { write } from "../language/write.js";

/** @import { Recipe } from "./recipe.js" */

/** @param {string} svg */
export const svgUrl = (svg) => URL.createObjectURL(new Blob([svg], { type: "image/svg+xml" }));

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
