/** Plays the games that arrive as JSON on stdin with the page's own modules, and prints how each stands at its end. */

import { text } from "node:stream/consumers";
import { steer } from "../../static/play/arrows.js";
import { Finger } from "../../static/play/finger.js";
import { Game } from "../../static/play/game.js";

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

/** What is done to the game and not to its trail. Each gives the game that goes on. */
const BUTTONS = {
  hint: (game) => game.askForHint() && game,
  restart: (game) => game.restart(),
  reload: (game, changes) => new Game(game.graph, game.ends, { ...game.score, ...changes }),
};

const { graph, ends, games } = JSON.parse(await text(process.stdin));
const results = games.map((moves) => {
  let game = new Game(graph, ends);
  for (const [count, [move, value]] of moves.entries()) {
    if (move in BUTTONS) game = BUTTONS[move](game, value);
    else MOVES[move](game.trail, value);
    game.moved(10 * count); // ten seconds to a move
  }
  const { trail } = game;
  const { back, squares, prints } = game.hint ?? trail.hint();
  return {
    arrived: trail.arrived,
    wrong_turns: trail.wrongTurns,
    seconds: game.seconds,
    hints: game.hints,
    saw_route: game.sawRoute,
    places: trail.prints.map(({ place }) => place),
    points: trail.prints.map(({ point }) => point),
    hint: { back, squares, points: prints.map(({ point }) => point) },
  };
});
console.log(JSON.stringify(results));
