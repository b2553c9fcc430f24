/**
 * Makes a trail follow a sloppy finger, as a satnav matches a car to its roads. Every place near the finger that the
 * trail could have come to is a guess, whose cost is how far it has lately been from the finger. The tip goes to the
 * cheapest. The others live on for a while, so a wobble into the wrong corridor mends itself.
 */

import { apart, between } from "./corridors.js";

/** @import { Point } from "../app/types.js" */
/** @import { Trail } from "./trail.js" */
/** @typedef {{ place: number, point: Point, from?: Step, count: number }} Step the last of a walk of `count` steps */
/** @typedef {{ step: Step, cost: number }} Guess */

// Lengths are in squares, so that neither the zoom nor the finger's speed matters.
/** The finger's path is taken in strides of this length. */
const STRIDE = 0.25;
/** The trail passes no farther from the finger: enough to follow one that cuts a bend, but not one that hops a wall. */
const LEASH = 1.1;
/** A guess that stays this far from the finger is dropped. The next corridor is 1 away. */
const ASTRAY = 0.85;
/** The share of its cost that a guess keeps from one stride to the next. */
const MEMORY = 0.8;
const DEAREST = ASTRAY ** 2 / (1 - MEMORY);
/** The cost of walking a square. It is small, and only keeps the tip from dithering. */
const EFFORT = 0.1;
/** A finger this near the end means it. */
const HOME = 0.5;

export class Finger {
  #trail;
  /** @type {Step} */
  #tip;
  /** @type {Guess[]} */
  #guesses;
  /** Whether the finger has left the trail behind. */
  lost = false;

  /** A finger that is put on the tip of `trail`. @param {Trail} trail */
  constructor(trail) {
    this.#trail = trail;
    this.#tip = { place: trail.tip.place, point: trail.tip.point, count: 0 };
    this.#guesses = [{ step: this.#tip, cost: 0 }];
    this.at = trail.tip.point;
  }

  /** @param {Point} point */
  moveTo(point) {
    const stride = STRIDE * this.#trail.corridors.pitch;
    for (let left = apart(this.at, point); left > stride; left -= stride) {
      this.at = between(this.at, point, stride / left);
      this.#guesses = this.#follow(this.at);
    }
    // What is left is less than a stride. The tip shows it, but it leaves no mark on the costs.
    this.#follow(point);
    this.#trail.tally();
  }

  /** Move the tip for a finger at `point`, and give the new guesses. @param {Point} point */
  #follow(point) {
    const { pitch, end } = this.#trail.corridors;
    const guesses = this.#spread(point).filter(({ cost }) => cost < DEAREST);
    this.lost = !guesses.length;
    if (this.lost) return [{ step: this.#tip, cost: DEAREST }];
    const home = guesses.find(({ step }) => step.place === end && this.#away(end, point) < HOME * pitch);
    this.#walkTo((home ?? guesses.reduce((best, guess) => (guess.cost < best.cost ? guess : best))).step);
    return guesses;
  }

  /**
   * Every place on the leash that a guess leads to, each by its cheapest way.
   * @param {Point} point
   */
  #spread(point) {
    const { corridors } = this.#trail;
    const { pitch } = corridors;
    const queue = this.#guesses.map(({ step, cost }) => ({ step, cost: MEMORY * cost }));
    queue.sort((a, b) => a.cost - b.cost);
    const cheapest = new Map(queue.map((guess) => [guess.step.place, guess]));
    for (const guess of queue) {
      const { step } = guess;
      if (cheapest.get(step.place) !== guess) continue;
      for (const place of corridors.around(step.place)) {
        const cost = guess.cost + (EFFORT * apart(corridors.middle(step.place), corridors.middle(place))) / pitch;
        if (cost >= (cheapest.get(place)?.cost ?? Infinity) || this.#away(place, point) > LEASH * pitch) continue;
        const ahead = { place, point: corridors.towards(place, point), from: step, count: step.count + 1 };
        const next = { step: step.from?.place === place ? step.from : ahead, cost };
        cheapest.set(place, next);
        queue.push(next);
      }
    }
    return [...cheapest.values()].map(({ step, cost }) => ({
      step,
      cost: cost + (this.#away(step.place, point) / pitch) ** 2,
    }));
  }

  /** @param {number} place @param {Point} point */
  #away(place, point) {
    return apart(this.#trail.corridors.towards(place, point), point);
  }

  /** Go back along the tip's walk to where that of `goal` parts from it, and on from there. @param {Step} goal */
  #walkTo(goal) {
    const onwards = [];
    for (let [here, there] = [this.#tip, goal]; here !== there; ) {
      if (here.from && here.count >= there.count) {
        here = here.from;
        this.#trail.step(here.place, here.point);
      } else {
        onwards.push(there);
        there = there.from ?? here;
      }
    }
    for (const { place, point } of onwards.reverse()) this.#trail.step(place, point);
    this.#tip = goal;
  }
}
