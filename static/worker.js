/** The worker: Python, behind the few calls that the page makes. It talks only to `mazefill.web`. */

import { expose, transfer } from "comlink";
import { MAX_PIXELS } from "./app/limits.js";
import { loadPython } from "./host/python.js";
import { pyramid } from "./worker/pyramid.js";
import { canReadPixels, readPixels } from "./worker/readback.js";

/** @import { Answer, Check, Edits, Level, Point, Replay, Source } from "./app/types.js" */

const SCRAMBLED =
  "This browser alters the pixels that pages read, to prevent fingerprinting, so it cannot decode this picture for " +
  "mazefill. Allow canvas access for this page, or save the picture as a PNG.";

/** @type {Awaited<ReturnType<typeof loadPython>>} */
let python;
/** @type {any} a `mazefill.web.Session` */
let session;

/** @param {string} name @param {string} message */
const failure = (name, message) => Object.assign(new Error(message), { name });

/**
 * Call a method of the session, and copy its reply out of Python's memory.
 * @param {string} method
 * @param {unknown[]} values
 */
function call(method, ...values) {
  const proxy = session.call(method, ...values);
  try {
    const reply = proxy.toJs({ dict_converter: Object.fromEntries, create_pyproxies: false });
    if (reply.error) throw failure(reply.error, reply.message);
    return reply;
  } finally {
    proxy.destroy();
  }
}

/**
 * The buffers of all typed arrays in `value`.
 * @param {unknown} value
 * @returns {Transferable[]}
 */
function buffers(value) {
  if (ArrayBuffer.isView(value)) return [value.buffer];
  return value && typeof value === "object" ? Object.values(value).flatMap(buffers) : [];
}

/** @template T @param {T} reply */
const moved = (reply) => transfer(reply, buffers(reply));

const api = {
  /** @param {(fraction: number) => void} onProgress @param {(stage: string) => unknown} onStage */
  async start(onProgress, onStage) {
    python = await loadPython(onProgress);
    const announce = (/** @type {string} */ stage) => void onStage(stage);
    session = python.pyimport("mazefill.web").Session(MAX_PIXELS, announce);
  },

  /** @param {Source} source */
  async open(source) {
    if ("link" in source) return void call("open_link", source.link);
    if ("recipe" in source) return void call("open_new", JSON.stringify(source.recipe));
    const data = python.toPy(new Uint8Array(await source.blob.arrayBuffer()));
    try {
      return void call("open_file", data);
    } finally {
      data.destroy();
    }
  },

  /** @param {ImageBitmap} bitmap a picture that the browser decoded */
  openBitmap(bitmap) {
    try {
      if (!canReadPixels()) throw failure("InputError", SCRAMBLED);
      call("open_rgba", bitmap.width, bitmap.height, (/** @type {any} */ array) => {
        const view = array.getBuffer("u8");
        readPixels(bitmap, view.data);
        view.release();
      });
    } finally {
      bitmap.close();
    }
  },

  /** @returns {{ size: Point, puzzle: boolean, levels?: Level[] }} */
  picture() {
    const { size, puzzle, pixels } = call("picture");
    return moved({ size, puzzle, levels: pixels && pyramid({ width: size[0], height: size[1], data: pixels }) });
  },

  /** @type {(edits: Edits, knownGrid?: string) => Answer} */
  solve: (edits, knownGrid) => moved(call("solve", JSON.stringify(edits), knownGrid)),

  /** @type {(edits: Edits) => Replay} */
  replay: (edits) => moved(call("replay", JSON.stringify(edits))),

  /** @type {(edits: Edits) => Check} */
  check: (edits) => moved(call("check", JSON.stringify(edits))),

  /** @type {(edits: Edits, format: string) => Uint8Array<ArrayBuffer>} */
  save: (edits, format) => moved(call("save", JSON.stringify(edits), format).data),

  /** @type {(edits: Edits, puzzle: boolean) => { text?: string, safe?: boolean, refusal?: string }} */
  link: (edits, puzzle) => call("link", JSON.stringify(edits), puzzle),
};

/** @typedef {typeof api} Api */

expose(api);
