/** The Play panel: begins a game on the chosen maze, says how it stands, and keeps <body data-play>. */

import { button, element, reducedMotion } from "../app/dom.js";
import { mazeKey } from "../app/job.js";
import { work } from "../app/jobs.js";
import { isRepeat } from "../app/presses.js";
import { set, state, watch } from "../app/store.js";
import { goToNextMaze } from "../controls/pages.js";
import { addTool } from "../controls/pointer.js";
import { isEmbedded } from "../host/host.js";
import { openAnother } from "../input/new-maze.js";
import { t } from "../language/phrase.js";
import { fit } from "../view/camera.js";
import { comeClose, showHint } from "./follow.js";
import { Game } from "./game.js";
import { countLooksAtRoute } from "./help.js";
import { painterOf } from "./paint.js";
import { keepScore, scoresOf } from "./scores.js";
import { playTool } from "./tool.js";

/** @import { Job, Prompt } from "../app/types.js" */

const RIPPLE_MS = 1400;

/** The game in hand, and the job that it is played on. @type {{ game: Game, job: Job } | null} */
let current = null;

export function offerPlaying() {
  openForPuzzles();
  let wasOpen = false;
  watch(["panel", "answer"], () => {
    const open = state.panel === "play";
    if (open && !wasOpen && state.reveal === 1) set({ reveal: 0 });
    wasOpen = open;
    report();
    begin(null);
    if (open) prepare();
  });
  countLooksAtRoute((job) => {
    if (current?.job === job) current.game.sawRoute = true;
  });

  button("hint-here").onclick = () => {
    if (!current) return;
    showHint(current.game.askForHint().prints.map(({ point }) => point));
    paint();
    report();
  };
  button("start-again").onclick = () => {
    if (!current || isRepeat()) return;
    const before = current;
    begin({ game: before.game.restart(), job: before.job });
    if (!before.game.trail.arrived)
      say({ text: t("play.restarted"), remedy: { label: t("action.undo"), act: () => begin(before) } });
  };
  button("show-route").onclick = () => set({ panel: null, reveal: 1 });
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

/** Fetch the corridors from Python, and go on with the maze's kept game or begin one. */
async function prepare() {
  const { job, answer } = state;
  set({ tool: "look", overlay: null, prompt: null }); // until there is a game, the ends can be chosen
  if (!job || answer?.status !== "solved") return;
  const graph = await work(t("stage.play"), "play.corridors");
  if (state.answer !== answer || state.panel !== "play" || current) return;
  if (!graph) return set({ panel: null });
  begin({ game: new Game(graph, answer.ends, scoresOf(job)[mazeKey(job)]), job });
  if (isEmbedded && !document.hasFocus()) return; // Taking the focus would scroll the host page to the frame.
  if (!document.activeElement?.closest("input, dialog, [popover]")) element("maze").focus();
}

/** @param {typeof current} next */
function begin(next) {
  current = next;
  for (const id of ["hint-here", "start-again", "show-route"]) button(id).disabled = !next;
  element("play").toggleAttribute("data-stays-open", state.answer?.status === "solved");
  if (!next) return void delete document.body.dataset.play;
  const { game } = next;
  let won = game.trail.arrived;
  const onMove = () => {
    paint();
    if (won || !game.trail.arrived) return;
    won = true;
    report();
    celebrate(game);
  };
  addTool("play", playTool(game, onMove, report));
  set({ tool: "play" });
  paint();
  report();
  if (!won) requestAnimationFrame(() => current === next && comeClose(game)); // once the panel has taken its room
}

/** @param {number} [ripple] */
const paint = (ripple) => current && set({ overlay: { over: painterOf(current.game, ripple) } });

/** Keep the game, and say how it stands. @param {import("./tool.js").Outcome} [outcome] */
function report({ missed, undo } = {}) {
  if (!current) return;
  const { game, job } = current;
  const { trail, hint } = game;
  keepScore(job, game.score);
  if (state.panel !== "play") return;
  document.body.dataset.play = trail.arrived ? "won" : "playing";
  element("play").toggleAttribute("data-stays-open", !trail.arrived);
  button("hint-here").disabled = trail.arrived;
  const begun = trail.prints.length > 1;
  const takeBack = () => {
    undo?.();
    paint();
    report();
  };

  if (trail.arrived)
    say({ text: game.verdict, remedy: { label: t("play.another"), act: () => goToNextMaze(1) || openAnother() } });
  else if (undo) say({ text: t("play.cut"), remedy: { label: t("action.undo"), act: takeBack } });
  else if (missed) say({ text: begun ? t("play.carry-on") : t("play.begin") });
  else if (hint?.back) say({ text: t("play.go-back", { count: hint.squares }) });
  else if (hint) say({ text: t("play.follow") });
  else if (begun) say({ text: t("play.keep-going") });
  else say({ text: t("play.invitation") });
}

/** @param {Prompt} prompt */
const say = (prompt) => set({ prompt, problem: null });

/** Show the whole trail, and send a few ripples out from the end. @param {Game} game */
function celebrate(game) {
  fit();
  const began = performance.now();
  const step = () => {
    const ripple = Math.min((performance.now() - began) / RIPPLE_MS, 1);
    if (current?.game !== game) return;
    paint(ripple);
    if (ripple < 1) requestAnimationFrame(step);
  };
  if (!reducedMotion()) step();
}
