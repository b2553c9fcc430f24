"""Playing a maze and making a book, in the built page."""

import time
from collections.abc import Iterator
from pathlib import Path

import numpy as np
from PIL import Image
from playwright.sync_api import Browser

import mazefill
from bench import mazes
from bench.measure import Disagreement, print_table
from bench.page import give, ready
from bench.startup import site
from browsing import serving

SQUARES = 100  # a side, of the maze that is played
PIXELS = 4  # to a cell of its matrix
GLIDE_MS = 1000
BOOK = {"#columns": "20", "#rows": "20", "#count": "20", "#seed": str(mazes.SEED)}
BOOK_SHAPES = "square", "round", "weave"

# Once a finger is down, move it to the next point in every frame, wherever the view has gone. Gives the frames' times.
TRACE = """async (points) => {
  const times = [];
  for (const [across, down] of points) {
    times.push(await new Promise(requestAnimationFrame));
    const { k, x, y } = stage.__zoom;
    const move = { pointerId: finger, pointerType: "touch", clientX: across * k + x, clientY: down * k + y };
    stage.dispatchEvent(new PointerEvent("pointermove", move));
  }
  return times;
}"""
NOTE_FINGER = "addEventListener('pointerdown', (event) => { window.finger = event.pointerId; }, true)"


def playing(browser: Browser, folder: Path) -> None:
    """Print the frames while a finger traces the whole route, a square in each."""
    walls, path = mazes.kruskal(2 * SQUARES + 1, 2 * SQUARES + 1), folder / "played.png"
    Image.fromarray(~np.pad(walls, 2).repeat(PIXELS, 0).repeat(PIXELS, 1)).save(path)
    route = (mazefill.solve(walls).route + 2.5) * PIXELS
    with serving(site()) as url, ready(browser, url, has_touch=True) as page:
        give(page, path, "Solved")
        page.locator("[aria-controls=play]").dispatch_event("click")
        page.wait_for_selector("body[data-play=playing][data-state=solved]", state="attached")
        page.wait_for_function("stage.__zoom.k > 1")  # the view glides to the start
        page.wait_for_timeout(GLIDE_MS)
        scale, *shift = page.evaluate("[stage.__zoom.k, stage.__zoom.x, stage.__zoom.y]")
        x, y = route[0] * scale + shift
        page.evaluate(NOTE_FINGER)
        touch = {"type": "touchStart", "touchPoints": [{"x": x, "y": y}]}
        page.context.new_cdp_session(page).send("Input.dispatchTouchEvent", touch)
        frames = np.diff(page.evaluate(TRACE, [*route[1::2].tolist(), route[-1].tolist()]))
        if page.get_attribute("body", "data-play") != "won":
            raise Disagreement("The trail did not follow the finger to the end.")
    row = [f"{SQUARES}×{SQUARES}", f"{len(route) // 2:,}", f"{1000 / frames.mean():.0f}", f"{frames.max():.0f}"]
    print_table("Play", ["Maze", "Squares traced", "Frames a second", "Longest frame, ms"], [row])


def making(browser: Browser) -> None:
    """Print the time from a click to the download of a book, and of its key."""

    def rows(url: str) -> Iterator[list[str]]:
        with ready(browser, url) as page:
            page.locator(".generate").filter(visible=True).first.click()
            page.locator("label", has=page.locator("[name=making][value=book]")).click()
            for field, value in BOOK.items():
                page.fill(field, value)
            for shape in BOOK_SHAPES:
                page.select_option("#shape", shape)
                page.wait_for_selector("#preview[aria-busy=false]")
                times = []
                for button in "pdf", "key":
                    began = time.perf_counter()
                    with page.expect_download():
                        page.click(f"#new-maze button[value={button}]")
                    times.append(f"{time.perf_counter() - began:.1f}")
                yield [shape, *times]

    with serving(site()) as url:
        print_table("A book of 20 mazes of 20×20, made in the page", ["Shape", "Book, s", "Key, s"], rows(url))
