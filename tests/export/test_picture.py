import numpy as np
import pytest

from mazefill import export
from mazefill.export.colours import ROUTE
from mazefill.masks.labels import regions
from mazefill.masks.morphology import distance
from mazefill.matrix.from_reading import thinned_maze
from mazefill.model.edits import Stroke
from paper import at, pictured, shows
from shortcuts import plain_walls

WALLS = plain_walls(12, 8, seed=6)
SOLVED, GREY = pictured(WALLS, cell=10, corner=(20, 60))
MAZE = SOLVED.maze
WALL, ERASER = Stroke(((35, 75), (35, 95)), 4, True), Stroke(((25, 125), (45, 125)), 4, False)


def coloured(wall, floor):
    wall, floor = (np.frombuffer(bytes.fromhex(colour[1:]), np.uint8) for colour in (wall, floor))
    return np.where(GREY[..., None] < 127, wall, floor)


@pytest.mark.parametrize(("wall", "floor"), [("#182c54", "#ffffff"), ("#e2eaf6", "#1c2436")])
def test_strokes_are_painted_in_the_pictures_own_colours(wall, floor):
    pixels = coloured(wall, floor)
    painted = export.picture(pixels, MAZE, [WALL, ERASER])
    assert shows(painted[75:96, 32:39], wall, 0).all()
    assert shows(painted[122:129, 25:46], floor, 0).all()
    assert (painted == pixels)[:, 51:].all()
    np.testing.assert_array_equal(pixels, coloured(wall, floor))
    assert export.tones(pixels, MAZE) == export.tones(pixels, None) == (wall, floor)


def test_a_wall_among_walls_of_many_colours_takes_one_of_them():
    rainbow = np.array([(230, 20, 20), (20, 230, 20), (20, 20, 230)], np.uint8)
    pixels = np.where(GREY[..., None] < 127, rainbow[np.arange(GREY.shape[1]) // 10 % 3], np.uint8(255))
    assert export.picture(pixels, MAZE, [WALL])[85, 35].tolist() in rainbow.tolist()


def test_the_eraser_takes_the_shade_of_the_floor_where_it_is():
    shaded = (GREY * np.linspace(0.4, 1, GREY.shape[1])).astype(np.uint8)
    assert abs(int(export.picture(shaded, MAZE, [ERASER])[125, 35]) - 240 * 0.47) < 12


def test_an_erased_title_is_gone_into_the_ground_round_it():
    page = coloured("#000000", "#ffffff")
    page[:55] = 250, 220, 120
    titled = page.copy()
    titled[20:36, 80:200:3] = 0
    np.testing.assert_array_equal(export.picture(titled, MAZE, [Stroke(((80, 28), (200, 28)), 11, False)]), page)


def test_a_part_is_the_same_as_in_the_whole():
    whole = export.picture(GREY, MAZE, [WALL, ERASER])
    np.testing.assert_array_equal(export.picture(GREY, MAZE, [WALL, ERASER], (30, 80, 90, 126)), whole[80:126, 30:90])
    assert export.picture(GREY, MAZE) is GREY


def test_strokes_land_in_their_place_on_a_picture_that_was_decoded_smaller():
    painted = export.picture(GREY[::2, ::2], MAZE, [WALL, ERASER])
    assert at(painted, [(35, 75), (25, 125)], 0.5).tolist() == [20, 240]


@pytest.mark.parametrize(
    ("wall", "floor", "usual"),
    [
        ("#000000", "#ffffff", True),
        ("#e2eaf6", "#1c2436", True),
        ("#b02054", "#fff6f6", False),
        ("#ffffff", "#d02050", False),
        ("#00a0b0", "#e02060", False),
    ],
)
def test_the_route_stands_out_from_walls_and_floor(wall, floor, usual):
    colour = export.route_colour(coloured(wall, floor), MAZE)
    assert (colour == ROUTE) == usual
    assert not shows(coloured(wall, floor), colour, 100).any()


def test_a_ragged_ring_is_drawn_round_and_even_and_stays_shut():
    y, x = np.mgrid[-30:31, -30:31]
    radius = np.hypot(x, y)
    drawn = abs(radius - 25) < 0.6 + 0.5 * np.random.default_rng(1).random(radius.shape)
    edges = np.arange(62) * 10 - 0.5
    maze = thinned_maze(drawn, (radius > 25) & ~drawn, edges, edges, (610, 610), 80, ())
    [path], width = export.wall_lines(maze)
    assert abs(np.hypot(*(path - 304.5).T) - 250).max() < 10  # a cell
    turns = np.diff(np.unwrap(np.arctan2(*np.diff(path, axis=0).T)))
    assert abs(turns).max() < 0.3
    ink = export.picture(None, maze) < 128
    assert regions(~ink).total == 2
    assert distance(~ink, 20).max() < width / 2 + 1.5


def test_a_solid_figure_among_thin_walls_stays_solid():
    drawn = np.pad(np.zeros((58, 58), bool), 1, constant_values=True)
    drawn[::12] = True
    drawn[20:32, 20:32] = True
    edges = np.arange(61) * 10 - 0.5
    maze = thinned_maze(drawn, np.zeros_like(drawn), edges, edges, (600, 600), 110, ())
    assert (export.picture(None, maze)[230:290, 230:290] == 0).all()


def test_a_pinhole_that_the_matrix_takes_for_shut_does_not_look_open():
    drawn = np.pad(np.zeros((23, 58), bool), 1, constant_values=True)
    drawn[12, :48] = True
    drawn[12, 20] = False
    maze = thinned_maze(
        drawn, np.zeros_like(drawn), np.arange(61) * 10 - 0.5, np.arange(26) * 10 - 0.5, (600, 250), 110, ()
    )
    assert maze.walls[12, 20]
    assert (export.picture(None, maze)[125, 10:470] == 0).all()
