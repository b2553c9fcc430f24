// Starts Python in the worker, from the parts that the build packed.

import { loadPyodide } from "pyodide";
import { downloadAll } from "./download.js";
import { unpack } from "./unpack.js";

/** The share of the progress bar that downloading takes. Starting Python takes the rest. */
const DOWNLOAD_SHARE = 0.8;

/** Pyodide is told that its files are here, and is handed them without a request. */
const NOWHERE = "pyodide://parts/";

/** @type {Promise<MessageEvent<import("./assets").Assets>>} The first message is from `startWorker`. */
const greeting = new Promise((resolve) => {
  /** @param {MessageEvent} event */
  const take = (event) => {
    event.stopImmediatePropagation();
    resolve(event);
  };
  self.addEventListener("message", take, { once: true });
});

/**
 * Python, with numpy, mazefill and (if the site has it) Pillow importable. Call it once in a worker.
 * @param {(fraction: number) => void} onProgress
 */
export async function loadPython(onProgress) {
  const { data: assets, ports } = await greeting;
  const packed = Object.fromEntries(Object.entries(assets).filter(([, asset]) => asset.gzip));
  const parts = downloadAll(packed, (fraction) => onProgress(fraction * DOWNLOAD_SHARE));
  /** @param {string} name */
  const bytes = async (name) => (await parts[name]).arrayBuffer();
  const packages = Object.keys(parts).filter((name) => name.startsWith("packages/"));

  const [pyodide, ...archives] = await Promise.all([
    start(importRuntime(assets["pyodide.js"], parts["pyodide.js"]), parts["pyodide.wasm"], bytes("stdlib.zip")),
    ...packages.map(bytes),
  ]);
  onProgress((1 + DOWNLOAD_SHARE) / 2);

  const folder = pyodide.runPython("import site; site.getsitepackages()[0]");
  for (const archive of archives) unpack(pyodide.FS, archive, folder);
  pyodide.runPython("import numpy");
  ports[0].postMessage("downloaded"); // Said late, so that storing the site does not slow the start.
  onProgress(1);
  return pyodide;
}

/**
 * The JavaScript half of Pyodide: a script on the host, or a packed part of the single file.
 * @param {import("./assets").Asset} asset
 * @param {Promise<Response>} part
 */
async function importRuntime(asset, part) {
  const url = asset.gzip ? URL.createObjectURL(await (await part).blob()) : asset.url;
  return (await import(url)).default;
}

/**
 * Start Pyodide. It fetches its wasm and its standard library itself, so meanwhile `fetch` hands it ours.
 * When the wasm fails it logs the error and waits for ever, so meanwhile a logged error is a failure.
 * @param {Promise<any>} runtime
 * @param {Promise<Response>} wasm
 * @param {Promise<ArrayBuffer>} stdlib
 * @returns {Promise<import("pyodide").PyodideAPI>}
 */
async function start(runtime, wasm, stdlib) {
  const { fetch } = self;
  const { warn } = console;
  try {
    return await new Promise((resolve, reject) => {
      self.fetch = async (url) => (String(url).endsWith(".wasm") ? wasm : new Response(await stdlib));
      console.warn = (...said) => (said[0] instanceof Error ? reject(said[0]) : warn(...said));
      const started = loadPyodide({
        createPyodideModule: async (settings) => (await runtime)(settings),
        indexURL: NOWHERE,
        packageBaseUrl: NOWHERE,
        // @ts-expect-error: the build defines it.
        lockFileContents: PYODIDE_LOCK,
        env: { PYTHONDONTWRITEBYTECODE: "1" },
      });
      Promise.all([started, runtime, wasm, stdlib]).then(([pyodide]) => resolve(pyodide), reject);
    });
  } finally {
    self.fetch = fetch;
    console.warn = warn;
  }
}
