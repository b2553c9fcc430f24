/** The Watch panel: a method, round by round. Python works out the frames on the first request. */

import { all, button, element, input, radios, reducedMotion } from "../app/dom.js";
import { compute, work } from "../app/jobs.js";
import * as page from "../app/store.js";
import { t } from "../language/phrase.js";
import { lookUp, textOf, watchLanguage, write } from "../language/write.js";
import { paintCells } from "../view/cells.js";
import { word } from "../view/colours.js";
import { routeColour, showLegend } from "./legend.js";

/** @import { Words } from "../language/phrase.js" */

/**
 * @typedef {object} Replay
 * @property {Uint16Array} frames for each cell, the frame that fills it × 256 + the frame that puts it on the trail
 * @property {number} routeAfter the frame after which the route is drawn, in place of the trail
 * @property {number[]} rounds how many are done at each frame
 * @property {Float32Array} [route] the method's own route, where that is not the answer's
 * @property {Uint8Array} [dips] for each step of that route, 1 if it is under a bridge
 * @property {boolean} [longer] whether that route is longer than the answer's
 */

/** @type {Record<string, { colour: string, filled: Words, trail: Words }>} what each method leaves behind it */
const METHODS = {
  fill: { colour: "#6f80b0", filled: t("watch.filled"), trail: t("watch.route") },
  bricks: { colour: "#b9824f", filled: t("watch.bricked"), trail: t("watch.trail") },
  wand: { colour: "#12a5f5", filled: t("watch.selected"), trail: t("watch.route") },
  bfs: { colour: "#5cc2b5", filled: t("watch.flooded"), trail: t("watch.route") },
};
const LONGER = { text: t("watch.longer") };
const LAST_FRAME = 255;
const DURATION_MS = 6000;
/** With reduced motion, the animation becomes five stills. */
const FRAMES_PER_STILL = 51;
/** Once the rounds are over, a step is this many frames. */
const FRAMES_PER_STEP = 15;

const { state, set, watch } = page.createStore({
  method: "fill",
  frame: 0,
  running: false,
  code: "",
  replay: /** @type {Replay | null} */ (null),
});
const [run, scrubber] = [button("run"), input("scrubber")];
/** @type {Promise<Replay | null> | null} */
let preparing = null;
let animation = 0;

export function offerWatching() {
  const checkMethod = radios("method", (method) => {
    rewind(method);
    if (!run.disabled) prepare();
  });
  page.watch(["panel"], () => rewind("fill"));
  page.watch(["answer"], () => {
    rewind(state.method);
    const watchable = ["solved", "no-route"].includes(page.state.answer?.status ?? "");
    for (const control of [run, scrubber, button("step-back"), button("step-on")]) control.disabled = !watchable;
    explain();
  });
  watch(["method"], () => {
    checkMethod(state.method);
    explain();
  });
  const showCode = () => {
    element("code").textContent = state.code.replace(/(?<=# ).*/g, (comment) => textOf(lookUp("code", comment)));
  };
  watch(["code"], showCode);
  watchLanguage(showCode);
  element("definition").ontoggle = async () => {
    await explain();
    element("definition").scrollIntoView({ block: "nearest" });
  };

  run.onclick = () => (state.running ? set({ running: false }) : start());
  button("step-back").onclick = () => step(-1);
  button("step-on").onclick = () => step(1);
  scrubber.oninput = () => {
    set({ running: false, frame: scrubber.valueAsNumber });
    prepare();
  };

  watch(["running"], () => {
    cancelAnimationFrame(animation);
    run.querySelector("use")?.setAttribute("href", state.running ? "#i-pause" : "#i-play");
    write(run, state.running ? t("watch.pause") : t("markup.run"), "ariaLabel", "title");
    element("round").ariaLive = state.running ? "off" : "polite";
  });
  watch(["replay", "frame"], () => {
    const { replay, frame } = state;
    const count = replay && { done: replay.rounds[frame], total: replay.rounds[LAST_FRAME] };
    const isWalker = state.method === "bricks";
    write(element("round"), count ? (isWalker ? t("watch.step", count) : t("watch.round", count)) : "");
    scrubber.valueAsNumber = frame;
    scrubber.ariaValueText = `${Math.round((100 * frame) / LAST_FRAME)}%`;
    if (page.state.panel === "watch")
      page.set({ overlay: overlay(), prompt: frame === LAST_FRAME && replay?.longer ? LONGER : null });
  });
}

/** @param {string} method */
function rewind(method) {
  preparing = null;
  set({ method, replay: null, frame: 0, running: false });
}

/** The method's words, its legend and, if they are unfolded, its lines of numpy. */
async function explain() {
  const { method } = state;
  const { colour, filled, trail } = METHODS[method];
  for (const explanation of all("[data-method]")) explanation.hidden = explanation.dataset.method !== method;
  showLegend(element("legend"), [
    [filled, colour],
    [trail, routeColour()],
  ]);
  if (!element("definition").matches("[open]")) return;
  const source = await compute(null, "lesson.source", { method });
  if (source && method === state.method) set({ code: source.text });
}

/** @returns {page.Overlay | null} */
function overlay() {
  const [{ replay, frame, method }, { grid }] = [state, page.state];
  if (!replay || !grid) return null;
  const fraction = (frame - replay.routeAfter) / (LAST_FRAME - replay.routeAfter);
  // Indexed as `replay.frames` are, where a frame of 0 means never.
  const palette = new Uint32Array(256 * 256);
  const trail = fraction <= 0 ? word(routeColour(), 0.9) : 0;
  for (let filled = 0; filled < 256; filled++) palette.fill(trail, filled * 256 + 1, filled * 256 + frame + 1);
  palette.fill(word(METHODS[method].colour, 0.85), 256, (frame + 1) * 256);
  return {
    fraction,
    route: replay.route,
    dips: replay.dips,
    givesAway: frame > 0,
    tint: (context, view) => paintCells(context, view, grid, replay.frames, palette, "tint"),
  };
}

/** The replay, unless it is no longer wanted. A method that refuses the maze gives way to filling. */
function prepare() {
  if (preparing) return preparing;
  /** @type {Promise<Replay | null>} */
  const mine = work(t("stage.animation"), "lesson.frames", { method: state.method }).then((replay) => {
    if (preparing !== mine) return null;
    if (replay) set({ replay });
    else rewind("fill");
    return replay ?? null;
  });
  preparing = mine;
  return mine;
}

/** Go to the next frame that shows another round. @param {number} direction */
async function step(direction) {
  set({ running: false });
  const rounds = (await prepare())?.rounds;
  if (!rounds) return;
  const isStop = (/** @type {number} */ frame) =>
    rounds[frame] === rounds[frame - 1] ? rounds[frame] === rounds[LAST_FRAME] && frame % FRAMES_PER_STEP === 0 : true;
  let frame = state.frame + direction;
  while (frame > 0 && frame < LAST_FRAME && !isStop(frame)) frame += direction;
  if (frame >= 0 && frame <= LAST_FRAME) set({ frame });
}

async function start() {
  set({ running: true });
  if (!(await prepare()) || !state.running) return;
  let [position, then] = [state.frame % LAST_FRAME, performance.now()];
  const stride = reducedMotion() ? FRAMES_PER_STILL : 1;
  const advance = () => {
    const now = performance.now();
    position += (LAST_FRAME * (now - then) * Number(input("speed").value)) / DURATION_MS;
    then = now;
    set({ frame: Math.min(stride * Math.floor(position / stride), LAST_FRAME) });
    if (state.frame < LAST_FRAME) animation = requestAnimationFrame(advance);
    else set({ running: false });
  };
  cancelAnimationFrame(animation);
  advance();
}
