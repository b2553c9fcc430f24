"""Drawn mazes with known routes, worn in the ways that real pictures are, solved with no help."""

import numpy as np
import pytest
from PIL import Image, ImageDraw

import drawing
import mazefill
from drawing import clutter, wear

pytestmark = pytest.mark.native
SHAPES = ["square", "round", "hexagonal"]
PHOTO = wear.lamplight, wear.noise, wear.jpeg
WEAR = {
    "clean": (),
    "rescaled": (wear.rescale,),
    "blurred": (wear.blur,),
    "compressed": (wear.jpeg,),
    "tilted": (wear.tilt, *PHOTO),
    "warped": (wear.perspective, *PHOTO),
    "shaded": (wear.shadow, wear.vignette, *PHOTO),
    "under glare": (wear.glare, *PHOTO),
    "on a desk": (wear.desk, *PHOTO),
    "photocopied": (wear.photocopy,),
}
CLUTTER = "title frame decoys watermark graph_paper dust pinholes solved axes window show_through"


def assert_solved(drawn, *ends):
    solution = mazefill.solve(drawn.image, *ends)
    assert solution.status == "solved", solution.message
    assert drawing.fault(drawn, solution.route) is None
    return solution


@pytest.mark.parametrize("effects", WEAR.values(), ids=WEAR)
@pytest.mark.parametrize("shape", SHAPES)
def test_wear(shape, effects):
    assert_solved(drawing.maze(shape, 1, cells=10, corridor=16, wall=4, margin=30).then(*effects))


@pytest.mark.parametrize("colours", drawing.COLOURS)
@pytest.mark.parametrize("shape", SHAPES)
def test_colours(shape, colours):
    assert_solved(drawing.maze(shape, 2, cells=10, corridor=18, wall=6, colours=colours))


@pytest.mark.parametrize("extra", CLUTTER.split())
def test_clutter(extra):
    assert_solved(drawing.maze("square", 3, corridor=18, wall=4).then(getattr(clutter, extra)))


@pytest.mark.parametrize("outline", drawing.OUTLINES)
def test_the_route_stays_inside_a_concave_outline(outline):
    assert_solved(drawing.maze("square", 4, cells=18, corridor=10, outline=outline))


@pytest.mark.parametrize("ends", [ends for ends in drawing.ENDS if ends != "unmarked"])
def test_ends(ends):
    assert_solved(drawing.maze("round" if ends == "centre" else "square", 5, corridor=20, wall=3, ends=ends))


@pytest.mark.parametrize(
    "options",
    [
        {"layout": "triangular", "corridor": 18},
        {"wobble": 1.5, "colours": "pen", "corridor": 26, "wall": 4, "cells": 8},
        {"layout": "tiles", "cells": 24, "corridor": 8, "ends": "squares", "outer_wall": False},
        {"layout": "obstacles", "cells": 30, "corridor": 8, "ends": "squares"},
        {"corridor": 1, "wall": 1, "ends": "squares"},
        {"corridor": 1, "wall": 1, "ends": "plugs", "colours": "light-on-dark"},
    ],
    ids=["triangular", "freehand", "no outer wall", "game map", "one-pixel marks", "one-pixel plugs"],
)
def test_kinds(options):
    assert_solved(drawing.maze(seed=6, **options))


def test_a_large_photo_is_read_reduced_and_answered_at_full_size():
    drawn = drawing.maze("round", 7, corridor=20, wall=4).then(wear.desk, lambda d: wear.enlarge(d, 5), *PHOTO)
    assert assert_solved(drawn).maze.walls.size < 0.1 * drawn.walls.size


@pytest.mark.parametrize("turn", [Image.Transpose.FLIP_LEFT_RIGHT, Image.Transpose.ROTATE_90])
def test_a_flip_or_a_turn_gives_the_same_route(turn):
    drawn = drawing.maze("hexagonal", 8).then(wear.perspective, *PHOTO)
    x, y = mazefill.solve(drawn.image.transpose(turn)).route.T
    back = (x, y) if turn == Image.Transpose.FLIP_LEFT_RIGHT else (y, x)
    assert drawing.fault(drawn, np.column_stack([drawn.image.width - 1 - back[0], back[1]])) is None


@pytest.mark.parametrize(("corridor", "wall", "margin"), [(1, 1, 0), (4, 6, 5), (14, 2, 40)])
@pytest.mark.parametrize("effects", [(), (wear.noise,)], ids=["crisp", "noisy"])
def test_one_element_stands_for_one_band(corridor, wall, margin, effects):
    reference = mazefill.solve(drawing.maze(cells=(14, 16), corridor=3, wall=3).image).maze
    drawn = drawing.maze(cells=(14, 16), corridor=corridor, wall=wall, margin=margin).then(*effects)
    assert reference.walls.shape == (33, 29)
    assert assert_solved(drawn).maze.walls.tolist() == reference.walls.tolist()


def test_a_curved_route_is_smooth_and_keeps_to_the_middle():
    drawn = drawing.maze("round", 9, corridor=24, wall=3)
    route = assert_solved(drawn).route
    headings = np.diff(route, axis=0) @ [1, 1j]
    assert np.abs(np.angle(headings[1:] / headings[:-1])).mean() < 0.3
    walls = np.argwhere(drawn.walls)[:, ::-1] @ [1, 1j]
    clearance = np.abs((route[::3] @ [1, 1j])[:, None] - walls).min(1)
    assert np.median(clearance) > 0.42 * drawn.corridor


def test_a_wide_opening_does_not_cut_the_corridor_behind_it():
    lengths = []
    for corridor in 14, 24, 40:
        drawn = drawing.maze("round", 2, cells=14, loops=0.08, corridor=corridor, wall=corridor // 5)
        route = assert_solved(drawn).route
        lengths.append(np.hypot(*np.diff(route, axis=0).T).sum() / (corridor + drawn.wall))
    assert max(lengths) < 1.15 * min(lengths)


def tile_map(seed, blocked=False, **options):
    return drawing.maze(seed=seed, cells=9, corridor=16, wall=16, margin=0, ends="squares", blocked=blocked, **options)


def ruled(drawn, colour):
    draw = ImageDraw.Draw(drawn.image)
    for at in range(0, max(drawn.image.size), 16):
        draw.line([(at, 0), (at, drawn.image.height)], colour)
        draw.line([(0, at), (drawn.image.width, at)], colour)
    return drawn


@pytest.mark.parametrize("colour", ["black", "white"])
def test_lines_between_tiles_are_neither_walls_nor_passages(colour):
    assert_solved(ruled(tile_map(10), colour))
    assert mazefill.solve(ruled(tile_map(10, blocked=True), colour).image).status != "solved"


def test_grey_tiles_are_marks():
    drawn = tile_map(11)
    for (x, y), grey in zip(drawn.ends, ("#aaa", "#888"), strict=True):
        ImageDraw.Draw(drawn.image).rectangle([x - 7.5, y - 7.5, x + 7.5, y + 7.5], grey)
    assert_solved(drawn)


@pytest.mark.parametrize("margin", [0, 12])
def test_the_route_stays_in_the_box_of_a_maze_with_no_outer_wall(margin):
    drawn = tile_map(12, outer_wall=False).padded(*[margin] * 4)
    assert_solved(drawn)
