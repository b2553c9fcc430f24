"""The brush does what it shows, however sloppy the finger."""

from dataclasses import replace
from functools import cache
from math import dist
from pathlib import Path
from random import Random

import numpy as np
import pytest

import drawing
from drawing import wear
from mazefill.masks.labels import regions
from mazefill.masks.morphology import distance
from mazefill.matrix.edit import edited, strokes_of
from mazefill.matrix.from_reading import crisp_maze, maze_of
from mazefill.model.edits import Stroke, Verdict
from mazefill.model.maze import Maze
from mazefill.routing import solve_maze
from readings import length, near, on_walls, reading_of, spaced
from shortcuts import load, plain_walls, read

EXAMPLES = Path(__file__).parents[1] / "examples"
BRUSH, SLOPPY = 0.35, 0.25  # corridors: the page's usual radius, and how far a finger strays
TRIALS = 5
each_kind = pytest.mark.parametrize("kind", ["square", "coarse", "tiles", "round", "photo"])


@cache
def sample(kind):
    """A drawn maze, and how many elements its reading has to a corridor."""
    layout = {"round": "round", "tiles": "tiles"}.get(kind, "square")
    mazes = (drawing.maze(layout, seed, cells=21 if kind == "tiles" else 9, corridor=24, wall=5) for seed in range(5))
    drawn = max(mazes, key=lambda drawn: length(drawn.route))
    if kind == "photo":
        drawn = wear.perspective(wear.tilt(drawn, 7), 0.1)
    return drawn, {"coarse": 9, "photo": 12}.get(kind)


def sloppy(points, drawn, rng, wall):
    shift = SLOPPY * drawn.corridor * rng.random() ** 0.5 * np.exp(2j * np.pi * rng.random())
    return Stroke(tuple((x + shift.real, y + shift.imag) for x, y in points), BRUSH * drawn.corridor, wall)


def painted(walls, stroke):
    cover = near(walls.shape, stroke.points, stroke.radius)
    return walls | cover if stroke.wall else walls & ~cover


def short_cuts(drawn, rng, count):
    """Two points on the route with the middle of one long wall between them, and that middle."""
    route, reach = spaced(drawn.route, 2), drawn.corridor + drawn.wall
    apart = np.linalg.norm(route[:, None] - route, axis=2)
    apart[np.subtract.outer(*[np.arange(len(route))] * 2) < 1.5 * reach] = np.inf
    firsts = np.flatnonzero(apart.min(1) < 1.1 * reach).tolist()
    for first in rng.sample(firsts, len(firsts)):
        a, b = route[first], route[apart[first].argmin()]
        line = spaced([a, b], 0.5)
        gone = drawn.walls & near(drawn.walls.shape, [a, b], 0.45 * drawn.corridor)
        if regions(gone, diagonal=True).total == 1 and gone.sum() < 1.2 * drawn.corridor * max(
            drawn.wall, dist(a, b) - drawn.corridor
        ):
            yield a, b, line[drawn.walls[tuple(line.round().astype(int).T[::-1])]].mean(0)
            if not (count := count - 1):
                return
    pytest.fail("The maze has too few places for a short cut.")


@each_kind
def test_erasing_a_channel_through_a_blot_gives_the_route_back(kind, trials=TRIALS):
    (drawn, across), rng = sample(kind), Random(kind)
    route, corridor = spaced(drawn.route), int(drawn.corridor)
    clean = solve_maze(maze_of(reading_of(drawn, across=across)))
    for _ in range(trials):
        at = rng.randrange(3 * corridor, len(route) - 3 * corridor)
        walls = drawn.walls | near(drawn.walls.shape, route[at : at + 1], 0.8 * corridor)
        maze = maze_of(reading_of(drawn, walls, across))
        if kind in ("square", "coarse"):
            assert (maze.kind, solve_maze(maze).status) == ("lattice", "no-route")

        stroke = sloppy(route[at - 3 * corridor // 2 : at + 3 * corridor // 2 : 3], drawn, rng, wall=False)
        solution = solve_maze(edited(maze, [stroke]))
        assert solution.status == "solved"
        assert drawing.fault(replace(drawn, walls=painted(walls, stroke)), solution.route) is None
        assert length(solution.route) == pytest.approx(length(clean.route), rel=0.15)
        if kind in ("square", "coarse"):
            assert len(solution.route_cells) == len(clean.route_cells)
            assert on_walls(painted(walls, stroke), solution.route) <= 2


@each_kind
def test_painting_a_gap_shuts_it_and_leaves_both_corridors_open(kind, trials=TRIALS):
    (drawn, across), rng = sample(kind), Random(kind)
    clean = solve_maze(maze_of(reading_of(drawn, across=across)))
    for a, b, middle in short_cuts(drawn, rng, trials):
        walls = drawn.walls & ~near(drawn.walls.shape, [a, b], 0.4 * drawn.corridor)
        maze = maze_of(reading_of(drawn, walls, across))
        assert length(solve_maze(maze).route) < length(clean.route) - drawn.corridor

        along = (b - a)[::-1] * (-1, 1) / dist(a, b) * 0.5 * drawn.corridor
        stroke = sloppy([middle - along, middle + along], drawn, rng, wall=True)
        solution = solve_maze(edited(maze, [stroke]))
        assert solution.status == "solved"
        assert drawing.fault(replace(drawn, walls=painted(walls, stroke)), solution.route) is None
        assert length(solution.route) == pytest.approx(length(clean.route), abs=1.5 * drawn.corridor)
        if solution.maze.kind == clean.maze.kind == "lattice":
            assert len(solution.route_cells) == len(clean.route_cells)


@each_kind
def test_a_line_across_the_route_shuts_it_however_thin(kind, trials=TRIALS):
    (drawn, across), rng = sample(kind), Random(kind)
    maze, route = maze_of(reading_of(drawn, across=across)), spaced(drawn.route)
    outcomes = []
    for _ in range(trials):
        at = rng.randrange(60, len(route) - 60)
        sideways = (route[at + 4] - route[at - 4])[::-1] * (-1, 1)
        sideways *= 1.3 * drawn.corridor / np.hypot(*sideways)
        stroke = Stroke((tuple(route[at] - sideways), tuple(route[at] + sideways)), 0.15 * drawn.corridor, True)
        floor = ~painted(drawn.walls, stroke) & drawn.body
        ways = (regions(mask).image() for mask in (floor, distance(~floor, 9) > 0.22 * drawn.corridor))
        any_way, wide_way = (len({way[round(y), round(x)] for x, y in route[[30, -30]]}) == 1 for way in ways)
        outcomes.append(solve_maze(edited(maze, [stroke])).status)
        assert wide_way <= (outcomes[-1] == "solved") <= any_way
    assert outcomes.count("no-route") > trials / 2


@each_kind
def test_the_finest_eraser_opens_a_wall_only_if_it_goes_through(kind, trials=TRIALS):
    (drawn, across), rng = sample(kind), Random(kind)
    maze = maze_of(reading_of(drawn, across=across))
    before = length(solve_maze(maze).route)
    for a, b, middle in short_cuts(drawn, rng, trials):
        radius = 0.15 * drawn.corridor
        through = Stroke((tuple(a), tuple(b)), radius, False)
        solution = solve_maze(edited(maze, [through]))
        assert length(solution.route) < before - drawn.corridor
        assert drawing.fault(replace(drawn, walls=painted(drawn.walls, through)), solution.route) is None
        nick = Stroke((tuple(a), tuple(middle - (b - a) / dist(a, b) * (radius + 1))), radius, False)
        assert length(solve_maze(edited(maze, [nick])).route) == pytest.approx(before, abs=drawn.corridor)


@each_kind
def test_a_tap_on_a_doubtful_place_says_wall_or_open(kind, trials=2):
    (drawn, across), rng = sample(kind), Random(kind)
    before = length(solve_maze(maze_of(reading_of(drawn, across=across))).route)
    for a, b, middle in short_cuts(drawn, rng, trials):
        place, tap, elsewhere = tuple(middle), tuple(middle + 0.2 * drawn.corridor), (1.0, 1.0)
        for walls in drawn.walls, drawn.walls & ~near(drawn.walls.shape, [a, b], 0.4 * drawn.corridor):
            maze = replace(maze_of(reading_of(drawn, walls, across)), doubts=(place, elsewhere))
            shut, opened = (solve_maze(edited(maze, [Verdict(tap, wall)])) for wall in (True, False))
            assert length(shut.route) == pytest.approx(before, abs=drawn.corridor)
            assert length(opened.route) < before - drawn.corridor
            assert shut.doubts == opened.doubts == (elsewhere,)
            assert [stroke.wall for stroke in strokes_of(maze, [Verdict(tap, True)])] == [True]


@each_kind
def test_a_tap_that_says_wall_shuts_the_route_at_a_bend_too(kind):
    drawn, across = sample(kind)
    maze = maze_of(reading_of(drawn, across=across))
    route, lines = spaced(solve_maze(maze).route), np.pad(~maze.walls, 1).astype(int)
    ways = lines[:-2, 1:-1] + lines[2:, 1:-1] + lines[1:-1, :-2] + lines[1:-1, 2:]
    forks = maze.centres(np.argwhere(~maze.walls & (ways > 2))[:, ::-1])
    chords = np.hypot(*(route[24:] - route[:-24]).T)
    bends = [route[at + 12] for at in np.argsort(chords) if np.hypot(*(forks - route[at + 12]).T).min() > 40]
    room = distance(drawn.walls, drawn.corridor)  # a wide place has no one way across
    for bend in [(x, y) for x, y in bends if room[round(y), round(x)] < 0.6 * drawn.corridor][:60:20]:
        assert solve_maze(edited(maze, [Verdict(tuple(bend), True)])).status == "no-route"


@pytest.mark.parametrize("passes", [(0,), (0, -4, 4), (-5, 5)])
def test_the_smudge_is_erased(passes):
    maze = read(load(EXAMPLES / "smudge.png"))
    strokes = [Stroke(((170, 208 + off), (236, 208 + off)), BRUSH * 28, False) for off in passes]
    assert len(solve_maze(edited(maze, strokes)).route_cells) == 131


@pytest.mark.parametrize("x", [312.5, 316.5, 319.5, 326.5])
def test_the_gap_is_painted_shut(x):
    maze = read(load(EXAMPLES / "gap.png"))
    assert len(solve_maze(maze).route_cells) == 67
    assert len(solve_maze(edited(maze, [Stroke(((x, 33), (x, 62)), BRUSH * 28, True)])).route_cells) == 131


def test_a_stroke_that_a_lattice_cannot_hold_is_followed_all_the_same():
    walls = np.ones((5, 5), bool)
    walls[1, :] = walls[3, 1:4] = walls[:4, 1] = False
    edges = np.cumsum([-0.5, 4, 40, 4, 40, 4])
    maze = Maze(walls, "lattice", (92, 92), edges, edges, 40, walls)
    left, top, right, below = (0, 14), (14, 0), (91, 24), (68, 68)
    slanted = edited(maze, [Stroke(((46, 1), (1, 46)), 3, True)])  # parts the crossing into two bends
    assert slanted.kind == "thinned"
    assert [solve_maze(slanted, *ends).status for ends in ((left, top), (right, below), (left, right))] == [
        "solved",
        "solved",
        "no-route",
    ]


def test_an_opening_that_is_erased_or_painted_changes_the_ends():
    walls = plain_walls(6, 6, seed=2)
    maze = crisp_maze(walls.repeat(np.resize([3, 20], 13), 0).repeat(np.resize([3, 20], 13), 1))
    start, end = maze.ends
    shut = Stroke(((end[0] - 8, end[1] - 8), (end[0] + 8, end[1] + 8)), 7, True)
    assert solve_maze(edited(maze, [shut])).message.startswith("I found only one opening.")
    solution = solve_maze(edited(maze, [shut, Stroke(((-5, 82), (8, 82)), 7, False)]))
    assert (solution.status, {solution.start, solution.end}) == ("solved", {start, (1, 81.5)})


def test_a_matrix_is_edited_cell_by_cell_and_the_original_stays():
    maze = Maze.of_matrix(np.ones((4, 5), bool))
    result = edited(maze, [Stroke(((0, 1.2), (4, 1.2)), BRUSH, False), Verdict((2.3, 0.8), True)])
    assert np.argwhere(~result.walls).tolist() == [[1, 0], [1, 1], [1, 3], [1, 4]]
    assert maze.walls.all()


def test_a_stroke_beside_the_maze_changes_nothing():
    for kind in "square", "round":
        maze = maze_of(reading_of(sample(kind)[0]))
        beside = [Stroke(((2, 2), (-300, -40)), 3, wall) for wall in (True, False)] + [Stroke(((9e3, 9e3),), 3, True)]
        np.testing.assert_array_equal(edited(maze, beside).walls, maze.walls)
