"""What the report and a replay make of pictures that have to be thinned."""

import numpy as np
import pytest

import drawing
import mazefill
from mazefill.analysis.replay import watch
from mazefill.export.text import to_matrix_text
from mazefill.masks.morphology import distance


@pytest.mark.parametrize("layout", ["round", "hexagonal", "triangular"])
def test_a_picture_of_any_shape_gives_like_figures_at_any_scale(layout):
    pictures = [drawing.maze(layout, 1, cells=11, corridor=corridor, wall=corridor // 6) for corridor in (14, 24)]
    small, large = (mazefill.pipeline.solve_loaded(np.asarray(picture.image)).report() for picture in pictures)
    assert (small.loops, small.sealed_regions, small.unique) == (large.loops, large.sealed_regions, large.unique)
    for figure in "route_length", "turns", "dead_ends", "junctions":
        assert getattr(small, figure) == pytest.approx(getattr(large, figure), rel=0.15, abs=2), figure


@pytest.mark.parametrize("layout", ["round", "hexagonal"])
def test_the_saved_matrix_of_a_thinned_maze_gives_like_figures(layout):
    picture = drawing.maze(layout, 1, cells=11, corridor=20, wall=3)
    solution = mazefill.pipeline.solve_loaded(np.asarray(picture.image))
    saved = mazefill.solve(to_matrix_text(solution.maze, [solution.start, solution.end]).encode())
    before, after = solution.report(), saved.report()
    assert (after.loops, after.unique, after.approximate) == (before.loops, before.unique, True)
    for figure in "route_length", "dead_ends", "junctions":
        assert getattr(after, figure) == pytest.approx(getattr(before, figure), rel=0.15, abs=2), figure


def test_no_fill_bulges_into_the_route_of_a_round_maze():
    picture = drawing.maze("round", 1, cells=11, corridor=20, wall=3)
    solution = mazefill.pipeline.solve_loaded(np.asarray(picture.image))
    maze, filled = solution.maze, watch(solution.maze, solution.end_cells).filled > 0
    x, y = solution.route_cells.T
    assert filled.any()
    assert (distance(filled, 40)[y, x] >= distance(maze.drawn, 40)[y, x] - 1.5).all()
