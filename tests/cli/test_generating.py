from hashlib import sha256
from pathlib import Path

import numpy as np
import pytest

import mazefill
from mazefill.load import open_document
from shortcuts import plain_walls

pytestmark = pytest.mark.native


@pytest.mark.parametrize("name", ["new.png", "new.txt"])
def test_a_generated_maze_can_be_solved(run, name):
    assert run("generate 12x7 --seed 3 --loops 0.1 -o", name)[0] == 0
    solution = mazefill.solve(name)
    assert solution.status == "solved"
    np.testing.assert_array_equal(solution.maze.walls, plain_walls(12, 7, 3, 0.1))


@pytest.mark.parametrize(
    ("rest", "cause"),
    [("12", "not a size"), ("0x5", "at least one"), ("9000x9000", "limit"), ("5x5 --loops 7", "0 to 1")],
)
def test_a_maze_that_cannot_be_generated(run, rest, cause):
    code, _, err = run(f"generate {rest} -o new.svg")
    assert (code, Path("new.svg").exists()) == (2, False)
    assert cause in err


@pytest.mark.parametrize(
    ("name", "digest"),
    [("new.png", "36b5b1227cfebf0c"), ("new.svg", "5894ee371d62dad1"), ("new.txt", "fa7a9c6ea33dd3bf")],
)
def test_the_first_releases_flags_give_the_same_files(run, name, digest):
    run("generate 12x7 --seed 3 --loops 0.1 -o", name)
    content = open_document(name).page(1).pixels.tobytes() if name.endswith("png") else Path(name).read_bytes()
    assert sha256(content).hexdigest()[:16] == digest


@pytest.mark.parametrize("name", ["new.png", "new.txt", "new.pdf"])
def test_a_shape_is_written_as_a_puzzle_beside_its_key(run, name):
    code, out, _ = run("generate 8x8 --shape Round --difficulty easy --seed 1 --key key.pdf -o", name)
    assert (code, "key.pdf" in out, Path("key.pdf").read_bytes()[:4]) == (0, True, b"%PDF")
    assert mazefill.solve(name).status == "solved"


def test_a_book_and_its_key_have_the_pages_asked_for(run):
    assert (
        run("generate 6x6 --count 5 --per-page 2 --paper LETTER --key key.pdf -o book.pdf --title", "-1 Week")[0] == 0
    )
    for name in "book.pdf", "key.pdf":
        document = open_document(name)
        width, height = document.page(1).size
        assert (len(document), round(11 * width / height, 1)) == (3, 8.5)


@pytest.mark.parametrize(
    ("rest", "cause"),
    [
        ("--count 3 -o new.png", "--count is for a book"),
        ("--per-page 2 -o new.svg", "--per-page is for a book"),
        ("--key new.pdf -o ./new.pdf", "same file"),
        ("--key key.png -o new.pdf", "must end in .pdf."),
        ("--key nowhere/key.pdf -o new.pdf", "folder does not exist"),
        ("--shape star -o new.pdf", "invalid choice"),
        ("--count 0 -o new.pdf", "mazefill: "),
    ],
)
def test_flags_that_do_not_go_together_write_nothing(run, rest, cause):
    code, _, err = run(f"generate 5x5 {rest}")
    assert (code, cause in err, list(Path().glob("new.*"))) == (2, True, [])
