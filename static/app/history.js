/** Which of the past jobs are worth going back to. */

/** @import { Job } from "./types.js" */

/** @type {WeakSet<Job>} the jobs in which no maze was found */
export const withoutMaze = new WeakSet();

/** The place in `past` of the latest job that held a maze, or -1. @param {Job[]} past */
export const lastMaze = (past) => past.findLastIndex((job) => !withoutMaze.has(job));

/**
 * The steps in the document of `job` and in the last one that held a maze, so that other files can be freed.
 * @param {Job[]} past
 * @param {Job} job
 */
export function worthKeeping(past, job) {
  const before = past.findLast((step) => step.sources !== job.sources && !withoutMaze.has(step));
  return past.filter(({ sources }) => sources === job.sources || sources === before?.sources);
}
