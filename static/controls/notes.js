/** Quiet notes above the status, which go by themselves unless they offer something. */

import { create, element } from "../app/dom.js";

const SHOWN_MS = 6000;

/** @param {string} text @param {import("../app/types.js").Remedy} [offer] */
export function note(text, offer) {
  const card = create("div", { className: "note card", textContent: text });
  if (offer) card.append(create("button", { className: "outlined", textContent: offer.label, onclick: offer.act }));
  else setTimeout(() => card.remove(), SHOWN_MS);
  element("notes").append(card);
  return card;
}
