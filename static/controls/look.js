/** The resting tool. Its taps never change a solved maze. */

import { state } from "../app/store.js";
import { ends } from "./ends.js";

/** @type {import("./pointer.js").Tool} */
export const look = {
  ...ends,
  tap(point) {
    if (state.answer && state.answer.status !== "solved") ends.tap(point);
  },
};
