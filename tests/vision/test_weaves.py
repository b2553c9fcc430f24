"""Pipes, with bridges and without."""

import pytest

import drawing
import mazefill
from drawing import wear

pytestmark = pytest.mark.native
PHOTO = wear.perspective, wear.lamplight, wear.jpeg


def weave(seed):
    return drawing.maze("weave", seed, cells=10, corridor=15, wall=7, ends="dots")


def solved(drawn, *ends):
    solution = mazefill.solve(drawn.image, *ends)
    assert solution.status == "solved", solution.message
    assert drawing.fault(drawn, solution.route) is None
    return solution


@pytest.mark.parametrize("seed", range(4))
def test_a_weave_is_solved_over_its_bridges(seed):
    assert len(solved(weave(seed)).maze.bridges)


def test_a_photo_of_a_weave_is_mostly_solved_and_else_asked_about():
    photos = [weave(seed).then(*PHOTO) for seed in range(4)]
    answers = [(drawn, mazefill.solve(drawn.image)) for drawn in photos]
    faults = [drawing.fault(drawn, each.route) for drawn, each in answers if each.status != "needs-ends"]
    assert len(faults) >= 3
    assert not any(faults)


@pytest.mark.parametrize("pipes", [False, True], ids=["walls", "pipes"])
@pytest.mark.parametrize("shape", ["square", "round", "hexagonal"])
def test_a_flat_maze_gains_no_bridge(shape, pipes):
    drawn = drawing.maze(shape, 1, cells=10, corridor=15, wall=7, pipes=pipes, ends="dots").then(wear.jpeg)
    assert not len(solved(drawn, *drawn.ends.round().tolist()).maze.bridges)
