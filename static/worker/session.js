/** The worker's one `mazefill.web.phrases.PageSession`, and the passing of values to and from it. */

import { transfer } from "comlink";
import { MAX_PIXELS } from "../app/limits.js";
import { loadPython } from "../host/python.js";
import { t } from "../language/phrase.js";
import { busy, warmUp } from "./idle.js";

/** @import { Words } from "../language/phrase.js" */

const NO_PDF = t("python.no-pdf");

/** @type {Awaited<ReturnType<typeof loadPython>>} */
let python;
/** @type {any} */
let session;
/** @type {any} a `mazefill.web.parts.OnDemand` */
let parts;
/** @type {(stage: Words) => void} */
let announce;

/** Only an error's name and message reach the page. @param {string} name @param {Words} words */
export const failure = (name, words) => Object.assign(new Error(JSON.stringify(words)), { name });

/** @param {(fraction: number) => void} onProgress @param {(stage: Words) => unknown} onStage */
export async function start(onProgress, onStage) {
  python = await loadPython(onProgress);
  announce = (stage) => void onStage(stage);
  const { PageSession } = python.pyodide.pyimport("mazefill.web.phrases");
  parts = python.pyodide.pyimport("mazefill.web.parts").OnDemand(...python.onDemand);
  session = PageSession(MAX_PIXELS, (/** @type {string} */ stage) => announce(JSON.parse(stage)));

  const rehearsal = PageSession(MAX_PIXELS, () => {});
  warmUp(python.assets, (...values) => attempt(rehearsal, values)).then(() => {
    rehearsal.destroy();
    python.sayIdle();
  });
}

/**
 * Call a method of the session, and copy its reply out of Python's memory. A Uint8Array arrives there as a memoryview.
 * @param {unknown[]} values the method's name, then its arguments
 * @returns {Promise<any>}
 */
export const call = (...values) =>
  busy(async () => {
    let reply = attempt(session, values);
    for (; reply.absent; reply = attempt(session, values)) {
      announce(t("stage.pdf-reader"));
      await python.fetchPackage(reply.absent).catch(() => Promise.reject(failure("InputError", NO_PDF)));
      parts.arrived(reply.absent);
    }
    if (reply.error) throw failure(reply.error, reply.message);
    return reply;
  });

/** @param {any} callee a Session @param {unknown[]} given */
function attempt(callee, given) {
  const method = callee.call;
  const proxies = [method];
  try {
    const values = given.map((value) => {
      if (!(value instanceof Uint8Array)) return value;
      proxies.push(python.pyodide.toPy(value));
      return proxies.at(-1);
    });
    proxies.push(parts.attempt(method, ...values));
    return proxies.at(-1).toJs({ dict_converter: Object.fromEntries, create_pyproxies: false });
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
export const withoutCopying = (reply) => transfer(reply, buffers(reply));
