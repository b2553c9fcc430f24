"""Each gives a result or a message that names the cause, and the page goes on working."""

import io
import struct
import zlib

import numpy as np
import pytest
from PIL import Image
from playwright.sync_api import expect

from browser.mazes import CELLS, PATH, SAMPLES, WALLS, as_svg, at, picture
from mazefill.generate import generate

NO_MORE_MEMORY = "() => { WebAssembly.Memory.prototype.grow = () => { throw new RangeError('Out of memory'); }; }"
BUSY_FOR_EVER = "() => { Blob.prototype.arrayBuffer = () => { for (;;); }; }"


def saved(image, kind="PNG", **options):
    file = io.BytesIO()
    image.save(file, kind, **options)
    return file.getvalue()


def claiming(width, height):
    """A tiny PNG whose header gives another size."""
    data = saved(picture())
    header = b"IHDR" + struct.pack(">II", width, height) + data[24:29]
    return data[:12] + header + struct.pack(">I", zlib.crc32(header)) + data[33:]


REFUSED = {
    "empty": (b"", "empty"),
    "cut short": (saved(picture())[:300], "cut short"),
    "PDF": (b"%PDF-1.7\n1 0 obj", "PDF"),
    "HEIC": (b"\0\0\0\x18ftypheic\0\0\0\0mif1heic" + bytes(99), "HEIC"),
    "binary": (bytes(range(256)), "not a picture"),
    "broken SVG": (as_svg()[:200], "SVG is damaged"),
    "past the limit": (claiming(15001, 15001), "120 megapixels"),
    "stray character": ("1 0 1\n1 7 1\n1 0 1", "7"),
}
ODD = {
    "1×1": np.zeros((1, 1), bool),
    "white": np.zeros((200, 200), bool),
    "black": np.ones((200, 200), bool),
    "noise": np.random.default_rng(1).random((200, 200)) < 0.5,
    "checkerboard": np.indices((200, 200)).sum(0) % 2 == 0,
    "1×100000": np.zeros((100000, 1), bool),
}


def test_a_refused_file_leaves_the_maze_and_its_edits(user):
    user.tap(at(CELLS[6]), at(CELLS[20]))
    before = user.canvas()
    for case, (content, words) in REFUSED.items():
        assert user.drop(content, "bad.png") == "error", case
        assert words in user.status, case
        assert (user.canvas() == before).all(), case
    assert user.press("OK") == "solved"
    user.key("ControlOrMeta+z")
    assert user.share(PATH) == 1


def test_a_folder_and_an_address_from_another_tab(user):
    user.release(user.folder)
    assert (user.settle(), "folder" in user.status) == ("error", True)
    address = "https://pictures.invalid/maze.png"
    user.release(items={"text/uri-list": address, "text/html": f'<img src="{address}">'})
    assert (user.settle(), "web address" in user.status) == ("error", True)
    assert user.share(PATH) == 1


@pytest.mark.parametrize("case", ODD)
def test_a_picture_of_no_maze_gets_no_route_and_undo_brings_the_maze_back(user, case):
    assert user.drop(ODD[case]) in ("no-maze", "needs-ends", "no-route")
    assert user.count() == 0
    user.key("ControlOrMeta+z")
    assert user.share(PATH) == 1


def test_the_last_maze_outlasts_several_pictures_of_nothing(user):
    user.tap(at(CELLS[6]), at(CELLS[20]))
    for case in "white", "black", "1×1":
        assert user.drop(ODD[case]) == "no-maze"
    assert user.press("Back to the last maze") == "solved"
    assert (user.share(at(CELLS[8:19])), user.share(at(CELLS[22:]))) == (1, 0)


def test_a_mislabelled_file_an_animation_and_several_files(user):
    assert user.drop(saved(picture(WALLS.T)), "maze.txt") == "solved"
    assert user.drop(saved(picture(), "GIF", save_all=True, append_images=[picture(~WALLS)]), "a.gif") == "solved"
    assert user.share(PATH) == 1
    user.release(user.file("Notes", "notes.txt"), user.file(picture(WALLS.T), "second.png"))
    assert user.settle() == "solved"
    expect(user.page.locator("#notes")).to_contain_text("of 2 files, this is second.png")


def test_markup_in_a_name_or_an_svg_stays_inert(user):
    name = "<img src=x onerror=window.ran=1>.svg"
    active = '<script>top.ran = 1</script><image href="https://pictures.invalid/x.png" onerror="top.ran = 1"/>'
    assert user.drop(as_svg(more=active), name) == "solved"
    expect(user.page.locator("#name")).to_have_text(name)
    assert user.page.evaluate("() => window.ran") is None


def test_out_of_memory_python_restarts_with_the_picture_and_the_edits(newcomer, site_url):
    walls = generate(1000, 1000, seed=1)
    user = newcomer.visit(site_url)
    user.drop(walls)
    user.tap((501, 501), (1501, 1501))
    sentence, before = user.status, user.canvas()

    user.page.workers[0].evaluate(NO_MORE_MEMORY)
    user.drop(Image.new("1", (10000, 10000)))
    assert (user.state, "ran out of memory" in user.status) == ("error", True)
    assert user.press("Back to the last maze") == "solved"
    assert user.status == sentence
    assert (user.canvas() == before).all()


def test_long_work_can_be_cancelled_and_taken_up_again(user):
    user.page.workers[0].evaluate(BUSY_FOR_EVER)
    user.release(SAMPLES / "square.png")
    user.expect_status("Opening the maze")
    user.page.locator("#name", has_text="square.png").wait_for()
    assert user.press("Cancel") == "ready"
    assert user.count() == 0
    assert user.press("Solve again") == "solved"
    assert user.count() > 1000


def test_memory_does_not_grow_with_the_number_of_drops(user):
    path = user.file(picture().resize((2900, 2300), Image.Resampling.NEAREST))

    def held_after(drops):
        for _ in range(drops):
            assert user.drop(path) == "solved"
        user.devtools.send("HeapProfiler.collectGarbage")
        return user.devtools.send("Runtime.getHeapUsage")["backingStorageSize"]

    settled = held_after(2)
    assert held_after(6) < settled + 2900 * 2300
