"""Each gives a result or a message that names the cause, and the page goes on working."""

import struct
import zlib

import numpy as np
import pytest
from playwright.sync_api import expect

from browser.mazes import CELLS, PATH, WALLS, as_svg, at, picture, saved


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
    "ragged": ("1,0,1\n1,0\n1,0,1", "Line 2"),
}
ODD = {
    "1×1": np.zeros((1, 1), bool),
    "white": np.zeros((200, 200), bool),
    "black": np.ones((200, 200), bool),
    "noise": np.random.default_rng(1).random((200, 200)) < 0.5,
    "checkerboard": np.indices((200, 200)).sum(0) % 2 == 0,
    "1×100000": np.zeros((100000, 1), bool),
    "one huge room": np.pad(np.zeros((2000, 2000), bool), 1, constant_values=True),
}


def test_a_refused_file_leaves_the_maze_and_its_edits(user):
    user.choose_ends(at(CELLS[6]), at(CELLS[20]))
    before = user.canvas()
    for case, (content, words) in REFUSED.items():
        assert user.drop(content, "bad.png") == "error", case
        assert words in user.status, case
        assert (user.canvas() == before).all(), case
    assert user.press("OK") == "solved"
    user.key("ControlOrMeta+z")
    assert user.share(PATH) == 1


@pytest.mark.pillow
def test_the_limit_holds_for_formats_that_only_pillow_reads(user):
    assert user.drop(b"P4 12000 12000\n" + bytes(99), "vast.pbm") == "error"
    assert "120 megapixels" in user.status


def test_ends_outside_the_picture_or_in_one_place(user):
    user.choose_ends((-30, 100), (-30, 150))
    assert user.share(PATH) == 1
    user.drag(at(CELLS[-1]), (at(CELLS[-1])[0], picture().height + 6))
    assert user.answer()["end"][1] <= picture().height - 1
    user.key("ControlOrMeta+z")
    assert user.drag(at(CELLS[-1]), at(CELLS[0]) + 1) == "needs-ends"
    assert ("same" in user.status, user.count()) == (True, 0)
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
    user.choose_ends(at(CELLS[6]), at(CELLS[20]))
    for case in "white", "black", "1×1":
        assert user.drop(ODD[case]) == "no-maze"
    assert user.press("Back to the last maze") == "solved"
    assert (user.share(at(CELLS[8:19])), user.share(at(CELLS[22:]))) == (1, 0)


def test_a_mislabelled_file_and_an_animation(user):
    assert user.drop(saved(picture(WALLS.T)), "maze.txt") == "solved"
    assert user.drop(saved(picture(), "GIF", save_all=True, append_images=[picture(~WALLS)]), "a.gif") == "solved"
    assert user.share(PATH) == 1


def test_markup_in_a_name_or_an_svg_stays_inert(user):
    name = "<img src=x onerror=window.ran=1>.svg"
    active = '<script>top.ran = 1</script><image href="https://pictures.invalid/x.png" onerror="top.ran = 1"/>'
    assert user.drop(as_svg(more=active), name) == "solved"
    expect(user.page.locator("#name")).to_have_text(name)
    assert user.page.evaluate("() => window.ran") is None
