/** The worker's one `mazefill.web.Session`, and the passing of values to and from it. */

import { transfer } from "comlink";
import { MAX_PIXELS } from "../app/limits.js";
import { loadPython } from "../host/python.js";

/** @type {Awaited<ReturnType<typeof loadPython>>} */
let python;
/** @type {any} */
let session;

/** @param {string} name @param {string} message */
export const failure = (name, message) => Object.assign(new Error(message), { name });

/** @param {(fraction: number) => void} onProgress @param {(stage: string) => unknown} onStage */
export async function start(onProgress, onStage) {
  python = await loadPython(onProgress);
  const announce = (/** @type {string} */ stage) => void onStage(stage);
  session = python.pyimport("mazefill.web").Session(MAX_PIXELS, announce);
}

/**
 * Call a method of the session, and copy its reply out of Python's memory. A Blob arrives there as a memoryview.
 * @param {string} method
 * @param {unknown[]} values
 * @returns {Promise<any>}
 */
export async function call(method, ...values) {
  /** @type {import("pyodide/ffi").PyProxy[]} */
  const proxies = [];
  try {
    for (const [at, value] of values.entries()) {
      if (!(value instanceof Blob)) continue;
      proxies.push(python.toPy(new Uint8Array(await value.arrayBuffer())));
      values[at] = proxies.at(-1);
    }
    const proxy = session.call(method, ...values);
    proxies.push(proxy);
    const reply = proxy.toJs({ dict_converter: Object.fromEntries, create_pyproxies: false });
    if (reply.error) throw failure(reply.error, reply.message);
    return reply;
  } finally {
    for (const proxy of proxies) proxy.destroy();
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

/** A reply whose arrays go to the page without a copy. @template T @param {T} reply */
export const moved = (reply) => transfer(reply, buffers(reply));
