import re
import time

import numpy as np
import pytest
from playwright.sync_api import expect

import mazefill
from browser.mazes import CELLS, PATH, SAMPLES, WALLS, at, picture
from browser.play.player import HINT, TRAIL, WON, drag, mode, part, trace
from mazefill.web.play import corridors
from play.hands import wobbling
from shortcuts import plain_walls

ARROWS = {(1, 0): "ArrowRight", (-1, 0): "ArrowLeft", (0, 1): "ArrowDown", (0, -1): "ArrowUp"}
ADD_A_NOTE = """() => notes.append(Object.assign(document.createElement("div"), { className: "note card" }))"""
COVERING = """() => {
  const room = free.getBoundingClientRect();
  const covers = ({ top, bottom, height }) => height > 0 && top < room.bottom - 1 && bottom > room.top + 1;
  const cards = [...document.querySelectorAll("main .card")];
  return cards.filter((card) => covers(card.getBoundingClientRect())).map((card) => card.id);
}"""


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
    undo = phone.page.get_by_role("button", name="Undo").bounding_box()
    phone.double_tap((undo["x"] + 20, undo["y"] + 20), drift=2)
    assert (mode(phone), phone.count(), phone.share(at(CELLS[2:40]), TRAIL)) == ("playing", 0, 1)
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


def test_quick_taps_walk_and_neither_the_tab_nor_a_trace_from_s_ends_the_game(phone):
    phone.press("Play")
    camera = phone.camera
    began = time.time()
    for n, (x, y) in enumerate(phone.on_screen(at(CELLS[1:14]))):
        for kind, fingers, delay in ("touchStart", [{"x": x, "y": y}], 0), ("touchEnd", [], 0.05):
            event = {"type": kind, "touchPoints": fingers, "timestamp": began + 0.15 * n + delay}
            phone.devtools.send("Input.dispatchTouchEvent", event)
    phone.settle()
    assert (phone.camera, phone.share(at(CELLS[3:13]), TRAIL)) == (camera, 1)

    phone.press("Play")
    assert mode(phone) == "playing"
    phone.key("Escape")
    trace(phone, at(CELLS[:12]))
    phone.press("Show the route")
    assert phone.ends()[0] == at(CELLS[0]).tolist()


def test_on_a_small_phone_nothing_covers_the_maze_and_every_button_is_in_reach(phone):
    with phone.sized(320, 568):
        phone.drop(plain_walls(100, 100, seed=1))
        phone.press("Play")
        phone.page.evaluate(ADD_A_NOTE)
        assert phone.page.evaluate(COVERING) == []
        for control in phone.page.locator("#play button").all():
            expect(control).to_be_in_viewport(ratio=1)
        phone.page.evaluate("() => notes.replaceChildren()")


def test_a_maze_that_is_dropped_during_play_is_shown_solved(user):
    user.press("Play")
    user.drop(picture())
    assert (mode(user), user.share(PATH)) == (None, 1)
