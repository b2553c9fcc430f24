"""The page's Python, and the page itself, in Chromium."""

import base64
import io
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np
from PIL import Image
from playwright.sync_api import Browser, Page

import mazefill
from bench import mazes, peers, startup
from bench.measure import Disagreement, Work, agreed, measured, ms, print_table, verdict
from browsing import serving
from mazefill.site import assemble, runtime

MOST_SLOWDOWN = 5  # times the native time
LONGEST_STALL_MS = 500  # without a frame, beyond which a page feels stuck
FEWEST_PAINTED = 5000  # coloured pixels: several times what the marks of the two ends take
PATIENCE_MS = 600_000
PAGE_SIZES = (2001, 10001)
START_UP_SHARE = 0.6  # of the time that stock Pyodide takes

ASK_WORKER = """(request) => new Promise((resolve, reject) => {
  window.worker ??= new Worker("worker.js", { type: "module" });
  worker.onmessage = ({ data }) => (data.error ? reject(new Error(data.error)) : resolve(data));
  worker.onerror = () => reject(new Error("The worker did not start."));
  worker.postMessage(request);
})"""

# From the choice of a file to the second frame after the answer, by the page's own clock.
WATCH_SOLVING = """() => {
  window.outcome = new Promise((resolve) => addEventListener("change", async () => {
    const began = performance.now();
    let last = began, stall = 0, worked = false, settled = 0;
    while (settled < 2) {
      await new Promise(requestAnimationFrame);
      stall = Math.max(stall, performance.now() - last);
      last = performance.now();
      const { state } = document.body.dataset;
      worked ||= state === "working";
      if (worked && state !== "working") settled++;
    }
    resolve({ seconds: (last - began) / 1000, stall, state: document.body.dataset.state });
  }, { capture: true, once: true }));
}"""

# One notch of the wheel in every frame, from the whole maze down to single cells.
WATCH_ZOOMING = """async () => {
  const wheel = { deltaY: -100, clientX: innerWidth / 2, clientY: innerHeight / 2, bubbles: true, cancelable: true };
  let longest = 0;
  for (let notch = 0; notch < 40; notch++) {
    const began = performance.now();
    document.getElementById("maze").dispatchEvent(new WheelEvent("wheel", wheel));
    await new Promise(requestAnimationFrame);
    longest = Math.max(longest, performance.now() - began);
  }
  return longest;
}"""


def python_in_browser(browser: Browser, cases: list[mazes.Case]) -> None:
    """Print the time of `solve(array)` in Pyodide, beside native Python and a search in JavaScript."""
    files = startup.stock_files() | {f"{number}.bin": case.walls().tobytes() for number, case in enumerate(cases)}
    files |= {"index.html": b"<!doctype html>", "mazefill.zip": runtime.own_code()}
    files["worker.js"] = Path(__file__).with_name("worker.js").read_bytes()

    def rows(page: Page) -> Iterator[list[str]]:
        for number, case in enumerate(cases):
            request = {"file": f"{number}.bin", "width": case.walls().shape[1], "findsEnds": case.finds_ends}
            answer = page.evaluate(ASK_WORKER, request | {"start": list(case.start), "end": list(case.end)})
            native, python, script = measured(peers.ours, case), answer["python"], answer["script"]
            agreed(case.name, {"native": native.result, "Pyodide": python["length"], "JavaScript": script["length"]})
            slower = python["seconds"] / native.elapsed
            times = map(ms, (native.elapsed, python["seconds"], script["seconds"]))
            yield [case.name, *times, f"{slower:.1f}×", verdict(slower <= MOST_SLOWDOWN)]

    with serving(files) as url, browser.new_context() as context:
        page = context.new_page()
        page.goto(url)
        columns = ["Maze", "Native, ms", "Pyodide, ms", "JavaScript, ms", "Against native", f"At most {MOST_SLOWDOWN}×"]
        print_table("Python in the browser", columns, rows(page))


def whole_page(browser: Browser) -> None:
    """Print what the built page takes from being given a PNG to showing its route."""

    def rows(url: str) -> Iterator[list[str]]:
        for size in PAGE_SIZES:
            path = mazes.picture(mazes.backtracker, size, size)
            native = measured(_solving, path)
            with browser.new_context(service_workers="block") as context:
                context.set_default_timeout(PATIENCE_MS)
                page = context.new_page()
                page.goto(url)
                page.wait_for_selector("body[data-state=ready]", state="attached")
                first, second = (_give(page, path, native.result) for _ in range(2))
                painted, zooming = _coloured_pixels(page), _longest_frame_of_zoom(page)
            times = [_against(outcome["seconds"], native.elapsed) for outcome in (first, second)]
            stall = max(first["stall"], second["stall"])
            met = painted >= FEWEST_PAINTED and max(stall, zooming) <= LONGEST_STALL_MS
            frames = f"{stall:.0f}, {zooming:.0f}"
            yield [f"{size}×{size}", f"{native.elapsed:.2f}", *times, frames, f"{painted:,}", verdict(met)]

    columns = [
        "PNG",
        "Native, s",
        f"First file, s; at most {MOST_SLOWDOWN}×",
        f"Second file, s; at most {MOST_SLOWDOWN}×",
        "Longest frame solving, zooming, ms",
        "Route pixels",
        f"Painted, no frame over {LONGEST_STALL_MS} ms",
    ]
    with serving(assemble.hosted()) as url:
        print_table("The page, from file to painted route", columns, rows(url))


def start_up(browser: Browser) -> None:
    """Print the time from navigation to ready."""
    found = startup.measure(browser, runs=3)
    ours = f"mazefill, {'with' if found.with_pillow else 'without'} Pillow"
    rows = [
        ["Stock Pyodide and numpy", f"{found.stock_seconds:.2f}", f"{found.stock_megabytes:.1f}"],
        [ours, f"{found.seconds:.2f}", f"{found.megabytes:.1f}"],
    ]
    print_table("Start-up", ["Site", "Seconds to ready", "MB, gzipped"], rows)
    met = verdict(found.ratio <= START_UP_SHARE)
    print(f"\nThat is {found.ratio:.2f} of the time. The target is at most {START_UP_SHARE}: {met}.")


def _solving(path: Path) -> Work:
    return lambda: mazefill.solve(path).message


def _give(page: Page, path: Path, sentence: str) -> dict[str, Any]:
    page.evaluate(WATCH_SOLVING)
    page.locator("input[type=file]").first.set_input_files(path)
    outcome = page.evaluate("outcome")
    said = page.get_by_role("status").inner_text()
    if outcome["state"] != "solved" or sentence not in said:
        raise Disagreement(f"On {path.name} the page says {said!r}, and the library {sentence!r}.")
    return outcome


def _against(seconds: float, native: float) -> str:
    return f"{seconds:.2f}; {seconds / native:.1f}×, {verdict(seconds <= MOST_SLOWDOWN * native)}"


def _canvas(page: Page) -> str:
    return page.evaluate("document.getElementById('maze').toDataURL()")


def _longest_frame_of_zoom(page: Page) -> float:
    before = _canvas(page)
    longest = page.evaluate(WATCH_ZOOMING)
    if _canvas(page) == before:
        raise Disagreement("Turning the wheel did not zoom the page.")
    return longest


def _coloured_pixels(page: Page) -> int:
    """How much of the canvas is strongly coloured. The maze is black and white, so that is the route and its ends."""
    canvas = Image.open(io.BytesIO(base64.b64decode(_canvas(page).partition(",")[2]))).convert("RGB")
    return int(np.count_nonzero(np.ptp(np.asarray(canvas), axis=2) > 100))
