"""Pictures with more on them than one maze."""

import numpy as np
import pytest
from PIL import Image

import drawing
import mazefill
from drawing import pages, wear

pytestmark = pytest.mark.native
CORNERS = [(0, 0), (320, 6), (4, 300), (320, 296)]


def four(shapes):
    mazes = [drawing.maze(shape, n, cells=10, corridor=16, wall=3) for n, shape in enumerate(shapes)]
    page = Image.new("RGB", (620, 600), "white")
    for drawn, corner in zip(mazes, CORNERS, strict=True):
        page.paste(drawn.image, corner)
    return page, mazes


@pytest.mark.parametrize("shapes", [["square"] * 4, ["round", "square", "hexagonal", "round"]], ids=["alike", "mixed"])
def test_each_maze_is_solved_in_reading_order(shapes):
    page, mazes = four(shapes)
    for solution, drawn, corner in zip(mazefill.solve_all(page), mazes, CORNERS, strict=True):
        assert solution.status == "solved", solution.message
        assert drawing.fault(drawn, solution.route - corner) is None


def test_given_ends_choose_the_maze():
    page, mazes = four(["square"] * 4)
    solution = mazefill.solve(page, *np.add(mazes[2].ends, CORNERS[2]).tolist())
    assert drawing.fault(mazes[2], solution.route - CORNERS[2]) is None


@pytest.mark.parametrize("extra", [pages.thumbnail, pages.worksheet, pages.bordered, pages.app])
def test_what_stands_round_a_maze_is_not_another(extra):
    drawn = drawing.maze("square", 2, corridor=20, wall=3).then(extra, wear.jpeg)
    (solution,) = mazefill.solve_all(drawn.image)
    assert drawing.fault(drawn, solution.route) is None


@pytest.mark.parametrize("margin", [0, 9])
def test_a_picture_on_a_dark_screen_is_read_as_it_is_alone(margin):
    drawn = drawing.maze("round", 4, cells=10, corridor=16, wall=3, margin=margin)
    screen = Image.new("RGB", (400, 700), "#18181c")
    screen.paste(drawn.image, (30, 200))
    alone, shown = mazefill.solve(drawn.image), mazefill.solve(screen)
    assert drawing.fault(drawn, shown.route - (30, 200)) is None
    assert shown.confidence == alone.confidence


def test_parts_that_a_corridor_joins_are_one_maze():
    walls = np.zeros((25, 61), bool)
    walls[:, :25], walls[:, 36:] = (mazefill.generate(12, 12, seed=seed).maze.walls for seed in (1, 2))
    walls[:, [24, 36]] = walls[[10, 12], 24:36] = walls[-1, :25] = walls[0, 36:] = True
    walls[11, 24:37] = False
    ink = np.pad(walls.repeat(np.resize([2, 9], 25), 0).repeat(np.resize([2, 9], 61), 1), 20)
    (solution,) = mazefill.solve_all(Image.fromarray(~ink).convert("L").rotate(2, Image.BICUBIC, fillcolor=255))
    assert abs(solution.end[0] - solution.start[0]) > 0.75 * (ink.shape[1] - 40)
