// Prints how Pyodide's Python was configured, as JSON. Usage: node config_vars.mjs PYODIDE_FOLDER

const { loadPyodide } = await import(`${process.argv[2]}/pyodide.mjs`);
const pyodide = await loadPyodide({ indexURL: process.argv[2] });
console.log(pyodide.runPython("import json, sysconfig; json.dumps(sysconfig.get_config_vars())"));
