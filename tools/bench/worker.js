// Times mazefill in Pyodide, and a plain breadth-first search in JavaScript, on the same matrix.

const PATIENCE_MS = 1000;
const FEWEST_REPEATS = 3; // The first run warms the compiler.
const MOST_REPEATS = 400;

/** Cells are numbered in reading order. Gives the number of cells in a shortest route, or 0. */
function breadthFirst(walls, width, start, end) {
  const cameFrom = new Int32Array(walls.length); // one more than the cell before, and 0 if unseen
  const queue = new Int32Array(walls.length);
  let length = 0;
  const visit = (cell, from) => {
    if (walls[cell] || cameFrom[cell]) return;
    cameFrom[cell] = from + 1;
    queue[length++] = cell;
  };
  visit(start, start);
  for (let next = 0; next < length && !cameFrom[end]; next++) {
    const cell = queue[next];
    const x = cell % width;
    if (x > 0) visit(cell - 1, cell);
    if (x < width - 1) visit(cell + 1, cell);
    if (cell >= width) visit(cell - width, cell);
    if (cell < walls.length - width) visit(cell + width, cell);
  }
  if (!cameFrom[end]) return 0;
  const route = [end];
  while (route.at(-1) !== start) route.push(cameFrom[route.at(-1)] - 1);
  return route.length;
}

function best(work) {
  const times = [];
  let length;
  for (let spent = 0; spent < PATIENCE_MS || times.length < FEWEST_REPEATS; spent += times.at(-1)) {
    const began = performance.now();
    length = work();
    times.push(performance.now() - began);
    if (times.length === MOST_REPEATS) break;
  }
  return { seconds: Math.min(...times) / 1000, length };
}

const download = async (name) => new Uint8Array(await (await fetch(name)).arrayBuffer());

const python = (async () => {
  const { loadPyodide } = await import(`${location.origin}/pyodide.mjs`);
  const pyodide = await loadPyodide({ packageBaseUrl: location.origin });
  const extractDir = pyodide.runPython("import site; site.getsitepackages()[0]");
  for (const name of ["numpy.whl", "mazefill.zip"]) pyodide.unpackArchive(await download(name), "zip", { extractDir });
  return pyodide.runPython(`
import mazefill, numpy
def prepare(cells, width, ends):
    walls, ends = numpy.frombuffer(cells.to_bytes(), bool).reshape(-1, width), ends.to_py()
    return lambda: len(mazefill.solve(walls, *ends).route)
prepare`);
})();

self.onmessage = async ({ data: { file, width, start, end, findsEnds } }) => {
  try {
    const walls = await download(file);
    const solve = (await python)(walls, width, findsEnds ? [] : [start, end]);
    const [first, last] = [start, end].map(([x, y]) => y * width + x);
    self.postMessage({ python: best(solve), script: best(() => breadthFirst(walls, width, first, last)) });
    solve.destroy();
  } catch (error) {
    self.postMessage({ error: String(error) });
  }
};
