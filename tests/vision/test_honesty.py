"""Where there is no route to be sure of, none is shown."""

from math import dist
from random import Random

import numpy as np
import pytest
from PIL import Image, ImageDraw

import drawing
import mazefill
from drawing import wear

pytestmark = pytest.mark.native
SHAPES = ["square", "round", "hexagonal"]


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("kind", drawing.OTHERS)
def test_what_is_no_maze_gets_no_route(kind, seed):
    assert mazefill.solve(drawing.other(kind, seed).image).status in ("no-maze", "needs-ends")


def test_one_bent_corridor_is_not_a_maze():
    logo = Image.new("L", (400, 300), 255)
    draw = ImageDraw.Draw(logo)
    draw.line([(40, 150), (40, 250), (360, 250), (360, 150)], 0, 8)
    draw.line([(85, 150), (85, 205), (315, 205), (315, 150)], 0, 8)
    assert mazefill.solve(logo).status in ("no-maze", "needs-ends")


@pytest.mark.parametrize("mode", ["1", "L"])
def test_noise_gets_no_route(mode):
    noise = Image.frombytes(mode, (304, 304), Random(0).randbytes(304 * 304))
    assert mazefill.solve(noise).status in ("no-maze", "needs-ends")


@pytest.mark.parametrize("given", [False, True], ids=["no help", "given ends"])
@pytest.mark.parametrize("shape", SHAPES)
def test_a_blocked_maze_has_no_route(shape, given):
    drawn = drawing.maze(shape, 1, wall=3, ends="dots", blocked=True).then(wear.tilt, wear.jpeg)
    solution = mazefill.solve(drawn.image, *(drawn.ends.tolist() if given else ()))
    assert (solution.status, len(solution.route), len(solution.end_cells)) == ("no-route", 0, 2)


@pytest.mark.parametrize("shape", SHAPES)
def test_a_closed_maze_asks_for_its_ends_and_then_takes_them(shape):
    drawn = drawing.maze(shape, 2, ends="unmarked")
    assert mazefill.solve(drawn.image).status == "needs-ends"
    assert drawing.fault(drawn, mazefill.solve(drawn.image, *drawn.ends.tolist()).route) is None


def test_three_openings_are_offered_as_candidates():
    drawn = drawing.maze("square", 3, corridor=14, wall=2, margin=16)
    third = 16 + 2 + 5 * 16, 16
    assert all(dist(third, end) > 40 for end in drawn.ends)
    ImageDraw.Draw(drawn.image).rectangle([third, (third[0] + 13, third[1] + 1)], "white")
    solution = mazefill.solve(drawn.image)
    assert solution.status == "needs-ends"
    assert solution.message.startswith("I found three openings.")
    assert all(min(dist(door, found) for found in solution.candidates) < 14 for door in [*drawn.ends, third])


def test_a_route_through_glare_is_a_draft_that_points_it_out():
    drawn = drawing.maze("square", 3, cells=14, corridor=20, wall=3)
    pixels = np.asarray(drawn.image.convert("L")) * 0.8
    x, y = drawn.route[len(drawn.route) // 2]
    rows, cols = np.indices(pixels.shape)
    glare = np.clip((80 - np.hypot(cols - x, rows - y)) / 25, 0, 1)
    solution = mazefill.solve(Image.fromarray((pixels + glare * (255 - pixels)).astype(np.uint8)), *drawn.ends.tolist())
    assert solution.status == "unsure"
    assert min(dist(doubt, (x, y)) for doubt in solution.doubts) < 60
