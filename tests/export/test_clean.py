"""A clean copy is the same maze, redrawn with no photo under it."""

from dataclasses import replace

import numpy as np
import pytest

from grids import laid, maze_on
from mazefill import export, generate, link, solve
from mazefill.export.colours import ROUTE
from mazefill.masks.labels import regions
from mazefill.matrix.edit import edited
from mazefill.model.edits import Stroke
from mazefill.routing import solve_maze
from paper import at, opened, pictured, shows
from rings import ring_maze
from shortcuts import link_text, plain_walls

MADE, WOVEN = generate(9, 7, seed=2, loops=0.1), generate(10, 10, shape="weave", seed=2)


def photographed(made):
    return solve_maze(maze_on(laid(made.matrix, made.maze.bridges, degrees=20, lean=0.3), made.end_cells))


def test_a_tilted_grid_comes_out_upright_with_its_route():
    (copy,) = export.clean_copies([photographed(MADE)])
    elements = copy.maze.centres(np.argwhere(np.ones_like(MADE.matrix))[:, ::-1])
    picture = opened(export.to_png(copy))
    assert np.array_equal(shows(at(picture, elements), "#000000"), MADE.matrix.ravel())
    assert shows(at(picture, copy.maze.centres(copy.cells[2:-2])), ROUTE).all()
    assert len(copy.cells) == len(MADE.cells)


def test_a_clean_svg_holds_no_picture(tmp_path):
    _, picture = pictured(plain_walls(8, 5, seed=6))
    solution = solve(picture)
    for clean in False, True:
        solution.save(tmp_path / "a.svg", clean=clean)
        assert ("<image" in (tmp_path / "a.svg").read_text()) != clean


def test_a_round_maze_is_cut_out_of_its_page():
    ring = ring_maze()
    ends = tuple((x + 500, y + 300) for x, y in ring.ends)
    far = replace(ring, size=(2000, 1000), xs=ring.xs + 500, ys=ring.ys + 300, ends=ends, reading=None)
    (copy,) = export.clean_copies([solve_maze(far)])
    assert max(copy.size) < 1.5 * max(ring.size)
    assert at(export.picture(None, copy.maze), copy.route).min() > 200
    assert shows(opened(export.to_png(copy)), "#000000", 60).mean() > 0.03


def test_the_mazes_of_a_page_stand_side_by_side():
    copies = export.clean_copies([photographed(MADE), solve_maze(ring_maze()), photographed(MADE)])
    routes = regions(shows(opened(export.to_png(copies)), ROUTE, 40), diagonal=True)
    assert np.count_nonzero(routes.areas() > 50) == 3


@pytest.mark.parametrize("way", ["link", "edit", "text", "clean"])
def test_a_weave_is_redrawn_as_pipes(way):
    maze = {
        "link": lambda: link.decode(link_text(WOVEN.maze, WOVEN.maze.ends, False))[0],
        "edit": lambda: edited(WOVEN.maze, [Stroke((WOVEN.start,), 3, wall=False)]),
        "text": lambda: solve(export.to_text_file(WOVEN)).maze,
        "clean": lambda: export.clean_copies([photographed(WOVEN)])[0].maze,
    }[way]()
    picture = opened(export.to_png(solve_maze(maze), route=False))
    scale, (col, row, upright) = picture.shape[1] / maze.size[0], maze.bridges.T

    def darkest(offset):
        """Along the line from the middle of each bridge to the middle of the element at `offset` from it."""
        here, there = maze.centres(np.c_[col, row]), maze.centres(np.c_[col, row] + offset)
        return at(picture, np.linspace(here, there, 60), scale).max(-1).min(1)

    assert (darkest(np.c_[1 - upright, upright]) > 200).all()  # the upper passage runs on
    assert (darkest(np.c_[upright, 1 - upright]) < 100).all()  # and its edge crosses the lower one
    assert at(picture, maze.centres(np.argwhere(maze.walls)[:, ::-1]), scale).min() > 200  # a gap between pipes
