"""The built page in Chromium: from a file to its painted route, and from a click to Watch or Check."""

import base64
import io
import statistics
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import numpy as np
from PIL import Image
from playwright.sync_api import Browser, Page

import drawing
import mazefill
from bench import mazes
from bench.measure import Disagreement, Work, measured, print_table
from bench.pictures import drawn_photo
from bench.startup import site
from browsing import serving

SMALL, LARGE = 2001, 10001
FEWEST_PAINTED = 5000  # coloured pixels: several times what the marks of the two ends take
TIMEOUT_MS = 600_000
PICTURES = 15  # the first of the drawn mix

# From an event to the second frame after the work that it began, by the page's own clock.
WATCH_WORK = """(event) => {
  window.outcome = new Promise((resolve) => addEventListener(event, async () => {
    const began = performance.now();
    const stages = new Set();
    let last = began, stall = 0, worked = false, settled = 0;
    while (settled < 2) {
      await new Promise(requestAnimationFrame);
      stall = Math.max(stall, performance.now() - last);
      last = performance.now();
      const { state } = document.body.dataset;
      worked ||= state === "working";
      if (state === "working") stages.add(document.getElementById("status").textContent);
      if (worked && state !== "working") settled++;
    }
    resolve({ seconds: (last - began) / 1000, stall, stages: stages.size, state: document.body.dataset.state });
  }, { capture: true, once: true }));
}"""

# Python's heap never shrinks, so its size after it last grew is its peak.
WATCH_HEAP = """() => {
  const { grow } = WebAssembly.Memory.prototype;
  WebAssembly.Memory.prototype.grow = function (pages) {
    if (!(self.heap?.buffer.byteLength > this.buffer.byteLength)) self.heap = this; // the convolution has a small one
    return grow.call(this, pages);
  };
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


def files(browser: Browser) -> None:
    """Print what the page takes from being given a PNG to showing its route."""

    def rows(url: str) -> Iterator[list[str]]:
        for size in SMALL, LARGE:
            path = mazes.picture(mazes.backtracker, size, size)
            native = measured(_solving, path)
            with ready(browser, url) as page:
                first, second = (give(page, path, native.result) for _ in range(2))
                if _coloured_pixels(page) < FEWEST_PAINTED:
                    raise Disagreement(f"The page did not paint the route of {path.name}.")
                frames = f"{max(first['stall'], second['stall']):.0f}, {_longest_frame_of_zoom(page):.0f}"
            times = [_against(outcome["seconds"], native.elapsed) for outcome in (first, second)]
            yield [f"{size}×{size}", *times, frames]

    columns = ["PNG", "First file, s", "Second file, s", "Longest frame solving, zooming, ms"]
    with serving(site()) as url:
        print_table("The page, from file to painted route", columns, rows(url))


def drawn_pictures(folder: Path, count: int = PICTURES) -> list[Path]:
    """Write the first pictures of the drawn mix into `folder`."""
    paths = [folder / f"picture-{seed}.png" for seed in range(count)]
    for seed, path in enumerate(paths):
        drawing.picture(seed).image.save(path, compress_level=1)
    return paths


def pictures(browser: Browser, folder: Path) -> None:
    """Print what the page takes on ordinary pictures, and on a photo of 48 megapixels."""
    paths = drawn_pictures(folder)
    native = measured(_solving_each, paths, patience=1e-9).result
    photo, large = drawn_photo("square").image, folder / "48-megapixels.jpg"
    photo.resize((2 * photo.width, 2 * photo.height)).save(large, quality=90)

    with serving(site()) as url:
        with ready(browser, url) as page:
            shown = [time_file(page, path) for path in paths]
        with ready(browser, url) as page:
            (worker,) = page.workers
            worker.evaluate(WATCH_HEAP)
            seconds, heap = give(page, large, "Solved")["seconds"], worker.evaluate("heap.buffer.byteLength")

    times = [outcome["seconds"] for outcome in native], [outcome["seconds"] for outcome in shown]
    same = sum(ours["state"] == theirs["state"] for ours, theirs in zip(native, shown, strict=True))
    row = [f"{pick(each):.2f}" for each in times for pick in (statistics.median, max)]
    row += [str(statistics.median_low(outcome["stages"] for outcome in shown)), f"{same} of {PICTURES}"]
    columns = ["Native median, s", "Longest", "Page median, s", "Longest", "Stages shown", "Same status"]
    print_table(f"The page on {PICTURES} drawn pictures", columns, [row])
    row = [f"{2 * photo.width}×{2 * photo.height}", f"{seconds:.1f}", f"{heap / 1e6:.0f}"]
    print_table("The page on a 48-megapixel photo", ["JPEG", "Seconds", "Python's heap, MB"], [row])


def panels(browser: Browser, size: int = LARGE) -> None:
    """Print what Watch and Check take to work out, against solving the same file."""

    def rows(url: str) -> Iterator[list[str]]:
        for make in mazes.backtracker, mazes.looped:
            path = mazes.picture(make, size, size)
            with ready(browser, url) as page:
                solving = give(page, path, "Solved")["seconds"]
                page.locator("[aria-controls=watch]").dispatch_event("click")
                watching, checking = (_click(page, control) for control in ("#run", "[aria-controls=check]"))
                if "Dead ends" not in page.locator("#figures").inner_text():
                    raise Disagreement(f"Check gave no figures for {path.name}.")
            yield [make.__name__, _against(watching, solving), _against(checking, solving)]

    with serving(site()) as url:
        print_table(f"Watch and Check at {size}×{size}", ["PNG", "Watch, s", "Check, s"], rows(url))


@contextmanager
def ready(browser: Browser, url: str, **device: Any) -> Iterator[Page]:
    """A fresh visit to the page."""
    with browser.new_context(service_workers="block", **device) as context:
        context.set_default_timeout(TIMEOUT_MS)
        page = context.new_page()
        page.goto(url)
        page.wait_for_selector("html[data-warm]", state="attached")  # ready, and warmed up while idle
        yield page


def _click(page: Page, control: str) -> float:
    page.evaluate(WATCH_WORK, "click")
    page.locator(control).dispatch_event("click")
    outcome = page.evaluate("outcome")
    if outcome["state"] != "solved":
        raise Disagreement(f"After a click on {control} the page says {page.locator('#status').inner_text()!r}.")
    return outcome["seconds"]


def _solving(path: Path) -> Work:
    return lambda: mazefill.solve(path).message


def _solving_each(paths: list[Path]) -> Work:
    def outcome(path: Path) -> dict[str, Any]:
        began = time.perf_counter()
        return {"state": mazefill.solve(path).status, "seconds": time.perf_counter() - began}

    outcome(paths[0])  # the page has warmed up too
    return lambda: [outcome(path) for path in paths]


def time_file(page: Page, path: Path) -> dict[str, Any]:
    """Open a file, and give the `seconds` until its answer is painted and the `state` that the page ends in."""
    page.evaluate(WATCH_WORK, "change")
    page.locator("#file").set_input_files(path)
    return page.evaluate("outcome")


def give(page: Page, path: Path, sentence: str) -> dict[str, Any]:
    """Open a file, which the page must solve with `sentence`."""
    outcome = time_file(page, path)
    said = page.locator("#status").inner_text()
    if outcome["state"] != "solved" or sentence not in said:
        raise Disagreement(f"On {path.name} the page says {said!r}, and the library {sentence!r}.")
    return outcome


def _against(seconds: float, other: float) -> str:
    return f"{seconds:.2f}; {seconds / other:.1f}×"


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
