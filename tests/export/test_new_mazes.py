"""What is written for a new maze hides none of its walls, and reads back as the same maze."""

from dataclasses import replace

import numpy as np
import pytest

from mazefill import export, generate, solve
from mazefill.export import png
from mazefill.export.scene import scene_of
from paper import rendered_svg

SHAPES = "square", "heart", "weave", "triangular", "hexagonal", "round"


@pytest.mark.native
@pytest.mark.parametrize("size", [(9, 9), (40, 40), (90, 12)])
@pytest.mark.parametrize("shape", SHAPES)
def test_the_badges_cover_no_wall(shape, size):
    scene = scene_of(generate(*size, shape=shape, seed=1), None, route=False)
    (walls, _), (marked, palette) = png.painted(replace(scene, pens=[])), png.painted(scene)
    marked = marked if palette is None else palette[marked]
    assert (marked.min(2) != marked.max(2)).any()
    assert marked[walls < 100].max() < 150


def read_back(made, path):
    made.save(path, route=False)
    return solve(rendered_svg(path.read_text()) if path.suffix == ".svg" else path)


each_format = pytest.mark.parametrize(
    "name", ["a.txt", "a.png", *(pytest.param(name, marks=pytest.mark.native) for name in ("a.svg", "a.pdf"))]
)


@each_format
def test_a_large_square_maze_reads_back_with_its_own_report(name, tmp_path):
    made = generate(40, 40, difficulty="hard", seed=1)
    assert read_back(made, tmp_path / name).report() == made.report()


@pytest.mark.parametrize("name", ["a.txt", "a.png"])
@pytest.mark.parametrize("shape", SHAPES[1:])
def test_every_shape_reads_back_with_its_own_report(shape, name, tmp_path):
    made = generate(10, 10, shape=shape, seed=1)
    ours, theirs = made.report(), read_back(made, tmp_path / name).report()
    assert (theirs.unique, theirs.loops, theirs.sealed_regions) == (True, 0, 0)
    assert theirs.route_squares == pytest.approx(ours.route_squares, rel=0.2 if theirs.approximate else 0)


@pytest.mark.parametrize(
    ("shape", "size", "seed"),
    [("triangular", (12, 8), 1), ("triangular", (3, 3), 1), ("triangular", (5, 5), 3), ("hexagonal", (2, 2), 1)],
)
def test_the_text_of_a_shape_without_squares_claims_no_length(shape, size, seed):
    made = generate(*size, shape=shape, seed=seed)
    opened = solve(export.to_text_file(made))
    assert opened.message == "Solved: here is the way through."
    assert opened.report().approximate
    assert np.array_equal(opened.cells, made.cells)
