/** The list of kept mazes under Open. */

import { closeMenus, create, element, icon } from "../app/dom.js";
import { t } from "../language/phrase.js";
import { write } from "../language/write.js";

/** @import { Entry } from "./shelf.js" */
/** @typedef {(entry: Entry) => void} Action */

let listed = "";

/** @param {Entry[]} entries @param {Action} open @param {Action} forget */
export function listRecent(entries, open, forget) {
  const listing = JSON.stringify(entries.map(({ name, tab, time }) => [name, tab, time]));
  if (listing === listed) return; // the buttons stay, and with them the focus
  listed = listing;
  element("recent-list").replaceChildren(...entries.map((entry) => rowOf(entry, open, forget)));
  element("recent").hidden = !entries.length;
  element("open").classList.toggle("with-maze", !entries.length); // with mazes to go back to, the first screen has Open too
}

/** @param {Entry} entry @param {Action} open @param {Action} forget */
function rowOf(entry, open, forget) {
  const [{ name }, ...others] = entry.sources;
  const title = others.length ? t("recent.and-more", { name, more: others.length }) : name;
  const when = t("recent.when", { time: entry.time });
  const details = entry.edited ? t("recent.edited", { when }) : entry.played ? t("recent.played", { when }) : when;
  const opener = create("button", {
    onclick() {
      closeMenus();
      open(entry);
    },
  });
  opener.append(write(create("span"), title), write(create("small"), details));
  const remover = create("button", { onclick: () => forget(entry) });
  write(remover, t("recent.forget", { title }), "ariaLabel");
  write(remover, t("kept.forget"), "title");
  remover.append(icon("i-close"));
  const row = create("li");
  row.append(opener, remover);
  return row;
}
