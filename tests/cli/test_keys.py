"""An answer key is complete, or says what is missing. What is written destroys nothing."""

import json
import shutil
import sys
from pathlib import Path

import pytest

from mazefill import InputError, solve
from mazefill.export.colours import END, ROUTE
from mazefill.export.title import _left_to_right
from mazefill.masks.morphology import bounds
from paper import rendered_by_three, shows, text_of
from worksheets import nested, pdf

pytestmark = pytest.mark.native


def answers(out):
    return [json.loads(line) for line in out.splitlines()]


@pytest.mark.parametrize(
    ("name", "mazes"),
    [
        ("sixteen.pdf", 16),
        ("small-two.pdf", 3),
    ],
)
def test_no_maze_is_left_out(run, name, mazes):
    assert len(answers(run(f"solve --all --json pdf_faults/{name}")[1])) == mazes


def test_a_page_or_a_file_that_cannot_be_read_costs_only_itself(run):
    Path("nested.pdf").write_bytes(pdf(["/X Do"], forms=nested(6)))
    code, out, err = run("solve --all --json --report nested.pdf pdf_faults/crop-outside.pdf -o key.pdf")
    refused, cropped, solved = answers(out)
    assert (code, refused["status"], cropped["status"], cropped["page"]) == (2, "error", "error", 1)
    assert (solved["page"], solved["report"]["route_squares"]) == (2, 63)
    assert "1 maze is solved. 1 page could not be read. 1 of the files could not be solved." in err
    assert "could not be read" in text_of(Path("key.pdf").read_bytes())[0]


def test_the_routes_show_and_a_hidden_layer_does_not(run):
    names = "maze-as-stamp", "stray-restore", "hidden-layer", "hidden-layer"
    assert run("solve --all -o key.pdf", *(f"pdf_faults/{name}.pdf" for name in names))[0] == 0
    for page, name in enumerate(names, 1):
        befores = rendered_by_three(Path(f"pdf_faults/{name}.pdf").read_bytes(), dpi=50)
        for before, after in zip(befores, rendered_by_three(Path("key.pdf").read_bytes(), page, 50), strict=True):
            assert shows(after, ROUTE, 30).sum() > 1000
            darkened = (after.max(2) < 60) & (before.min(2) > 200)
            darkened[bounds(shows(after, END))] = False  # the letter on the badge
            assert not darkened.any()


def test_a_folder_gets_a_picture_for_each_input(run):
    Path("more").mkdir()
    shutil.copy("loop-trap.txt", "more/walker.txt")
    code, out, _ = run("solve walker.txt more/walker.txt loop-trap.txt -o solved/")
    assert (code, out.splitlines()[-1]) == (0, "Wrote 3 pictures to solved.")
    pictures = {path.name: path.read_bytes() for path in Path("solved").iterdir()}
    assert sorted(pictures) == ["loop-trap.png", "walker-2.png", "walker.png"]
    assert pictures["walker-2.png"] == pictures["loop-trap.png"] != pictures["walker.png"]
    run("solve --all pdf_faults/crop-outside.pdf -o solved")
    assert Path("solved/crop-outside-page-2.png").exists()
    assert "not a folder" in run("solve walker.txt -o loop-trap.txt/")[2]


def test_no_input_is_written_over(run, monkeypatch):
    shutil.copy("walker.txt", "a.png")
    with Path("a.png").open() as file:
        monkeypatch.setattr(sys, "stdin", file)
        assert "it is the input" in run("solve - -o a.png")[2]
    with Path("a.png").open("rb") as file:
        for source in "a.png", file:
            with pytest.raises(InputError, match="it is the input"):
                solve(source).save(Path.cwd() / "a.png")
    assert run("solve a.png -o ./")[0] == 0
    assert Path("a.png").read_bytes() == Path("walker.txt").read_bytes() != Path("a-2.png").read_bytes()


def test_a_book_and_its_key_are_written_together_or_not_at_all(run, monkeypatch):
    run("generate 4x4 --seed 1 -o book.pdf --key key.pdf")
    before = {path: path.read_bytes() for path in Path().iterdir() if path.is_file()}
    synced = []

    def fill_the_disk(descriptor):
        if synced:
            raise OSError(28, "No space left on device")
        synced.append(descriptor)

    monkeypatch.setattr("os.fsync", fill_the_disk)
    assert "Cannot write key.pdf: No space" in run("generate 4x4 --seed 2 -o book.pdf --key key.pdf")[2]
    assert {path: path.read_bytes() for path in Path().iterdir() if path.is_file()} == before


@pytest.mark.parametrize("line", ["solve walker.txt --\x1b[2J", "\x1b[2J", "solve walker.txt --s=\x1b[2J"])
def test_a_mistaken_command_line_is_not_echoed_raw(run, line):
    code, _, err = run(line)
    assert code == 2 and "\x1b" not in err and "[2J" in err


def test_a_wall_in_doubt_is_unsure_with_exit_code_1(run):
    Path("either.txt").write_text("00S00\n11110\n00010\n01110\n00E00")
    code, out, _ = run("solve either.txt")
    assert (code, "Use --wall" in out, "Solved" in out) == (1, True, False)
    assert answers(run("solve --json either.txt")[1])[0]["status"] == "unsure"


def test_without_pdfium_a_key_of_pictures_is_written_and_a_pdf_names_the_cause(run, monkeypatch):
    solution = solve("pdf_faults/stray-restore.pdf")
    for name in "load.pdf", "export.pdf_joiner":
        monkeypatch.delitem(sys.modules, f"mazefill.{name}", raising=False)
    monkeypatch.setitem(sys.modules, "pypdfium2", None)
    assert run("solve walker.txt loop-trap.txt -o key.pdf")[0] == 0
    assert "needs pypdfium2" in run("solve pdf_faults/stray-restore.pdf")[2]
    with pytest.raises(InputError, match="needs pypdfium2"):
        solution.save("key.pdf")


@pytest.mark.parametrize(
    ("title", "as_seen"),
    [("אב 12", "12 בא"), ("אב 1.5 גד", "דג 1.5 בא"), ("אב Maze 12", "Maze 12 בא"), ("Maze אב 12", "Maze 12 בא")],
)
def test_numbers_in_a_right_to_left_title_keep_their_order(title, as_seen):
    assert _left_to_right(title) == as_seen
