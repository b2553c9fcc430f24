"""A photographed grid gives its true matrix, the route in that, and an exact report."""

import json
from dataclasses import replace

import numpy as np
import pytest

from grids import laid, maze_on
from mazefill import export, generate, solve
from mazefill.analysis.report import Design
from mazefill.matrix.from_grid import middles_of
from mazefill.routing import solve_maze
from oracles import assert_route, distances, drawn, random_ends

POSE = {"degrees": -30, "lean": 0.45, "wall": 0.8}


@pytest.mark.parametrize("shape", ["square", "weave"])
def test_the_matrix_the_cells_and_the_report_are_those_of_the_maze_on_paper(shape):
    made = generate(11, 9, shape=shape, seed=4)
    solution = solve_maze(maze_on(laid(made.matrix, made.maze.bridges, **POSE), made.end_cells))
    assert np.array_equal(solution.matrix, made.matrix)
    assert np.array_equal(solution.cells, made.cells)
    assert solution.report() == made.report()
    assert solution.message == f"Solved: the route is {made.report().route_squares} squares long."
    assert json.loads(export.to_json(solution))["matrix"] == {"rows": 19, "cols": 23}
    for text in export.to_text_file(solution), export.to_matrix_text(solution.maze, (solution.start, solution.end)):
        assert np.array_equal(solve(text).cells, made.cells)


@pytest.mark.parametrize("seed", range(6))
def test_the_route_is_a_shortest_one_in_the_matrix_wherever_in_their_cells_the_ends_are_tapped(seed):
    walls = generate(12, 12, seed=seed, loops=0.4).matrix
    start, end = (2 * np.array(random_ends(walls[1::2, 1::2], seed)) + 1).tolist()
    grid = laid(walls, **POSE)
    taps = middles_of(grid)[[start[1], end[1]], [start[0], end[0]]] + np.random.default_rng(seed).uniform(-4, 4, (2, 2))
    cells = solve_maze(maze_on(grid), *taps).cells
    assert_route(cells, walls, tuple(start), tuple(end))
    assert len(cells) == distances(walls, tuple(start))[tuple(end)] + 1


def test_other_routes_are_drawn_in_the_picture():
    made = generate(8, 8, seed=1, loops=0.2)
    solution = solve_maze(maze_on(grid := laid(made.matrix, **POSE), made.end_cells))
    others = Design(solution.maze, solution.end_cells).other_routes()
    floor = {*map(tuple, middles_of(grid)[~made.matrix].tolist())}
    assert others and all({*map(tuple, other.line.tolist())} <= floor for other in others)


def test_cells_are_counted_from_the_corner_of_a_matrix_with_a_margin():
    walls = np.pad(drawn("#.### #...# ###.#"), ((2, 1), (3, 1)))
    solution = solve(walls)
    assert np.array_equal(solution.matrix, walls)
    assert solution.cells.tolist() == [[4, 2], [4, 3], [5, 3], [6, 3], [6, 4]]


def test_there_are_no_cells_without_a_route():
    parted = solve([[0, 1, 0]], (0, 0), (2, 0))
    assert parted.cells.shape == replace(parted, maze=None).cells.shape == (0, 2)
