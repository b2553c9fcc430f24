"""The grid reader as a whole, on drawn pictures whose matrices are known."""

from dataclasses import replace

import numpy as np
import pytest
from PIL import Image, ImageDraw

import drawing
from drawing import boards, clutter, grids, wear
from grid_accuracy import judge, read, shortest_route
from mazefill.vision.readers.grid import read_grid
from mazefill.vision.views import Picture


def read_pixels(pixels, ends=()):
    picture = Picture(np.asarray(pixels, np.uint8))
    return read_grid(picture, (0, 0, *picture.size), ends)


@pytest.mark.parametrize("seed", range(8))
def test_a_plain_maze_gives_exactly_its_matrix(seed):
    assert judge(*grids.plain(seed)) == "right"


@pytest.mark.parametrize("seed", range(3))
def test_a_photo_gives_exactly_its_matrix(seed):
    assert judge(*grids.photo(seed)) == "right"


@pytest.mark.parametrize("effect", [wear.curl, wear.desk, clutter.frame, clutter.window, clutter.solved])
def test_what_is_done_to_a_page_leaves_its_matrix_alone(effect):
    drawn, matrix = grids.square(2, (10, 8), 18, 3)
    assert judge(effect(drawn), matrix) == "right"


@pytest.mark.parametrize("colours", ["light-on-dark", "many-coloured", "hue-only", "hedge", "outlined"])
def test_walls_are_told_from_floor_whatever_their_colours(colours):
    assert judge(drawing.maze("square", 3, cells=8, corridor=20, wall=6, colours=colours)) == "right"


def test_the_middle_of_every_element_lies_on_what_it_stands_for():
    drawn = wear.perspective(grids.square(1, (9, 9), 16, 5)[0], 0.3)
    first = read(drawn)[0]
    corners = first.grid.corners
    x, y = np.rint((corners[:-1, :-1] + corners[1:, 1:]) / 2).astype(int).transpose(2, 0, 1)
    assert np.array_equal(drawn.walls[y, x], first.grid.walls)
    assert np.array_equal(first.strength > 0.5, first.grid.walls)


@pytest.mark.parametrize("seed", range(6))
def test_a_weave_has_just_its_own_bridges(seed):
    drawn = grids.weave(seed)
    grid = read(drawn)[0].grid
    assert len(grid.bridges) == len(drawn.crossings)
    assert drawing.fault(drawn, shortest_route(grid, drawn.ends)) is None


@pytest.mark.parametrize(
    "seed",
    [
        pytest.param(109, id="thin outer line"),
        pytest.param(161, id="faint mouths"),
        pytest.param(196, id="mark on a bend"),
        pytest.param(281, id="mark at a mouth"),
    ],
)
def test_a_weave_is_read_where_a_pipe_is_hard_to_see(seed):
    drawn = grids.weave(seed)
    assert judge(drawn) == "right"
    assert len(read(drawn)[0].grid.bridges) == len(drawn.crossings)


@pytest.mark.parametrize("look", grids.RIBBONS)
def test_a_weave_is_read_whatever_its_passages_look_like(look):
    drawn = grids.ribbons(2, look)
    first = read(drawn)[0]
    assert first.fit > 0.9
    assert len(first.grid.bridges) == len(drawn.crossings)
    assert drawing.fault(drawn, shortest_route(first.grid, drawn.ends)) is None


def test_a_crossing_whose_rails_do_not_show_is_in_doubt():
    drawn = grids.ribbons(2, "lines")
    x, y = drawn.crossings[0, 0]
    image = drawn.image.copy()
    ImageDraw.Draw(image).line([(x - 14, y), (x + 14, y), (x, y), (x, y - 14), (x, y + 14)], "navy", 4)
    first = read(drawn.showing(image))[0]
    assert len(first.grid.bridges) == len(drawn.crossings) - 1
    [(row, col)] = np.argwhere(np.abs(first.strength - 0.5) < 0.1)
    assert first.grid.corners[row : row + 2, col : col + 2].mean((0, 1)) == pytest.approx((x, y), abs=2)


def test_a_maze_is_followed_beyond_a_box_that_cuts_it():
    drawn, matrix = grids.square(3, (14, 14), 16, 3)
    picture = Picture(np.asarray(drawn.image))
    assert np.array_equal(read_grid(picture, (0, 80, *picture.size))[0].grid.walls, matrix)


def test_a_maze_is_not_joined_to_the_next_one_on_its_sheet():
    drawn, matrix = grids.square(3, (9, 9), 16, 3)
    pixels = np.asarray(drawn.image)
    picture = Picture(np.hstack([pixels, pixels[:, ::-1]]))
    box = 0, 0, drawn.image.width - grids.MARGIN + 2, drawn.image.height
    assert np.array_equal(read_grid(picture, box)[0].grid.walls, matrix)


def test_no_tunnel_is_added_to_a_maze_with_no_way_through():
    drawn = drawing.maze("square", 4, cells=9, corridor=14, wall=8, colours="outlined", blocked=True)
    grid = read(drawn)[0].grid
    assert not len(grid.bridges)
    assert shortest_route(grid, drawn.ends) is None


def test_one_faint_wall_among_black_ones_is_a_wall():
    drawn, _ = grids.square(5, (8, 8), 18, 2)
    shut, matrix = grids.square(5, (8, 8), 18, 2, blocked=True)
    pixels = np.array(shut.image)
    added = shut.walls & ~drawn.walls
    assert 0 < added.sum() < 50
    pixels[added] = 170
    assert judge(replace(shut, image=Image.fromarray(pixels)), matrix) == "right"


def test_a_wall_off_the_grid_puts_its_place_in_doubt():
    drawn, matrix = grids.square(6, (8, 8), 28, 2)
    row, col = np.argwhere(~matrix[1::2, 1::2] & matrix[:-1:2, 1::2] & matrix[2::2, 1::2])[3]
    x, y = grids.MARGIN + 30 * col + 15, grids.MARGIN + 30 * row
    image = drawn.image.copy()
    ImageDraw.Draw(image).rectangle((x, y, x + 1, y + 30), "black")
    assert read(drawn.showing(image))[0].strength[2 * row + 1, 2 * col + 1] > 0.4


def test_ruled_tiles_give_their_matrix_and_their_two_marks():
    walls = drawing.maze("obstacles", 1, cells=12, corridor=1, margin=0, ends="unmarked").walls
    floor = np.argwhere(~walls)
    colours = np.where(walls[..., None], (150, 40, 30), (235, 235, 235))
    colours[tuple(floor[0])], colours[tuple(floor[-1])] = (0, 200, 0), (0, 0, 230)
    pixels = colours.repeat(20, 0).repeat(20, 1)
    pixels[::20] = pixels[:, ::20] = 120
    first = read_pixels(pixels)[0]
    assert first.kind == "tiles"
    assert np.array_equal(first.grid.walls, walls)
    assert np.array(sorted(first.marks, key=lambda mark: mark[1])) == pytest.approx(
        floor[[0, -1], ::-1] * 20 + 10, abs=2
    )


@pytest.mark.parametrize("negative", [False, True])
def test_the_ends_say_which_kind_of_tile_is_floor(negative):
    drawn = drawing.maze("obstacles", 2, cells=14, corridor=12, margin=0, ends="unmarked", outer_wall=False)
    pixels = np.asarray(drawn.image)
    assert judge(drawn.showing(Image.fromarray(~pixels if negative else pixels))) == "right"


@pytest.mark.native  # the programs round a board are drawn with the system's fonts
@pytest.mark.parametrize("seed", range(6))
def test_a_board_gives_the_right_route(seed):
    assert judge(boards.board(seed)[0]) == "right"


def test_a_board_is_not_ruled_if_one_of_its_lines_is_heavier():
    walls = drawing.maze("obstacles", 1, cells=9, corridor=1, margin=0, ends="unmarked", outer_wall=False).walls
    pixels = np.pad(np.where(walls, 0, 255).repeat(40, 0).repeat(40, 1), (0, 1))
    pixels[::40] = pixels[:, ::40] = 0
    assert read_pixels(np.pad(pixels, 20, constant_values=255))[0].ruled
    row, col = 40 * np.argwhere(~walls[:, :-1] & ~walls[:, 1:])[5]
    pixels[row : row + 40, col + 39 : col + 42] = 0
    assert not read_pixels(np.pad(pixels, 20, constant_values=255))[0].ruled


@pytest.mark.parametrize("negative", [False, True])
def test_the_ground_round_scattered_blocks_is_their_floor(negative):
    walls = np.zeros((14, 14), bool)
    walls[2:9, 3] = walls[3, 6:12] = walls[6:12, 7] = walls[10, 2:5] = walls[7:9, 10:12] = walls[0, 9] = True
    pixels = np.where(walls, 255, 0).repeat(20, 0).repeat(20, 1)
    pixels[::20] = pixels[:, ::20] = 255
    assert np.array_equal(read_pixels(255 - pixels if negative else pixels)[0].grid.walls, walls)


def test_a_light_outer_wall_on_a_dark_ground_is_no_corridor():
    walls = drawing.maze("obstacles", 3, cells=12, corridor=1, margin=0, ends="unmarked").walls
    readings = read_pixels(np.pad(np.pad(walls, 1).repeat(18, 0).repeat(18, 1) * 255, 25, constant_values=255))
    assert np.array_equal(readings[0].grid.walls, walls)


def test_a_maze_of_characters_gives_its_matrix():
    _, matrix = grids.square(7, (8, 6), 4, 2)
    sign = np.zeros((18, 10), bool)
    sign[3:15, [3, 6]] = sign[[6, 11], 1:9] = True
    assert np.array_equal(read_pixels(np.pad(np.kron(matrix, sign), 25) * 220)[0].grid.walls, matrix)


@pytest.mark.parametrize("layout", ["round", "hexagonal", "triangular"])
def test_other_shapes_of_cell_give_no_reading(layout):
    assert read(drawing.maze(layout, 2)) == []


@pytest.mark.parametrize("shape", [(1, 1), (30, 30), (9, 400), (200, 200)])
def test_blank_and_noisy_pictures_give_no_reading(shape):
    noise = np.arange(shape[0] * shape[1], dtype=np.int64).reshape(shape) ** 3 % 251
    assert read_pixels(np.zeros(shape)) == read_pixels(noise) == []


def test_a_few_walls_of_other_colours_are_still_walls():
    drawn, matrix = grids.square(8, (12, 12), 19, 1)
    pixels = np.array(drawn.image)
    pixels[60:120, :, 1], pixels[160:200, :, 2] = 255, 255
    assert np.array_equal(read_pixels(pixels)[0].grid.walls, matrix)
