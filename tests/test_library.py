"""What a program may give the library, and do with its answers."""

import io
import json
import pickle
from pathlib import Path

import numpy as np
import pytest

import mazefill
from mazefill import InputError, solve, solve_all
from shortcuts import load, plain_walls
from worksheets import pdf, strokes

WALLS = plain_walls(8, 5, seed=6)
LINES = ["".join(" #"[cell] for cell in row) for row in WALLS.tolist()]
TEXT = "\n".join(LINES)
GREY = np.pad(np.where(WALLS, 20, 240).astype(np.uint8).repeat(10, 0).repeat(10, 1), 15, constant_values=240)
ROUTE = solve(WALLS).route.tolist()


@pytest.mark.parametrize(
    "source",
    [
        lambda: TEXT,
        lambda: "\ufeff" + TEXT.replace("\n", "\r"),
        lambda: LINES,
        lambda: tuple(line + "\r\n" for line in LINES),
        lambda: [list(line) for line in LINES],
        lambda: np.array(LINES),
        lambda: np.array([list(line) for line in LINES]),
        lambda: [["S" if (x, y) == (1, 0) else int(c) for x, c in enumerate(row)] for y, row in enumerate(WALLS)],
        lambda: [["E" if (x, y) == (15, 10) else int(c) for x, c in enumerate(row)] for y, row in enumerate(WALLS)],
        lambda: io.StringIO(TEXT),
        lambda: io.BytesIO(TEXT.encode()),
        lambda: WALLS.astype(np.uint8),
    ],
)
def test_a_maze_as_a_program_holds_it(source):
    solution = solve(source())
    assert (solution.route.tolist(), solution.matrix.tolist()) == (ROUTE, WALLS.tolist())
    assert (solution.page, solution.confidence, solution.doubts) == (1, 1, ())


def test_an_open_file_is_read_from_where_it_stands_and_left_open(tmp_path):
    (path := tmp_path / "maze").write_text("#" * 17 + "\n" + TEXT)
    with path.open() as file:
        file.readline()
        assert solve(file).route.tolist() == ROUTE
        assert not file.closed
    with pytest.raises(InputError, match="closed file"):
        solve(file)
    path.write_bytes(b"\x89PNG\r\n\x1a\n")
    with path.open(encoding="utf-8") as file, pytest.raises(InputError, match='with "rb"'):
        solve(file)


def test_a_long_text_is_not_mistaken_for_a_name():
    assert solve(TEXT + "\n" * 5000).route.tolist() == ROUTE


@pytest.mark.parametrize("bands", [0, 3, 4])
def test_an_array_of_pixels(bands):
    array = np.dstack([GREY, GREY, GREY, np.full_like(GREY, 255)][:bands]) if bands else GREY.copy()
    solution = solve(array)
    assert (solution.size, solution.matrix.tolist()) == (GREY.shape[::-1], WALLS.tolist())
    shown = solution._repr_png_()
    array[:] = 0
    assert solution._repr_png_() == shown


def test_changing_the_matrix_changes_no_answer():
    solution = solve(WALLS)
    solution.matrix[:] = True
    assert solution.matrix.tolist() == WALLS.tolist()


def test_no_maze_has_no_matrix_and_no_picture(tmp_path):
    blank = np.full((50, 50), 255, np.uint8)
    solution = solve(blank)
    assert (solution.matrix, solution._repr_png_(), solution.confidence, solve_all(blank)) == (None, None, 0, [])
    with pytest.raises(InputError, match="no maze"):
        solution.save(tmp_path / "out.png")
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize("source", [WALLS, TEXT, GREY, pdf([strokes(WALLS)])], ids=["array", "text", "picture", "pdf"])
def test_a_solution_saves_itself_with_or_without_its_route(source, tmp_path):
    solution = solve(source)
    for name, begins in ("a.PNG", b"\x89PNG"), ("a.svg", b"<"), ("a.pdf", b"%PDF"), ("a.json", b"{"), ("a.txt", b""):
        solution.save(str(tmp_path / name))
        solved = (tmp_path / name).read_bytes()
        solution.save(tmp_path / name, route=False)
        assert solved.startswith(begins) and (tmp_path / name).read_bytes() != solved
    assert json.loads((tmp_path / "a.json").read_text())["route"] == []
    assert "＝" not in (tmp_path / "a.txt").read_text(encoding="utf-8")
    assert solve(tmp_path / "a.txt").matrix.tolist() == solution.matrix.tolist()
    with pytest.raises(InputError, match=r"must end in \.png, \.svg, \.pdf, \.txt or \.json"):
        solution.save(tmp_path / "a.jpg")


def test_a_notebook_gets_a_picture_of_modest_size():
    pytest.importorskip("PIL")
    assert max(load(solve(GREY.repeat(12, 0).repeat(12, 1))._repr_png_()).shape) == 1800


@pytest.mark.parametrize("source", [WALLS, TEXT])
def test_a_solution_can_pass_between_processes(source):
    assert pickle.loads(pickle.dumps(solve(source))).route.tolist() == ROUTE


@pytest.mark.native
def test_so_can_one_whose_route_was_proved_on_a_photo():
    solution = solve(Path(__file__).parents[1] / "static" / "samples" / "photo.jpg")
    copy = pickle.loads(pickle.dumps(solution))
    assert (copy.report(), copy._repr_png_()) == (solution.report(), solution._repr_png_())


def test_an_empty_string_is_empty_text():
    with pytest.raises(InputError, match="text is empty"):
        solve("")


def test_the_public_names():
    assert set(mazefill.__all__) == {"InputError", "Solution", "fill_dead_ends", "generate", "solve", "solve_all"}
    assert mazefill.generate(6, 4, seed=1).status == "solved"


@pytest.mark.native
def test_the_example_notebook_runs(tmp_path, monkeypatch):
    folder = Path(__file__).parents[1] / "examples"
    (tmp_path / "photo.jpg").write_bytes((folder / "photo.jpg").read_bytes())
    monkeypatch.chdir(tmp_path)
    names = {}
    for cell in json.loads((folder / "photo-to-route.ipynb").read_text(encoding="utf-8"))["cells"]:
        if cell["cell_type"] == "code":
            exec("".join(cell["source"]), names)
    assert names["solution"].status == "solved"
    assert np.array_equal(names["filled"], names["quickly"])
    assert names["walls"].shape == (27, 31)
    assert np.array_equal(names["path"], names["cells"])
    assert np.count_nonzero(~names["filled"]) == len(names["cells"])
    assert len(names["moves"]) == names["solution"].report().route_squares - 1
    assert (tmp_path / "solved.png").exists() and (tmp_path / "puzzle.svg").exists()
