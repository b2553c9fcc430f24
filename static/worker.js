/** The worker: Python, behind the few calls that the page makes. It talks only to `mazefill.web`. */

import { expose } from "comlink";
import { t } from "./language/phrase.js";
import { pyramid } from "./worker/pyramid.js";
import { canReadPixels, readPixels } from "./worker/readback.js";
import { call, failure, start, withoutCopying } from "./worker/session.js";

/** @import { Level, Point, Reply } from "./app/types.js" */
/** @import { Words } from "./language/phrase.js" */

const SCRAMBLED = t("file.scrambled");

/** @type {(ticket: number, line: Float32Array) => unknown} */
let sendDraft;

const api = {
  /**
   * @param {(fraction: number) => void} onProgress
   * @param {(stage: Words) => unknown} onStage
   * @param {typeof sendDraft} onDraft
   */
  start(onProgress, onStage, onDraft) {
    sendDraft = onDraft;
    return start(onProgress, onStage);
  },

  /** Any method of the session. @type {(method: string, ...values: unknown[]) => Promise<any>} */
  call: (method, ...values) => call(method, ...values).then(withoutCopying),

  /** @param {string} slot @param {Uint8Array} bytes @param {boolean} pasted */
  openFile: (slot, bytes, pasted) => call("open_file", slot, bytes, pasted),

  /** @param {string} slot @param {ImageBitmap} bitmap a picture that the browser decoded */
  async openBitmap(slot, bitmap) {
    try {
      if (!canReadPixels()) throw failure("InputError", SCRAMBLED);
      await call("open_rgba", slot, bitmap.width, bitmap.height, (/** @type {any} */ array) => {
        const view = array.getBuffer("u8");
        readPixels(bitmap, view.data);
        view.release();
      });
    } finally {
      bitmap.close();
    }
  },

  /**
   * @param {string} request
   * @returns {Promise<{ size: Point, pages: number, puzzle: boolean, levels?: Level[] }>}
   */
  async picture(request) {
    const { level, ...facts } = await call("picture", request);
    return withoutCopying({ ...facts, levels: level && pyramid(level) });
  },

  /**
   * @param {string} request
   * @param {string} [knownGrid]
   * @param {number} [ticket] goes back with each early draft. Without one, no draft is worked out
   * @returns {Promise<Reply>}
   */
  solve(request, knownGrid, ticket) {
    const onDraft = ticket && ((/** @type {any} */ line) => void sendDraft(ticket, Float32Array.from(line.toJs())));
    return call("solve", request, knownGrid, onDraft).then(withoutCopying);
  },
};

/** @typedef {typeof api} Api */

expose(api);
