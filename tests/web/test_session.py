import json

import numpy as np
import pytest

import mazefill
from mazefill import export, pipeline
from mazefill.model import progress
from mazefill.model.maze import Maze
from mazefill.web import Session
from shortcuts import plain_walls

WALLS = plain_walls(8, 6, seed=1)
SCALE, MARGIN = 6, 12
GREY = np.pad(np.where(WALLS, 40, 230).astype(np.uint8).repeat(SCALE, 0).repeat(SCALE, 1), MARGIN, constant_values=230)
CELLS = mazefill.solve(WALLS).route


def at(cell):
    return [MARGIN + SCALE * int(index) + 2.5 for index in cell]


def edits(ends=(), hints=(), maze=0, **changes):
    return json.dumps({"edits": {"ends": {maze: ends}, "hints": {maze: hints}, **changes}})


def saved(session, request, extension, hidden=()):
    return session.call("save", request, json.dumps({"extension": extension, "hidden": hidden}))["data"]


def route(reply):
    return reply["mazes"][reply["maze"]]["route"].reshape(-1, 2).tolist()


def dab(cell, wall=True):
    return {"points": [at(cell)], "radius": 2, "wall": wall}


def opened(grey=GREY, max_pixels=10**6, on_stage=lambda stage: None):
    def fill(rgba):
        rgba[:] = np.dstack([grey, grey, grey, np.full_like(grey, 255)]).ravel()

    session = Session(max_pixels, on_stage)
    assert session.call("open_rgba", "shown", grey.shape[1], grey.shape[0], fill) == {}
    return session


@pytest.fixture
def readings(monkeypatch):
    """The hints of every reading of a picture."""
    seen, read = [], pipeline.read_page

    def spy(loaded, start, end, adjust):
        seen.append((start, end))
        return read(loaded, start, end, adjust)

    monkeypatch.setattr(pipeline, "read_page", spy)
    return seen


def test_the_answer_is_that_of_the_library():
    stages = []
    reply = opened(on_stage=stages.append).call("solve", edits())
    solution = pipeline.solve_loaded(GREY)
    assert (reply["status"], reply["message"]) == ("solved", solution.message)
    assert route(reply) == solution.route.tolist()
    assert (reply["grid"]["cells"].reshape(WALLS.shape) == 2 * WALLS).all()
    assert "Solving" in stages


def test_the_matrix_is_sent_only_when_it_has_changed():
    session = opened()
    known = session.call("solve", edits())["gridId"]
    assert "grid" not in session.call("solve", edits(ends=[at(CELLS[3]), at(CELLS[15])]), known)
    assert "grid" in session.call("solve", edits(fixes=[dab(CELLS[9])]), known)


def test_given_ends_are_read_as_on_the_command_line_until_a_stroke_fixes_the_reading(readings):
    session = opened()
    ends, others = [at(CELLS[3]), at(CELLS[15])], [at(CELLS[5]), at(CELLS[13])]
    reply = session.call("solve", edits(ends=ends))
    assert (reply["hints"], readings[-1]) == ({"0": ends}, tuple(map(tuple, ends)))
    assert route(reply) == pipeline.solve_loaded(GREY, *ends).route.tolist()

    readings.clear()
    stroked = edits(ends=others, hints=ends, fixes=[dab(CELLS[19])])
    reply = session.call("solve", stroked)
    assert (reply["hints"], reply["mazes"][0]["ends"], readings) == ({"0": ends}, others, [])
    assert route(opened().call("solve", stroked)) == route(reply)


def test_not_here_holds_even_where_the_eraser_has_opened_the_way():
    grey = GREY.copy()
    x, y = MARGIN + SCALE * CELLS[10]
    grey[y : y + SCALE, x : x + SCALE] = 40
    session, erased = opened(grey), [{"points": [at(CELLS[9]), at(CELLS[11])], "radius": 2, "wall": False}]
    assert session.call("solve", edits(fixes=erased))["status"] == "solved"
    reply = session.call("solve", edits(fixes=erased, avoid=[at(CELLS[10])]))
    assert reply["status"] != "solved"


def test_a_threshold_that_hides_the_maze_is_named(monkeypatch):
    monkeypatch.setattr(pipeline, "read_page", lambda *_: [])
    assert opened().call("solve", edits(threshold=10))["message"] == "With the threshold at 10, I see no maze."


def test_no_route_comes_with_what_each_end_reaches():
    reach = opened().call("solve", edits(fixes=[dab(CELLS[9])]))["reach"].reshape(WALLS.shape)
    assert reach[CELLS[:, 1], CELLS[:, 0]].tolist() == [1] * 9 + [0] + [2] * (len(CELLS) - 10)


@pytest.mark.parametrize("puzzle", [False, True])
def test_a_link_and_a_saved_matrix_open_as_the_same_maze(puzzle):
    session, other = opened(), Session(10**6, print)
    changed = edits(ends=[at(CELLS[3]), at(CELLS[15])], fixes=[dab(CELLS[20])])
    cells = session.call("solve", changed)["grid"]["cells"].tolist()

    other.call("open_link", "shown", session.call("link", changed, puzzle)["text"])
    assert other.call("picture", edits())["puzzle"] is puzzle
    assert other.call("solve", edits())["grid"]["cells"].tolist() == cells

    other.call("open_file", "shown", memoryview(saved(session, changed, "txt", [0] * puzzle)))
    assert other.call("picture", edits())["puzzle"] is puzzle
    reply = other.call("solve", edits())
    assert (reply["grid"]["cells"].tolist(), route(reply)) == (cells, CELLS[3:16].tolist())


def test_a_maze_too_big_for_a_link_is_refused_in_words():
    session = Session(10**6, print)
    text = export.to_matrix_text(Maze.of_matrix(plain_walls(250, 250, seed=1, loops=0.1)))
    session.call("open_file", "shown", text.encode())
    assert "too big for a link" in session.call("link", edits(), False)["refusal"]


@pytest.mark.parametrize(
    ("request_", "error", "words"),
    [
        (("open_file", "shown", b""), "InputError", "empty"),
        (("open_file", "shown", b"<svg></svg>"), "UnknownFormat", "SVG"),
        (("open_link", "shown", "9.x"), "InputError", "later version"),
        (("open_rgba", "shown", 2000, 2000, None), "InputError", "limit"),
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
    monkeypatch.setattr(pipeline, "read_page", fail)
    reply = session.call("solve", edits())
    assert reply["error"] == error
    assert "Traceback" not in reply["message"]


@pytest.fixture
def drafts_of(monkeypatch):
    """Gives the first and the last point of each early draft that a request brings, where every reading offers one."""
    read = pipeline.read_page

    def read_with_a_draft(page, start=None, end=None, *more):
        progress.draft(lambda: np.array([start or at(CELLS[0]), end or at(CELLS[-1])]))
        return read(page, start, end, *more)

    def drafts_of(request):
        drafts = []
        assert "error" not in opened().call("solve", request, None, drafts.append)
        return drafts

    monkeypatch.setattr(pipeline, "read_page", read_with_a_draft)
    return drafts_of


def test_an_early_draft_never_goes_against_the_users_ends_or_strokes(drafts_of):
    assert drafts_of(edits()) == [at(CELLS[0]) + at(CELLS[-1])]
    assert drafts_of(edits(ends=[at(CELLS[3]), at(CELLS[9])])) == [at(CELLS[3]) + at(CELLS[9])]
    assert drafts_of(edits(fixes=[dab(CELLS[5])])) == []
