/** The worker: Python, behind the few calls that the page makes. It talks only to `mazefill.web`. */

import { expose } from "comlink";
import { pyramid } from "./worker/pyramid.js";
import { canReadPixels, readPixels } from "./worker/readback.js";
import { call, failure, moved, start } from "./worker/session.js";

/** @import { Answer, Check, Edits, Level, Point, Replay, Source } from "./app/types.js" */

const SCRAMBLED =
  "This browser alters the pixels that pages read, to prevent fingerprinting, so it cannot decode this picture for " +
  "mazefill. Allow canvas access for this page, or save the picture as a PNG.";

const api = {
  start,

  /** Any method of the session. @type {(method: string, ...values: unknown[]) => Promise<any>} */
  call: (method, ...values) => call(method, ...values).then(moved),

  /** @param {Source} source */
  async open(source) {
    if ("link" in source) await call("open_link", source.link);
    else if ("recipe" in source) await call("open_new", JSON.stringify(source.recipe));
    else await call("open_file", source.blob);
  },

  /** @param {ImageBitmap} bitmap a picture that the browser decoded */
  async openBitmap(bitmap) {
    try {
      if (!canReadPixels()) throw failure("InputError", SCRAMBLED);
      await call("open_rgba", bitmap.width, bitmap.height, (/** @type {any} */ array) => {
        const view = array.getBuffer("u8");
        readPixels(bitmap, view.data);
        view.release();
      });
    } finally {
      bitmap.close();
    }
  },

  /** @returns {Promise<{ size: Point, puzzle: boolean, levels?: Level[] }>} */
  async picture() {
    const { size, puzzle, pixels } = await call("picture");
    return moved({ size, puzzle, levels: pixels && pyramid({ width: size[0], height: size[1], data: pixels }) });
  },

  /** @type {(edits: Edits, knownGrid?: string) => Promise<Answer>} */
  solve: (edits, knownGrid) => call("solve", JSON.stringify(edits), knownGrid).then(moved),

  /** @type {(edits: Edits) => Promise<Replay>} */
  replay: (edits) => call("replay", JSON.stringify(edits)).then(moved),

  /** @type {(edits: Edits) => Promise<Check>} */
  check: (edits) => call("check", JSON.stringify(edits)).then(moved),

  /** @type {(edits: Edits, format: string) => Promise<Uint8Array<ArrayBuffer>>} */
  save: (edits, format) => call("save", JSON.stringify(edits), format).then(({ data }) => moved(data)),

  /** @type {(edits: Edits, puzzle: boolean) => Promise<{ text?: string, safe?: boolean, refusal?: string }>} */
  link: (edits, puzzle) => call("link", JSON.stringify(edits), puzzle),
};

/** @typedef {typeof api} Api */

expose(api);
