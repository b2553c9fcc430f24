/** The first screen and its samples. */

import { button, closeMenus, create, element } from "../app/dom.js";
import { complain, open } from "../app/jobs.js";
import { state, watch } from "../app/store.js";
import { fetchAsset } from "../host/host.js";

export function showWelcome() {
  const leave = button("leave-samples");
  const explore = (/** @type {boolean} */ exploring) => {
    const hadFocus = element("welcome").contains(document.activeElement);
    document.body.classList.toggle("exploring", exploring);
    leave.hidden = !state.size;
    if (exploring && hadFocus) element("maze").focus();
  };
  watch(["size"], () => explore(state.size !== null));
  watch(["job", "size"], () => {
    const name = (state.size && state.job?.source.name) || "";
    element("name").textContent = name;
    document.title = name ? `${name} – mazefill` : "mazefill";
  });
  leave.onclick = () => explore(true);
  button("show-samples").onclick = () => {
    closeMenus();
    explore(false);
    leave.focus();
  };
  listSamples().catch(() => element("samples").previousElementSibling?.remove());
}

async function listSamples() {
  /** @type {{ file: string, title: string, thumb: string }[]} */
  const samples = JSON.parse(await (await fetchAsset("samples/index.json")).text());
  for (const { file, title, thumb } of samples) {
    const image = create("img", { alt: "", draggable: false });
    const choice = create("button", { onclick: () => openSample(file) });
    choice.append(image, title);
    element("samples").appendChild(create("li")).append(choice);
    fetchAsset(`samples/${thumb}`).then(
      (blob) => image.setAttribute("src", URL.createObjectURL(blob)),
      () => {}, // the title is enough
    );
  }
}

/** @param {string} file */
async function openSample(file) {
  const before = state.job;
  try {
    const blob = await fetchAsset(`samples/${file}`);
    if (state.job === before) open({ name: file, blob });
  } catch {
    complain("The sample could not be loaded. Check the connection, then try again.");
  }
}
