import json
from dataclasses import replace

import numpy as np
import pytest

import mazefill
from mazefill import pipeline
from mazefill.generate import generate
from mazefill.web import Session

WALLS = generate(8, 6, seed=1)
SCALE, MARGIN = 6, 12
GREY = np.pad(np.where(WALLS, 40, 230).astype(np.uint8).repeat(SCALE, 0).repeat(SCALE, 1), MARGIN, constant_values=230)
CELLS = mazefill.solve(WALLS).route


def at(cell):
    return [MARGIN + SCALE * int(index) + 2.5 for index in cell]


def edits(**changes):
    blank = {"method": "fill", "ends": [], "hints": [], "strokes": [], "lightWalls": None, "threshold": None}
    return json.dumps({**blank, "crop": None, **changes})


def dab(cell, wall=True):
    return {"points": [at(cell)], "radius": 2, "wall": wall}


def opened(grey=GREY, max_pixels=10**6, on_stage=lambda stage: None):
    def fill(rgba):
        rgba[:] = np.dstack([grey, grey, grey, np.full_like(grey, 255)]).ravel()

    session = Session(max_pixels, on_stage)
    assert session.call("open_rgba", grey.shape[1], grey.shape[0], fill) == {}
    return session


@pytest.fixture
def readings(monkeypatch):
    """The hints of every reading of a picture."""
    seen, read = [], pipeline.read

    def spy(loaded, start, end, adjust):
        seen.append((start, end))
        return read(loaded, start, end, adjust)

    monkeypatch.setattr(pipeline, "read", spy)
    return seen


def test_the_answer_is_that_of_the_library():
    stages = []
    reply = opened(on_stage=stages.append).call("solve", edits())
    solution = pipeline.solve_loaded(GREY)
    assert (reply["status"], reply["message"]) == ("solved", solution.message)
    assert reply["route"].reshape(-1, 2).tolist() == solution.route.tolist()
    assert (reply["grid"]["cells"].reshape(WALLS.shape) == 2 * WALLS).all()
    assert "Solving" in stages


def test_the_matrix_is_sent_only_when_it_has_changed():
    session = opened()
    known = session.call("solve", edits())["gridId"]
    assert "grid" not in session.call("solve", edits(method="bricks"), known)
    assert "grid" in session.call("solve", edits(strokes=[dab(CELLS[9])]), known)


def test_ends_methods_and_strokes_do_not_read_the_picture_again(readings):
    session = opened()
    ends = [at(CELLS[3]), at(CELLS[15])]
    assert session.call("solve", edits(ends=ends))["ends"] == ends
    assert session.call("solve", edits(method="wand"))["status"] == "solved"
    assert session.call("solve", edits(ends=ends, strokes=[dab(CELLS[9])]))["status"] == "no-route"
    assert len(readings) == 1


def test_ends_without_a_route_choose_another_reading_and_a_fresh_session_agrees(monkeypatch):
    read = pipeline.read

    def blocked_unless_hinted(loaded, start, end, adjust):
        maze = read(loaded, start, end, adjust)
        walls = maze.walls.copy()
        walls[CELLS[9, 1], CELLS[9, 0]] = start is None
        return replace(maze, walls=walls, drawn=walls)

    monkeypatch.setattr(pipeline, "read", blocked_unless_hinted)
    session, ends = opened(), [at(CELLS[3]), at(CELLS[15])]
    assert session.call("solve", edits())["status"] == "no-route"
    reply = session.call("solve", edits(ends=ends))
    assert (reply["status"], reply["hints"]) == ("solved", ends)
    later = edits(hints=ends, strokes=[dab((0, 0))])
    assert opened().call("solve", later)["route"].tolist() == session.call("solve", later)["route"].tolist() != []


def test_a_second_reading_that_did_not_help_is_not_repeated(readings):
    grey = GREY.copy()
    x, y = MARGIN + SCALE * CELLS[10]
    grey[y : y + SCALE, x : x + SCALE] = 40
    session, ends = opened(grey), [at(CELLS[3]), at(CELLS[15])]
    for method in "fill", "bricks":
        assert session.call("solve", edits(ends=ends, method=method))["status"] == "no-route"
    assert len(readings) == 2


def test_no_route_comes_with_what_each_end_reaches():
    reach = opened().call("solve", edits(strokes=[dab(CELLS[9])]))["reach"].reshape(WALLS.shape)
    assert reach[CELLS[:, 1], CELLS[:, 0]].tolist() == [1] * 9 + [0] + [2] * (len(CELLS) - 10)


def test_frames_fill_all_the_floor_but_the_route():
    filled, trail = np.divmod(opened().call("replay", edits())["frames"].reshape(WALLS.shape), 256)
    assert sorted(np.argwhere(trail)[:, ::-1].tolist()) == sorted(CELLS.tolist())
    assert ((filled > 0) == (~WALLS & (trail == 0))).all()


def test_a_check_tells_which_highlights_there_are():
    session = opened()
    assert session.call("check", edits())["present"] == 0
    x = 2 + 2 * int(WALLS[1, 2:-1:2].argmax())
    check = session.call("check", edits(strokes=[dab((x, 1), wall=False)]))
    assert dict(check["figures"])["Loops"] == "1"
    assert check["present"] & 3 == 1


def test_an_exported_picture_shows_the_edits_in_its_own_colours():
    session = opened()
    session.call("solve", edits(strokes=[dab(CELLS[9]), dab((4, 4), wall=False)]))
    expected = GREY.copy()
    for (x, y), grey in (MARGIN + SCALE * CELLS[9], 40), ((MARGIN + 4 * SCALE,) * 2, 230):
        expected[y : y + SCALE, x : x + SCALE] = grey
    assert (session._bench.retouched() == expected).all()


@pytest.mark.parametrize("puzzle", [False, True])
def test_a_link_and_a_saved_matrix_open_as_the_same_maze(puzzle):
    session, other = opened(), Session(10**6, print)
    changed = edits(ends=[at(CELLS[3]), at(CELLS[15])], strokes=[dab(CELLS[20])])
    cells = session.call("solve", changed)["grid"]["cells"].tolist()

    other.call("open_link", session.call("link", changed, puzzle)["text"])
    assert other.call("picture")["puzzle"] is puzzle
    assert other.call("solve", edits())["grid"]["cells"].tolist() == cells

    other.call("open_file", memoryview(session.call("save", changed, "txt")["data"]))
    reply = other.call("solve", edits())
    assert (reply["grid"]["cells"].tolist(), reply["route"].tolist()) == (cells, CELLS[3:16].ravel().tolist())


def test_a_maze_too_big_for_a_link_is_refused_in_words():
    session = Session(10**6, print)
    session.call("open_new", json.dumps({"columns": 250, "rows": 250, "seed": 1, "loops": 0.1}))
    assert "too big for a link" in session.call("link", edits(), False)["refusal"]


@pytest.mark.parametrize(
    ("request_", "error", "words"),
    [
        (("open_file", b""), "InputError", "empty"),
        (("open_file", b"<svg></svg>"), "UnknownFormat", "SVG"),
        (("open_link", "9.x"), "InputError", "later version"),
        (("open_rgba", 2000, 2000, None), "InputError", "limit"),
        (("solve", edits(ends=[[5, 5], [5, 5]])), "InputError", "same place"),
    ],
)
def test_a_refusal_keeps_the_open_maze(request_, error, words):
    session = opened()
    reply = session.call(*request_)
    assert reply["error"] == error
    assert words in reply["message"]
    assert session.call("solve", edits())["status"] == "solved"


@pytest.mark.parametrize(("raised", "error"), [(MemoryError, "MemoryError"), (IndexError, "InputError")])
def test_no_exception_reaches_the_page(monkeypatch, raised, error):
    def fail(*_):
        raise raised

    session = opened()
    monkeypatch.setattr(pipeline, "read", fail)
    reply = session.call("solve", edits())
    assert reply["error"] == error
    assert "Traceback" not in reply["message"]
