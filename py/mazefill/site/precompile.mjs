// Runs precompile.py inside Pyodide, since only the page's own Python can write its bytecode.
// Usage: node precompile.mjs PYODIDE_FOLDER WORK_FOLDER
// A standard library that is in the work folder already is used, since it starts in a third of the time.

import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";

// Node would print the line that threw, and in Pyodide that is a megabyte long.
process.on("uncaughtException", (error) => {
  console.error(error.message);
  process.exit(1);
});

const [pyodideFolder, workFolder] = process.argv.slice(2);
const { loadPyodide } = await import(pathToFileURL(join(pyodideFolder, "pyodide.mjs")).href);
const stdlib = join(workFolder, "stdlib.zip");
const pyodide = await loadPyodide({
  indexURL: pyodideFolder, // or it guesses its folder from a stack trace, and gets one with parentheses wrong
  env: { PYTHONDONTWRITEBYTECODE: "1" },
  stdLibURL: existsSync(stdlib) ? stdlib : undefined,
});
pyodide.mountNodeFS("/scratch", workFolder);
pyodide.runPython(readFileSync(new URL("precompile.py", import.meta.url), "utf8"));
