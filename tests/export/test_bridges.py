from dataclasses import replace

import numpy as np
import pytest

from mazefill import export
from mazefill.export.colours import ROUTE
from mazefill.make.book import Book
from mazefill.make.generate import generate
from mazefill.make.recipe import Recipe
from mazefill.masks.labels import regions
from mazefill.masks.morphology import distance
from mazefill.matrix.dips import crossings_of
from mazefill.matrix.from_reading import maze_of
from mazefill.model.maze import Maze
from mazefill.routing import solve_maze
from paper import at, opened, rendered_pdf, rendered_svg, shows
from weaves import weave

CROSS = np.array([[mark == "#" for mark in row] for row in ["###.###"] * 3 + ["......."] + ["###.###"] * 3])
DRAWERS = [
    lambda solution: opened(export.to_png(solution)),
    pytest.param(lambda solution: rendered_svg(export.to_svg(solution)), marks=pytest.mark.native),
]


def crossed(upright):
    maze = replace(Maze.of_matrix(CROSS), bridges=np.array([[3, 3, upright]], np.int32))
    return solve_maze(maze, (0, 3), (6, 3))


def stretches(picture):
    route = regions(shows(picture, ROUTE, 60), diagonal=True)
    return int((route.areas() > 8).sum())


def dips(solution):
    """How often the route goes under a bridge, or under a row of them."""
    lower = {(col, row): 1 - upright for col, row, upright in solution.maze.bridges.tolist()}
    cells = solution.route_cells.tolist()
    under = [n for n, (x, y) in enumerate(cells[:-1]) if lower.get((x, y)) == (cells[n + 1][0] == x)]
    return int((np.diff(under, prepend=-9) > 2).sum())


@pytest.mark.parametrize("draw", DRAWERS)
def test_a_bridge_has_rails_and_hides_the_route_under_it(draw):
    under, over = draw(crossed(1)), draw(crossed(0))
    assert at(under, [(2.22, 3.35), (3, 3.35), (3.78, 3.35)], 16).tolist() == [[0] * 3, [255] * 3, [0] * 3]
    assert 120 < at(under, (3, 3), 16)[1] < 200  # a faint thread
    assert shows(at(over, [(3, 2.22), (3, 3.78)], 16), "#000000").all()
    assert (stretches(under), stretches(over)) == (2, 1)


@pytest.mark.parametrize("draw", DRAWERS)
def test_the_route_dips_in_a_weave_that_was_read_at_a_slant(draw):
    reading, _, passed_under = weave(1, 8, degrees=20)
    assert 1 < stretches(draw(solve_maze(maze_of(reading)))) <= passed_under + 1


@pytest.mark.native
def test_the_route_dips_in_a_new_weave_in_every_file():
    solution = generate(12, 12, shape="weave", seed=3)
    book = Book(Recipe(12, 12, "weave", seed=3))
    pictures = opened(export.to_png(solution)), rendered_pdf(export.to_pdf(solution)), rendered_pdf(book.pdf(key=True))
    assert dips(solution) > 1
    assert [stretches(picture) for picture in pictures] == [dips(solution) + 1] * 3


def test_thick_walls_are_drawn_in_outline_so_that_a_bridge_still_shows():
    maze = maze_of(weave(1, 8, degrees=20, step=3.0)[0])
    cores = maze.centres(np.argwhere(distance(~maze.drawn, 5) > 3.5)[:, ::-1])
    assert len(cores) > 20
    assert at(export.picture(None, maze), cores).min() == 255


def test_a_bridge_between_thin_walls_gets_a_sign_that_leaves_the_upper_passage_open():
    maze = maze_of(weave(1, 8, gap=-2, degrees=20, step=3.0)[0])
    picture = export.picture(None, maze)
    for x, y, angle in crossings_of(maze):
        steps = complex(x, y) + np.array([0.33j, -0.33j, 0.4, 0, -0.4]) * np.exp(1j * angle) * maze.corridor
        assert at(picture, steps.view(float).reshape(-1, 2)).tolist() == [0, 0, 255, 255, 255]
    assert len(maze.bridges)
