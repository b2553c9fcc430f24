/** One person's try at one maze: the trail, and the score. */

import { apart, Corridors } from "./corridors.js";
import { Finger } from "./finger.js";
import { Trail } from "./trail.js";

/** @import { Point } from "../app/types.js" */

/**
 * A game as it is kept. The trail is picture points and not cells, so that it outlasts an edit or a better reader.
 * @typedef {{ ends: Point[], points: Point[], seconds: number, wrongTurns: number, hints: number }} Score
 */

/** A longer pause between two moves is a break, and the rest of it is not counted. */
const LONGEST_THOUGHT_S = 120;

/** @param {number} count @param {string} noun */
export const counted = (count, noun) => `${count || "no"} ${noun}${count === 1 ? "" : "s"}`;

export class Game {
  seconds = 0;
  hints = 0;
  /** @type {ReturnType<Trail["hint"]> | null} */
  hint = null;
  /** Where the finger is, while it is down. @type {Point | null} */
  finger = null;
  /** @type {number | undefined} */
  #movedAt;

  /** @param {import("./corridors.js").Graph} graph @param {Point[]} ends @param {Score} [kept] */
  constructor(graph, ends, kept) {
    this.graph = graph;
    this.ends = ends;
    this.corridors = new Corridors(graph);
    this.trail = new Trail(this.corridors);
    if (!kept?.ends.every((end, i) => apart(end, ends[i]) < graph.pitch)) return;
    const finger = new Finger(this.trail);
    for (const point of kept.points) finger.moveTo(point);
    [this.seconds, this.hints, this.trail.wrongTurns] = [kept.seconds, kept.hints, kept.wrongTurns];
  }

  /** @returns {Score} */
  get score() {
    const { ends, seconds, hints, trail } = this;
    return { ends, points: trail.prints.map(({ point }) => point), seconds, wrongTurns: trail.wrongTurns, hints };
  }

  /** Call after each move. It keeps the time, and drops a hint that has been followed. */
  moved() {
    const now = performance.now() / 1000;
    this.seconds += Math.min(now - (this.#movedAt ?? now), LONGEST_THOUGHT_S);
    this.#movedAt = now;
    const goal = this.hint?.prints.at(-1);
    const there = goal && apart(goal.point, this.trail.tip.point) < 0.5 * this.corridors.pitch;
    if (there || this.trail.arrived) this.hint = null;
  }

  /** Asking again from the same place shows the same hint, and costs nothing. */
  askForHint() {
    if (this.hint?.prints[0].place !== this.trail.tip.place) this.hints++;
    this.hint = this.trail.hint();
    return this.hint;
  }

  get verdict() {
    const whole = Math.max(1, Math.round(this.seconds));
    const time = whole < 60 ? counted(whole, "second") : `${Math.floor(whole / 60)} min ${whole % 60} s`;
    const [turns, hints] = [counted(this.trail.wrongTurns, "wrong turn"), counted(this.hints, "hint")];
    return `You made it! ${time}, ${turns}, ${hints}.`;
  }
}
