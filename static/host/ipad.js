// Pyodide keeps clear of a feature that crashes iOS. An iPad says that it is a Mac, and is known only by its touch
// points, which a worker is not told. So `startWorker` passes them as the worker's name. Import this before Pyodide.

Object.defineProperty(navigator, "maxTouchPoints", { value: Number(self.name) });
