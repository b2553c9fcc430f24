/** What a finger, the mouse and the arrow keys do to a game. */

import { chooseMazeAt } from "../controls/look.js";
import { camera, toPicture, toScreen } from "../view/camera.js";
import { steer } from "./arrows.js";
import { apart } from "./corridors.js";
import { Finger } from "./finger.js";
import { followTip, overflows, slide } from "./follow.js";

/** @import { Point } from "../app/types.js" */
/** @import { Game } from "./game.js" */
/** @typedef {{ missed?: boolean, undo?: () => void }} Outcome it was far from the trail, or it cut off a long part */

/** A press takes the tip from this many squares or CSS pixels away, whichever is more. */
const GRIP = { squares: 1.2, pixels: 26 };
/** In squares: a press this near the trail is on it, and a tap that the trail comes this near to has been reached. */
const ON = 0.55;
/** In squares: cutting off more than this by one touch can be undone. */
const LONG_CUT = 4;
/** A second finger that lands this soon after the first makes a pinch, and what the first did is taken back. */
const PINCH_MS = 400;

/**
 * @param {Game} game
 * @param {() => void} onMove
 * @param {(outcome: Outcome) => void} onRest after each whole gesture
 * @returns {import("../controls/pointer.js").Tool}
 */
export function playTool(game, onMove, onRest) {
  const { trail, corridors } = game;
  /** @type {{ finger: Finger, began: number, goBack: () => void, outcome: Outcome, at: Point } | null} */
  let stroke = null;

  /** @param {Point} point */
  function isAtTip(point) {
    const tips = [corridors.towards(trail.tip.place, point), ...(trail.prints.length > 1 ? [] : [game.ends[0]])];
    return tips.some((tip) => apart(tip, point) < Math.max(GRIP.squares * corridors.pitch, GRIP.pixels / camera().k));
  }

  /** The index of the footprint under `point`, or -1. @param {Point} point */
  function printAt(point) {
    const away = trail.prints.map((print) => apart(print.point, point));
    const least = away.reduce((a, b) => Math.min(a, b));
    return least < ON * corridors.pitch ? away.lastIndexOf(least) : -1;
  }

  /** A stroke carries on from the tip, or from where it touches the trail. @param {Point} point */
  function begin(point) {
    const [goBack, length] = [trail.bookmark(), trail.tip.along];
    const index = isAtTip(point) ? trail.prints.length - 1 : printAt(point);
    if (index >= 0) trail.cut(index);
    const undo = length - trail.tip.along > LONG_CUT * corridors.pitch ? goBack : undefined;
    const finger = new Finger(trail);
    return { finger, began: performance.now(), goBack, outcome: { missed: index < 0, undo }, at: toScreen(point) };
  }

  /** @param {Point} point */
  function moveTo(point) {
    if (!stroke || trail.arrived) return;
    stroke.finger.moveTo(point);
    stroke.outcome.missed &&= stroke.finger.lost;
    game.finger = stroke.finger.lost ? null : point;
    game.moved();
    onMove();
  }

  /** While a finger holds the tip near an edge, the maze slides under it, up to the next wall. @param {number} then */
  function keepSliding(then, mine = stroke) {
    requestAnimationFrame((now) => {
      if (!stroke || stroke !== mine || trail.arrived) return;
      const holding = game.finger && apart(game.finger, trail.tip.point) < 0.35 * corridors.pitch;
      if (holding && slide(game, Math.min(Math.max(now - then, 0), 50) / 1000)) moveTo(toPicture(stroke.at));
      keepSliding(now);
    });
  }

  function end(following = true) {
    const outcome = stroke?.outcome ?? {};
    stroke = game.finger = null;
    if (following && !outcome.missed) followTip(game);
    onMove();
    onRest(outcome);
  }

  return {
    quickTaps: true,

    // The mouse has no second finger, so away from the trail it pans.
    grabs: (point, pointerType) =>
      !trail.arrived && (pointerType !== "mouse" || !overflows(game) || isAtTip(point) || printAt(point) >= 0),

    drag(from, to) {
      if (!stroke) {
        stroke = begin(from);
        if (stroke.outcome.missed) stroke.finger.at = from;
        moveTo(from);
        keepSliding(performance.now());
      }
      stroke.at = toScreen(to);
      moveTo(to);
    },
    release: end,

    abandon() {
      if (!stroke) return;
      if (performance.now() - stroke.began < PINCH_MS) stroke.goBack();
      stroke.outcome = {};
      end(false);
    },

    /** The trail goes to a tap if it can get there in about a straight line. */
    tap(point) {
      if (chooseMazeAt(point) || trail.arrived) return;
      stroke = begin(point);
      stroke.finger.moveTo(point);
      const reached = apart(corridors.towards(trail.tip.place, point), point) < ON * corridors.pitch;
      if (!reached) stroke.goBack();
      stroke.outcome.missed &&= !reached;
      game.moved();
      end();
    },

    arrow(direction) {
      if (trail.arrived || !steer(trail, direction)) return;
      game.moved();
      end();
    },
  };
}
