/** The way from the start to where the player is. It moves only by steps of the graph, so it cannot cross a wall. */

import { apart } from "./corridors.js";

/** @import { Point } from "../app/types.js" */
/** @import { Corridors } from "./corridors.js" */
/** @typedef {{ place: number, point: Point, along: number }} Footprint `along` is the trail's length up to it */

/** In squares: giving up less of the trail than this is a wobble, not a wrong turn. */
const WOBBLE = 1.6;
/** In squares: how much more of the way each hint shows. */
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
   * The shortest way on from the tip, to a few squares past the place `shownTo`, or past the tip if that is not on the
   * way. If the way begins by going back and none of it is shown yet, the hint is just the part to give up.
   * @param {number} [shownTo] where the last hint ended
   * @returns {{ back: boolean, squares: number, prints: Footprint[] }} `squares` is how far it goes back
   */
  hint(shownTo) {
    const { corridors, tip } = this;
    const way = [{ ...tip, along: 0 }];
    for (let place = corridors.onward(tip.place); place !== undefined; place = corridors.onward(place)) {
      const [last, point] = [way[way.length - 1], corridors.middle(place)];
      way.push({ place, point, along: last.along + apart(last.point, point) });
    }
    // The way leaves the trail for good at `fork`.
    const fork = way.findLastIndex(({ place }) => this.#index.has(place));
    const shown = way.findIndex(({ place }) => place === shownTo);
    const squares = way[fork].along / corridors.pitch;
    const back = squares > 0.75;
    const length = way[Math.max(fork, shown)].along + HINT_LENGTH * corridors.pitch;
    const last = back && shown < fork ? fork : way.findIndex(({ along }) => along >= length);
    return { back, squares: Math.round(squares), prints: last < 0 ? way : way.slice(0, last + 1) };
  }

  /** @param {number} place @param {Point} point */
  #add(place, point) {
    const last = this.prints.at(-1);
    this.#index.set(place, this.prints.length);
    this.prints.push({ place, point, along: last ? last.along + apart(last.point, point) : 0 });
  }
}
