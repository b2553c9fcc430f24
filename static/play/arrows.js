/** Moves a trail with the arrow keys. */

/** @import { Point } from "../app/types.js" */
/** @import { Trail } from "./trail.js" */

/** In squares: how far one press looks along corridors that curve, and the least headway that is worth a move. */
const [LOOK, HEADWAY] = [1.2, 0.15];
/** Going sideways costs this share of what going ahead gains, so that a slanting corridor answers to two arrows. */
const SIDEWAYS = 0.35;
/** Going back gains only this share, so that at a fork the way that one came does not take two of the four arrows. */
const BACK = 0.5;
/** The share of the best walk's gain from which another branch is nearly as good. */
const NEARLY = 0.5;

/** Move `trail` in `direction`, and tell whether it could. @param {Trail} trail @param {Point} direction */
export function steer(trail, direction) {
  const places = (trail.corridors.grain ? curving : straight)(trail, direction);
  for (const place of places) trail.step(place);
  trail.tally();
  return places.length > 0;
}

/** How far `to` lies from `from` in `direction`, and how far to its side. @type {(...points: Point[]) => Point} */
function offset(from, to, [dx, dy]) {
  const [x, y] = [to[0] - from[0], to[1] - from[1]];
  return [x * dx + y * dy, Math.abs(x * dy - y * dx)];
}

/** Straight on, up to a wall or the next opening to one side. @param {Trail} trail @param {Point} direction */
function straight({ corridors, tip }, direction) {
  const places = [];
  for (let here = tip.place; ; ) {
    const ways = corridors.around(here);
    const ahead = ways.find((way) => offset(corridors.middle(here), corridors.middle(way), direction)[0] > 0);
    if (ahead === undefined || (places.length && ways.length > 2)) return places;
    places.push(ahead);
    here = ahead;
  }
}

/**
 * The short walk that makes most headway, up to the next fork.
 * If another arrow leads there too, a branch nearly as good that no arrow takes.
 * @param {Trail} trail
 * @param {Point} direction
 */
function curving(trail, [dx, dy]) {
  const [ours, ...others] = /** @type {Point[]} */ ([
    [dx, dy],
    [dy, -dx],
    [-dy, dx],
  ]).map((arrow) => walks(trail, arrow));
  if (!ours.length) return [];
  const taken = others.flatMap((theirs) => theirs.slice(0, 1));
  const free = ours.find(({ walk }) => !taken.some((other) => alike(walk, other.walk)));
  const { walk } = free && free.gain > NEARLY * ours[0].gain ? free : ours[0];
  const { corridors } = trail;
  const least = (HEADWAY * corridors.pitch) / corridors.grain;
  const fork = walk.findIndex((place, step) => step > least && corridors.around(place).length > 2);
  return fork < 0 ? walk : walk.slice(0, fork + 1);
}

/** Whether two walks go together for half of the shorter one. @param {number[]} a @param {number[]} b */
function alike(a, b) {
  const half = Math.min(a.length, b.length) >> 1;
  return a[half] === b[half];
}

/** The short walks that make headway, the best first. @param {Trail} trail @param {Point} direction */
function walks({ corridors, tip, prints }, direction) {
  const from = corridors.middle(tip.place);
  const look = LOOK * corridors.pitch + corridors.room(tip.place);
  /** @type {Map<number, number[]>} */
  const reached = new Map([[tip.place, []]]);
  const found = [];
  for (const [place, walk] of reached) {
    const [ahead, aside] = offset(from, corridors.middle(place), direction);
    if (place === corridors.end && ahead > 0) return [{ gain: ahead, walk }];
    const gain = (ahead - SIDEWAYS * aside) * (walk[0] === prints.at(-2)?.place ? BACK : 1);
    if (gain > HEADWAY * corridors.pitch) found.push({ gain, walk });
    if (walk.length * corridors.grain >= look) continue;
    for (const next of corridors.around(place)) if (!reached.has(next)) reached.set(next, [...walk, next]);
  }
  return found.sort((a, b) => b.gain - a.gain);
}
