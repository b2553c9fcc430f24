"""A maze that was read as a grid keeps its true matrix through the brushes and the Bridge tool."""

import numpy as np
import pytest

from grids import laid, maze_on
from mazefill import generate
from mazefill.matrix.edit import edited
from mazefill.matrix.from_grid import middles_of
from mazefill.model.edits import Bridge, Stroke, Verdict
from mazefill.routing import solve_maze
from oracles import drawn

TILTED = {"degrees": 25, "lean": 0.3, "curl": 6}
each_pose = pytest.mark.parametrize("pose", [{}, TILTED])
# The only way from the left to the right runs under two passages, side by side.
UNDER_TWO = drawn("######### ###...### ###.#.### ......... ###.#.### ###...### #########")


def middle(grid, x, y):
    return tuple(middles_of(grid)[y, x].tolist())


def changes(before, after):
    return np.argwhere(solve_maze(before).matrix != solve_maze(after).matrix)[:, ::-1].tolist()


@pytest.mark.parametrize(("shape", "pose"), [("square", TILTED), ("weave", TILTED), ("weave", {})])
def test_a_door_is_painted_shut_and_erased_open_again(shape, pose):
    made = generate(9, 9, shape=shape, seed=3)
    maze = maze_on(grid := laid(made.matrix, made.maze.bridges, **pose), made.end_cells)
    x, y = made.cells[2].tolist()
    wall = Stroke((tuple(grid.corners[y, x]), tuple(grid.corners[y + 1, x + 1])), 1, wall=True)
    shut = edited(maze, [wall])
    assert solve_maze(shut).status == "no-route"
    assert [x, y] in changes(maze, shut)
    assert np.array_equal(shut.bridges[:, 2], maze.bridges[:, 2])

    way = Stroke((middle(grid, *made.cells[1]), middle(grid, *made.cells[3])), 8, wall=False)
    assert np.array_equal(solve_maze(edited(maze, [wall, way])).cells, made.cells)


def test_a_place_to_avoid_shuts_the_true_matrix_there():
    made = generate(9, 9, seed=3)
    maze = maze_on(grid := laid(made.matrix, **TILTED), made.end_cells)
    x, y = made.cells[21].tolist()
    shut = edited(maze, [Verdict(middle(grid, x, y), wall=True)])
    assert solve_maze(shut).status == "no-route"
    assert np.abs(np.subtract(changes(maze, shut), (x, y))).max() <= 1


def test_the_route_bends_round_a_dab_that_leaves_room():
    made = generate(9, 9, seed=3)
    maze = maze_on(grid := laid(made.matrix, **TILTED), made.end_cells)
    dab = middle(grid, *made.cells[21])
    route = solve_maze(edited(maze, [Stroke((dab,), 2, wall=True)])).route
    assert 2 < np.hypot(*(route - dab).T).min() < maze.corridor


@each_pose
@pytest.mark.parametrize("tapped", [3, 5])
def test_removing_one_of_two_bridges_leaves_no_tunnel_through_a_wall(pose, tapped):
    maze = maze_on(grid := laid(UNDER_TWO, [(3, 3, 1), (5, 3, 1)], **pose), [(0, 3), (8, 3)])
    assert solve_maze(maze).status == "solved"
    removed = edited(maze, [Bridge(middle(grid, tapped, 3))])
    assert (len(removed.bridges), changes(maze, removed)) == (0, [[2, 3], [4, 3], [6, 3]])

    taps = [Bridge(middle(grid, x, 3)) for x in (tapped, 3, 5)]
    assert changes(maze, edited(maze, taps)) == []


@each_pose
def test_no_bridge_is_made_in_a_bend(pose):
    maze = maze_on(grid := laid(UNDER_TWO, [(3, 3, 1), (5, 3, 1)], **pose), [(0, 3), (8, 3)])
    assert len(edited(maze, [Bridge(middle(grid, 3, 1))]).bridges) == 2
