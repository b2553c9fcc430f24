/** The list of kept mazes under Open. */

import { closeMenus, create, element, icon } from "../app/dom.js";

/** @import { Entry } from "./shelf.js" */
/** @typedef {(entry: Entry) => void} Action */

const WHEN = new Intl.DateTimeFormat("en", { month: "short", day: "numeric", hour: "numeric", minute: "2-digit" });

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
  const title = others.length ? `${name} and ${others.length} more` : name;
  const when = WHEN.format(entry.time);
  const details = entry.edited ? `Edited, ${when}` : entry.played ? `Played, ${when}` : when;
  const opener = create("button", {
    onclick() {
      closeMenus();
      open(entry);
    },
  });
  opener.append(create("span", { textContent: title }), create("small", { textContent: details }));
  const remover = create("button", { ariaLabel: `Forget ${title}`, title: "Forget it", onclick: () => forget(entry) });
  remover.append(icon("i-close"));
  const row = create("li");
  row.append(opener, remover);
  return row;
}
