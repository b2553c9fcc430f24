// Runs Python in Pyodide under Node, with the checkout as its working folder.
// Usage: node in_pyodide.mjs CHECKOUT SCRATCH CONVOLUTION_WASM CODE [WHEEL...]

import { readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { loadPyodide } from "pyodide";
import { addConvolution } from "../../static/host/convolution.js";

const indexURL = fileURLToPath(new URL("../../node_modules/pyodide/", import.meta.url));
const [checkout, scratch, convolution, code, ...wheels] = process.argv.slice(2);
const pyodide = await loadPyodide({ indexURL, env: { PYTHONDONTWRITEBYTECODE: "1" } });
pyodide.mountNodeFS("/checkout", checkout);
pyodide.mountNodeFS("/scratch", scratch);
const extractDir = pyodide.runPython("import site; site.getsitepackages()[0]");
for (const wheel of wheels) pyodide.unpackArchive(new Uint8Array(readFileSync(wheel)), "zip", { extractDir });
await addConvolution(pyodide, readFileSync(convolution));
pyodide.runPython("import os, sys; os.chdir('/checkout'); sys.path.insert(0, '/checkout/py')");
try {
  pyodide.runPython(code);
} catch (error) {
  console.error(error.message);
  process.exit(1);
}
