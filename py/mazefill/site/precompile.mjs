// Runs precompile.py inside Pyodide, since only the page's own Python can write its bytecode.
// Usage: node precompile.mjs PYODIDE_FOLDER WORK_FOLDER

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";

const [pyodideFolder, workFolder] = process.argv.slice(2);
const { loadPyodide } = await import(pathToFileURL(join(pyodideFolder, "pyodide.mjs")).href);
const pyodide = await loadPyodide({ env: { PYTHONDONTWRITEBYTECODE: "1" } });
pyodide.mountNodeFS("/scratch", workFolder);
pyodide.runPython(readFileSync(new URL("precompile.py", import.meta.url), "utf8"));
