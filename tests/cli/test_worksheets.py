"""Whole files in, and an answer key out."""

import json
from pathlib import Path

import numpy as np
import pytest

from mazefill.load import open_document
from shortcuts import plain_walls
from worksheets import TITLE, mixed_book, pdf, strokes

pytestmark = pytest.mark.native

WALLS = plain_walls(10, 10, seed=1)
SHUT = np.pad(WALLS[1:-1, 1:-1], 1, constant_values=True)
BOOK = pdf([TITLE, strokes(WALLS), strokes(SHUT), strokes(WALLS.T)])


def answers(out):
    return [json.loads(line) for line in out.splitlines()]


def share_of_route_in_colour(key, number, answer):
    """How much of a route lies on colour, on the page `number` of the file `key`."""
    pixels = np.atleast_3d(key.page(number).pixels)
    x, y = (np.array(answer["route"]) * pixels.shape[1] / answer["size"][0]).round().astype(int).T
    return (np.ptp(pixels[y, x], axis=1) > 60).mean()


def test_all_gives_a_line_for_each_maze_or_one_for_none(run):
    Path("book.pdf").write_bytes(BOOK)
    Path("blank.pdf").write_bytes(pdf(["", ""]))
    code, out, _ = run("solve --all --json book.pdf blank.pdf walker.txt")
    lines = [(one["file"], one["page"], one["mazes"], one["status"] == "solved") for one in answers(out)]
    assert (code, answers(out)[3]["status"]) == (1, "no-maze")
    assert lines == [
        ("book.pdf", 2, 1, True),
        ("book.pdf", 3, 1, False),
        ("book.pdf", 4, 1, True),
        ("blank.pdf", 1, 0, False),
        ("walker.txt", 1, 1, True),
    ]


def test_without_all_there_is_one_answer_and_a_hint(run):
    Path("book.pdf").write_bytes(BOOK)
    code, out, _ = run("solve book.pdf")
    assert (code, out.startswith("Page 2: Solved"), "--all" in out, out.count("\n")) == (0, True, True, 1)


def test_one_key_holds_every_input_and_counts_what_is_unsolved(run):
    Path("book.pdf").write_bytes(BOOK)
    Path("cut.pdf").write_bytes(BOOK[:-99])
    code, out, err = run("solve --all --json book.pdf cut.pdf walker.txt -o key.pdf")
    key = open_document("key.pdf")
    assert (code, len(key), "3 of 4" in err, "1 of the files" in err) == (2, 5, True, True)
    first, _, last, cut, _ = answers(out)
    assert min(share_of_route_in_colour(key, 2, first), share_of_route_in_colour(key, 4, last)) > 0.9
    assert cut["status"] == "error"
    np.testing.assert_array_equal(key.page(1).pixels, open_document(BOOK).page(1).pixels)


def test_a_book_of_mixed_shapes_gets_a_complete_key(run):
    book, counts = mixed_book()
    Path("book.pdf").write_bytes(book)
    code, out, _ = run("solve --all --json book.pdf -o key.pdf")
    assert (code, np.bincount([one["page"] for one in answers(out)])[1:].tolist()) == (0, counts)
    key = open_document("key.pdf")
    assert min(share_of_route_in_colour(key, one["page"], one) for one in answers(out)) > 0.8  # bridges hide some


def test_a_json_file_gets_every_line(run):
    Path("book.pdf").write_bytes(BOOK)
    assert run("solve --all --json book.pdf -o out.json")[1] == Path("out.json").read_text()


@pytest.mark.parametrize(
    ("rest", "cause"),
    [("--all -o out.png", "holds one page"), ("--all --start 1,1", "one maze"), ("-o book.pdf", "is the input")],
)
def test_what_cannot_be_done_with_a_book(run, rest, cause):
    Path("book.pdf").write_bytes(BOOK)
    code, out, err = run(f"solve book.pdf {rest}")
    assert (code, out, cause in err, Path("book.pdf").read_bytes()) == (2, "", True, BOOK)


def test_no_maze_leaves_the_old_key(run):
    Path("blank.pdf").write_bytes(pdf([""]))
    Path("key.pdf").write_text("old")
    code, _, err = run("solve --all blank.pdf -o key.pdf")
    assert (code, "not written" in err, Path("key.pdf").read_text()) == (1, True, "old")
