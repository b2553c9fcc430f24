"""The trail's walker, which is plain JavaScript, run under Node on the graphs that Python gives it."""

import json
import subprocess
from dataclasses import replace
from pathlib import Path
from types import SimpleNamespace

import numpy as np
import pytest
from PIL import Image, ImageDraw

import mazefill
from mazefill.masks.labels import regions
from mazefill.matrix.from_reading import thinned_maze
from mazefill.model.maze import Maze
from mazefill.routing import solve_maze
from mazefill.site import programs
from mazefill.web.play import corridors
from play.hands import resampled, wobbling
from shortcuts import plain_walls

pytestmark = pytest.mark.native

SAMPLES = Path(__file__).parents[2] / "static" / "samples"
RIGHT, DOWN, LEFT, UP = [1, 0], [0, 1], [-1, 0], [0, -1]
HINT = ["hint", None]

FORK = """
###########
S.......#.#
###.###.#.#
#...#.....E
#.###.#####
#.#.......#
###########
"""
# The only way passes over the bridge at + from the left, turns, and comes back under it from above.
KNOT = """
#######
###...#
###.#.#
S..+..#
###.###
###E###
"""


def drawn(text):
    cells = np.array([list(row) for row in text.split()])
    start, end = (tuple(np.argwhere(cells == letter)[0, ::-1].tolist()) for letter in "SE")
    bridges = np.array([(x, y, 0) for y, x in np.argwhere(cells == "+")], np.int32).reshape(-1, 3)
    maze = Maze.of_matrix(cells == "#", (start, end))
    return solve_maze(replace(maze, bridges=bridges))


def play(solution, *games):
    """How each game stands after its moves."""
    setting = {"graph": corridors(solution), "ends": [solution.start, solution.end]}
    given = json.dumps({**setting, "games": games}, default=np.ndarray.tolist)
    command = [programs.node(), Path(__file__).with_name("player.mjs")]
    output = subprocess.run(command, input=given, capture_output=True, text=True, check=True).stdout
    return json.loads(output, object_hook=lambda fields: SimpleNamespace(**fields))


def touches_a_wall(maze, points):
    cells = np.array([maze.cell_at(point) for point in resampled([points[0], *points], maze.corridor / 20)])
    return maze.drawn[cells[:, 1], cells[:, 0]].any()


@pytest.fixture(scope="module", params=["matrix", "square.png", "round.png", "photo.jpg", "honeycomb.png"])
def solution(request):
    return mazefill.solve(plain_walls(20, 15, seed=3) if request.param == "matrix" else SAMPLES / request.param)


def test_a_sloppy_finger_gets_to_the_end_and_crosses_no_wall(solution):
    pitch = corridors(solution)["pitch"]
    strokes = [wobbling(solution.route, pitch, seed, spacing=0.15 + seed / 10) for seed in range(8)]
    games = play(solution, *([["stroke", stroke]] for stroke in strokes))
    assert [game.arrived for game in games] == [True] * 8
    assert not any(touches_a_wall(solution.maze, game.points) for game in games)
    assert sum(game.wrong_turns for game in games) <= 2


def test_no_swipe_gets_through_a_wall(solution):
    anywhere = np.random.default_rng(1).random((12, 2)) * solution.size
    swipes = [[solution.end], *([point, solution.end] for point in anywhere)]
    for game in play(solution, *([["stroke", swipe]] for swipe in swipes)):
        assert not game.arrived
        assert not touches_a_wall(solution.maze, game.points)


def test_going_back_shrinks_the_trail_and_counts_once(solution):
    pitch = corridors(solution)["pitch"]
    way = resampled(solution.route, pitch / 2)
    there, back = wobbling(way[:41], pitch, 1, 0.4), wobbling(way[40:9:-1], pitch, 2, 0.4)
    direct, returned = play(solution, [["stroke", way[:11]]], [["stroke", there], ["stroke", back]])
    assert returned.points[-1] == pytest.approx(direct.points[-1], abs=pitch / 4)
    shorter, longer = sorted([returned.places, direct.places], key=len)
    assert longer[: len(shorter)] == shorter
    assert (direct.wrong_turns, returned.wrong_turns) == (0, 1)


def test_the_arrow_keys_can_reach_the_end(solution):
    (game,) = play(solution, [["keys", None]])
    assert game.arrived


def test_an_arrow_runs_to_the_next_choice_and_stops_at_a_wall():
    games = play(
        drawn(FORK), *([["arrow", key] for key in keys] for keys in ([RIGHT], [RIGHT, UP], [RIGHT] * 3, [RIGHT, LEFT]))
    )
    assert [game.points[-1] for game in games] == [[3, 1], [3, 1], [7, 1], [0, 1]]
    assert games[-1].points == [[0, 1]]


def test_a_finger_that_hops_a_wall_leaves_the_trail_behind_and_can_fetch_it():
    hop = [(3, 1), (3, 3), (5, 3), (9, 3)]
    left, fetched = play(drawn(FORK), [["stroke", hop]], [["stroke", [*hop, (3, 3), (1, 3), (1, 5)]]])
    assert (left.points[-1], fetched.points[-1]) == ([3, 3], [1, 5])


def test_a_hint_leads_on_or_says_how_far_to_go_back():
    on_the_way, astray = play(drawn(FORK), [["stroke", [(5, 1)]]], [["stroke", [(3, 1), (3, 3), (1, 3), (1, 5)]]])
    assert not on_the_way.hint.back
    assert on_the_way.hint.points == [[5, 1], [6, 1], [7, 1], [7, 2], [7, 3], [8, 3], [9, 3], [10, 3]]
    assert (astray.hint.back, astray.hint.squares, astray.hint.points[-1]) == (True, 3, [3, 1])


def test_each_hint_goes_on_from_the_tip_and_shows_more_until_the_end():
    solution = mazefill.solve(plain_walls(20, 15, seed=3))
    route = solution.route.tolist()
    walked = [["stroke", route[:21]]]
    once, twice, followed, all_of_it = play(
        solution,
        [*walked, HINT],
        [*walked, HINT, HINT],
        [*walked, HINT, ["stroke", route[20:25]], HINT],
        [*walked, *[HINT] * 200],
    )
    assert [game.hint.points for game in (once, twice, followed)] == [route[20:33], route[20:45], route[24:45]]
    assert (all_of_it.hint.points, all_of_it.hints) == (route[20:], -(-(len(route) - 21) // 12))


def test_a_second_hint_goes_on_past_the_fork_to_which_the_first_led_back():
    (game,) = play(drawn(FORK), [["stroke", [(3, 1), (3, 3), (1, 3), (1, 5)]], HINT, HINT])
    assert (game.hint.points[0], game.hint.points[-1], game.hints) == ([1, 5], [10, 3], 2)


def test_help_outlasts_a_reload_and_a_new_start_but_not_a_win():
    helped = [HINT, ["reload", {"sawRoute": True}], ["reload", {}]]
    again, after_a_win = play(drawn(FORK), [*helped, ["restart", None]], [*helped, ["keys", None], ["restart", None]])
    assert [(game.hints, game.saw_route) for game in (again, after_a_win)] == [(1, True), (0, False)]


def test_the_clock_starts_with_the_first_move():
    in_vain = [["arrow", UP], HINT, ["stroke", [(0, 1)]]]
    (game,) = play(drawn(FORK), [*in_vain, ["arrow", RIGHT], ["arrow", RIGHT]])
    assert game.seconds == 10


def test_a_bridge_is_crossed_straight_on_both_levels():
    round_the_loop = [(5, 3), (5, 1), (3, 1), (3, 5)]
    keys = [["arrow", key] for key in (RIGHT, UP, LEFT, DOWN)]
    jumped, traced, typed = play(drawn(KNOT), [["stroke", [(3, 3), (3, 5)]]], [["stroke", round_the_loop]], keys)
    assert (jumped.arrived, traced.arrived, typed.arrived) == (False, True, True)
    assert traced.points.count([3, 3]) == 2
    assert [point for point, place in zip(traced.points, traced.places, strict=True) if place % 2] == [[3, 3]]
    assert jumped.hint.points[-1] == [3, 5]


def test_a_kept_trail_is_traced_again_as_far_as_it_is_still_a_way():
    (first,) = play(drawn(FORK), [["stroke", [(7, 1), (7, 3)]]])
    (same,) = play(drawn(FORK), [["stroke", first.points]])
    (walled,) = play(drawn(FORK.replace("S.....", "S....#")), [["stroke", first.points]])
    assert (same.places, walled.points[-1]) == (first.places, [4, 1])


def test_in_the_open_floor_of_a_matrix_the_trail_goes_where_the_finger_does():
    room = drawn(" ".join(["#" * 22, "S" + "." * 20 + "#", *["#" + "." * 20 + "#"] * 18, "#" + "." * 20 + "E"]))
    detour = [(3, 15), (17, 4), (19, 19)]
    (game,) = play(room, [["stroke", [*detour, room.end]]])
    assert game.arrived
    assert all(np.hypot(*np.subtract(game.points, point).T).min() <= 2 for point in detour)


def test_in_a_drawn_room_the_trail_leaves_the_middle_line_for_the_finger():
    picture = Image.new("L", (640, 400), 255)
    pen = ImageDraw.Draw(picture)
    pen.ellipse((200, 60, 480, 340), outline=0, width=5)
    for left, right in (20, 212), (468, 620):
        pen.rectangle((left, 185, right, 215), fill=255)
        for y in 185, 215:
            pen.line((left, y, right - 8 * (left < 100), y), fill=0, width=5)
    walls = np.asarray(picture) < 128
    floor = regions(~walls[:, 30:610]).image()
    outside = (floor != floor[200, 300]) & (floor > 0)
    edges = np.arange(581) - 0.5, np.arange(401) - 0.5
    maze = thinned_maze(walls[:, 30:610], outside, *edges, (580, 400), 25.0, ((2.0, 200.0), (577.0, 200.0)))
    detour = [(180, 200), (250, 130), (310, 100), (370, 130), (440, 200)]
    (game,) = play(solve_maze(maze), [["stroke", [*detour, (577, 200)]]])
    assert game.arrived
    assert np.min(game.points, axis=0)[1] < 115
    assert not touches_a_wall(maze, game.points)
