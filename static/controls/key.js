/** The answer key: one PDF of the whole document, with every route. */

import { closeMenus } from "../app/dom.js";
import { turned } from "../app/job.js";
import { attempt } from "../app/jobs.js";
import { ask, release, request } from "../app/python.js";
import { set, state } from "../app/store.js";
import { survey } from "../app/survey.js";
import { save, stemOf } from "./save.js";

export async function downloadKey() {
  const { job } = state;
  closeMenus();
  if (!job) return;
  const key = await attempt("Solving every page", async (signal) => {
    await survey();
    signal.throwIfAborted();
    if (state.sheets.some(({ edits }) => !edits)) return undefined; // the survey was cancelled
    set({ stage: "Writing the answer key" });
    const sheets = state.sheets.filter(({ source, refusal }) => source.pages || !refusal);
    await ask(null, signal, (python) => python.call("begin_key"));
    for (const sheet of sheets) {
      const slot = state.sheets.length > 1 ? "aside" : "desk";
      const asked = request(turned(job, sheet), slot);
      await ask(
        sheet.source,
        signal,
        (python) => python.call("add_to_key", asked, sheet.marks ?? new Uint8Array()),
        slot,
      );
    }
    const { data, message } = await ask(null, signal, (python) => python.call("finish_key"));
    const lost = state.sheets.length - sheets.length;
    return { data, text: lost ? `${message} ${lost} of the files could not be read.` : message };
  });
  release("aside");
  if (!key) return;
  save(key.data, `${job.sources.length > 1 ? "mazes" : stemOf(job.source)}-key.pdf`, "application/pdf");
  set({ problem: { state: state.answer?.status ?? "ready", text: `Answer key saved. ${key.text}` } });
}
