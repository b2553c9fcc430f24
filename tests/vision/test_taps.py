"""The user's ends are evidence, and "not here" puts a false route right."""

from math import dist

import numpy as np
import pytest
from PIL import Image, ImageDraw

import drawing
import mazefill
from drawing import wear
from mazefill.load import Page
from mazefill.load.page import Word
from mazefill.pipeline import solve_loaded
from readings import spaced

pytestmark = pytest.mark.native
SHAPES = ["square", "round", "hexagonal"]


def line_of(solution):
    return solution.route if solution.status == "solved" else solution.draft


def outside(drawn, corridors):
    """The two points that lie so far out from the openings."""
    return [
        tuple(end + corridors * drawn.corridor * np.array([way.real, way.imag]) / abs(way))
        for end, way in zip(drawn.ends, drawn.outward, strict=True)
    ]


@pytest.mark.parametrize("kind", ["blank", *list(drawing.OTHERS)[:6]])
def test_two_ends_always_get_an_answer(kind):
    image = Image.new("L", (300, 200), 255) if kind == "blank" else drawing.other(kind, 0).image
    solution = mazefill.solve(image, np.multiply(image.size, 0.2), np.multiply(image.size, 0.8))
    assert solution.status in ("solved", "unsure", "no-route")
    assert solution.status == "no-route" or len(line_of(solution)) > 1


@pytest.mark.parametrize("effects", [(), (wear.jpeg,)], ids=["crisp", "compressed"])
@pytest.mark.parametrize("shape", SHAPES)
def test_a_tap_well_outside_an_opening_means_that_opening(shape, effects):
    drawn = drawing.maze(shape, 2, cells=9, corridor=14, wall=3, margin=80)
    taps = outside(drawn, 4)
    assert drawing.fault(drawn, mazefill.solve(drawn.then(*effects).image, *taps).route) is None


def test_a_tap_on_a_figure_means_the_opening_beside_it():
    drawn = drawing.maze("round", 3, cells=9, corridor=14, wall=3, margin=90)
    for tap in outside(drawn, 3.5):
        ImageDraw.Draw(drawn.image).circle(tap, 30, "orange", "black", 2)
    assert drawing.fault(drawn, line_of(mazefill.solve(drawn.image, *outside(drawn, 3.5)))) is None


@pytest.mark.parametrize("shape", SHAPES)
def test_an_end_is_not_moved_through_the_outer_wall(shape):
    drawn = drawing.maze(shape, 2, cells=9, ends="unmarked", margin=40)
    assert mazefill.solve(drawn.image, (20, drawn.image.height / 2), drawn.ends[1]).status in ("unsure", "no-route")


@pytest.mark.parametrize("shape", SHAPES)
def test_not_here_gives_another_way(shape):
    drawn = drawing.maze(shape, 4, cells=9, corridor=16, wall=3, loops=0.25).then(wear.jpeg)
    first = spaced(mazefill.solve(drawn.image, *drawn.ends).route)
    place = first[len(first) // 2]
    second = line_of(mazefill.solve(drawn.image, *drawn.ends, avoid=[place]))
    assert drawing.fault(drawn, second) is None
    assert np.hypot(*(spaced(second) - place).T).min() > drawn.corridor / 2


def test_not_here_shuts_a_cell_of_a_matrix():
    ring = [[1, 1, 1, 1, 1], [0, 0, 0, 0, 0], [1, 0, 1, 0, 1], [1, 0, 0, 0, 1], [1, 1, 1, 1, 1]]
    assert [len(mazefill.solve(ring, avoid=avoid).route) for avoid in ([], [(2, 1)])] == [5, 9]
    with pytest.raises(mazefill.InputError, match="place to avoid"):
        mazefill.solve(ring, avoid=[(9, 9)])


@pytest.mark.parametrize("first", [0, 1])
class TestWhichEndIsTheStart:
    def drawn(self, **options):
        return drawing.maze("square", 5, cells=8, corridor=20, wall=3, margin=60, **options)

    def test_green_comes_before_red(self, first):
        drawn = self.drawn(ends="unmarked")
        for end, colour in zip(np.roll(drawn.ends, first, 0), ("green", "red"), strict=True):
            ImageDraw.Draw(drawn.image).circle(tuple(end), 7, colour)
        assert dist(mazefill.solve(drawn.image).start, drawn.ends[first]) < 10

    def test_an_arrow_points_in_at_the_start(self, first):
        drawn = self.drawn()
        door, out = complex(*drawn.ends[first]), drawn.outward[first] / abs(drawn.outward[first])
        outline = [door + out * z for z in (8, 20 + 8j, 20 + 2j, 40 + 2j, 40 - 2j, 20 - 2j, 20 - 8j)]
        ImageDraw.Draw(drawn.image).polygon([(z.real, z.imag) for z in outline], "black")
        assert dist(mazefill.solve(drawn.image).start, drawn.ends[first]) < 10

    def test_the_words_of_a_document_name_it(self, first):
        drawn = self.drawn().then(wear.jpeg)
        words = [
            Word(text, *at) for text, at in zip(("START", "Finish!"), np.roll(outside(drawn, 1), first, 0), strict=True)
        ]
        page = Page(np.asarray(drawn.image), drawn.image.size, words=tuple(words))
        assert dist(solve_loaded(page).start, drawn.ends[first]) < 10
