import random
from contextlib import suppress

import numpy as np
import pytest

from mazefill import InputError
from mazefill.solvers import METHODS, find_route, wand
from mazefill.solvers.reach import reached
from oracles import assert_route, distances, drawn, floor_cells, noise, random_ends, random_walls
from shortcuts import plain_walls


def check(walls, start, end, method, outside=None):
    """Hold a method against breadth-first search, and say whether there is a route."""
    before = walls.copy()
    route, steps = find_route(walls, start, end, method, outside), distances(walls, start).get(end)
    assert np.array_equal(walls, before)
    assert (route is None) == (steps is None)
    if route is not None:
        assert_route(route, walls, start, end)
        assert method not in ("fill", "bfs") or len(route) == steps + 1
    return route is not None


def outer_cells(walls, outside):
    beyond = np.pad(outside, 1, constant_values=True)
    return [(x, y) for x, y in floor_cells(walls) if beyond[y : y + 3, x : x + 3].any()]


@pytest.mark.parametrize("method", ["fill", "bfs"])
def test_a_shortest_route(method, any_size):
    solved = [check(walls := random_walls(seed), *random_ends(walls, seed), method) for seed in range(300)]
    assert 30 < sum(solved) < 270


def test_fill_between_any_two_cells_of_a_lattice(any_size):
    walls = plain_walls(3, 2, 1, loops=1)
    walls[1, 3] = True  # leaves links that lead nowhere
    for start in floor_cells(walls):
        for end in floor_cells(walls):
            check(walls, start, end, "fill")


@pytest.mark.parametrize("loops", [0, 0.003, 0.03, 0.3])
def test_fill_on_a_larger_maze(loops):
    assert check(plain_walls(120, 100, 2, loops), (1, 0), (239, 200), "fill")


def test_bricks_gives_a_route_whenever_there_is_one():
    solved = [check(walls := random_walls(seed), *random_ends(walls, seed), "bricks") for seed in range(300)]
    assert 30 < sum(solved) < 270


def test_bricks_backs_up_along_its_trail_and_not_across_a_loop():
    walls = drawn("###### .....# ##..## #....# #.#### #..... ######")
    assert check(walls, (0, 1), (5, 5), "bricks")


def test_bricks_tries_down_right_up_left():
    route = find_route(np.zeros((3, 3), bool), (1, 1), (0, 1), "bricks")
    assert route.tolist() == [[1, 1], [1, 2], [2, 2], [2, 1], [2, 0], [1, 0], [0, 0], [0, 1]]


@pytest.mark.parametrize("outlined", [False, True])
def test_wand_gives_a_route_whenever_there_is_one(outlined):
    solved = []
    for seed in range(300):
        chance, walls = random.Random(seed), random_walls(seed)
        outside = np.zeros_like(walls)
        if outlined:  # bite a ragged outline out of the matrix
            bites = noise(chance, *walls.shape, 0.5)
            bites[0] = True
            outside = reached(~bites, (0, 0))
        walls = walls | outside
        if len(cells := outer_cells(walls, outside)) >= 2:
            solved.append(check(walls, *chance.sample(cells, 2), "wand", outside if outlined else None))
    assert sum(solved) > 30 < len(solved) - sum(solved)


@pytest.mark.parametrize("margin", [0, 3])
def test_wand_selects_one_half_and_keeps_to_it(margin):
    walls = drawn("""
        ###.###
        #.....#
        #.###.#
        #.....#
        ####.##""")
    outside = np.pad(np.zeros_like(walls), margin, constant_values=True)
    walls, ends = np.pad(walls, margin, constant_values=True), [(3 + margin, margin), (4 + margin, 4 + margin)]
    selected = wand.selection(walls, *ends, outside)[wand.INSIDE][margin:, margin:]
    assert selected[2, [0, 3, 6]].tolist() == [True, False, False]
    assert len(find_route(walls, *ends, "wand", outside)) == 10  # the long way, by the left wall
    assert len(find_route(walls, *ends, "fill")) == 8


def test_wand_refuses_an_end_inside_the_maze():
    with pytest.raises(InputError, match="outer wall"):
        find_route(plain_walls(4, 4, 1), (1, 0), (3, 3), "wand")


@pytest.mark.parametrize("thickness", [1, 2, 3])
@pytest.mark.parametrize("depth", [0, 1])
def test_wand_takes_an_end_in_a_thick_outer_wall_or_just_behind_its_opening(thickness, depth):
    walls = np.pad(plain_walls(6, 5, 1, loops=0.3), thickness - 1, "edge")
    inset = thickness - 1
    assert check(walls, (inset + 1, inset + depth), (inset + 11, inset + 10 - depth), "wand")


def test_wand_never_misses_a_route_between_ends_that_it_takes():
    solved = []
    for seed in range(400):
        walls = random_walls(seed, 5)
        with suppress(InputError):
            solved.append(check(walls, *random_ends(walls, seed), "wand"))
    assert 100 < sum(solved) < len(solved) < 350


def test_wand_allows_for_middle_lines_that_stop_short_of_the_outline():
    walls = np.ones((31, 31), bool)
    walls[3:28, [5, 15, 25]] = walls[15, 5:26] = False
    outside = np.pad(np.zeros((29, 29), bool), 1, constant_values=True)
    assert check(walls, (5, 3), (25, 27), "wand", outside)
    with pytest.raises(InputError, match="outer wall"):
        find_route(walls, (5, 3), (15, 15), "wand", outside)


@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize("shape", [(1, 1), (1, 5000), (5000, 1), (2, 2000), (70, 70)])
def test_open_floor(method, shape):
    assert check(np.zeros(shape, bool), (0, 0), (shape[1] - 1, shape[0] - 1), method)


def test_an_unknown_method_is_refused():
    with pytest.raises(InputError, match="bricks"):
        find_route(plain_walls(1, 1), (1, 0), (1, 2), "guess")


def test_reached_equals_breadth_first_search():
    for seed in range(60):
        walls = random_walls(seed)
        start, _ = random_ends(walls, seed)
        assert set(floor_cells(~reached(walls, start))) == set(distances(walls, start))
