/** The Watch panel: the choice of method, and its animation. Python works out the frames on the first request. */

import { all, button, input, radios, reducedMotion } from "../app/dom.js";
import { edit, work } from "../app/jobs.js";
import { set, state, watch } from "../app/store.js";
import { LAST_FRAME } from "../view/scene.js";

const DURATION_MS = 6000;
/** With reduced motion, the animation becomes five stills. */
const FRAMES_PER_STILL = 51;

const [play, scrubber] = [button("play"), input("scrubber")];
let playing = false;
let animation = 0;
/** @type {Promise<void> | null} */
let preparing = null;

export function offerWatching() {
  const checkMethod = radios("method", (method) => edit({ method }));
  watch(["job"], () => {
    const method = state.job?.edits.method ?? "fill";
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
  watch(["panel", "answer"], () => {
    setPlaying(false);
    set({ replay: null, frame: 0 });
    play.disabled = scrubber.disabled = !["solved", "no-route"].includes(state.answer?.status ?? "");
  });
}

function prepare() {
  if (state.replay) return undefined;
  preparing ??= work("Working out the animation", (python, edits) => python.replay(edits)).then((replay) => {
    preparing = null;
    if (replay && state.panel === "watch") set({ replay });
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
  play.querySelector("span")?.replaceChildren(now ? "Pause" : "Play");
}
