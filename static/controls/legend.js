/** Lists that say what each colour on the maze means. */

import { create } from "../app/dom.js";
import { state } from "../app/store.js";
import { write } from "../language/write.js";
import { ROUTE } from "../view/colours.js";

/** The colour that the chosen maze's route is painted in. */
export const routeColour = () => (state.answer && state.mazes[state.answer.maze]?.colour) || ROUTE;

/** @param {HTMLElement} list @param {[import("../language/phrase.js").Words, string][]} entries each a text and its colour */
export function showLegend(list, entries) {
  list.replaceChildren(
    ...entries.map(([text, colour]) => {
      const item = write(create("li"), text);
      item.style.setProperty("--swatch", colour);
      return item;
    }),
  );
}
