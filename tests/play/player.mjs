/** Plays the games that arrive as JSON on stdin with the page's own modules, and prints how each stands at its end. */

import { text } from "node:stream/consumers";
import { steer } from "../../static/play/arrows.js";
import { Corridors } from "../../static/play/corridors.js";
import { Finger } from "../../static/play/finger.js";
import { Trail } from "../../static/play/trail.js";

const ARROWS = [
  [1, 0],
  [0, 1],
  [-1, 0],
  [0, -1],
];

const MOVES = {
  /** One stroke of a finger that is put on the tip. */
  stroke(trail, points) {
    const finger = new Finger(trail);
    for (const point of points) finger.moveTo(point);
  },
  arrow: steer,
  /** Press the arrow that brings the end nearest, again and again, and never so as to come to a place twice. */
  keys(trail) {
    const left = (place) => (place === undefined ? 0 : 1 + left(trail.corridors.onward(place)));
    for (const seen = new Set(); !trail.arrived; seen.add(trail.tip.place)) {
      const goBack = trail.bookmark();
      const tries = ARROWS.flatMap((arrow) => {
        goBack();
        return steer(trail, arrow) && !seen.has(trail.tip.place) ? [[left(trail.tip.place), trail.bookmark()]] : [];
      });
      if (!tries.length) return;
      tries.sort(([a], [b]) => a - b)[0][1]();
    }
  },
};

const { graph, games } = JSON.parse(await text(process.stdin));
const results = games.map((moves) => {
  const trail = new Trail(new Corridors(graph));
  for (const [move, value] of moves) MOVES[move](trail, value);
  const { back, squares, prints } = trail.hint();
  return {
    arrived: trail.arrived,
    wrong_turns: trail.wrongTurns,
    places: trail.prints.map(({ place }) => place),
    points: trail.prints.map(({ point }) => point),
    hint: { back, squares, points: prints.map(({ point }) => point) },
  };
});
console.log(JSON.stringify(results));
