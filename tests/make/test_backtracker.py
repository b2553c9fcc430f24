import zlib

import numpy as np
import pytest

from mazefill import InputError
from mazefill.masks.labels import regions
from shortcuts import plain_walls


def loops_in(walls):
    floor = ~walls
    steps = (floor[1:] & floor[:-1]).sum() + (floor[:, 1:] & floor[:, :-1]).sum()
    return steps - floor.sum() + regions(floor).total


@pytest.mark.parametrize(("cols", "rows"), [(1, 1), (1, 9), (9, 1), (2, 2), (31, 17)])
def test_a_maze_is_one_tree_with_two_openings(cols, rows):
    walls = plain_walls(cols, rows, seed=3)
    assert walls.shape == (2 * rows + 1, 2 * cols + 1)
    assert regions(~walls).total == 1
    assert loops_in(walls) == 0
    assert not walls[1::2, 1::2].any()
    walls[1:-1, 1:-1] = True
    assert np.argwhere(~walls).tolist() == [[0, 1], [2 * rows, 2 * cols - 1]]


@pytest.mark.parametrize(("share", "loops"), [(0.0001, 1), (0.25, 50), (1, 200)])
def test_loops_are_a_share_of_the_inner_walls(share, loops):
    assert loops_in(plain_walls(21, 11, seed=4, loops=share)) == loops


def test_a_seed_gives_the_same_maze_everywhere():
    assert zlib.crc32(plain_walls(30, 20, seed=7).tobytes()) == 2535548221
    assert zlib.crc32(plain_walls(30, 20, seed=7, loops=0.1).tobytes()) == 304177563


def test_other_seeds_and_no_seed_give_other_mazes():
    assert len({plain_walls(20, 20, seed).tobytes() for seed in (0, 1, None, None)}) == 4


@pytest.mark.parametrize(
    ("cols", "loops", "cause"),
    [(0, 0, "at least one"), (5, 5, "fraction"), (5, np.nan, "fraction"), (10**9, 0, "limit")],
)
def test_impossible_requests(cols, loops, cause):
    with pytest.raises(InputError, match=cause):
        plain_walls(cols, 5, loops=loops)
