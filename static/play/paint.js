/** Paints a game: the trail, its tip, a hint, and the ripples of a win. */

import { clamp } from "../app/dom.js";
import { END, PAPER, START } from "../view/colours.js";
import { paintRoute } from "../view/route.js";
import { apart, between, isUnder } from "./corridors.js";

/** @import { Point, View } from "../app/types.js" */
/** @import { Corridors } from "./corridors.js" */
/** @import { Game } from "./game.js" */
/** @import { Footprint } from "./trail.js" */

const WON = "#0a8f68";
/** In squares: how far to each side of a bridge's middle the lower passage is hidden. */
const DECK = 0.55;
/** In CSS pixels. */
const TIP = { least: 5, most: 11 };
const RIPPLE = 70;

/**
 * The points to draw for `prints`. The staircase of a thinned line is ironed out, within the room that it has.
 * @param {Corridors} corridors
 * @param {Footprint[]} prints
 * @returns {Point[]}
 */
function smoothed(corridors, prints) {
  if (!corridors.grain) return prints.map(({ point }) => point);
  const sums = [[0, 0]];
  for (const [i, { point }] of prints.entries()) sums.push([sums[i][0] + point[0], sums[i][1] + point[1]]);
  return prints.map(({ place }, i) => {
    const room = Math.min(corridors.room(place), 0.5 * corridors.corridor) / corridors.grain;
    const half = Math.min(Math.floor(room), i, prints.length - 1 - i);
    const [x, y] = [0, 1].map((axis) => (sums[i + half + 1][axis] - sums[i - half][axis]) / (2 * half + 1));
    return [x, y];
  });
}

/** Between the middles of large cells, the tip leans towards the finger. @param {Game} game @param {Point[]} points */
function lean({ corridors, trail: { tip, prints }, finger }, points) {
  if (!finger || corridors.grain) return;
  for (const place of corridors.around(tip.place)) {
    const to = corridors.middle(place);
    const [reach, near, far] = [apart(tip.point, to), apart(tip.point, finger), apart(to, finger)];
    const point = between(tip.point, to, clamp((reach ** 2 + near ** 2 - far ** 2) / (2 * reach ** 2), 0, 1));
    if (apart(point, finger) >= apart(points[points.length - 1], finger)) continue;
    points.length = prints.length - 1;
    points.push(...(place === prints.at(-2)?.place ? [point] : [tip.point, point]));
  }
}

/**
 * The line through `points`, and which of its steps are under a bridge.
 * @param {Corridors} corridors
 * @param {Footprint[]} prints one for each point, as far as they go
 * @param {Point[]} points
 */
function lineOf({ pitch }, prints, points) {
  const decks = prints.filter(({ place }) => isUnder(place)).map(({ along }) => along);
  const route = new Float32Array(2 * points.length);
  for (const [i, point] of points.entries()) route.set(point, 2 * i);
  if (!decks.length) return { route };
  let deck = 0;
  const dips = Uint8Array.from(prints, ({ along }, i) => {
    const middle = (along + (prints[i + 1]?.along ?? along)) / 2;
    while (decks[deck] < middle - DECK * pitch) deck++;
    return Number(decks[deck] < middle + DECK * pitch);
  });
  return { route, dips };
}

/** @param {Game} game */
function linesOf(game) {
  const { corridors, trail, hint, ends } = game;
  const points = smoothed(corridors, trail.prints);
  if (trail.arrived) points.push(ends[1]);
  else lean(game, points);
  // The marks of the ends may stand beside a thinned corridor's line.
  const walked = lineOf(corridors, [trail.prints[0], ...trail.prints], [ends[0], ...points]);
  const hinted = hint && lineOf(corridors, hint.prints, smoothed(corridors, hint.prints));
  return { walked, hinted, tip: points[points.length - 1] };
}

/** @param {CanvasRenderingContext2D} context @param {View} view @param {Point} point @param {number} radius */
function circle(context, { k, x, y }, point, radius) {
  context.beginPath();
  context.arc(x + k * (point[0] + 0.5), y + k * (point[1] + 0.5), radius, 0, 2 * Math.PI);
}

/**
 * What to paint for `game` as it is now. The lines are worked out on the first call, so a move that no frame shows is free.
 * @param {Game} game
 * @param {number} [ripple] how far the ripples of a win have spread, from 0 to 1
 * @returns {import("../app/store.js").Painter}
 */
export function painterOf(game, ripple = 1) {
  const { corridors, trail, ends } = game;
  /** @type {ReturnType<typeof linesOf> | undefined} */
  let drawn;
  return (context, view) => {
    drawn ??= linesOf(game);
    const { walked, hinted } = drawn;
    const colour = trail.arrived ? WON : START;
    paintRoute(context, view, walked.route, 1, corridors.corridor, { colour, dips: walked.dips });
    if (hinted) paintRoute(context, view, hinted.route, 1, corridors.corridor, { colour: END, dips: hinted.dips });
    context.save();
    context.lineWidth = 2 * view.density;
    if (trail.arrived) {
      for (const delay of [0, 0.2, 0.4]) {
        const spread = clamp((ripple - delay) / 0.6, 0, 1);
        circle(context, view, ends[1], RIPPLE * view.density * Math.sqrt(spread));
        Object.assign(context, { strokeStyle: WON, globalAlpha: 1 - spread, lineWidth: 4 * view.density }).stroke();
      }
    } else {
      const radius = clamp(0.4 * corridors.corridor * view.k, TIP.least * view.density, TIP.most * view.density);
      circle(context, view, drawn.tip, radius);
      Object.assign(context, { fillStyle: colour, strokeStyle: PAPER }).fill();
      context.stroke();
    }
    context.restore();
  };
}
