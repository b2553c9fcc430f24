"""Pipes, with bridges and without."""

import pytest

import drawing
import mazefill
from drawing import wear

pytestmark = pytest.mark.native
PHOTO = wear.perspective, wear.lamplight, wear.jpeg


@pytest.mark.parametrize("effects", [(), PHOTO], ids=["clean", "photo"])
def test_a_weave_is_mostly_solved_over_its_bridges_and_else_asked_about(effects):
    weaves = [drawing.maze("weave", seed, cells=10, corridor=15, wall=7, ends="dots") for seed in range(4)]
    answers = [(drawn, mazefill.solve(drawn.image)) for drawn in (weave.then(*effects) for weave in weaves)]
    shown = [(drawn, solution) for drawn, solution in answers if solution.status != "needs-ends"]
    assert len(shown) >= 3
    for drawn, solution in shown:
        assert drawing.fault(drawn, solution.route) is None
        assert len(solution.maze.bridges)


@pytest.mark.parametrize("pipes", [False, True], ids=["walls", "pipes"])
@pytest.mark.parametrize("shape", ["square", "round", "hexagonal"])
def test_a_flat_maze_gains_no_bridge(shape, pipes):
    drawn = drawing.maze(shape, 1, cells=10, corridor=15, wall=7, pipes=pipes, ends="dots").then(wear.jpeg)
    solution = mazefill.solve(drawn.image, *drawn.ends.round().tolist())
    assert solution.status == "solved", solution.message
    assert drawing.fault(drawn, solution.route) is None
    assert not len(solution.maze.bridges)
