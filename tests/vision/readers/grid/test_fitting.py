"""Each stage of fitting a grid, by itself."""

import numpy as np
import pytest

import drawing
from drawing import grids, wear
from mazefill.vision.readers.grid.characters import join_characters
from mazefill.vision.readers.grid.edges import find_edges
from mazefill.vision.readers.grid.extent import find_extents, find_outside, walled_island
from mazefill.vision.readers.grid.lines import find_pitches, rule
from mazefill.vision.readers.grid.sampling import sample
from mazefill.vision.readers.grid.straighten import straighten
from mazefill.vision.views import Picture


def planes(drawn):
    return np.asarray(drawn.image).transpose(2, 0, 1)


def mask(text):
    return np.array([[sign == "#" for sign in line] for line in text.split()])


def test_an_edge_between_colours_of_equal_brightness_is_found_between_its_pixels():
    colours = np.zeros((3, 20, 30), np.uint8)
    colours[0, :, :12], colours[1, :, 12:] = 200, 200
    edges = find_edges(colours)
    assert len(edges.x) == 20
    assert np.allclose(edges.x, 11.5, atol=0.01)
    assert np.allclose(np.abs(edges.normal_x), 1)


def test_the_pitch_is_that_of_the_cells_whatever_the_tilt():
    drawn, _ = grids.square(0, (9, 7), 17, 3)
    plane = straighten(find_edges(planes(wear.tilt(drawn, 25))))
    assert find_pitches(plane.profiles)[0] == pytest.approx((20, 20), abs=0.4)


@pytest.mark.parametrize("layout", ["round", "hexagonal", "triangular"])
def test_edges_that_do_not_run_two_ways_have_no_plane(layout):
    assert straighten(find_edges(planes(drawing.maze(layout, 1)))) is None


def test_uneven_lines_are_each_found():
    places = np.array([20, 61, 97, 143, 180, 224, 260])
    profile = np.zeros((2, 280))
    profile[0, places], profile[1, places + 6] = 1, 1
    ruling = rule(profile, 20)
    start, width = ruling.gaps[0]
    floor_begins = ruling.marks + start * 20
    assert np.abs(floor_begins[:, None] - (places + 6) / 2).min(0).max() <= 0.5
    assert width == pytest.approx(34 / 40)


def test_a_sheet_knows_where_its_samples_came_from():
    drawn = wear.perspective(grids.square(0, (8, 8), 17, 3)[0], 0.3)
    picture = Picture(np.asarray(drawn.image))
    view = picture.view((0, 0, *picture.size), 1)
    plane = straighten(find_edges(view.colours))
    sheet = sample(picture, view, plane, *map(rule, plane.profiles, find_pitches(plane.profiles)[0]))
    rows, cols = sheet.seen.shape
    x, y = np.rint(sheet.in_picture(np.arange(cols) + 0.5, np.arange(rows) + 0.5)[sheet.seen]).astype(int).T
    original = picture.pixels[y.clip(0, picture.size[1] - 1), x.clip(0, picture.size[0] - 1), 0]
    assert (sheet.colours[0][sheet.seen] == original).mean() > 0.98
    assert sheet.place_of(sheet.in_picture(np.array([70.0]), np.array([95.0]))[0, 0]) == pytest.approx(
        (70, 95), abs=0.3
    )


def test_the_extent_leaves_out_a_frame_and_a_figure():
    _, matrix = grids.square(0, (8, 6), 6, 2)
    walls = np.pad(np.pad(matrix, 3), 1, constant_values=True)
    walls[2, 6:9] = True
    is_side = np.indices(walls.shape).sum(0) % 2 == 1
    assert find_extents(walls & is_side) == [(slice(4, 17), slice(4, 21))]


def test_the_notch_of_a_shaped_maze_is_outside_and_its_corridors_are_not():
    walls = mask("#####.... #...#.... #.#.#.... #.#...... #.####### #.......# #########")
    outside = find_outside(walls)
    assert outside[:4, 5:].all()
    assert not outside[:, :5].any()
    assert not outside[4:].any()


def test_a_maze_of_tiles_is_cut_from_the_ground_round_it():
    _, matrix = grids.square(0, (5, 4), 4, 4)
    assert walled_island(np.pad(matrix, 2)) == (slice(2, 11), slice(2, 13))


def test_solid_walls_are_not_taken_for_characters():
    assert join_characters(planes(drawing.maze("square", 0))) is None


def test_a_speck_does_not_change_which_other_edges_are_kept():
    colours = planes(grids.square(1, (12, 12), 16, 3)[0])
    specked = colours.copy()
    specked[:, 4:6, 3:12] = 0
    plain, other = (find_edges(each).thinned(1000) for each in (colours, specked))
    kept = set(zip(plain.x, plain.y, strict=True))
    assert len(kept & set(zip(other.x, other.y, strict=True))) > 0.97 * len(kept) > 800
