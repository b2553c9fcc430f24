"""A grid of cells becomes a maze with exactly its passages, however it lies in the picture."""

import numpy as np
import pytest

import mazefill
from grids import laid, maze_on
from mazefill.masks.labels import regions
from mazefill.matrix.from_grid import fine_middles, middles_of
from mazefill.matrix.upright import upright
from mazefill.routing import solve_maze

POSES = [
    {"degrees": 3},
    {"degrees": 45, "wall": 0.5},
    {"degrees": -38, "lean": 0.4, "curl": 15},
    {"degrees": 100, "lean": -0.3, "wall": 24},
    {"degrees": 180},
]


def loops_in(floor):
    links = np.count_nonzero(floor[1:] & floor[:-1]) + np.count_nonzero(floor[:, 1:] & floor[:, :-1])
    return links - np.count_nonzero(floor) + regions(floor).total


def test_an_upright_grid_is_a_lattice_with_its_own_walls_and_bridges():
    made = mazefill.generate(8, 8, shape="weave", seed=1)
    maze = maze_on(laid(made.matrix, made.maze.bridges, degrees=0.2), made.end_cells)
    assert maze.kind == "lattice"
    assert np.array_equal(maze.walls, made.matrix)
    assert np.array_equal(maze.bridges, made.maze.bridges)
    assert np.array_equal(solve_maze(maze).route_cells, made.route_cells)


@pytest.mark.parametrize("pose", POSES)
def test_a_tilted_grid_has_just_the_passages_of_its_matrix(pose):
    walls = np.random.default_rng(1).random((21, 25)) < 0.4
    maze = maze_on(grid := laid(walls, **pose))
    assert (maze.kind, maze.cell_grid) == ("thinned", grid)
    x, y = fine_middles(maze)[~walls].T
    ours, theirs = regions(~maze.walls).image()[y, x], regions(~walls).image()[~walls]
    assert len({*zip(ours, theirs, strict=True)}) == len({*ours}) == len({*theirs})
    assert loops_in(~maze.walls) == loops_in(~walls)
    assert not (maze.drawn & ~maze.walls).any()


@pytest.mark.parametrize("pose", POSES)
def test_the_drawn_walls_of_a_tilted_grid_have_no_holes(pose):
    walls = np.ones((15, 15), bool)
    walls[1::2, 1::2] = False
    maze = maze_on(laid(walls, **pose))
    assert regions(~maze.drawn & ~maze.outside).total == 49


@pytest.mark.parametrize("pose", POSES)
def test_the_route_through_a_tilted_weave_passes_the_same_cells(pose):
    made = mazefill.generate(10, 10, shape="weave", seed=2)
    maze = maze_on(laid(made.matrix, made.maze.bridges, **pose), made.end_cells)
    passed = {*map(tuple, solve_maze(maze).route_cells.tolist())}
    middles = fine_middles(maze)
    on_route = {(x, y) for y, x in np.argwhere(~made.matrix).tolist() if tuple(middles[y, x]) in passed}
    assert on_route == {*map(tuple, made.route_cells.tolist())}


@pytest.mark.parametrize("degrees", [0, 20])
def test_what_lies_round_a_shaped_maze_is_outside_and_not_wall(degrees):
    heart = mazefill.generate(15, 15, shape="heart", seed=1)
    maze = maze_on(grid := laid(heart.matrix, degrees=degrees), heart.end_cells)
    under = [maze.cell_at(point)[::-1] for point in middles_of(grid).reshape(-1, 2)]
    for ours, theirs in (maze.outside, heart.maze.outside), (maze.drawn, heart.maze.drawn):
        assert [ours[cell] for cell in under] == theirs.ravel().tolist()
    assert np.array_equal(upright(maze).drawn, heart.maze.drawn)
