/** The Play panel: begins a game on the chosen maze, says how it stands, and keeps <body data-play>. */

import { button, element, reducedMotion } from "../app/dom.js";
import { mazeKey } from "../app/job.js";
import { work } from "../app/jobs.js";
import { set, state, watch } from "../app/store.js";
import { leaf } from "../controls/pages.js";
import { addTool } from "../controls/pointer.js";
import { openAnother } from "../input/new-maze.js";
import { fit } from "../view/camera.js";
import { comeClose, keepInView } from "./follow.js";
import { counted, Game } from "./game.js";
import { painterOf } from "./paint.js";
import { keepScore, scoresOf } from "./scores.js";
import { playing } from "./tool.js";

/** @import { Job, Prompt } from "../app/types.js" */

const RIPPLE_MS = 1400;
const GIVE_UP = { label: "Show the route", act: () => set({ panel: null, reveal: 1 }) };

/** @type {{ game: Game, job: Job } | null} */
let now = null;

export function offerPlaying() {
  openForPuzzles();
  let wasOpen = false;
  watch(["panel", "answer"], () => {
    const open = state.panel === "play";
    if (open && !wasOpen && state.reveal === 1) set({ reveal: 0 });
    wasOpen = open;
    if (now) rest();
    begin(null);
    if (open) prepare();
  });

  // To look at a part of the route is to take a hint.
  let seen = 0;
  watch(["reveal"], () => {
    if (now && state.reveal > 0 && !seen && !now.game.trail.arrived) now.game.hints++;
    seen = state.reveal;
  });

  button("hint-here").onclick = () => {
    if (!now) return;
    const { back, prints } = now.game.askForHint();
    keepInView(now.game, back ? undefined : prints[prints.length >> 1].point);
    paint();
    rest();
  };
  button("start-again").onclick = () => {
    if (!now) return;
    const before = now;
    begin({ game: new Game(before.game.graph, before.game.ends), job: before.job });
    if (!before.game.trail.arrived)
      say({ text: "Back at the start.", remedy: { label: "Undo", act: () => begin(before) } });
  };
}

/** A maze that arrives with its route hidden is there to be played. One that arrives solved is there to be seen. */
function openForPuzzles() {
  /** @type {Job | null} */
  let last = null;
  watch(["answer"], () => {
    const { job, answer, reveal, panel } = state;
    if (!job || answer?.status !== "solved") return;
    const another = job.sources !== last?.sources;
    last = job;
    if (another && reveal === 0 && (panel === null || job.source.puzzle)) set({ panel: "play" });
    else if (another && reveal === 1 && panel === "play") set({ panel: null });
  });
}

async function prepare() {
  const { job, answer } = state;
  set({ tool: "look", overlay: null, prompt: null }); // until there is a game, the ends can be chosen
  if (!job || answer?.status !== "solved") return;
  const graph = await work("Getting ready to play", "play.corridors");
  if (state.answer !== answer || state.panel !== "play" || now) return;
  if (!graph) return set({ panel: null });
  begin({ game: new Game(graph, answer.ends, scoresOf(job)[mazeKey(job)]), job });
  if (!document.activeElement?.closest("input, dialog, [popover]")) element("maze").focus();
}

/** @param {typeof now} next */
function begin(next) {
  now = next;
  button("hint-here").disabled = button("start-again").disabled = !next;
  if (!next) return void delete document.body.dataset.play;
  const { game } = next;
  let won = game.trail.arrived;
  const onMove = () => {
    paint();
    if (won || !game.trail.arrived) return;
    won = true;
    rest();
    celebrate(game);
  };
  addTool("play", playing(game, onMove, rest));
  set({ tool: "play" });
  paint();
  rest();
  if (!won) requestAnimationFrame(() => now === next && comeClose(game)); // once the panel has taken its room
}

/** @param {number} [ripple] */
const paint = (ripple) => now && set({ overlay: { over: painterOf(now.game, ripple) } });

/** Keep the game, and say how it stands. @param {import("./tool.js").Outcome} [outcome] */
function rest({ missed, undo } = {}) {
  if (!now) return;
  const { game, job } = now;
  const { trail, hint } = game;
  keepScore(job, game.score);
  if (state.panel !== "play") return;
  document.body.dataset.play = trail.arrived ? "won" : "playing";
  button("hint-here").disabled = trail.arrived;
  const begun = trail.prints.length > 1;
  const takeBack = () => {
    undo?.();
    paint();
    rest();
  };

  if (trail.arrived)
    say({ text: game.verdict, remedy: { label: "Another maze", act: () => leaf(1) || openAnother(game) } });
  else if (undo)
    say({ text: "The trail went back to where you touched it.", remedy: { label: "Undo", act: takeBack } });
  else if (missed) say({ text: begun ? "Carry on from the blue dot." : "Begin at S, and trace the way to E." });
  else if (hint?.back) say({ text: `Go back ${counted(hint.squares, "square")}, to where the amber line ends.` });
  else if (hint) say({ text: "Follow the amber line." });
  else if (begun) say({ text: "Keep going, all the way to E.", remedy: GIVE_UP });
  else say({ text: "There is a way through. Can you find it? Trace from S.", remedy: GIVE_UP });
}

/** @param {Prompt} prompt */
const say = (prompt) => set({ prompt, problem: null });

/** Show the whole trail, and send a few ripples out from the end. @param {Game} game */
function celebrate(game) {
  fit();
  const began = performance.now();
  const step = () => {
    const ripple = Math.min((performance.now() - began) / RIPPLE_MS, 1);
    if (now?.game !== game) return;
    paint(ripple);
    if (ripple < 1) requestAnimationFrame(step);
  };
  if (!reducedMotion()) step();
}
