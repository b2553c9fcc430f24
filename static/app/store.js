/** What the page knows. Widgets change it with `set` and follow it with `watch`. */

/** @import { Answer, Pending, Grid, Job, Notice, Picture, Point, Prompt, Retouch, Sheet, Sketch } from "./types.js" */
/** @import { Words } from "../language/phrase.js" */

/**
 * What a panel adds to the scene.
 * @typedef {object} Overlay
 * @property {Painter} [tint] under the route, in place of the tints of what each end can reach
 * @property {Painter} [over] between the route and the marks of its ends
 * @property {number} [fraction] how much of the route to paint, in place of `state.reveal`
 * @property {boolean} [givesAway] it shows where the route goes, or where it does not
 * @property {Float32Array} [route] painted in place of the answer's
 * @property {Uint8Array} [dips] for each step of that route, 1 if it is under a bridge
 */
/** @typedef {(context: CanvasRenderingContext2D, view: import("./types.js").View) => void} Painter */

/**
 * @template {object} Values
 * @param {Values} state
 */
export function createStore(state) {
  /** @type {{ keys: (keyof Values)[], listener: () => void }[]} */
  const watchers = [];

  /** @param {Partial<Values>} patch */
  function set(patch) {
    const changed = /** @type {(keyof Values)[]} */ (Object.keys(patch)).filter((key) => patch[key] !== state[key]);
    Object.assign(state, patch);
    for (const { keys, listener } of watchers) {
      if (keys.some((key) => changed.includes(key))) listener();
    }
  }

  /**
   * Call `listener` now, and whenever one of `keys` changes.
   * @param {(keyof Values)[]} keys
   * @param {() => void} listener
   */
  function watch(keys, listener) {
    watchers.push({ keys, listener });
    listener();
  }

  return { state, set, watch };
}

/** All that belongs to one job. It is replaced as a whole, so that it is never half old and half new. */
export const NO_MAZE = {
  job: /** @type {Job | null} */ (null),
  /** The jobs that Undo and Redo lead to. */
  past: /** @type {Job[]} */ ([]),
  future: /** @type {Job[]} */ ([]),
  /** The picture's width and height. */
  size: /** @type {Point | null} */ (null),
  /** Null for a maze that came as a matrix. */
  picture: /** @type {Picture | null} */ (null),
  grid: /** @type {Grid | null} */ (null),
  retouch: /** @type {Retouch} */ ({ strokes: [], fixes: 0, tones: ["#000", "#fff"] }),
  /** Every maze of the page, in reading order. */
  mazes: /** @type {Sketch[]} */ ([]),
  ends: /** @type {Point[]} */ ([]),
  /** Null until `job` has been solved, so that it is never stale. */
  answer: /** @type {Answer | null} */ (null),
  /** The fraction of the chosen maze's route to show. */
  reveal: 1,
};

export const { state, set, watch } = createStore({
  ...NO_MAZE,
  /** The job that takes the place of `job` as soon as it has a picture to show. */
  opening: /** @type {Job | null} */ (null),
  /** The best line so far, while `job` is being read. It is only painted: no file, link or record holds it. */
  earlyDraft: /** @type {Float32Array | null} */ (null),
  /** The pages of the open document, as far as they are known. */
  sheets: /** @type {Sheet[]} */ ([]),
  /** Whether Python is working through them. */
  surveying: false,

  /** How much of Python has loaded, from 0 to 1. It is 1 only once Python answers. */
  loaded: 0,
  /** The stage of the work in hand. */
  stage: /** @type {Words | null} */ (null),
  /** The stage of the task that is making a file. See tasks.js. */
  task: /** @type {Words | null} */ (null),
  /** Shown in place of the answer's sentence. */
  problem: /** @type {Notice | null} */ (null),
  /** The same, from the open panel. Problems and work come first. */
  prompt: /** @type {Prompt | null} */ (null),
  /** What the last edit did, where the user might not have meant it. */
  change: /** @type {Words} */ (""),

  layer: "picture",
  panel: /** @type {string | null} */ (null),
  overlay: /** @type {Overlay | null} */ (null),
  tool: "look",
  /** In corridor widths. */
  brush: 0.7,
  pending: /** @type {Pending | null} */ (null),
});

/** @typedef {typeof state} State */
