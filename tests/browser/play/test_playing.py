import re

import numpy as np
import pytest

import mazefill
from browser.mazes import CELLS, PATH, SAMPLES, WALLS, at, picture
from browser.play.player import HINT, TRAIL, WON, drag, mode, part, trace
from mazefill.web.play import corridors
from play.hands import wobbling
from shortcuts import plain_walls

ARROWS = {(1, 0): "ArrowRight", (-1, 0): "ArrowLeft", (0, 1): "ArrowDown", (0, -1): "ArrowUp"}


def wrong_way(length):
    """The route up to a fork, and `length` cells of a dead end from there."""
    route = [tuple(cell) for cell in CELLS]
    walks = [route[: i + 1] for i in range(8, len(route) - 1)]
    for fork, walk in ((len(walk), walk) for walk in walks):
        while len(walk) < fork + length:
            x, y = walk[-1]
            ways = [(x + dx, y + dy) for dx, dy in ARROWS if not WALLS[y + dy, x + dx]]
            if not (ways := [way for way in ways if way not in walk and way not in route]):
                break
            walk.append(ways[0])
        else:
            return walk[:fork], walk[fork:]
    raise AssertionError("the maze has no such dead end")


@pytest.mark.parametrize("name", ["square.png", "round.png", "photo.jpg"])
def test_a_wobbling_finger_wins_and_a_fast_swipe_does_not(phone, name):
    solution = mazefill.solve(SAMPLES / name)
    phone.drop(SAMPLES / name)
    phone.press("Play")
    assert (mode(phone), phone.count()) == ("playing", 0)
    assert trace(phone, [solution.start, solution.end]) == "playing"
    assert phone.share(part(solution.route, 0.3, 0.9), TRAIL) == 0

    phone.press("Start again")
    assert trace(phone, wobbling(solution.route, corridors(solution)["pitch"], 1, 0.5, spacing=0.8)) == "won"
    assert re.fullmatch(r"You made it! .+, no wrong turns, no hints\.", phone.status)
    assert phone.share(part(solution.route, 0.1, 0.9), WON, 60) > 0.9


def test_the_mouse_goes_astray_takes_a_hint_goes_back_and_is_offered_another_maze(user):
    right, wrong = wrong_way(8)
    user.press("Play")
    drag(user, at(right + wrong))
    assert user.share(at(right[2:] + wrong), TRAIL) == 1

    user.press("Hint from here")
    assert "Go back 4 squares" in user.status
    assert user.share(at(wrong[:-1]), HINT) == 1
    drag(user, at([*wrong[::-1], right[-1]]))
    assert user.share(at(wrong[1:]), (255, 255, 255)) == 1
    user.press("Hint from here")
    assert user.share(at(CELLS[len(right) + 1 : len(right) + 12]), HINT) == 1
    assert user.share(at(CELLS[len(right) + 14 : -2]), (255, 255, 255)) == 1

    calls = user.page.evaluate("() => calls")
    assert drag(user, at(CELLS[len(right) - 1 :])) == "won"
    assert user.status.endswith("1 wrong turn, 2 hints.")
    assert user.page.evaluate("() => calls") == calls, "JavaScript walks the graph by itself"
    assert user.press("Another maze") == "solved"
    assert (mode(user), user.count(), user.count(WON)) == ("playing", 0, 0)


def test_arrow_keys_play_and_do_not_pan(user):
    user.press("Play")
    camera = user.camera
    floor = np.pad(~WALLS, 1)
    for (x, y), step, before in zip(CELLS, np.diff(CELLS, axis=0), [0, *np.diff(CELLS, axis=0)], strict=False):
        is_fork = sum(floor[y + 1 + dy, x + 1 + dx] for dx, dy in ARROWS) > 2
        if is_fork or (step != before).any():
            assert mode(user) == "playing"
            user.page.keyboard.press(ARROWS[tuple(step)])
    assert (mode(user), user.camera) == ("won", camera)


def test_ends_are_locked_a_pinch_leaves_the_trail_and_a_touch_on_it_can_be_undone(phone):
    phone.press("Play")
    trace(phone, at(CELLS[:40]))
    x, y = phone.on_screen(at(CELLS[10]))
    scale = phone.camera[0]
    phone.touch([(x, y)], [(x, y), (x + 40, y)], [(x - 5, y), (x + 50, y)])
    assert phone.camera[0] > scale
    phone.key("0")
    assert phone.share(at(CELLS[2:40]), TRAIL) == 1

    trace(phone, at(CELLS[[-1, -5, -9]]))
    assert "blue dot" in phone.status
    trace(phone, at(CELLS[[10]]))
    assert phone.share(at(CELLS[12:40]), TRAIL) == 0
    phone.press("Undo")
    assert phone.share(at(CELLS[2:40]), TRAIL) == 1
    phone.press("Show the route")
    assert (mode(phone), phone.share(PATH[1:-1])) == (None, 1)
    phone.press("Play")
    assert (phone.count(), phone.share(at(CELLS[2:40]), TRAIL)) == (0, 1)


def test_on_a_large_maze_the_view_comes_close_and_follows(phone):
    walls = plain_walls(100, 100, seed=1)
    route = mazefill.solve(walls).route
    phone.drop(walls)
    phone.press("Play")
    assert 2 * phone.camera[0] > 24
    free = phone.page.locator("#free").bounding_box()
    first = phone.camera
    for begin in range(0, 120, 6):
        trace(phone, route[begin : begin + 7])
        x, y = phone.on_screen(route[begin + 6]) - (free["x"], free["y"])
        assert (0 < x < free["width"], 0 < y < free["height"]) == (True, True)
    assert phone.share(route[116:120], TRAIL) == 1
    assert phone.camera != first


def test_a_maze_that_is_dropped_during_play_is_shown_solved(user):
    user.press("Play")
    user.drop(picture())
    assert (mode(user), user.share(PATH)) == (None, 1)
