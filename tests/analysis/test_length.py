import numpy as np
import pytest

from grids import laid, maze_on
from mazefill import solve
from mazefill.analysis.length import squares
from mazefill.model.maze import Maze
from mazefill.routing import solve_maze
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


def test_line_art_is_counted_across_a_line_that_has_no_wall():
    art = [
        "+---+---+---+",
        "| S     |   |",
        "+---+   +   +",
        "|   |   |   |",
        "+   +   +   +",
        "|   |   |   |",
        "+   +   +   +",
        "|         E |",
        "+---+---+---+",
    ]
    solution = solve(art)
    assert solution.report().route_squares == 6
    assert solution.message.startswith(f"Solved: the route is 6 squares long, or {len(solution.cells)} cells of the")


@pytest.mark.parametrize(
    "art",
    [
        "╷ ╶───┐/│ ╶─┐ │/│   ╵ │/└───╴ ╵",
        "┌   ┬───┬───┐/│   │       │/├   └───┘   │/│           │/│       ╷   │/│       │   │/└───────┴   ┘",
    ],
)
def test_a_small_drawing_that_leaves_out_a_post_is_counted_in_squares(art):
    solution = solve(art.split("/"))
    assert solution.report().route_squares == 5
    assert "is 5 squares long" in solution.message


def test_the_message_and_the_report_agree_on_a_map_of_tiles_with_rooms():
    solution = solve(drawn("......... ......... ......... .######.. ....#.... ....#.... ....#...."), (2, 6), (6, 6))
    assert (solution.message, solution.report().route_squares) == ("Solved: the route is 19 squares long.", 19)


def test_uneven_bands_that_do_not_alternate_have_no_squares_to_count():
    walls = np.insert(plain_walls(4, 4, 1), 3, plain_walls(4, 4, 1)[3], axis=0)  # one corridor was read as two
    heights, widths = [4, 24, 4, 10, 14, 4, 24, 4, 24, 4], np.resize([4, 24], 9)
    xs, ys = (np.append(0, bands).cumsum() - 0.5 for bands in (widths, heights))
    solution = solve_maze(Maze(walls, "lattice", (116, 116), xs, ys, 24, walls), (16, 1), (100, 114))
    assert solution.message == "Solved: here is the way through."
    assert solution.report().approximate
    assert solution.report().route_squares == length(plain_walls(4, 4, 1), (1, 0), (7, 8))


def test_squares_are_counted_between_thin_walls_that_have_no_posts():
    walls = np.pad(np.zeros((7, 7), bool), 1, constant_values=True)
    for pose in {}, {"degrees": 10}:
        assert "is 7 squares long" in solve_maze(maze_on(laid(walls, **pose), [(1, 1), (7, 7)])).message
