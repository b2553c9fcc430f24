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
 * `points`, cut where `prints` pass under a bridge: the pieces are above and under by turns.
 * @param {Corridors} corridors
 * @param {Footprint[]} prints
 * @param {Point[]} points
 */
function pieces({ pitch }, prints, points) {
  const decks = prints.filter(({ place }) => isUnder(place)).map(({ along }) => along);
  /** @type {number[][]} */
  const lines = [[...points[0]]];
  for (let i = 1, deck = 0; i < points.length; i++) {
    const along = (prints[i - 1].along + (prints[i] ?? prints[i - 1]).along) / 2;
    while (decks[deck] < along - DECK * pitch) deck++;
    const under = decks[deck] < along + DECK * pitch;
    if (under !== (lines.length % 2 === 0)) lines.push([...points[i - 1]]);
    lines[lines.length - 1].push(...points[i]);
  }
  return lines;
}

/** @param {CanvasRenderingContext2D} context @param {View} view @param {number[][]} lines @param {number} corridor @param {string} colour */
function paintPieces(context, view, lines, corridor, colour) {
  context.save();
  for (const under of [1, 0]) {
    context.globalAlpha = under ? 0.3 : 1;
    for (const line of lines.filter((_, i) => i % 2 === under))
      paintRoute(context, view, Float32Array.from(line), 1, corridor, { colour });
  }
  context.restore();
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
  const { corridors, trail, hint, ends } = game;
  /** @type {{ lines: number[][], hinted: number[][], tip: Point } | undefined} */
  let drawn;
  const draw = () => {
    const points = smoothed(corridors, trail.prints);
    if (!trail.arrived) lean(game, points);
    const hinted = hint ? pieces(corridors, hint.prints, smoothed(corridors, hint.prints)) : [];
    const [lines, tip] = [pieces(corridors, trail.prints, points), points[points.length - 1]];
    // The marks of the ends may stand beside a thinned corridor's line.
    if (points.length > 1) lines[0].unshift(...ends[0]);
    if (trail.arrived) lines[lines.length - 1].push(...ends[1]);
    return { lines, hinted, tip: points.length > 1 ? tip : ends[0] };
  };

  return (context, view) => {
    drawn ??= draw();
    const colour = trail.arrived ? WON : START;
    paintPieces(context, view, drawn.lines, corridors.corridor, colour);
    paintPieces(context, view, drawn.hinted, corridors.corridor, END);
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
