"""The pixel reader, by itself."""

import numpy as np
import pytest
from PIL import ImageDraw, ImageOps

import drawing
from drawing import wear
from mazefill.masks.labels import regions
from mazefill.vision.readers import pixels
from mazefill.vision.readers.pixels.body import widths_of
from mazefill.vision.readers.pixels.ink import dark_ink, otsu, usual_colours
from mazefill.vision.views import Picture

pytestmark = pytest.mark.native


def read(image, reader=pixels.plain_readings, *options):
    picture = Picture(np.asarray(image))
    return list(reader(picture, picture.box, *options))


def share_right(wall_map, walls, within):
    """How much of `within` the wall map tells rightly."""
    rows, cols = np.nonzero(within)
    seen = wall_map.strength[wall_map.view.elements_at(np.column_stack([cols, rows]))] > 0.5
    return (seen == walls[rows, cols]).mean()


@pytest.mark.parametrize("light", [False, True])
def test_ink_is_found_under_a_shadow(light):
    drawn = drawing.maze("round", 1, corridor=14, wall=4).then(wear.shadow, wear.noise)
    first = read(ImageOps.invert(drawn.image) if light else drawn.image, pixels.plain_readings, None)[0]
    assert first.method == ("light ink" if light else "dark ink")
    assert share_right(first, drawn.walls, drawn.body) > 0.97
    assert first.corridor * first.view.step == pytest.approx(14, abs=2)


def test_the_widths_of_corridors_and_walls():
    assert widths_of(drawing.maze(corridor=11, wall=3).walls) == (11, 3)
    assert widths_of(np.zeros((20, 20), bool)) is widths_of(np.ones((20, 20), bool)) is None


def test_a_hairline_survives_in_wide_corridors():
    drawn = drawing.maze(cells=6, corridor=150, wall=1)
    wall_map = read(drawn.image, pixels.plain_readings, None)[0]
    assert wall_map.view.step > 4
    assert regions(wall_map.strength > 0.5, diagonal=True).total == regions(drawn.walls, diagonal=True).total


def test_a_route_in_another_colour_is_floor():
    drawn = drawing.maze(corridor=14, wall=3)
    ImageDraw.Draw(drawn.image).line(drawn.route.ravel().tolist(), "red", 3)
    ink = dark_ink(np.ascontiguousarray(np.asarray(drawn.image).transpose(2, 0, 1)), 20)
    assert ((ink.strength >= 128) == drawn.walls).all()


def test_the_strip_between_a_maze_and_its_frame_can_be_left_outside():
    drawn = drawing.maze(corridor=14, wall=2, margin=30)
    ImageDraw.Draw(drawn.image).rectangle([14, 14, drawn.image.width - 15, drawn.image.height - 15], None, "black", 2)
    found = {
        each.outline: each.outside[each.view.element_at((22, 100))]
        for each in read(drawn.image, pixels.plain_readings, False)
    }
    assert found == {"frame": False, "within a frame": True}


def test_a_pale_road_on_a_plain_ground_is_floor():
    drawn = drawing.maze(corridor=14, wall=20, margin=0, colours=((205, 195, 230), (255, 255, 255)))
    assert max(share_right(each, drawn.walls, drawn.body) for each in read(drawn.image, pixels.colour_readings)) > 0.97


def test_the_usual_colours_come_commonest_first():
    planes = np.zeros((3, 40, 40), np.uint8)
    planes[0, :30], planes[2, :2] = 200, 255
    assert [colour.tolist() for colour in usual_colours(planes, 3)] == [[200, 0, 0], [0, 0, 0]]


def test_otsu_parts_two_heaps_midway():
    assert otsu(np.array([30, 40, 50] * 9 + [190, 200, 210], np.uint8))[0] == 120
