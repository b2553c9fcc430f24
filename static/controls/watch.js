/** The Watch panel: the choice of method, and its animation. Python works out the frames on the first request. */

import { all, button, input, radios, reducedMotion } from "../app/dom.js";
import { work } from "../app/jobs.js";
import * as page from "../app/store.js";
import { paintCells } from "../view/cells.js";
import { FILLED, ROUTE, word } from "../view/colours.js";

/**
 * @typedef {object} Replay
 * @property {Uint16Array} frames for each cell, the frame that fills it × 256 + the frame that puts it on the trail
 * @property {number} routeAfter the frame after which the route is drawn, in place of the trail
 */

const { state, set, watch } = page.createStore({
  method: "fill",
  frame: 0,
  replay: /** @type {Replay | null} */ (null),
});

const LAST_FRAME = 255;
const DURATION_MS = 6000;
/** With reduced motion, the animation becomes five stills. */
const FRAMES_PER_STILL = 51;

const [play, scrubber] = [button("run"), input("scrubber")];
let playing = false;
let animation = 0;
/** @type {Promise<void> | null} */
let preparing = null;

export function offerWatching() {
  const checkMethod = radios("method", (method) => {
    setPlaying(false);
    set({ method, replay: null, frame: 0 });
  });
  watch(["replay", "frame"], paint);
  watch(["method"], () => {
    const { method } = state;
    checkMethod(method);
    for (const explanation of all("[data-method]")) explanation.hidden = explanation.dataset.method !== method;
  });

  play.onclick = () => (playing ? setPlaying(false) : start());
  scrubber.oninput = () => {
    setPlaying(false);
    set({ frame: scrubber.valueAsNumber });
    prepare();
  };
  watch(["frame"], () => {
    scrubber.valueAsNumber = state.frame;
    scrubber.ariaValueText = `${Math.round((100 * state.frame) / LAST_FRAME)}%`;
  });
  page.watch(["panel", "answer"], () => {
    setPlaying(false);
    set({ replay: null, frame: 0 });
    play.disabled = scrubber.disabled = !["solved", "no-route"].includes(page.state.answer?.status ?? "");
  });
}

function paint() {
  const [{ replay, frame, method }, { grid }] = [state, page.state];
  if (page.state.panel !== "watch") return undefined;
  if (!replay || !grid) return page.set({ overlay: null });
  const fraction = (frame - replay.routeAfter) / (LAST_FRAME - replay.routeAfter);
  // Indexed as `replay.frames` are, where a frame of 0 means never.
  const palette = new Uint32Array(256 * 256);
  const trail = fraction <= 0 ? word(ROUTE, 0.9) : 0;
  for (let filled = 0; filled < 256; filled++) palette.fill(trail, filled * 256 + 1, filled * 256 + frame + 1);
  palette.fill(word(FILLED[method], 0.85), 256, (frame + 1) * 256);
  return page.set({
    overlay: { fraction, tint: (context, view) => paintCells(context, view, grid, replay.frames, palette, "tint") },
  });
}

function prepare() {
  if (state.replay) return undefined;
  preparing ??= work("Working out the animation", "lesson.frames", { method: state.method }).then((replay) => {
    preparing = null;
    if (replay && page.state.panel === "watch") set({ replay });
  });
  return preparing;
}

async function start() {
  setPlaying(true);
  await prepare();
  if (!playing || !state.replay) return setPlaying(false);
  const [first, began] = [state.frame % LAST_FRAME, performance.now()];
  const stride = reducedMotion() ? FRAMES_PER_STILL : 1;
  const step = () => {
    const elapsed = (LAST_FRAME * (performance.now() - began)) / DURATION_MS;
    set({ frame: Math.min(first + stride * Math.floor(elapsed / stride), LAST_FRAME) });
    if (state.frame < LAST_FRAME) animation = requestAnimationFrame(step);
    else setPlaying(false);
  };
  cancelAnimationFrame(animation);
  return step();
}

/** @param {boolean} now */
function setPlaying(now) {
  playing = now;
  cancelAnimationFrame(animation);
  play.querySelector("use")?.setAttribute("href", now ? "#i-pause" : "#i-play");
  play.querySelector("span")?.replaceChildren(now ? "Pause" : "Run");
}
