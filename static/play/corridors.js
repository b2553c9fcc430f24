/** The corridors as web/play.py sends them. A place is a cell's number × 2, plus 1 on the passage under a bridge. */

/** @import { Point } from "../app/types.js" */

/**
 * @typedef {object} Graph
 * @property {Uint8Array} sides for each cell, its open sides and the two bits of a bridge
 * @property {Uint8Array} onward the side by which the shortest way to the end leaves it; on a bridge, one per passage
 * @property {Uint8Array} [room] how many cells lie between it and a wall, where corridors were thinned to lines
 * @property {Float64Array} xs the columns' edges
 * @property {Float64Array} ys the rows' edges
 * @property {number} start
 * @property {number} end
 * @property {number} corridor the usual width of one
 * @property {number} pitch from the middle of one corridor to that of the next
 */

const [SOUTH, EAST, NORTH, WEST, BRIDGE, UPRIGHT] = [1, 2, 4, 8, 16, 32];
const SIDES = [SOUTH, EAST, NORTH, WEST];

/** @param {Point} a @param {Point} b */
export const apart = (a, b) => Math.hypot(a[0] - b[0], a[1] - b[1]);

/** @param {Point} a @param {Point} b @param {number} part @returns {Point} */
export const between = (a, b, part) => [a[0] + part * (b[0] - a[0]), a[1] + part * (b[1] - a[1])];

/** @param {number} place */
export const isUnder = (place) => place % 2 === 1;

export class Corridors {
  #graph;
  #columns;

  /** @param {Graph} graph */
  constructor(graph) {
    this.#graph = graph;
    this.#columns = graph.xs.length - 1;
    this.start = 2 * graph.start;
    this.end = 2 * graph.end;
    this.pitch = graph.pitch;
    this.corridor = graph.corridor;
    /** The top left and bottom right corners of the maze. @type {Point[]} */
    this.corners = [
      [graph.xs[0], graph.ys[0]],
      [graph.xs[this.#columns], graph.ys[graph.ys.length - 1]],
    ];
    /** The side of a cell where corridors were thinned to lines, and otherwise 0. */
    this.grain = graph.room ? graph.xs[1] - graph.xs[0] : 0;
  }

  /** The places one step from `place`. @param {number} place */
  around(place) {
    const open = this.#open(place);
    return SIDES.filter((side) => open & side).map((side) => this.#through(place, side));
  }

  /** The next place on the shortest way to the end, if there is one. @param {number} place */
  onward(place) {
    const side = this.#open(place) & this.#graph.onward[place >> 1];
    return side ? this.#through(place, side) : undefined;
  }

  /** @param {number} place @returns {Point} */
  middle(place) {
    const { xs, ys } = this.#graph;
    const [column, row] = this.#cell(place);
    return [(xs[column] + xs[column + 1]) / 2, (ys[row] + ys[row + 1]) / 2];
  }

  /** How far a thinned line is from the nearest wall. @param {number} place */
  room(place) {
    return (this.#graph.room?.[place >> 1] ?? 0) * this.grain;
  }

  /**
   * The nearest to `point` that a trail through `place` may come: the middle of a corridor, but anywhere in a room.
   * @param {number} place
   * @param {Point} point
   * @returns {Point}
   */
  towards(place, point) {
    const middle = this.middle(place);
    const { xs, ys, corridor } = this.#graph;
    if (this.grain) {
      const free = this.room(place) - 0.6 * corridor - this.grain;
      return free > 0 ? between(middle, point, Math.min(1, free / apart(middle, point))) : middle;
    }
    const [column, row] = this.#cell(place);
    const [x, y] = [xs[column + 1] - xs[column], ys[row + 1] - ys[row]].map((side, axis) => {
      const free = side > 1.5 * corridor ? (side - corridor) / 2 : 0;
      return middle[axis] + Math.max(-free, Math.min(free, point[axis] - middle[axis]));
    });
    return [x, y];
  }

  /** @param {number} place */
  #cell(place) {
    const cell = place >> 1;
    return [cell % this.#columns, Math.floor(cell / this.#columns)];
  }

  /** @param {number} place */
  #open(place) {
    const sides = this.#graph.sides[place >> 1];
    if (!(sides & BRIDGE)) return sides;
    return sides & (Boolean(sides & UPRIGHT) === isUnder(place) ? EAST | WEST : NORTH | SOUTH);
  }

  /** @param {number} place @param {number} side */
  #through(place, side) {
    const upright = Boolean(side & (NORTH | SOUTH));
    const cell = (place >> 1) + (side & (SOUTH | EAST) ? 1 : -1) * (upright ? this.#columns : 1);
    const sides = this.#graph.sides[cell];
    return 2 * cell + (sides & BRIDGE && Boolean(sides & UPRIGHT) !== upright ? 1 : 0);
  }
}
