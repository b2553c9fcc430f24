/** The tool that adds a bridge where two passages cross, or takes one away. */

import { bookmark, complain, fix } from "../app/jobs.js";
import { set, state } from "../app/store.js";
import { t } from "../language/phrase.js";

const NO_PLACE = t("edit.no-bridge");

/** On the whole sheet, since a tap goes to the maze under it, which need not be the chosen one. */
const countBridges = () => state.mazes.reduce((sum, maze) => sum + maze.bridges, 0);

/** @type {import("./pointer.js").Tool} */
export const bridge = {
  async tap(point) {
    if (!state.answer || !state.grid) return;
    const [before, takeBack] = [countBridges(), bookmark()];
    const solving = fix({ bridge: point });
    const { job } = state;
    await solving;
    if (state.job !== job || !state.answer) return;
    const added = countBridges() - before;
    if (added) return set({ change: added > 0 ? t("change.bridge-added") : t("change.bridge-removed") });
    await takeBack();
    return complain(NO_PLACE);
  },
};
