/** The Download menu. Python writes the files, as it does for the command line. */

import { all, closeMenus, create } from "../app/dom.js";
import { workWith } from "../app/jobs.js";
import { state, watch } from "../app/store.js";

/** @type {Record<string, { suffix: string, type: string }>} */
const FORMATS = {
  png: { suffix: "solved.png", type: "image/png" },
  svg: { suffix: "solved.svg", type: "image/svg+xml" },
  txt: { suffix: "matrix.txt", type: "text/plain" },
  json: { suffix: "route.json", type: "application/json" },
};
/** Long enough for any browser to have begun the download. */
const KEPT_MS = 60000;

/** @param {string} format */
export async function download(format) {
  const { suffix, type } = FORMATS[format];
  const stem = state.job?.source.name.replace(/\.\w+$/, "") || "maze";
  closeMenus();
  const options = JSON.stringify({ extension: format, hidden: state.reveal < 1 ? [state.job?.maze] : [] });
  const file = await workWith("Writing the file", (python, request) => python.call("save", request, options));
  if (file) save(file.data, `${stem}-${suffix}`, type);
}

/** @param {BlobPart} bytes @param {string} name @param {string} type */
export function save(bytes, name, type) {
  const url = URL.createObjectURL(new Blob([bytes], { type }));
  create("a", { href: url, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(url), KEPT_MS);
}

export function offerDownloads() {
  for (const choice of all("[data-format]")) {
    choice.onclick = () => download(choice.dataset.format ?? "");
    watch(["answer", "grid"], () => choice.toggleAttribute("disabled", !state.answer || !state.grid));
  }
}
