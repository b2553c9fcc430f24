/** What the page knows. Widgets change it with `set` and follow it with `watch`. */

/** @import { Answer, Check, Draft, Grid, Job, Message, Picture, Point, Replay } from "./types.js" */

export const state = {
  /** How much of Python has loaded, from 0 to 1. It is 1 only once Python answers. */
  loaded: 0,
  /** @type {string | null} the stage of the work in hand */
  stage: null,
  /** @type {Message | null} shown in place of the answer's sentence */
  problem: null,

  /** @type {Job | null} */
  job: null,
  /** @type {Point | null} the picture's width and height */
  size: null,
  /** @type {Picture | null} null for a maze that came as a matrix */
  picture: null,
  /** @type {Grid | null} */
  grid: null,
  /** @type {Point[]} */
  ends: [],
  /** @type {Answer | null} null until `job` has been solved, so that it is never stale */
  answer: null,
  /** The fraction of the route to show. */
  reveal: 1,

  /** @type {Replay | null} */
  replay: null,
  frame: 0,
  /** @type {Check | null} */
  check: null,
  /** The bits of `check.highlights` to show. */
  highlighted: 0,

  layer: "picture",
  /** @type {string | null} */
  panel: null,
  tool: "ends",
  /** In corridor widths. */
  brush: 0.7,
  /** @type {Draft | null} */
  draft: null,
};

/** @typedef {typeof state} State */

/** @type {{ keys: (keyof State)[], listener: () => void }[]} */
const watchers = [];

/** @param {Partial<State>} patch */
export function set(patch) {
  const changed = /** @type {(keyof State)[]} */ (Object.keys(patch)).filter((key) => patch[key] !== state[key]);
  Object.assign(state, patch);
  for (const { keys, listener } of watchers) {
    if (keys.some((key) => changed.includes(key))) listener();
  }
}

/**
 * Call `listener` now, and whenever one of `keys` changes.
 * @param {(keyof State)[]} keys
 * @param {() => void} listener
 */
export function watch(keys, listener) {
  watchers.push({ keys, listener });
  listener();
}
