/** The way from the start to where the player is. It moves only by steps of the graph, so it cannot cross a wall. */

import { apart } from "./corridors.js";

/** @import { Point } from "../app/types.js" */
/** @import { Corridors } from "./corridors.js" */
/** @typedef {{ place: number, point: Point, along: number }} Footprint `along` is the trail's length up to it */

/** In squares: giving up less of the trail than this is a wobble, not a wrong turn. */
const WOBBLE = 1.6;
/** In squares. */
const HINT_LENGTH = 6;

export class Trail {
  /** @type {Footprint[]} */
  prints = [];
  wrongTurns = 0;
  /** @type {Map<number, number>} the index in `prints` of each place */
  #index = new Map();
  /** The trail's length when it last turned from growing to shrinking, or the other way. */
  #turnedAt = 0;
  #shrinking = false;

  /** @param {Corridors} corridors */
  constructor(corridors) {
    this.corridors = corridors;
    this.#add(corridors.start, corridors.middle(corridors.start));
  }

  get tip() {
    return this.prints[this.prints.length - 1];
  }

  get arrived() {
    return this.tip.place === this.corridors.end;
  }

  /**
   * Go to `place` if it is one step from the tip. Meeting the trail again drops all that was walked since.
   * @param {number} place
   * @param {Point} [point] where to draw it
   */
  step(place, point = this.corridors.middle(place)) {
    if (this.arrived || !this.corridors.around(this.tip.place).includes(place)) return false;
    const beside = this.corridors.around(place).map((other) => this.#index.get(other) ?? Infinity);
    this.cut(this.#index.get(place) ?? Math.min(...beside));
    if (this.tip.place !== place) this.#add(place, point);
    return true;
  }

  /** Go back to the footprint at `index`. @param {number} index */
  cut(index) {
    for (const { place } of this.prints.splice(index + 1)) this.#index.delete(place);
  }

  /** Gives a function that puts the trail back as it is now. */
  bookmark() {
    const [prints, wrongTurns] = [[...this.prints], this.wrongTurns];
    return () => {
      this.cut(0);
      for (const { place, point } of prints.slice(1)) this.#add(place, point);
      [this.wrongTurns, this.#turnedAt, this.#shrinking] = [wrongTurns, this.tip.along, false];
    };
  }

  /** Count a wrong turn if the trail has begun to shrink in earnest. Call it after each of the player's moves. */
  tally() {
    const against = (this.tip.along - this.#turnedAt) * (this.#shrinking ? 1 : -1);
    const turned = against > WOBBLE * this.corridors.pitch;
    if (turned) this.#shrinking = !this.#shrinking;
    if (turned && this.#shrinking) this.wrongTurns++;
    if (turned || against < 0) this.#turnedAt = this.tip.along;
  }

  /**
   * The next stretch of the shortest way from the tip, or, if that begins by going back, the part to give up.
   * @returns {{ back: boolean, squares: number, prints: Footprint[] }}
   */
  hint() {
    const { corridors, tip } = this;
    const prints = [{ ...tip, along: 0 }];
    /** How many of `prints` it takes to leave the trail for good. */
    let retraced = 1;
    for (let place = corridors.onward(tip.place); place !== undefined; place = corridors.onward(place)) {
      const [last, point] = [prints[prints.length - 1], corridors.middle(place)];
      if (last.along - prints[retraced - 1].along >= HINT_LENGTH * corridors.pitch) break;
      prints.push({ place, point, along: last.along + apart(last.point, point) });
      if (this.#index.has(place)) retraced = prints.length;
    }
    const squares = prints[retraced - 1].along / corridors.pitch;
    const back = squares > 0.75;
    return { back, squares: Math.round(squares), prints: back ? prints.slice(0, retraced) : prints };
  }

  /** @param {number} place @param {Point} point */
  #add(place, point) {
    const last = this.prints.at(-1);
    this.#index.set(place, this.prints.length);
    this.prints.push({ place, point, along: last ? last.along + apart(last.point, point) : 0 });
  }
}
