/** The worker: Python, behind the few calls that the page makes. It talks only to `mazefill.web`. */

import { expose } from "comlink";
import { t } from "./language/phrase.js";
import { pyramid } from "./worker/pyramid.js";
import { canReadPixels, readPixels } from "./worker/readback.js";
import { call, failure, start, withoutCopying } from "./worker/session.js";

/** @import { Level, Point, Reply } from "./app/types.js" */

const SCRAMBLED = t("file.scrambled");

const api = {
  start,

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

  /** @type {(request: string, knownGrid?: string) => Promise<Reply>} */
  solve: (request, knownGrid) => call("solve", request, knownGrid).then(withoutCopying),
};

/** @typedef {typeof api} Api */

expose(api);
