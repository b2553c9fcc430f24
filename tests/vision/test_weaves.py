"""Pipes, with bridges and without."""

import pytest

import drawing
import mazefill
from drawing import wear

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
def test_a_flat_maze_gains_no_bridge(shape, pipes, request):
    if (shape, pipes) == ("hexagonal", True):
        request.applymarker(
            pytest.mark.xfail(
                strict=True, reason="the dashes along these pipes pass for marks, so the ends are asked for"
            )
        )
    drawn = drawing.maze(shape, 1, cells=10, corridor=15, wall=7, pipes=pipes, ends="dots").then(wear.jpeg)
    solution = mazefill.solve(drawn.image)
    assert solution.status == "solved", solution.message
    assert drawing.fault(drawn, solution.route) is None
    assert not len(solution.maze.bridges)
