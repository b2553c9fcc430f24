/** The Download menu. Python writes the files, as it does for the command line. */

import { all, closeMenus, element } from "../app/dom.js";
import { workWith } from "../app/jobs.js";
import { hiddenMazes } from "../app/reveal.js";
import { state, watch } from "../app/store.js";
import { downloadKey } from "./key.js";
import { save, stemOf } from "./save.js";

/** @type {Record<string, string>} */
const TYPES = { png: "image/png", svg: "image/svg+xml", txt: "text/plain", json: "application/json" };

/**
 * A file of the page as it is shown, and a word for what it holds.
 * @param {string} extension
 * @param {boolean} puzzle leaves out every route, and not only the hidden ones
 * @returns {Promise<{ data: Uint8Array<ArrayBuffer>, word: string } | undefined>}
 */
export function fileOf(extension, puzzle, stage = "Writing the file") {
  const options = JSON.stringify({ extension, hidden: puzzle ? [...state.mazes.keys()] : hiddenMazes() });
  return workWith(stage, (python, request) => python.call("save", request, options));
}

/** @param {string} extension */
export async function download(extension, puzzle = false) {
  const { job } = state;
  closeMenus();
  const file = await fileOf(extension, puzzle);
  if (!job || !file) return;
  const page = (job.source.pages ?? 1) > 1 ? `-page-${job.page}` : "";
  save(file.data, `${stemOf(job.source)}${page}-${file.word}.${extension}`, TYPES[extension]);
}

export function offerDownloads() {
  for (const choice of all("#download-menu [data-format]")) {
    const format = choice.dataset.format ?? "";
    const isKey = format === "pdf";
    choice.onclick = () => (isKey ? downloadKey() : download(format));
    watch(["answer", "grid", "sheets"], () => {
      const something = state.grid || (isKey && state.sheets.some(({ mazes }) => mazes));
      choice.toggleAttribute("disabled", !state.answer || !something);
    });
  }
  watch(["answer", "reveal"], () => {
    element("route-left-out").hidden = state.answer?.status !== "solved" || state.reveal === 1;
  });
}
