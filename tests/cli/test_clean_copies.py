"""solve --clean"""

from pathlib import Path

import mazefill


def test_a_clean_copy_holds_no_picture_and_is_the_one_that_the_library_saves(run):
    for name in "clean.svg", "clean.pdf", "clean.png":
        assert run("solve gap.png --clean -o", name)[0] == 0
    assert b"<image" not in Path("clean.svg").read_bytes()
    assert b"/Image" not in Path("clean.pdf").read_bytes()
    mazefill.solve("gap.png").save("library.png", clean=True)
    assert Path("clean.png").read_bytes() == Path("library.png").read_bytes()


def test_a_clean_copy_needs_a_file(run):
    code, _, complaint = run("solve gap.png --clean")
    assert (code, "Name one with -o" in complaint) == (2, True)
