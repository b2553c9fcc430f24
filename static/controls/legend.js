/** Lists that say what each colour on the maze means. */

import { create } from "../app/dom.js";
import { state } from "../app/store.js";
import { ROUTE } from "../view/colours.js";

/** The colour that the chosen maze's route is painted in. */
export const routeColour = () => (state.answer && state.mazes[state.answer.maze]?.colour) || ROUTE;

/** @param {HTMLElement} list @param {[string, string][]} entries each a text and its colour */
export function showLegend(list, entries) {
  list.replaceChildren(
    ...entries.map(([text, colour]) => {
      const item = create("li", { textContent: text });
      item.style.setProperty("--swatch", colour);
      return item;
    }),
  );
}
