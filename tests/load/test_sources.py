import sys

import numpy as np
import pytest

from mazefill import InputError
from mazefill.load import UnknownFormat
from mazefill.model import limits
from shortcuts import load


@pytest.mark.parametrize(
    ("data", "cause", "for_a_browser"),
    [
        (b"", "empty", False),
        (b" \r\n\n", "empty", False),
        (b"%PDF-1.7\n1 0 obj", "PDF", False),
        (b"%!PS-Adobe-3.0 EPSF-3.0\n%%BoundingBox: 0 0 1 1", "PostScript", False),
        (b"PK\x03\x04\x14\0", "archive", False),
        (b"\x93NUMPY\x01\0", "numpy.load", False),
        (b"<!DOCTYPE html><p><svg></svg>", "web page", False),
        (b"Dear diary,\nnothing today.", "not a picture", False),
        (b"https://example.org/maze.png", "web address", False),
        (b"\0\0\0\x18ftypheic\0\0\0\0", "HEIC", True),
        (b'<svg xmlns="http://www.w3.org/2000/svg"><script>1</script></svg>', "SVG", True),
        (b'\xef\xbb\xbf<?xml version="1.0"?>\n<!-- drawn -->\n<svg/>', "SVG", True),
        (bytes(range(256)), "not a picture", True),
        ("1 1\n0 0".encode("utf-16"), "UTF-8", True),
    ],
)
def test_a_file_that_is_no_maze_is_named_for_what_it_is(data, cause, for_a_browser):
    with pytest.raises(InputError, match=cause) as caught:
        load(data)
    assert isinstance(caught.value, UnknownFormat) == for_a_browser


def test_without_pillow_a_picture_is_left_to_the_browser(monkeypatch):
    monkeypatch.setitem(sys.modules, "PIL", None)
    monkeypatch.delitem(sys.modules, "mazefill.load.picture", raising=False)
    with pytest.raises(UnknownFormat, match="needs Pillow"):
        load(b"\x89PNG\r\n\x1a\n")
    assert load(b"10\n01").size == (2, 2)


def test_paths_that_are_no_file(tmp_path):
    with pytest.raises(InputError, match="folder"):
        load(tmp_path)
    with pytest.raises(InputError, match="no such file"):
        load(tmp_path / "missing.png")
    with pytest.raises(InputError, match="web address"):
        load("https://example.org/maze.png")


@pytest.mark.parametrize("dtype", [bool, np.uint8, int, float])
def test_an_array_is_copied_as_walls(dtype):
    matrix = np.array([[1, 0, 1], [0, 0, 1]], dtype)
    maze = load(matrix)
    matrix[:] = 0
    assert maze.walls.tolist() == [[True, False, True], [False, False, True]]
    assert maze.size == (3, 2)


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        ([[1, 0], [1]], "differ in length"),
        ([1, 0], "has 1"),
        (np.zeros((2, 2, 3)), "has 3"),
        (np.zeros((0, 4)), "empty"),
        ([[1, 0], [255, 0]], r"255 at \(0, 1\)"),
        ([[0.0, np.nan]], r"nan at \(1, 0\)"),
        (None, "Give a path"),
        (np.broadcast_to(False, (16000, 16000)), "250 megapixels"),
    ],
)
def test_an_array_that_is_no_matrix(source, cause):
    with pytest.raises(InputError, match=cause):
        load(source)


def test_text_past_a_limit_is_refused(monkeypatch):
    with pytest.raises(InputError, match="1,000,000 lines"):
        load(b"1\n" * 1_000_001)
    with pytest.raises(InputError, match="20000×20001, past the limit"):  # short rows would be padded with floor
        load(b"#" * 20000 + b"\n#" * 20000)
    monkeypatch.setattr(limits, "MAX_TEXT_BYTES", 1_000_000)
    with pytest.raises(InputError, match="limit of 1 MB"):
        load(b"1" * 1_000_001)
