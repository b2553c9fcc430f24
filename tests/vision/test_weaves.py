"""Pipes, with bridges and without."""

import pytest
from PIL import ImageDraw

import drawing
import mazefill
from drawing import grids, wear

pytestmark = pytest.mark.native
PHOTO = wear.perspective, wear.lamplight, wear.jpeg


@pytest.mark.parametrize("effects", [(), PHOTO], ids=["clean", "photo"])
@pytest.mark.parametrize("seed", range(4))
def test_a_weave_is_solved_over_its_bridges(seed, effects):
    drawn = drawing.maze("weave", seed, cells=10, corridor=15, wall=7, ends="dots").then(*effects)
    solution = mazefill.solve(drawn.image)
    assert solution.status == "solved", solution.message
    assert drawing.fault(drawn, solution.route) is None
    assert len(solution.maze.bridges)


@pytest.mark.parametrize("pipes", [False, True], ids=["walls", "pipes"])
@pytest.mark.parametrize("shape", ["square", "round", "hexagonal"])
def test_a_flat_maze_gains_no_bridge(shape, pipes):
    drawn = drawing.maze(shape, 1, cells=10, corridor=15, wall=7, pipes=pipes, ends="dots").then(wear.jpeg)
    solution = mazefill.solve(drawn.image)
    assert solution.status == "solved", solution.message
    assert drawing.fault(drawn, solution.route) is None
    assert not len(solution.maze.bridges)


def solve_between_ends(drawn):
    start, end = map(tuple, drawn.ends)
    return mazefill.solve(drawn.image, start=start, end=end)


@pytest.mark.parametrize("look", grids.RIBBONS)
def test_a_weave_is_solved_whatever_its_passages_look_like(look):
    drawn = grids.ribbons(2, look)
    solution = solve_between_ends(drawn)
    assert solution.status == "solved", solution.message
    assert drawing.fault(drawn, solution.route) is None


def test_the_ground_between_the_lines_of_a_blocked_weave_is_no_way_through():
    assert solve_between_ends(grids.ribbons(7, "lines", blocked=True)).status != "solved"


def test_a_weave_in_two_flat_tones_is_not_taken_for_a_blocked_maze():
    drawn = grids.ribbons(2, "outlines")
    for (x, y), colour in zip(drawn.ends, ["green", "red"], strict=True):
        ImageDraw.Draw(drawn.image).rectangle((x - 4, y - 4, x + 4, y + 4), colour)
    solution = solve_between_ends(drawn)
    assert solution.status == "solved", solution.message
    assert drawing.fault(drawn, solution.route) is None
