// Starts Python in the worker, from the parts that the build packed.

import "./ipad.js";
import { unzipSync } from "fflate";
import { loadPyodide } from "pyodide";
import { addConvolution } from "./convolution.js";
import { download } from "./download.js";

/** The share of the progress bar that downloading takes. Starting Python takes the rest. */
const DOWNLOAD_SHARE = 0.8;

/** Pyodide is told that its files are here, and is handed them without a request. */
const NOWHERE = "pyodide://parts/";
const ON_DEMAND = /^on-demand\/(.+)\.zip$/;

/** The garbage collector is off until now (see site/precompile.py), and need never look at what the imports made. */
const FINISH_STARTING = "import gc, mazefill.web; gc.freeze(); gc.enable()";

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
 * Python, with `mazefill.web` imported and (if the site has it) Pillow importable. Call it once in a worker.
 * @param {(fraction: number) => void} onProgress
 */
export async function loadPython(onProgress) {
  const { data: assets, ports } = await greeting;
  const packages = Object.keys(assets).filter((name) => name.startsWith("packages/"));
  const names = ["pyodide.wasm", "stdlib.zip", "convolution.wasm", ...packages];
  const total = names.reduce((sum, name) => sum + assets[name].size, 0);
  let received = 0;
  /** @param {number} bytes */
  const count = (bytes) => {
    received += bytes;
    onProgress(Math.min(received / total, 1) * DOWNLOAD_SHARE);
  };
  /** @param {string} name */
  const part = async (name, type = "") =>
    new Response(await download(assets[name], count), { headers: { "Content-Type": type } });
  /** @param {string} name */
  const bytes = async (name) => (await part(name)).arrayBuffer();

  // The JavaScript half of Pyodide is a script on the host. In the single file it is part of this one.
  const script = assets["pyodide.js"];
  const runtime = script ? import(script.url).then((module) => module.default) : Reflect.get(self, "pyodideRuntime");
  // These are asked for before `start` borrows `fetch`.
  const others = ["convolution.wasm", ...packages].map(bytes);
  const [pyodide, convolution, ...archives] = await Promise.all([
    start(runtime, part("pyodide.wasm", "application/wasm"), bytes("stdlib.zip")),
    ...others,
  ]);
  onProgress((1 + DOWNLOAD_SHARE) / 2);

  const folder = pyodide.pyimport("site").getsitepackages().get(0);
  /** @param {ArrayBuffer} archive */
  const unpack = (archive) => {
    // Pyodide's own `unpackArchive` goes through Python's zipfile, which would add a seventh to the start-up.
    const files = unzipSync(new Uint8Array(archive));
    const folders = new Set(Object.keys(files).map((name) => name.slice(0, name.lastIndexOf("/") + 1)));
    for (const name of folders) pyodide.FS.mkdirTree(`${folder}/${name}`);
    for (const [name, content] of Object.entries(files)) {
      pyodide.FS.writeFile(`${folder}/${name}`, content, /** @type {{}} */ ({ canOwn: true }));
    }
  };
  archives.forEach(unpack);
  await addConvolution(pyodide, convolution);
  pyodide.runPython(FINISH_STARTING);

  return {
    pyodide,
    assets,
    /** The packages that `fetchPackage` can add. */
    onDemand: Object.keys(assets).flatMap((name) => name.match(ON_DEMAND)?.[1] ?? []),
    /** @param {string} name */
    fetchPackage: async (name) =>
      unpack(await new Response(await download(assets[`on-demand/${name}.zip`])).arrayBuffer()),
    /** Tell the page that it may use the network and the processor for what can wait. */
    sayIdle: () => ports[0].postMessage("idle"),
  };
}

/**
 * Start Pyodide. It fetches its wasm and its standard library itself, so meanwhile `fetch` hands it ours.
 * When the wasm fails it logs the error and waits for ever, so meanwhile a logged error is a failure.
 * @param {any} runtime
 * @param {Promise<Response>} wasm
 * @param {Promise<ArrayBuffer>} stdlib
 * @returns {Promise<import("pyodide").PyodideAPI>}
 */
async function start(runtime, wasm, stdlib) {
  const { fetch } = self;
  const { warn } = console;
  try {
    return await new Promise((resolve, reject) => {
      // Pyodide would leave a failed download uncaught, so it is never told of one.
      const part = async (/** @type {string} */ url) => (url.endsWith(".wasm") ? wasm : new Response(await stdlib));
      self.fetch = (url) => new Promise((deliver) => part(String(url)).then(deliver, reject));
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
