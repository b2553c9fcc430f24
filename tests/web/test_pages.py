"""Pages of several mazes, and doubtful ones. The readings are built here, so that no reader decides the outcome."""

import json
from dataclasses import replace

import numpy as np
import pytest

from mazefill import link, pipeline
from mazefill.matrix.edit import edited
from mazefill.model.edits import Verdict
from mazefill.web import Session
from paper import at, opened, pictured, shows
from shortcuts import plain_walls

ROUTE, SIZE, CELL = "#d81b60", (520, 200), 12
LEFT, LEFT_PIXELS = pictured(plain_walls(6, 5, seed=1), CELL, (20, 20), SIZE)
RIGHT, RIGHT_PIXELS = pictured(plain_walls(8, 6, seed=2), CELL, (280, 20), SIZE)
PIXELS = np.minimum(LEFT_PIXELS, RIGHT_PIXELS)
MAZES = [replace(solution.maze, ends=(solution.start, solution.end)) for solution in (LEFT, RIGHT)]


@pytest.fixture
def page(monkeypatch):
    """Opens PIXELS as if they were read as `mazes`, and gives a function that calls the session."""

    def open_as(mazes=MAZES):
        def fill(rgba):
            rgba[:] = np.dstack([PIXELS, PIXELS, PIXELS, np.full_like(PIXELS, 255)]).ravel()

        def call(method, *values, maze=None, **edits):
            return session.call(method, json.dumps({"maze": maze, "edits": edits}), *values)

        def read(_page, start=None, *_):
            """Ends choose the maze that they are in."""
            return mazes if start is None else [min(mazes, key=lambda maze: abs(maze.xs.mean() - start[0]))]

        monkeypatch.setattr(pipeline, "read_page", read)
        session = Session(10**6, lambda stage: None)
        session.call("open_rgba", "shown", *SIZE, fill)
        return call

    return open_as


def statuses(reply):
    return [maze["status"] for maze in reply["mazes"]]


def block(solution):
    return {"points": [solution.route[9].tolist()], "radius": CELL / 2, "wall": True}


def test_every_maze_is_solved_and_the_largest_is_chosen_until_another_is(page):
    call = page()
    reply = call("solve")
    assert (reply["maze"], reply["message"]) == (1, "Solved both mazes. Tap one to choose it.")
    assert [maze["route"].tolist() for maze in reply["mazes"]] == [
        each.route.ravel().tolist() for each in (LEFT, RIGHT)
    ]
    assert reply["mazes"][0]["box"] == [20, 20, 20 + 13 * CELL, 20 + 11 * CELL]
    reply = call("solve", reply["gridId"], maze=0)
    assert reply["message"] == f"Maze 1 of 2. {LEFT.message}"
    assert len(reply["grid"]["cells"]) == LEFT.maze.walls.size


def test_a_stroke_changes_the_maze_that_it_is_on_and_ends_only_their_own(page):
    call = page()
    known = call("solve")["gridId"]
    reply = call("solve", known, fixes=[block(LEFT)])
    assert (statuses(reply), "grid" in reply) == (["no-route", "solved"], False)
    assert reply["message"].startswith("Solved 1 of 2 mazes.")
    ends = LEFT.route[[3, 8]].tolist()
    assert [maze["ends"] for maze in call("solve", ends={0: ends})["mazes"]] == [ends, RIGHT.route[[0, -1]].tolist()]


@pytest.mark.parametrize(
    ("hidden", "word", "shown"), [([], "solved", [1, 1]), ([0], "solved", [0, 1]), ([0, 1], "puzzle", [0, 0])]
)
def test_a_download_holds_every_route_that_is_not_hidden(page, hidden, word, shown):
    reply = page()("save", json.dumps({"extension": "png", "hidden": hidden}))
    image = opened(reply["data"])
    assert reply["word"] == word
    assert [shows(at(image, solution.route[3:-3]), ROUTE).mean() for solution in (LEFT, RIGHT)] == shown


def test_a_link_holds_the_chosen_maze_and_only_the_crop(page):
    reply = page(MAZES[1:])("link", False, crop=[270, 10, 500, 190])
    maze, _ = link.decode(reply["text"])
    assert (maze.size, reply["coarsened"]) == ((230, 180), False)
    assert (maze.walls == RIGHT.maze.walls).all()


def test_a_guess_is_offered_only_while_no_end_is_known(page):
    ends = MAZES[0].ends
    call = page([replace(MAZES[0], ends=(), guess=ends, candidates=ends, why_no_ends="I found three openings.")])
    reply = call("solve")
    assert (reply["status"], reply["guess"], reply["mazes"][0]["ends"]) == ("needs-ends", np.array(ends).tolist(), [])
    for given in ends, ends[:1]:
        reply = call("solve", ends={0: given})
        assert (reply["status"], reply["guess"]) == ("solved", [])


@pytest.mark.parametrize(("wall", "status", "colour"), [(True, "no-route", "#141414"), (False, "solved", "#f0f0f0")])
def test_a_place_that_is_shut_or_opened_is_painted_like_a_stroke(page, wall, status, colour):
    place = LEFT.maze.centres(LEFT.route_cells[10])[0].tolist()
    reply = page(MAZES[:1])("solve", fixes=[{"doubt": place, "wall": wall}])
    assert (reply["status"], [stroke["colour"] for stroke in reply["retouch"]["strokes"]]) == (status, [colour])


def test_the_thinnest_barrier_is_ringed_only_while_it_is_known_to_be_one(page):
    barrier, other = (tuple(LEFT.maze.centres(LEFT.route_cells[step])[0].tolist()) for step in (10, 20))
    shut = replace(edited(MAZES[0], [Verdict(barrier, wall=True)]), doubts=(barrier, other))
    reply = page([shut])("solve")
    assert (reply["status"], reply["doubts"], "thinnest" in reply["message"]) == ("no-route", [list(barrier)], True)
    reply = page([replace(MAZES[0], doubts=(other,))])("solve", fixes=[block(LEFT)])
    assert (reply["status"], reply["doubts"], "thinnest" in reply["message"]) == ("no-route", [], False)


def test_what_is_accepted_is_one_draft_in_either_direction_and_only_then_is_there_a_link(page):
    call = page([replace(MAZES[0], confirmed=False)])
    reply = call("solve")
    assert (reply["status"], reply["mazes"][0]["draft"].tolist()) == ("unsure", LEFT.route.ravel().tolist())
    assert "Only a solved maze" in call("link", False)["refusal"]
    assert "not sure" in call("work", "check.figures", "{}")["verdict"]
    accepted = [reply["draftId"]]
    assert call("link", False, accepted=accepted)["text"]
    for ends, status in ([], "solved"), (LEFT.route[[-1, 0]], "solved"), (LEFT.route[[3, 8]], "unsure"):
        assert call("solve", accepted=accepted, ends={0: np.array(ends).tolist()})["status"] == status


def test_accepted_ends_outlast_a_stroke(page):
    ends = MAZES[0].ends
    call = page([replace(MAZES[0], ends=(), guess=ends, candidates=ends)])
    accepted = [call("solve")["draftId"]]
    assert call("solve", accepted=accepted)["status"] == "solved"
    assert call("solve", accepted=accepted, fixes=[block(LEFT)])["status"] == "no-route"


def test_ends_follow_their_maze_to_its_new_number_and_wait_while_it_is_cropped_away(page):
    left, right = (solution.route[[3, 8]].tolist() for solution in (LEFT, RIGHT))
    cropped = page(MAZES[1:])("solve", crop=[270, 10, 500, 190], ends={0: left, 1: right})
    assert cropped["given"] == {"-1": left, "0": right}
    assert page()("solve", ends=cropped["given"])["given"] == {"0": left, "1": right}


def test_the_json_of_a_crop_lies_on_its_png(page):
    call, crop = page(MAZES[1:]), [270, 10, 500, 190]
    png, text = (call("save", json.dumps({"extension": kind, "hidden": []}), crop=crop) for kind in ("png", "json"))
    image, answer = opened(png["data"]), json.loads(text["data"])
    assert answer["size"] == [230, 180] == list(np.shape(image)[1::-1])
    assert shows(at(image, np.array(answer["route"][3:-3])), ROUTE).all()


def test_a_bridge_is_counted_on_the_maze_under_the_tap_whichever_is_chosen(page):
    walls = LEFT.maze.walls.copy()
    walls[3, 2:5] = walls[2:5, 3] = False
    crossed = replace(MAZES[0], walls=walls, drawn=walls, bridges=np.array([[3, 3, 1]]))
    call = page([crossed, MAZES[1]])
    tap = {"bridge": crossed.centres((3, 3))[0].tolist()}
    replies = call("solve"), call("solve", fixes=[tap])
    assert [(reply["maze"], [maze["bridges"] for maze in reply["mazes"]]) for reply in replies] == [
        (1, [1, 0]),
        (1, [0, 0]),
    ]
