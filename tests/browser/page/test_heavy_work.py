"""Huge mazes, long work, and memory."""

import numpy as np
from PIL import Image

import mazefill
from browser.mazes import picture
from shortcuts import plain_walls

NO_MORE_MEMORY = "() => { WebAssembly.Memory.prototype.grow = () => { throw new RangeError('Out of memory'); }; }"
NOTE_GROWTH = """() => {
  self.grown = 0;
  const { grow } = WebAssembly.Memory.prototype;
  WebAssembly.Memory.prototype.grow = function (pages) { self.grown += pages * 65536; return grow.call(this, pages); };
}"""


def binary_tree(side):
    """A perfect maze that is quick to make at any size: each cell opens either up or to the left."""
    up = np.random.default_rng(1).random((side, side), np.float32) < 0.5
    up[:, 0], up[0, 1:] = True, False
    walls = np.ones((2 * side + 1, 2 * side + 1), bool)
    walls[1::2, 1::2], walls[:-1:2, 1::2], walls[1::2, :-1:2], walls[-1, -2] = False, ~up, up, False
    return walls


def test_a_hundred_megapixels_are_solved_painted_and_explored(newcomer, site_url):
    walls = binary_tree(5000)
    route = mazefill.solve(walls).route
    user = newcomer.visit(site_url)
    assert user.drop(walls) == "solved"
    assert len(user.page.evaluate("() => sentences")) > 3, "the stages are shown"
    assert user.share(route[len(route) // 20 : -len(route) // 20]) > 0.95

    calls = user.page.evaluate("() => calls")
    for _ in range(8):
        user.press("Zoom in")
    k, x, y = user.camera
    left, top = int((500 - x) / k), int((250 - y) / k)
    rows, cols = np.nonzero(walls[top : top + 12, left : left + 12])
    assert user.share(np.column_stack([cols + left, rows + top]), (0, 0, 0)) == 1
    assert user.count() > 300
    assert user.page.evaluate("() => calls") == calls


def test_out_of_memory_python_restarts_with_the_picture_and_the_edits(newcomer, site_url):
    walls = plain_walls(1000, 1000, seed=1)
    user = newcomer.visit(site_url)
    user.drop(walls)
    user.choose_ends((501, 501), (1501, 1501))
    sentence, before = user.status, user.canvas()

    user.worker.evaluate(NO_MORE_MEMORY)
    user.drop(Image.new("1", (10000, 10000)))
    assert (user.state, "ran out of memory" in user.status) == ("error", True)
    assert user.press("OK") == "solved"
    assert sentence.endswith(user.status)
    assert (user.canvas() == before).all()

    user.answer()  # the new Python reads the picture again
    user.worker.evaluate(NO_MORE_MEMORY)
    user.press("Check")
    user.press("Check")
    assert (user.state, "ran out of memory" in user.status) == ("error", True)
    assert (user.canvas() == before).all()
    assert user.key("ControlOrMeta+z") == "solved"
    assert user.key("ControlOrMeta+Shift+z") == "solved"
    assert sentence.endswith(user.status)


def test_fifty_large_drops_do_not_grow_memory(user):
    width, height = 2900, 2300
    path = user.file(picture().resize((width, height), Image.Resampling.NEAREST))
    worker = user.worker

    def held_after(drops):
        """Bytes in the page's arrays."""
        for _ in range(drops):
            assert user.drop(path) == "solved"
        user.devtools.send("HeapProfiler.collectGarbage")
        return user.devtools.send("Runtime.getHeapUsage")["backingStorageSize"]

    settled = held_after(3)
    worker.evaluate(NOTE_GROWTH)
    assert held_after(47) < settled + width * height
    assert worker.evaluate("() => grown") < 10 * width * height
