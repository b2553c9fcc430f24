"""What a user can do about a reading: give the ends, paint, erase, invert, set the threshold, crop."""

from math import dist

import numpy as np
import pytest
from PIL import Image

import drawing
import mazefill
from drawing import wear
from mazefill.matrix.edit import edited
from mazefill.model.edits import Adjustments, Stroke
from mazefill.pipeline import solve_loaded
from mazefill.routing import solve_maze
from shortcuts import load, read

both_kinds = pytest.mark.parametrize("shape", ["square", "round"])


@both_kinds
def test_given_ends_win_over_openings(shape):
    drawn = drawing.maze(shape, 1)
    start, end = drawn.route[len(drawn.route) // 3], drawn.route[-len(drawn.route) // 3]
    route = mazefill.solve(drawn.image, start, end).route
    assert max(dist(route[0], start), dist(route[-1], end)) < drawn.corridor


@both_kinds
def test_ends_just_outside_the_openings_snap_to_them(shape):
    drawn = drawing.maze(shape, 2, margin=40)
    outward = drawn.ends - np.array(drawn.image.size) / 2
    ends = drawn.ends + drawn.corridor * outward / np.hypot(*outward.T)[:, None]
    assert drawing.fault(drawn, mazefill.solve(drawn.image, *ends).route) is None


@both_kinds
def test_an_end_on_a_wall_snaps_to_the_floor_beside_it(shape):
    drawn = drawing.maze(shape, 3, wall=5)
    walls = np.argwhere(drawn.walls)[:, ::-1]
    on_wall = walls[np.argmin(np.hypot(*(walls - np.array(drawn.image.size) * 0.4).T))]
    solution = mazefill.solve(drawn.image, drawn.ends[0], on_wall)
    x, y = solution.route[-1].round().astype(int)
    assert not drawn.walls[y, x]
    assert dist((x, y), on_wall) < drawn.corridor


@both_kinds
def test_an_end_far_outside_means_the_opening_on_its_side_unless_the_other_end_is_there(shape):
    drawn = drawing.maze(shape, 3, margin=90)
    near, far = sorted(drawn.ends.tolist(), key=lambda end: dist(end, (2, 2)))
    solution = mazefill.solve(drawn.image, (2, 2), far)
    assert (solution.status, drawing.fault(drawn, solution.route)) == ("solved", None)
    solution = mazefill.solve(drawn.image, (2, 2), near)
    assert (solution.status, "same place" in solution.message) == ("needs-ends", True)


@both_kinds
def test_the_brush_blocks_the_route_and_the_eraser_frees_it(shape):
    drawn = drawing.maze(shape, 4).then(wear.noise)
    maze = read(load(drawn.image))
    cells = solve_maze(maze).route_cells
    place = tuple(maze.centres(cells[len(cells) // 2])[0])
    brush, eraser = (Stroke((place,), drawn.corridor, wall) for wall in (True, False))
    assert solve_maze(edited(maze, [brush])).status == "no-route"
    assert solve_maze(edited(maze, [brush, eraser])).status == "solved"
    assert solve_maze(maze).status == "solved"


@both_kinds
def test_the_eraser_makes_a_short_cut_that_the_proof_accepts(shape):
    drawn = drawing.maze(shape, 5).then(wear.noise)
    maze = read(load(drawn.image))
    middle = tuple(np.array(drawn.image.size) / 2)
    after = solve_maze(edited(maze, [Stroke((maze.ends[0], middle, maze.ends[1]), drawn.corridor / 2, False)]))
    assert after.status == "solved"
    assert len(after.route_cells) < 0.8 * len(solve_maze(maze).route_cells)


def test_a_crop_picks_one_of_two_mazes():
    left, right = drawing.maze("square", 6), drawing.maze("round", 6)
    page = Image.new("RGB", (left.image.width + right.image.width, max(left.image.height, right.image.height)), "white")
    page.paste(left.image)
    page.paste(right.image, (left.image.width, 0))
    for drawn, x in (left, 0), (right, left.image.width):
        solution = solve_loaded(load(page), adjust=Adjustments(crop=(x, 0, x + drawn.image.width, page.height)))
        assert solution.size == page.size
        assert drawing.fault(drawn, solution.route - (x, 0)) is None


def test_invert_and_threshold_are_obeyed():
    drawn = drawing.maze("round", 7, corridor=12, wall=8, colours=((250, 250, 250), (120, 120, 120)))
    pixels = load(drawn.image)
    assert drawing.fault(drawn, solve_loaded(pixels, adjust=Adjustments(False, 185)).route) is None
    assert solve_loaded(pixels, adjust=Adjustments(False, 60)).status == "no-maze"
    inverted = read(pixels, adjust=Adjustments(light_walls=True))
    assert inverted.drawn[inverted.cell_at(drawn.route[len(drawn.route) // 2])[::-1]]
