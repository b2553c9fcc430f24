import random

import numpy as np
import pytest

from effort import lines_executed
from mazefill import InputError, fill_dead_ends
from mazefill.solvers import find_route
from oracles import drawn, floor_cells, random_walls, sweep
from shortcuts import plain_walls


def winding(size):
    """One dead end that winds from (1, 1) over the whole matrix."""
    walls = np.ones((size, size), bool)
    walls[1::2, 1:-1] = walls[2:-1:4, -2] = walls[4:-1:4, 1] = False
    return walls


def test_equals_the_plain_sweep(any_size):
    for seed in range(150):
        walls = random_walls(seed)
        keep = random.Random(seed).choices(floor_cells(walls), k=seed % 4)
        assert np.array_equal(fill_dead_ends(walls, keep), sweep(walls, keep)[0]), seed


@pytest.mark.parametrize("loops", [0, 0.002, 0.1])
def test_equals_the_plain_sweep_on_a_larger_maze(loops):
    walls, keep = plain_walls(70, 60, 1, loops), [(1, 0), (139, 120)]
    assert np.array_equal(fill_dead_ends(walls, keep), sweep(walls, keep)[0])


def test_a_loop_stands_with_the_corridor_to_it_and_so_does_a_sealed_ring():
    before = drawn("""
        .....#...#...
        #.#.##.#.#.##
        #.#.##...#...
        ###...#######
        #...#.#.#####
        ###...#######""")
    after = drawn("""
        ....##...####
        ###.##.#.####
        ###.##...####
        ###...#######
        ###.#.#######
        ###...#######""")
    assert np.array_equal(fill_dead_ends(before, [(0, 0)]), after)


@pytest.mark.parametrize("shape", [(0, 0), (0, 3), (3, 0), (1, 1), (1, 50), (50, 1), (2, 2)])
@pytest.mark.parametrize("wall", [False, True])
def test_degenerate_matrices(shape, wall):
    walls = np.full(shape, wall)
    assert np.array_equal(fill_dead_ends(walls, []), sweep(walls, [])[0])


@pytest.mark.parametrize("convert", [np.ndarray.tolist, np.asfortranarray, lambda walls: walls.astype(np.uint8)])
def test_takes_any_array_and_gives_bools(convert):
    walls = plain_walls(6, 4, 1)
    filled = fill_dead_ends(convert(walls), iter([(1, 0), (11, 8)]))
    assert filled.dtype == bool
    assert np.array_equal(filled, sweep(walls, [(1, 0), (11, 8)])[0])


def test_leaves_its_input_alone_and_a_kept_wall_stays_wall():
    walls = plain_walls(5, 5, 1)
    assert fill_dead_ends(walls, [(0, 0)]).all()
    assert np.array_equal(walls, plain_walls(5, 5, 1))


@pytest.mark.parametrize("cell", [(-1, 0), (3, 0), (0, 2), (0.5, 0), (1,), "ab", None])
def test_refuses_to_keep_what_is_no_cell(cell):
    with pytest.raises(InputError, match="to keep"):
        fill_dead_ends(np.zeros((2, 3)), [cell])


@pytest.mark.parametrize("walls", [[0, 1], np.zeros((2, 2, 3)), [[0, 1], [0]]])
def test_refuses_what_is_no_matrix(walls):
    with pytest.raises(InputError, match="2-D"):
        fill_dead_ends(walls, [])


def test_a_backtracker_maze_takes_few_lines():
    walls, keep = plain_walls(1000, 1000, 1), [(1, 0), (1999, 2000)]
    filled, lines = lines_executed(fill_dead_ends, walls, keep)
    assert 0 < lines < 0.05 * np.count_nonzero(~walls)
    # What is left is one line from end to end: nothing more to fill, one step fewer than cells, and both ends joined.
    floor = ~filled
    assert not sweep(filled, keep)[1].any()
    assert (floor[1:] & floor[:-1]).sum() + (floor[:, 1:] & floor[:, :-1]).sum() == floor.sum() - 1 > 4000


def test_one_winding_dead_end_takes_few_lines():
    walls = winding(2001)
    filled, lines = lines_executed(fill_dead_ends, walls, [(1, 1)])
    assert floor_cells(filled) == [(1, 1)]
    assert 0 < lines < 0.05 * np.count_nonzero(~walls)


@pytest.mark.parametrize("turned", [False, True])
def test_long_straight_corridors_are_not_walked(turned):
    walls = winding(601).T.copy() if turned else winding(601)
    route, lines = lines_executed(find_route, walls, (1, 1), (599, 1) if turned else (1, 599))
    assert len(route) == np.count_nonzero(~walls)
    assert lines < 1000
