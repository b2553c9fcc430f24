"""solve --clean"""

from pathlib import Path

import numpy as np

import mazefill


def test_a_clean_copy_holds_the_same_maze_and_no_picture(run):
    for name in "clean.svg", "clean.pdf", "clean.png":
        assert run("solve gap.png --clean -o", name)[0] == 0
    assert b"<image" not in Path("clean.svg").read_bytes()
    assert b"/Image" not in Path("clean.pdf").read_bytes()
    assert np.array_equal(mazefill.solve("clean.png").matrix, mazefill.solve("gap.png").matrix)


def test_a_clean_copy_needs_a_file(run):
    code, _, complaint = run("solve gap.png --clean")
    assert (code, "Name one with -o" in complaint) == (2, True)
