/** How much of each maze's route may be seen. A hidden route stays hidden until the user asks for it. */

import { mazeKey } from "./job.js";
import { settings } from "./settings.js";
import { state } from "./store.js";

/** @import { Job, Source } from "./types.js" */

/** @type {WeakMap<Source[], Map<string, number>>} for each document, the fractions that the user chose */
let chosen = new WeakMap();

/** While one route of a document is hidden, so are all that have not been asked for. @param {Job} job */
export function isHiding(job) {
  const fractions = [...(chosen.get(job.sources)?.values() ?? [])];
  return settings.hideRoute || job.source.puzzle || fractions.some((fraction) => fraction < 1);
}

/** @param {Job} job */
export const revealOf = (job, maze = job.maze) =>
  chosen.get(job.sources)?.get(mazeKey(job, maze)) ?? (isHiding(job) ? 0 : 1);

/** @param {Job} job @param {number} fraction */
export function keepReveal(job, fraction) {
  if (fraction === revealOf(job)) return;
  chosen.set(job.sources, (chosen.get(job.sources) ?? new Map()).set(mazeKey(job), fraction));
}

/** The mazes of the page in view whose routes are not shown in full. */
export function hiddenMazes() {
  const { job, mazes } = state;
  return [...mazes.keys()].filter((maze) => job && revealOf(job, maze) < 1);
}

export function forgetReveals() {
  chosen = new WeakMap();
}
