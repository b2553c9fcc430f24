/** The games that have been begun in each open document, for coming back to them. */

import { mazeKey } from "../app/job.js";
import { createStore } from "../app/store.js";

/** @import { Job, Source } from "../app/types.js" */
/** @typedef {Record<string, import("./game.js").Score>} Scores by maze */

/** @type {WeakMap<Source[], Scores>} */
const byDocument = new WeakMap();
const { state, set, watch } = createStore({ changes: 0 });

/** @param {Job} job */
export const scoresOf = (job) => byDocument.get(job.sources) ?? {};

/** @param {Job} job @param {Scores} scores */
export function setScores(job, scores) {
  byDocument.set(job.sources, scores);
  set({ changes: state.changes + 1 });
}

/** @param {Job} job @param {import("./game.js").Score} score */
export const keepScore = (job, score) => setScores(job, { ...scoresOf(job), [mazeKey(job)]: score });

/** @param {() => void} listener */
export const watchScores = (listener) => watch(["changes"], listener);
