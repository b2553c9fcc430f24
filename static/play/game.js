/** One person's try at one maze: the trail, and the score. */

import { t } from "../language/phrase.js";
import { apart, Corridors } from "./corridors.js";
import { Finger } from "./finger.js";
import { Trail } from "./trail.js";

/** @import { Point } from "../app/types.js" */

/**
 * A game as it is kept. The trail is picture points and not cells, so that it outlasts an edit or a better reader.
 * @typedef {object} Score
 * @property {Point[]} ends
 * @property {Point[]} points
 * @property {number} seconds
 * @property {number} wrongTurns
 * @property {number} hints
 * @property {boolean} [sawRoute] the hidden route was shown, or watched, before the end was reached
 * @property {boolean} [won]
 */

/** A longer pause between two moves is a break, and the rest of it is not counted. */
const LONGEST_THOUGHT_S = 120;

/** @param {Point[]} ends @returns {Score} */
export const blankScore = (ends) => ({ ends, points: [], seconds: 0, wrongTurns: 0, hints: 0 });

export class Game {
  seconds = 0;
  hints = 0;
  sawRoute = false;
  /** @type {ReturnType<Trail["hint"]> | null} */
  hint = null;
  /** Where the finger is, while it is down. @type {Point | null} */
  finger = null;
  /** When the clock was last read, in seconds. It is unset until the first move. @type {number | undefined} */
  #movedAt;
  /** Where the tip was then. */
  #place;

  /** @param {import("./corridors.js").Graph} graph @param {Point[]} ends @param {Score} [kept] */
  constructor(graph, ends, kept) {
    this.graph = graph;
    this.ends = ends;
    this.corridors = new Corridors(graph);
    this.trail = new Trail(this.corridors);
    if (kept?.ends.every((end, i) => apart(end, ends[i]) < graph.pitch)) {
      const finger = new Finger(this.trail);
      for (const point of kept.points) finger.moveTo(point);
      [this.seconds, this.hints, this.trail.wrongTurns] = [kept.seconds, kept.hints, kept.wrongTurns];
      this.sawRoute = kept.sawRoute ?? false;
    }
    this.#place = this.trail.tip.place;
  }

  /** @returns {Score} */
  get score() {
    const { ends, seconds, hints, sawRoute, trail } = this;
    const points = trail.prints.map(({ point }) => point);
    return { ends, points, seconds, wrongTurns: trail.wrongTurns, hints, sawRoute, won: trail.arrived };
  }

  /** A new try at the same maze. The help that was taken still counts, unless this try was won. */
  restart() {
    const help = this.trail.arrived ? {} : { hints: this.hints, sawRoute: this.sawRoute };
    return new Game(this.graph, this.ends, { ...blankScore(this.ends), ...help });
  }

  /** Call after each touch or key. If the tip has moved, it keeps the time and drops a hint that has been followed. */
  moved(now = performance.now() / 1000) {
    const { tip, arrived } = this.trail;
    if (tip.place === this.#place) return;
    this.seconds += Math.min(now - (this.#movedAt ?? now), LONGEST_THOUGHT_S);
    [this.#movedAt, this.#place] = [now, tip.place];
    const goal = this.hint?.prints.at(-1);
    if (arrived || (goal && apart(goal.point, tip.point) < 0.5 * this.corridors.pitch)) this.hint = null;
  }

  /** Show the way on from the tip, a little farther than it is shown already. Once it shows to the end, asking is free. */
  askForHint() {
    const shownTo = this.hint?.prints.at(-1)?.place;
    if (shownTo !== this.corridors.end) this.hints++;
    this.hint = this.trail.hint(shownTo);
    return this.hint;
  }

  get verdict() {
    const whole = Math.max(1, Math.round(this.seconds));
    const [minutes, seconds] = [Math.floor(whole / 60), whole % 60];
    const time = minutes ? t("play.minutes", { minutes, seconds }) : t("play.seconds", { seconds });
    const { hints } = this;
    const help = this.sawRoute ? t("play.hints-and-route", { hints }) : t("play.hints", { hints });
    return t("play.won", { time, turns: this.trail.wrongTurns, help });
  }
}
