import random
from dataclasses import replace

import numpy as np
import pytest

from mazefill import InputError
from mazefill.model.maze import Maze
from mazefill.solvers import find_route, nearest
from mazefill.solvers.grid import EAST, NORTH, SOUTH, WEST
from mazefill.solvers.reach import reached, sides_towards
from oracles import assert_woven_route, drawn, floor_cells, random_ends, random_weave, woven_distances

LOOP_THE_LOOP = drawn("""
    ##...
    ##.#.
    .....
    ##.##""")


@pytest.mark.parametrize("method", ["fill", "bricks", "bfs"])
def test_a_route_is_found_whenever_a_search_on_cell_and_direction_finds_one(method, any_size):
    solved = changed = 0
    for seed in range(150):
        walls, bridges = random_weave(seed)
        start, end = random_ends(walls, seed)
        route = find_route(walls, start, end, method, bridges=bridges)
        steps = woven_distances(walls, bridges, start).get(end)
        assert (route is None) == (steps is None), seed
        if route is not None:
            assert_woven_route(route, walls, bridges, start, end)
            assert method == "bricks" or len(route) == steps + 1, seed
            solved += 1
            changed += steps + 1 != len(find_route(walls, start, end))
    assert 50 < solved < 140
    assert changed > 10


@pytest.mark.parametrize("method", ["fill", "bricks", "bfs"])
@pytest.mark.parametrize("upright", [0, 1])
def test_a_route_may_cross_itself(method, upright):
    route = find_route(LOOP_THE_LOOP, (0, 2), (2, 3), method, bridges=np.array([[2, 2, upright]]))
    assert len(route) == 12
    assert route.tolist().count([2, 2]) == 2


@pytest.mark.parametrize(("upright", "length"), [(0, 3), (1, 11)])
def test_an_end_on_a_bridge_is_in_the_upper_passage(upright, length):
    assert len(find_route(LOOP_THE_LOOP, (0, 2), (2, 2), bridges=np.array([[2, 2, upright]]))) == length


def test_the_wand_refuses_with_the_reason():
    with pytest.raises(InputError, match="bridges: where passages cross"):
        find_route(LOOP_THE_LOOP, (0, 2), (2, 3), "wand", bridges=np.array([[2, 2, 1]]))


def test_reach_and_the_nearest_goal_follow_the_bridges(any_size):
    for seed in range(60):
        walls, bridges = random_weave(seed)
        start, _ = random_ends(walls, seed)
        steps = woven_distances(walls, bridges, start)
        assert set(floor_cells(~reached(walls, start, bridges))) == set(steps), seed
        goals = random.Random(-seed).choices(floor_cells(walls), k=seed % 5)
        goal = nearest(replace(Maze.of_matrix(walls), bridges=bridges), start, goals)
        assert steps.get(goal) == min((steps[goal] for goal in goals if goal in steps), default=None), seed


def test_following_onward_is_a_shortest_way_to_the_end(any_size):
    moves = {SOUTH: (0, 1), EAST: (1, 0), NORTH: (0, -1), WEST: (-1, 0)}
    for seed in range(40):
        walls, bridges = random_weave(seed, 5)
        bridges = bridges[: len(bridges) * (seed % 4 > 0)]
        end, _ = random_ends(walls, seed)
        sides, steps = sides_towards(walls, end, bridges), woven_distances(walls, bridges, end)
        upright = {(x, y): up for x, y, up in bridges.tolist()}
        for cell in floor_cells(walls):
            (x, y), vertical, walked = cell, upright.get(cell), 0
            while side := sides[y, x] & (15 if (x, y) not in upright else NORTH | SOUTH if vertical else EAST | WEST):
                x, y, vertical, walked = x + moves[side][0], y + moves[side][1], side & (NORTH | SOUTH), walked + 1
            assert ((x, y), walked) == ((end, steps[cell]) if cell in steps else (cell, 0)), seed
