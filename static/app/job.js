/** A job is a document with all its edits, turned to one maze of one page. An edit or a turn makes a new job. */

/** @import { Edits, Job, Source } from "./types.js" */

/** @type {Edits} */
export const NO_EDITS = {
  lightWalls: null,
  threshold: null,
  crop: null,
  wall: null,
  fixes: [],
  avoid: [],
  accepted: [],
  ends: {},
  hints: {},
};

/** @param {Edits} edits */
export const hasEdits = (edits) =>
  Object.values(edits).some((value) => (value instanceof Object ? Object.keys(value).length > 0 : value !== null));

/** @param {Source[]} sources @returns {Job} */
export const firstJob = (sources) => ({
  sources,
  source: sources[0],
  page: 1,
  maze: null,
  edits: NO_EDITS,
  shelved: {},
  seeking: true,
});

/** Names the job's page within its document. @param {Job} job */
export const pageKey = ({ sources, source, page }) => `${sources.indexOf(source)}/${page}`;

/** Names a maze within its document. Another crop holds other mazes. @param {Job} job */
export const mazeKey = (job, maze = job.maze) => `${pageKey(job)}/${maze}/${job.edits.crop}`;

/**
 * The same document at another page, with the edits that were made there.
 * @param {Job} job
 * @param {{ source: Source, page: number }} to
 * @returns {Job}
 */
export function atPage(job, { source, page }) {
  const shelved = { ...job.shelved, [pageKey(job)]: job.edits };
  const there = { ...job, source, page, maze: null, shelved, seeking: false };
  return { ...there, edits: shelved[pageKey(there)] ?? NO_EDITS };
}

/** @param {Job | null} a @param {Job | null} b */
export const samePage = (a, b) => a?.source === b?.source && a?.page === b?.page && a?.edits.wall === b?.edits.wall;

/** The ends that the user gave to the chosen maze, or none. @param {Job | null} job */
export const givenEnds = (job) => job?.edits.ends[job.maze ?? Number.NaN] ?? [];
