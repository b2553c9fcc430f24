"""From a reading to a matrix: lattices at any scale, blots, rooms and inexact outlines."""

from dataclasses import replace
from itertools import pairwise
from math import dist

import numpy as np
import pytest

import drawing
import mazefill
from drawing import wear
from mazefill.masks.morphology import dilate
from mazefill.matrix.from_reading import crisp_maze, maze_of
from mazefill.model.maze import Reading
from mazefill.routing import solve_maze
from readings import length, near, on_walls, reading_of, spaced
from shortcuts import plain_walls


@pytest.mark.parametrize("wall", [1, 2, 5])
@pytest.mark.parametrize("seed", range(3))
def test_a_square_maze_is_the_same_lattice_at_any_scale(seed, wall):
    drawn = drawing.maze("square", seed, cells=9, corridor=14, wall=wall)
    exact = maze_of(reading_of(drawn))
    assert exact.walls.shape == (19, 19)
    for factor in 0.43, 0.61, 0.77, 0.9, 1.13, 1.5, 2.37:
        maze = maze_of(reading_of(wear.rescale(drawn, factor)))
        assert (maze.kind, maze.walls.tolist()) == ("lattice", exact.walls.tolist()), factor


@pytest.mark.parametrize("across", [5, 6.3, 9, 20])
@pytest.mark.parametrize("layout", ["square", "round", "hexagonal"])
def test_a_reading_may_be_coarser_or_finer_than_the_picture_and_lie_anywhere(layout, across):
    drawn = drawing.maze(layout, 1, cells=8, corridor=15, wall=3)
    whole = reading_of(drawn, across=across)
    corner = (whole.corner[0] + 3 * whole.step, whole.corner[1] + 2 * whole.step)
    maze = maze_of(replace(whole, walls=whole.walls[2:, 3:], outside=whole.outside[2:, 3:], corner=corner))
    assert maze.kind == ("lattice" if layout == "square" else "thinned")
    assert drawing.fault(drawn, solve_maze(maze).route) is None


@pytest.mark.parametrize("seed", range(4))
def test_a_blot_that_leaves_room_does_not_upset_the_lattice_and_is_walked_round(seed):
    drawn = drawing.maze("square", seed, cells=8, corridor=24, wall=3)
    route = spaced(drawn.route)
    at = len(route) // 2
    aside = (route[at + 3] - route[at - 3])[::-1] * (-1, 1)
    walls = drawn.walls | near(drawn.walls.shape, [route[at] + 7 * aside / np.hypot(*aside)], 9)
    clean, blotted = (solve_maze(maze_of(reading_of(drawn, ink))) for ink in (drawn.walls, walls))
    assert blotted.route_cells.tolist() == clean.route_cells.tolist()
    assert on_walls(walls, clean.route) > on_walls(walls, blotted.route) == 0


@pytest.mark.parametrize("porch", [0, 15])
@pytest.mark.parametrize("layout", ["square", "round"])
def test_a_strip_of_floor_outside_the_wall_is_neither_a_way_round_nor_a_sealed_region(layout, porch):
    drawn = drawing.maze(layout, 2, cells=8, corridor=20, wall=3)
    loose = replace(drawn, body=dilate(drawn.body, 3) | near(drawn.body.shape, drawn.ends[:1], porch))
    solution = solve_maze(maze_of(reading_of(loose)))
    assert drawing.fault(drawn, solution.route) is None
    assert (solution.report().sealed_regions, solution.report().loops) == (0, 0)


@pytest.mark.parametrize(("corridor", "step"), [(12, 1), (12, 2), (110, 1), (110, 6)])
def test_the_route_goes_straight_across_rooms_whose_doors_are_far_narrower(corridor, step):
    walls = np.zeros((252, 372), bool)
    for at in range(0, 372, 120):
        walls[:, at : at + 12] = walls[at : at + 12] = True
    doors = [(0, 24), (120, 96), (240, 24), (336, 120), (240, 216), (156, 240)]
    for x, y in doors:
        walls[y : y + 12, x : x + 12] = False
    ends = (5.5, 29.5), (161.5, 245.5)
    seen = walls[::step, ::step]
    reading = Reading(seen, np.zeros_like(seen), (-0.5, -0.5), step, (372, 252), corridor, ends=ends)
    route = solve_maze(maze_of(reading)).route
    assert on_walls(~dilate(~walls), route) == 0
    assert length(route) < (1.07 if corridor == 12 else 1.15) * sum(dist(a, b) for a, b in pairwise(doors))


def test_a_thinned_matrix_has_the_dead_ends_of_its_picture():
    solution = solve_maze(maze_of(reading_of(drawing.maze("round", 2, corridor=24))))
    as_matrix = mazefill.solve(solution.maze.walls, *solution.end_cells)
    assert as_matrix.report().dead_ends == pytest.approx(solution.report().dead_ends, abs=2)


def test_a_crisp_picture_gives_its_matrix_and_one_with_a_blot_does_not():
    walls = plain_walls(6, 5, seed=1)
    ink = np.pad(walls.repeat(np.resize([2, 7], 11), 0).repeat(np.resize([2, 7], 13), 1), 3)
    maze = crisp_maze(ink)
    assert (maze.walls.tolist(), maze.corridor, len(maze.ends)) == (walls.tolist(), 7, 2)
    ink[7:9, 7:9] = True
    assert crisp_maze(ink) is None
