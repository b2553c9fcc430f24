import numpy as np
import pytest

from mazefill.analysis.length import squares
from mazefill.model.maze import Maze
from mazefill.solvers import find_route
from oracles import drawn, random_ends
from shortcuts import plain_walls


def length(walls, start, end):
    return squares(Maze.of_matrix(walls), find_route(walls, start, end))


def test_a_route_through_three_of_four_squares_is_three_long():
    assert length(drawn("#.### #...# ###.# #...# ###.#"), (1, 0), (3, 4)) == 3


@pytest.mark.parametrize("margin", [(0, 0), (1, 0), (0, 1), (3, 3)])
@pytest.mark.parametrize("size", [(4, 3), (150, 70)])
def test_links_between_squares_are_not_counted(margin, size):
    left, top = margin
    walls = np.pad(plain_walls(*size, 1), ((top, 0), (left, 0)), constant_values=True)
    for seed in range(4):
        route = find_route(walls, *random_ends(walls, seed))
        assert squares(Maze.of_matrix(walls), route) == np.count_nonzero(((route - margin) % 2).all(1))


def test_in_a_maze_of_tiles_each_cell_is_a_square():
    assert length(drawn("..#... #..#.. ##...# ....#."), (0, 0), (5, 0)) == 10


def test_a_thin_corridor_through_solid_wall_has_no_links():
    walls = np.ones((40, 40), bool)
    walls[:9, 4] = walls[8, 4:10] = walls[8:14, 9] = walls[13, 9:] = False
    assert length(walls, (4, 0), (39, 13)) == 49


@pytest.mark.parametrize(("heights", "widths"), [((1, 1), (1, 3)), ((1, 1), (1, 2)), ((2, 5), (2, 5))])
def test_squares_that_are_several_cells_wide_count_once(heights, widths):
    walls = plain_walls(8, 6, 2)
    wide = walls.repeat(np.resize(heights, 13), 0).repeat(np.resize(widths, 17), 1)
    ends = (widths[0], 0), (wide.shape[1] - widths[0] - 1, len(wide) - 1)
    assert length(wide, *ends) == length(walls, (1, 0), (15, 12))
