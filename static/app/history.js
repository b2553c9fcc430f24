/** The jobs that Undo and Redo lead to. */

/** @import { Job } from "./types.js" */

/** @type {Job[]} */
export const past = [];
/** @type {Job[]} */
export const future = [];

/**
 * The latest job on another maze than that of `job`.
 * @param {Job} job
 */
export const lastMaze = (job) => past.findLast(({ source }) => source !== job.source);

/**
 * Keep the steps of this maze and of the one before it, so that older files can be freed.
 * @param {Job} job
 */
export function forgetOlderMazes(job) {
  const kept = [job.source, lastMaze(job)?.source];
  past.splice(0, past.findLastIndex(({ source }) => !kept.includes(source)) + 1);
}
