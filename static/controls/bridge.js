/** The tool that adds a bridge where two passages cross, or takes one away. */

import { bookmark, complain, fix } from "../app/jobs.js";
import { set, state } from "../app/store.js";

const NO_PLACE = "No bridge fits there. Tap where two passages cross.";

/** @type {import("./pointer.js").Tool} */
export const bridge = {
  async tap(point) {
    if (!state.answer || !state.grid) return;
    const [before, takeBack] = [state.grid.bridges.length, bookmark()];
    const solving = fix({ bridge: point });
    const { job } = state;
    await solving;
    if (state.job !== job || !state.answer) return;
    const added = state.grid.bridges.length - before;
    if (added) return set({ change: added > 0 ? "Bridge added." : "Bridge removed." });
    await takeBack();
    return complain(NO_PLACE);
  },
};
