"""Time the page from navigation to ready, beside stock Pyodide loading the stock numpy wheel."""

import gzip
import statistics
from dataclasses import dataclass
from functools import cache

from playwright.sync_api import Browser

from browsing import serving
from mazefill.site import assemble, programs, runtime

TIMEOUT_MS = 180_000
STOCK_FILES = ("pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm", "python_stdlib.zip", "pyodide-lock.json")
STOCK_PAGE = b"""<!doctype html><body><script>
new Worker("worker.js", { type: "module" }).onmessage = () => { document.body.dataset.state = "ready"; };
</script>"""
STOCK_WORKER = """
import { loadPyodide } from "./pyodide.mjs";
const pyodide = await loadPyodide({ packageBaseUrl: location.origin });
await pyodide.loadPackage(`${location.origin}/WHEEL`);
pyodide.runPython("import numpy");
postMessage("ready");
"""

# The page reads its own clock, so the time that Playwright takes to notice is not counted.
NOTE_READY = """
new MutationObserver(() => {
  if (document.body.dataset.state === "ready") window.readyAt ??= performance.now();
}).observe(document, { subtree: true, attributeFilter: ["data-state"] });
"""


@dataclass(frozen=True)
class Startup:
    """Median seconds to ready, and the gzipped megabytes that a first answer needs."""

    seconds: float
    stock_seconds: float
    megabytes: float
    stock_megabytes: float
    with_pillow: bool

    @property
    def ratio(self) -> float:
        return self.seconds / self.stock_seconds


@cache
def site() -> dict[str, bytes]:
    """The page's files, built once."""
    return assemble.hosted()


def stock_files() -> dict[str, bytes]:
    """Pyodide as npm has it, and numpy's wheel as "numpy.whl"."""
    pyodide = programs.node_modules() / "pyodide"
    files = {name: (pyodide / name).read_bytes() for name in STOCK_FILES}
    return files | {"numpy.whl": runtime.numpy_wheel().read_bytes()}


def measure(browser: Browser, runs: int = 5) -> Startup:
    """Open the two in turn, each time in a fresh profile, over loopback."""
    ours = assemble.first_visit(site())
    stock = stock_files()
    wheel = runtime.numpy_wheel().name  # `loadPackage` reads the package's name from it
    stock[wheel] = stock.pop("numpy.whl")
    stock |= {"index.html": STOCK_PAGE, "worker.js": STOCK_WORKER.replace("WHEEL", wheel).encode()}
    with serving(ours) as our_url, serving(stock) as stock_url:
        pairs = [(_seconds_to_ready(browser, our_url), _seconds_to_ready(browser, stock_url)) for _ in range(runs)]
    seconds, stock_seconds = map(statistics.median, zip(*pairs, strict=True))
    with_pillow = any(name.startswith("assets/pillow.") for name in ours)
    return Startup(seconds, stock_seconds, _megabytes(ours), _megabytes(stock), with_pillow)


def _seconds_to_ready(browser: Browser, url: str) -> float:
    with browser.new_context() as context:
        page = context.new_page()
        page.add_init_script(NOTE_READY)
        page.goto(url)
        page.wait_for_selector("body[data-state=ready]", state="attached", timeout=TIMEOUT_MS)
        return page.evaluate("window.readyAt") / 1000


def _megabytes(files: dict[str, bytes]) -> float:
    return sum(len(gzip.compress(content, compresslevel=6)) for content in files.values()) / 1e6
