"""Use the page as a person would, and read back what it paints."""

import base64
import contextlib
import io
import json
import re
import time
from pathlib import Path

import numpy as np
from PIL import Image
from playwright.sync_api import expect

ROUTE, START, END = (216, 27, 96), (0, 114, 178), (240, 160, 0)
SETTLED = "body:not([data-state=loading], [data-state=working])"
TWO_FRAMES = "() => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))"
# Until no work is in hand, and the view has stopped gliding and has been painted.
AT_REST = """async () => {
  const isBusy = () => stage.__transition || ["loading", "working"].includes(document.body.dataset.state);
  for (let calm = 0; calm < 2; calm = isBusy() ? 0 : calm + 1) await new Promise(requestAnimationFrame);
  return true;
}"""
COPY_PICTURE = """(bytes) => {
  const picture = new Blob([Uint8Array.from(bytes)], { type: "image/png" });
  return navigator.clipboard.write([new ClipboardItem({ "image/png": picture })]);
}"""
# Reading a file of this many bytes waits until `go()` is called.
HOLD_FILE = """(size) => {
  const { arrayBuffer } = Blob.prototype;
  const allowed = new Promise((go) => { window.go = go; });
  Blob.prototype.arrayBuffer = async function () {
    if (this.size === size) await allowed;
    return arrayBuffer.call(this);
  };
}"""
# These two look at the canvas where it is, which is far quicker than fetching it.
COLOURS = """(json) => {
  const [{ k, x, y }, { width, height }] = [stage.__zoom, maze];
  const { data } = maze.getContext("2d").getImageData(0, 0, width, height);
  return JSON.parse(json).flatMap((point) => {
    const [column, row] = [x, y].map((at, axis) => Math.floor(((point[axis] + 0.5) * k + at) * devicePixelRatio));
    if (column < 0 || row < 0 || column >= width || row >= height) throw new Error(`${point} is out of view`);
    return [0, 1, 2].map((channel) => data[4 * (row * width + column) + channel]);
  });
}"""
COUNT = """([red, green, blue]) => {
  const { data } = maze.getContext("2d").getImageData(0, 0, maze.width, maze.height);
  let count = 0;
  for (let at = 0; at < data.length; at += 4) {
    count += Math.max(Math.abs(data[at] - red), Math.abs(data[at + 1] - green), Math.abs(data[at + 2] - blue)) <= 30;
  }
  return count;
}"""

# Counts the calls to Python, and notes each stage that it reports, each <body data-state> and each sentence shown.
SPY = """
window.calls = 0;
window.states = [];
window.sentences = [];
window.stages = [];
const start = MessagePort.prototype.start;
MessagePort.prototype.start = function () {
  this.addEventListener("message", ({ data }) => stages.push(data?.argumentList?.[0]?.value));
  start.call(this);
};
const post = Worker.prototype.postMessage;
Worker.prototype.postMessage = function (...values) { window.calls++; return post.apply(this, values); };
new MutationObserver((changes) => {
  for (const { type, addedNodes, target } of changes) {
    if (type === "attributes") states.push(document.body.dataset.state);
    else if (target.id === "status") sentences.push(addedNodes[0]?.textContent);
  }
}).observe(document, { subtree: true, childList: true, attributeFilter: ["data-state"] });
"""


def is_near(pixels, colour, tolerance=30):
    return (np.abs(np.asarray(pixels)[..., :3].astype(int) - colour) <= tolerance).all(-1)


class Visitor:
    """Points are in picture pixels unless a name says screen. `folder` takes the files that are dropped."""

    def __init__(self, page, folder):
        self.page, self.folder = page, Path(folder)
        self.devtools = page.context.new_cdp_session(page)
        page.add_init_script(SPY)

    def visit(self, url):
        self.page.goto(url)
        self.settle()
        return self

    def settle(self):
        """Wait for the work in hand to end, and give the state that it ends in."""
        self.page.wait_for_selector(SETTLED, state="attached")
        self.page.wait_for_function(AT_REST)  # unlike `evaluate`, this gives up in the end
        return self.state

    @property
    def state(self):
        return self.page.get_attribute("body", "data-state")

    @property
    def status(self):
        return self.page.get_by_role("status").inner_text()

    @property
    def worker(self):
        """The newest one: a worker that was stopped while busy lingers for a few seconds."""
        return self.page.workers[-1]

    def file(self, content, name="maze.png"):
        """A file that holds a Pillow image, a matrix of walls drawn 1 px wide, text or bytes."""
        path = self.folder / name
        if isinstance(content, np.ndarray):
            content = Image.fromarray(~content)
        if isinstance(content, Image.Image):
            content.save(path)
        else:
            path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    def release(self, *paths, items=None):
        """A real drop, made by the browser itself, of files or of {type: text}. Does not wait for the result."""
        items = [{"mimeType": kind, "data": text} for kind, text in (items or {}).items()]
        data = {"items": items, "files": [str(path) for path in paths], "dragOperationsMask": 1}
        self.page.evaluate("() => { states.length = sentences.length = stages.length = 0; }")
        for step in "dragEnter", "dragOver", "drop":
            self.devtools.send("Input.dispatchDragEvent", {"type": step, "x": 180, "y": 300, "data": data})
        self.page.wait_for_function("() => states.length > 0")

    def drop(self, content, name="maze.png"):
        self.release(content if isinstance(content, Path) else self.file(content, name))
        return self.settle()

    def press(self, name):
        """Click the button, radio button or checkbox whose name begins with `name`."""
        begins = re.compile(rf"^\s*{re.escape(name)}\b")
        control = self.page.get_by_role("button", name=begins).or_(self.page.locator("label", has_text=begins))
        control.filter(visible=True).first.click()
        return self.settle()

    def middle_of(self, name):
        """Where on the screen the button is whose name begins with `name`."""
        box = self.page.get_by_role("button", name=re.compile(f"^{name}")).last.bounding_box()
        return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2

    def open_panel(self, name):
        if not self.page.get_by_role("region", name=name, exact=True).is_visible():
            self.press(name)

    def key(self, *keys):
        for key in keys:
            self.page.keyboard.press(key)
            self.settle()
        return self.state

    def blur(self):
        """Take the focus away, and with it the crosshair that a key brings up."""
        self.page.evaluate("() => document.activeElement.blur()")
        self.settle()

    def slide(self, selector, value):
        self.page.locator(selector).fill(str(value))
        return self.settle()

    @property
    def camera(self):
        """Scale, x and y, from where d3-zoom keeps them."""
        return self.page.evaluate("() => { const { k, x, y } = stage.__zoom; return [k, x, y]; }")

    def on_screen(self, points):
        k, x, y = self.camera
        return (np.asarray(points, float) + 0.5) * k + (x, y)

    def tap(self, *points):
        for point in points:
            self.page.mouse.click(*self.on_screen(point))
        return self.settle()

    def choose_ends(self, start, end):
        """With the Ends tool. The panel is left as it was found."""
        was_open = self.page.get_by_role("region", name="Edit").is_visible()
        self.open_panel("Edit")
        self.press("Ends")
        self.tap(start, end)
        return self.state if was_open else self.press("Edit")

    def drag(self, start, end):
        start, end = self.on_screen([start, end])
        self.page.mouse.move(*start)
        self.page.mouse.down()
        self.page.mouse.move(*end, steps=4)
        self.page.mouse.up()
        return self.settle()

    def touch(self, *moves):
        """Each move gives the screen position of every finger."""
        for kind, fingers in zip(["touchStart", *["touchMove"] * len(moves)], moves, strict=False):
            points = [{"x": x, "y": y, "id": n} for n, (x, y) in enumerate(fingers)]
            self.devtools.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
            self.page.evaluate(TWO_FRAMES)
        self.devtools.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
        return self.settle()

    def double_tap(self, screen_point, drift):
        """The events carry their own times, so a busy machine cannot pull the two taps apart."""
        (x, y), began = screen_point, time.time()
        for n, fingers in enumerate([[{"x": x, "y": y}], [], [{"x": x + drift, "y": y}], []]):
            event = {"type": "touchStart" if fingers else "touchEnd", "touchPoints": fingers}
            self.devtools.send("Input.dispatchTouchEvent", {**event, "timestamp": began + 0.06 * n})
        return self.settle()

    @contextlib.contextmanager
    def sized(self, width, height):
        before = self.page.viewport_size
        self.page.set_viewport_size({"width": width, "height": height})
        self.settle()
        try:
            yield
        finally:
            self.page.set_viewport_size(before)
            self.settle()

    def copy(self, content):
        """Put text or a Pillow image on the clipboard."""
        if isinstance(content, str):
            self.page.evaluate("(text) => navigator.clipboard.writeText(text)", content)
        else:
            self.page.evaluate(COPY_PICTURE, list(self.file(content).read_bytes()))

    @property
    def clipboard(self):
        return self.page.evaluate("() => navigator.clipboard.readText()")

    def copy_link(self, puzzle=None):
        self.press("Share")
        if puzzle is not None:
            self.page.get_by_label("as a puzzle").set_checked(puzzle)
        self.press("Copy link")
        expect(self.page.locator("#share-result")).not_to_be_empty()
        return self.clipboard

    def follow(self, address):
        self.page.evaluate("(address) => { states.length = 0; location.href = address; }", address)
        self.page.wait_for_function("() => states.length > 0")
        return self.settle()

    def canvas(self, name="maze"):
        """The RGBA pixels of a canvas."""
        url = self.page.evaluate("(name) => document.getElementById(name).toDataURL()", name)
        return np.asarray(Image.open(io.BytesIO(base64.b64decode(url.split(",")[1]))).convert("RGBA"))

    def colours(self, points):
        return np.array(
            self.page.evaluate(COLOURS, json.dumps(np.reshape(points, (-1, 2)).tolist())), np.uint8
        ).reshape(-1, 3)

    def share(self, points, colour=ROUTE, tolerance=30):
        """The share of `points` that are painted in `colour`."""
        return is_near(self.colours(points), colour, tolerance).mean()

    def count(self, colour=ROUTE):
        return self.page.evaluate(COUNT, [int(level) for level in colour])

    def download(self, name):
        self.press("Download")
        with self.page.expect_download() as download:
            self.page.locator("#download-menu").get_by_role("button", name=re.compile(f"^{name}")).click()
        self.settle()
        return download.value

    def answer(self):
        """The downloaded JSON."""
        return json.loads(self.download("JSON").path().read_text())

    def ends(self):
        route = self.answer()["route"]
        return [route[0], route[-1]]

    def expect_status(self, text):
        expect(self.page.get_by_role("status")).to_contain_text(text)
