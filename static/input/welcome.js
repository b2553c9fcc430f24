/** The first screen and its samples. */

import { button, closeMenus, create, element } from "../app/dom.js";
import { Failure } from "../app/errors.js";
import { attempt, open } from "../app/jobs.js";
import { state, watch } from "../app/store.js";
import { fetchAsset } from "../host/host.js";
import { t } from "../language/phrase.js";
import { lookUp, write } from "../language/write.js";

/** The entry in the browser's history that stands for the samples, so that Back leaves them. */
const SAMPLES = "samples";

export function showWelcome() {
  const leave = button("leave-samples");
  const show = () => {
    const exploring = state.size !== null && history.state !== SAMPLES;
    const hadFocus = element("welcome").contains(document.activeElement);
    document.body.classList.toggle("exploring", exploring);
    leave.hidden = !state.size;
    if (exploring && hadFocus) element("maze").focus();
  };
  watch(["opening"], leaveSamples);
  watch(["size"], show);
  window.addEventListener("popstate", show);
  leave.onclick = leaveSamples;
  button("show-samples").onclick = () => {
    closeMenus();
    history.pushState(SAMPLES, "");
    show();
    leave.focus();
  };

  watch(["job", "size", "opening"], () => {
    const { job, size, opening, problem } = state;
    const name = (size && job?.source.name) || "";
    element("name").textContent = name;
    document.title = name ? `${name} – mazefill` : "mazefill";
    document.documentElement.toggleAttribute("data-arriving", !size && !problem && "link" in (opening?.source ?? {}));
  });
  listSamples().catch(() => element("samples").previousElementSibling?.remove());
}

/** Tells whether the samples were showing in place of a maze. */
export function leaveSamples() {
  if (history.state !== SAMPLES) return false;
  history.replaceState(null, ""); // going back takes a moment, and must happen only once
  if (state.size) history.back();
  return true;
}

async function listSamples() {
  /** @type {{ file: string, title: string, thumb: string }[]} */
  const samples = JSON.parse(await (await fetchAsset("samples/index.json")).text());
  for (const { file, title, thumb } of samples) {
    const image = create("img", { alt: "", draggable: false });
    const choice = create("button", { onclick: () => openSample(file, choice) });
    choice.append(image, write(create("span"), lookUp("sample", title)));
    element("samples").appendChild(create("li")).append(choice);
    fetchAsset(`samples/${thumb}`).then(
      (blob) => image.setAttribute("src", URL.createObjectURL(blob)),
      () => {}, // the title is enough
    );
  }
}

/** Of several that are on their way, the one that was chosen last is opened. @param {string} file @param {HTMLElement} choice */
function openSample(file, choice) {
  element("samples").querySelector("[aria-busy]")?.removeAttribute("aria-busy");
  choice.ariaBusy = "true";
  attempt(t("stage.sample"), async (signal) => {
    const blob = await fetchAsset(`samples/${file}`).catch(() => null);
    const wanted = choice.ariaBusy && !signal.aborted;
    choice.ariaBusy = null;
    if (wanted && !blob) throw new Failure(t("file.no-sample"));
    if (wanted && blob) open({ name: file, blob });
  });
}
