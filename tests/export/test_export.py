from dataclasses import replace
from xml.etree import ElementTree

import numpy as np
import pytest

from mazefill import InputError, Solution, export, solve
from mazefill.export import png
from mazefill.export.colours import END, INK, ROUTE, START, WHITE
from mazefill.masks.labels import regions
from mazefill.masks.morphology import bounds, fill_holes
from mazefill.routing import solve_maze
from paper import at, opened, pictured, rendered_pdf, rendered_svg, shows
from rings import ring_maze
from shortcuts import plain_walls

WALLS = plain_walls(8, 5, seed=6)
SOLVED, PICTURE = pictured(WALLS)


@pytest.fixture(params=["png", pytest.param("svg", marks=pytest.mark.native)])
def draw(request):
    if request.param == "png":
        return lambda *args, **options: opened(export.to_png(*args, **options))
    return lambda *args, **options: rendered_svg(export.to_svg(*args, **options))


@pytest.mark.parametrize("picture", [PICTURE, np.dstack([PICTURE, PICTURE, np.full_like(PICTURE, 99) + PICTURE // 2])])
def test_the_route_is_painted_on_the_picture_at_full_size(draw, picture):
    before = picture.copy()
    painted = draw(SOLVED, picture)
    assert painted.shape[:2] == picture.shape[:2]
    assert shows(at(painted, SOLVED.maze.centres(SOLVED.route_cells[1:-1])), ROUTE).all()
    off_route = np.ones(WALLS.shape, bool)
    off_route[SOLVED.route_cells[:, 1], SOLVED.route_cells[:, 0]] = False
    untouched = np.pad(off_route.repeat(24, 0).repeat(24, 1), 15, constant_values=True)
    assert (painted == np.atleast_3d(picture))[untouched].all()
    np.testing.assert_array_equal(picture, before)


@pytest.mark.parametrize(("end", "ground", "letter"), [(SOLVED.start, START, WHITE), (SOLVED.end, END, INK)])
def test_the_ends_keep_their_letters_when_the_route_is_left_out(draw, end, ground, letter):
    painted = draw(SOLVED, PICTURE, route=False)
    assert not shows(painted, ROUTE, 60).any()
    badge = fill_holes(shows(painted, ground, 40))
    assert at(badge, end)
    assert 0.08 < shows(painted, letter, 60)[badge].mean() < 0.4


def test_the_badges_of_a_fine_maze_stand_beside_it_and_hide_no_move(draw):
    solution = solve(plain_walls(150, 100, seed=1))
    painted = draw(solution, border=True)
    border = (len(painted) - 3 * 201) // 2
    maze = painted[border:-border, border:-border]
    assert shows(at(maze, solution.route[1:-1], 3), ROUTE, 60).all()
    assert shows(maze[1::3, 1::3], "#000000")[solution.maze.walls].all()
    assert min(shows(painted, colour).sum() for colour in (START, END)) > 150


def test_a_crop_is_all_that_is_drawn(draw):
    solution, picture = pictured(WALLS, corner=(300, 200), size=(1000, 700))
    whole, cropped = draw(solution, picture), draw(solution, picture, crop=(290, 190, 720, 480))
    assert cropped.shape == (290, 430, 3)
    assert abs(cropped.astype(int) - whole[190:480, 290:720]).max() < 20
    assert shows(at(draw(solution, crop=(290, 190, 720, 480)), solution.route[1:-1] - (290, 190)), ROUTE).all()


def test_every_maze_of_a_picture_is_drawn(draw):
    (left, one), (right, other) = (pictured(WALLS, corner=(x, 15), size=(900, 300)) for x in (15, 460))
    painted = draw([left, right], np.minimum(one, other))
    assert all(shows(at(painted, solution.route[1:-1]), ROUTE).all() for solution in (left, right))


def test_a_picture_that_was_decoded_smaller_gets_its_route_in_the_right_place(draw):
    painted = draw(SOLVED, PICTURE[1::3, 1::3])
    assert shows(at(painted, SOLVED.route[2:-2], len(painted) / len(PICTURE)), ROUTE).all()


def test_a_slanting_route_has_an_even_width_and_smooth_edges():
    line = np.column_stack([np.linspace(30, 400, 60), np.linspace(100, 163, 60)])
    painted = opened(export.to_png(replace(SOLVED, route=line, start=None, end=None), np.full_like(PICTURE, 255)))
    widths = (255 - painted[:, 50:380, 1].astype(int)).sum(0) / (255 - 0x1B)
    assert np.ptp(widths) < 0.2 < 8 < widths.min()


def test_a_matrix_is_drawn_enlarged(draw):
    solution = solve(WALLS)
    painted = draw(solution)[8::16, 8::16]
    np.testing.assert_array_equal(shows(painted, "#000000"), WALLS)
    assert shows(at(painted, solution.route[1:-1]), ROUTE).all()
    assert shows(painted, ROUTE).sum() == len(solution.route) - 2


def test_a_large_matrix_is_drawn_cell_for_cell(draw):
    walls = plain_walls(420, 420, seed=2)  # enough for the SVG to embed its walls and to split its route
    solution = solve(walls)
    painted = draw(solution)
    assert (painted[walls] < 60).all()
    assert shows(at(painted, solution.route[2:-2]), ROUTE, 60).all()


def test_a_round_maze_without_a_picture_is_drawn_from_its_walls(draw):
    solution = solve_maze(ring_maze())
    painted = draw(solution)
    assert painted.shape[:2] == solution.size
    walls = regions(shows(draw(replace(solution, start=None, end=None), route=False), "#000000", 127), diagonal=True)
    assert walls.total == regions(solution.maze.drawn, diagonal=True).total
    assert shows(at(painted, solution.route[5:-5]), ROUTE, 60).all()


def test_a_picture_in_several_bands_has_no_seam(draw):
    noise = np.random.default_rng(1).integers(0, 256, (1200, 1000, 3), np.uint8)
    np.testing.assert_array_equal(draw(Solution("no-maze", "", (1000, 1200)), noise), noise)


def test_an_svg_holds_only_shapes_and_its_own_pictures():
    root = ElementTree.fromstring(export.to_svg(SOLVED, PICTURE))
    assert {part.tag.partition("}")[2] for part in root} == {"rect", "image", "polyline", "path"}


def test_black_and_white_takes_one_bit_a_pixel():
    data = png.encode(~WALLS * np.uint8(255))
    assert data[24] == 1
    np.testing.assert_array_equal(opened(data)[..., 0] == 0, WALLS)


@pytest.mark.native
@pytest.mark.parametrize("picture", [None, PICTURE, np.dstack([PICTURE] * 3), (PICTURE > 127) * np.uint8(255)])
def test_a_pdf_shows_the_same_on_a_page_that_lies_as_the_maze_does(picture):
    page = rendered_pdf(export.to_pdf(SOLVED, picture, paper="letter"))
    assert page.shape == (850, 1100, 3)
    maze = page[bounds(shows(page, "#000000", 30))]
    scale = len(maze) / len(WALLS)
    np.testing.assert_array_equal(
        shows(at(maze, np.argwhere(np.ones_like(WALLS))[:, ::-1], scale), "#000000", 25), WALLS.ravel()
    )
    assert shows(at(maze, SOLVED.route_cells[1:-1], scale), ROUTE).all()
    assert not shows(rendered_pdf(export.to_pdf(SOLVED, picture, route=False)), ROUTE, 60).any()


@pytest.mark.native
def test_a_photo_makes_a_small_pdf():
    photo = np.random.default_rng(1).integers(120, 130, (900, 1200, 3), np.uint8)
    data = export.to_pdf(Solution("no-maze", "", (1200, 900)), photo)
    assert len(data) < photo.size / 10
    assert abs(rendered_pdf(data)[300:500, 300:800].mean() - 124.5) < 2


@pytest.mark.parametrize("write", [export.to_pdf, export.to_svg, export.to_png])
def test_nothing_is_drawn_without_a_maze_or_a_picture(write):
    with pytest.raises(InputError, match="no maze"):
        write(Solution("no-maze", "", (1, 1)))
