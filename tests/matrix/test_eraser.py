"""The eraser opens what it is drawn over, and spares the walls that only its edge brushes."""

from functools import cache
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

from mazefill import export
from mazefill.matrix.edit import edited, strokes_of
from mazefill.model.edits import Stroke
from mazefill.routing import solve_maze
from shortcuts import read

SMUDGE = np.asarray(Image.open(Path(__file__).parents[1] / "examples" / "smudge.png").convert("L"))
USUAL = 10  # pixels: the radius of the page's eraser on this maze


@cache
def smudged():
    return read(SMUDGE)


def erasing(*points, radius=USUAL):
    return Stroke(points, radius, wall=False)


def squares_after(*strokes):
    return solve_maze(edited(smudged(), strokes)).report().route_squares


@pytest.mark.parametrize("y", [200, 208, 213, 216, 218])
@pytest.mark.parametrize("radius", [USUAL, 14, 18])
def test_a_sloppy_stroke_through_a_smudge_cuts_no_wall_beside_it(y, radius):
    assert squares_after(erasing((172, y), (234, y), radius=radius)) == 65


def test_nor_does_scrubbing_there_or_stopping_short():
    there = erasing((172, 208), (234, 208))
    assert squares_after(there, erasing((234, 217), (172, 215)), erasing((190, 216), (212, 216))) == 65


def test_the_wall_that_is_spared_stays_in_the_picture():
    painted = export.picture(SMUDGE, smudged(), strokes_of(smudged(), [erasing((172, 216), (234, 216))]))
    assert painted[224, 165:240].max() < 100
    assert painted[216, 172:234].min() > 200


@pytest.mark.parametrize("points", [((232, 224), (250, 224)), ((240, 210), (240, 238)), ((240, 219),)])
def test_a_wall_gives_way_to_a_stroke_along_it_or_across_it_and_to_a_tap(points):
    before, after = smudged(), edited(smudged(), [erasing(*points)])
    at = before.cell_at((240, 224))[::-1]
    assert before.walls[at] and not after.walls[at]
