/** Quiet notes above the status, which go by themselves unless they offer something. */

import { create, element } from "../app/dom.js";
import { write } from "../language/write.js";

/** @import { Words } from "../language/phrase.js" */

const SHOWN_MS = 6000;

/** @param {Words} text @param {import("../app/types.js").Remedy} [offer] */
export function note(text, offer) {
  const card = create("div", { className: "note card" });
  card.append(write(create("span"), text));
  if (offer) card.append(write(create("button", { className: "outlined", onclick: offer.act }), offer.label));
  else setTimeout(() => card.remove(), SHOWN_MS);
  element("notes").append(card);
  return card;
}
