from dataclasses import replace

import numpy as np
import pytest

from mazefill.analysis import replay as replays
from mazefill.analysis.replay import FRAMES, Replay, across_corridors, replay, watch
from mazefill.masks.morphology import dilate
from mazefill.model.maze import Maze
from mazefill.solvers import METHODS, find_route, wand
from oracles import (
    distances,
    drawn,
    floor_cells,
    random_ends,
    random_walls,
    random_weave,
    sweep,
    woven_distances,
)
from shortcuts import plain_walls


def last_trail(times, method):
    return set(floor_cells((times.trail == 0) | (times.filled > 0) & (method != "bfs")))


@pytest.mark.parametrize("method", METHODS)
def test_the_last_frame_shows_the_route(method):
    for seed in range(90):
        walls = random_walls(seed).copy()
        start, end = (0, 0), (walls.shape[1] - 1, walls.shape[0] - 1)
        walls[0, :2] = walls[-1, -2:] = False
        route = find_route(walls, start, end, "fill" if method == "bfs" else method)
        times = replay(walls, start, end, method)
        assert last_trail(times, method) == (set() if route is None else set(map(tuple, route.tolist()))), seed
        assert times.filled.shape == times.trail.shape == walls.shape
        assert not times.filled[~walls if method == "wand" else walls].any()


def test_dead_ends_fill_in_the_order_of_the_plain_sweep_and_then_loops_go(any_size):
    for seed in range(90):
        walls = random_walls(seed)
        ends = random_ends(walls, seed)
        filled, trail, done = replay(walls, *ends)
        left, when = sweep(walls, ends)
        frames = filled[when > 0][np.lexsort([filled[when > 0], when[when > 0]])].astype(int)
        assert frames.all() and (np.diff(frames) >= 0).all(), seed
        assert when.max() - 1 <= done[-1] <= when.max(), seed  # the sweep takes one more for a lone cell
        if trail.any():
            assert np.array_equal(filled > 0, ~walls & (trail == 0)), seed
            assert filled[~left & (trail == 0)].min(initial=FRAMES) >= frames.max(initial=0)
            assert filled.max() < trail[trail > 0].min()
        else:
            assert not filled[~left].any()


def test_the_walker_bricks_up_only_what_it_has_walked():
    walls = plain_walls(20, 20, 3, 0.05)
    filled, trail, _ = replay(walls, (1, 0), (39, 40), "bricks")
    assert trail[0, 1] == 1
    assert filled.any()
    assert ((trail > 0) & (trail <= filled))[filled > 0].all()


def test_the_wand_spreads_from_the_start_over_its_whole_selection():
    walls = drawn("""
        ##.####
        #.....#
        .#.##.#
        ..#...#
        ##..#.#""")
    filled, _, _ = replay(walls, (2, 0), (5, 4), "wand")
    assert np.array_equal(filled > 0, wand.selection(walls, (2, 0), (5, 4))[wand.INSIDE])
    assert 0 < filled[0, 1] < filled[2, 1] < filled[3, 2] < filled[2, 4]


@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize("loops", [0, 0.1])
def test_something_happens_all_through_the_animation(method, loops):
    times = replay(plain_walls(80, 80, 1, loops), (1, 0), (159, 160), method)
    frames = np.concatenate([layer[layer > 0] for layer in times[:2]])
    changes = np.bincount(frames // 16)
    assert len(changes) == 16
    assert 0 < changes.min() <= changes.max() < 0.4 * len(frames)


def test_a_thinned_maze_is_painted_across_its_corridors():
    pen = drawn("###### ...... ...... ...... ###### ......")
    lines = np.ones_like(pen)
    lines[2] = False
    maze = replace(Maze.of_matrix(lines), kind="thinned", drawn=pen)
    steps = np.zeros(pen.shape, np.uint8)
    for (x, y), count in distances(lines, (0, 2)).items():
        steps[y, x] = count + 1
    filled, trail = across_corridors(Replay(lines.astype(np.uint8), steps, None), maze)
    assert trail.tolist() == [[0] * 6, *[[2, 3, 4, 5, 6, 6]] * 3, [0] * 6, [0] * 6]
    assert filled[:5, 0].tolist() == [1, 0, 0, 0, 1]


@pytest.mark.parametrize("method", ["fill", "bricks"])
def test_a_spur_that_thinning_left_is_not_painted_as_a_dead_end(method):
    lines = drawn("######### ####.#### ####.#### ......... ######### ######### #########")
    pen = np.zeros_like(lines)
    pen[0] = pen[-1] = True
    maze = replace(Maze.of_matrix(lines), kind="thinned", drawn=pen, corridor=7.0)
    times = replay(lines, (8, 3), (0, 3), method)
    assert times.filled[1, 4]
    filled, trail = across_corridors(times, maze, [(8, 3), (0, 3)])
    assert trail[1:-1].all()
    assert not filled[lines].any()
    assert not filled[1, 4]


@pytest.mark.parametrize("method", ["fill", "bricks", "bfs"])
def test_a_bridge_shows_its_upper_passage(method):
    walls = drawn("##.## ##.## ..... ##.## ##.##")
    for upright, on_trail in (0, True), (1, False):
        maze = replace(Maze.of_matrix(walls), bridges=np.array([[2, 2, upright]]))
        filled, trail, _ = watch(maze, [(0, 2), (4, 2)], method)
        assert trail[2].astype(bool).tolist() == [True, True, on_trail, True, True]
        assert not trail[[0, 1, 3, 4]].any()
        assert filled[[0, 1, 3, 4], 2].all() == (method == "fill")  # the others never get into the crossing passage
        assert method != "fill" or bool(filled[2, 2]) != on_trail


def test_the_flood_spreads_a_step_in_each_round_and_stops_at_the_end(any_size):
    for seed in range(60):
        walls, bridges = random_weave(seed)
        bridges = bridges[: len(bridges) * (seed % 4 > 0)]
        start, end = random_ends(walls, seed)
        steps = woven_distances(walls, bridges, start)
        filled, _, done = replay(walls, start, end, "bfs", bridges=bridges)
        flooded = {(x, y): done[filled[y, x]] for x, y in floor_cells(filled == 0)}
        assert flooded == {cell: count for cell, count in steps.items() if count <= steps.get(end, count)}, seed


def test_in_a_weave_all_is_filled_but_the_route(any_size):
    for seed in range(60):
        walls, bridges = random_weave(seed)
        filled, trail, _ = replay(walls, *random_ends(walls, seed), bridges=bridges)
        assert not trail.any() or np.array_equal(filled > 0, ~walls & (trail == 0)), seed


@pytest.mark.parametrize("method", ["fill", "bfs"])
@pytest.mark.parametrize(("top", "left"), [(0, 0), (0, 1), (1, 0), (1, 1)])
@pytest.mark.parametrize("loops", [0, 0.05])
def test_a_large_maze_plays_alike_on_its_crossings_alone(method, top, left, loops, monkeypatch):
    walls, ends = plain_walls(40, 30, 1, loops)[top:, left:], [(1 - left, 0), (79 - left, 60 - top)]
    exact = replay(walls, *ends, method)
    monkeypatch.setattr(replays, "LARGE_MATRIX", 0)
    quick = replay(walls, *ends, method)
    assert np.array_equal(quick.trail, exact.trail)
    assert np.count_nonzero((quick.filled > 0) != (exact.filled > 0)) < 10
    assert not quick.filled[walls].any()
    both = (quick.filled > 0) & (exact.filled > 0)
    assert np.corrcoef(quick.filled[both], exact.filled[both])[0, 1] > 0.98
    assert abs(quick.rounds[-1] - exact.rounds[-1]) <= 2


def test_the_deck_of_a_thinned_bridge_shows_the_upper_passage():
    lines = np.zeros((31, 31), bool)
    lines[15] = lines[:, 15] = True
    pen = ~dilate(lines, 4)
    pen[:, [10, 20]] = True  # the rails
    maze = replace(Maze.of_matrix(~lines), kind="thinned", drawn=pen, corridor=9.0, bridges=np.array([[15, 15, 1]]))
    filled, trail, _ = watch(maze, [(0, 15), (30, 15)])
    assert filled[:, 11:20].all()
    assert trail[11:20, :10].all() and trail[11:20, 21:].all()
    assert not filled[11:20, :10].any()
