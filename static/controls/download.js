/** The Download menu. Python writes the files, as it does for the command line. */

import { all, closeMenus, element } from "../app/dom.js";
import { ask, request } from "../app/python.js";
import { hiddenMazes } from "../app/reveal.js";
import { state, watch } from "../app/store.js";
import { runTask } from "../app/tasks.js";
import { t } from "../language/phrase.js";
import { showGlyphs } from "./glyphs.js";
import { downloadKey } from "./key.js";
import { save, stemOf } from "./save.js";

/** @type {Record<string, string>} */
const TYPES = { png: "image/png", svg: "image/svg+xml", txt: "text/plain", json: "application/json" };

/**
 * Save a file of the page as it is shown now.
 * @param {string} extension
 * @param {boolean} puzzle leaves out every route, and not only the hidden ones
 * @param {boolean} clean redraws the chosen maze, with no photo under it
 */
export async function download(extension, puzzle = false, clean = false) {
  const { job, mazes, layer } = state;
  closeMenus();
  if (!job) return;
  const hidden = puzzle ? [...mazes.keys()] : hiddenMazes();
  const [asked, options] = [request(job), JSON.stringify({ extension, hidden, as_matrix: layer === "matrix", clean })];
  /** @type {{ data: Uint8Array<ArrayBuffer>, word: string } | undefined} `word` tells what it holds */
  const file = await runTask(job.source.name + asked + options, t("stage.file"), (signal) =>
    ask(job.source, signal, (python) => python.call("save", asked, options)),
  );
  if (!file) return;
  const page = (job.source.pages ?? 1) > 1 ? `-page-${job.page}` : "";
  save(file.data, `${stemOf(job.source)}${page}-${file.word}.${extension}`, TYPES[extension]);
}

export function offerDownloads() {
  for (const choice of all("#download-menu [data-format]")) {
    const format = choice.dataset.format ?? "";
    const isKey = format === "pdf";
    if (format === "glyphs") choice.onclick = showGlyphs;
    else if (format === "clean") choice.onclick = () => download("svg", false, true);
    else choice.onclick = () => (isKey ? downloadKey() : download(format));
    watch(["answer", "grid", "sheets"], () => {
      const something = state.grid || (isKey && state.sheets.some(({ mazes }) => mazes));
      choice.toggleAttribute("disabled", !state.answer || !something);
    });
  }
  watch(["sheets"], () => {
    const pages = state.sheets.length > 1 ? "several" : "one";
    for (const label of all("[data-pages]")) label.hidden = label.dataset.pages !== pages;
  });
  watch(["answer", "reveal"], () => {
    element("route-left-out").hidden =
      !(state.answer?.route.length || state.answer?.draft.length) || state.reveal === 1;
  });
}
