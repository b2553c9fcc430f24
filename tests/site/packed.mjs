// Runs Python under Node on the parts that the build packed, which lie unzipped in a folder.
// Usage: node packed.mjs FOLDER CODE

import { readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { loadPyodide } from "pyodide";
import { addConvolution } from "../../static/host/convolution.js";

const indexURL = fileURLToPath(new URL("../../node_modules/pyodide/", import.meta.url));
const [folder, code] = process.argv.slice(2);
const pyodide = await loadPyodide({
  indexURL,
  stdLibURL: `${folder}/stdlib.zip`,
  env: { PYTHONDONTWRITEBYTECODE: "1" },
});
pyodide.mountNodeFS("/packed", folder);
await addConvolution(pyodide, readFileSync(`${folder}/convolution.wasm`));
try {
  pyodide.runPython(`import sys; sys.path.append("/packed")\n${code}`);
} catch (error) {
  console.error(error.message);
  process.exit(1);
}
