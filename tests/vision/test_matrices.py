"""Pictures that are matrices in flat colours. They are read exactly, so the route is a shortest one."""

import io

import numpy as np
import pytest
from PIL import Image, ImageDraw

import mazefill

BLACK, WHITE, GREEN, RED = (0, 0, 0), (255, 255, 255), (0, 255, 0), (255, 0, 0)
IRREGULAR = """
###########
#S#....####
#.#.##..###
#...###..##
##.#####.##
##..###..##
###.....###
####.#####.
####...E###
###########
"""
LIGHT_WALLS = """
...........
.S##.#####.
.###.#...#.
.#...###.#.
.#####.#.#.
.#.....#.E.
.#######.#.
...........
"""
UNWALLED = """
S......
######.
.....#.
.##E.#.
.#####.
.......
"""


def picture(rows, block):
    colours = {"#": BLACK, ".": WHITE, "S": GREEN, "E": RED}
    return np.array([[colours[char] for char in row] for row in rows], np.uint8).repeat(block, 0).repeat(block, 1)


@pytest.mark.parametrize("block", [1, 2, 9])
@pytest.mark.parametrize(
    ("text", "margin", "length"),
    [(IRREGULAR, 0, 14), (IRREGULAR, 3, 14), (UNWALLED, 0, 25)],
    ids=["walled", "in a margin", "unwalled"],
)
def test_marks_that_fill_a_square_are_the_ends(text, margin, length, block):
    pixels = np.pad(picture(text.split(), block), [(margin, margin)] * 2 + [(0, 0)], constant_values=255)
    assert len(mazefill.solve(pixels).route_cells) == length


@pytest.mark.parametrize("light_walls", [False, True])
def test_corridors_of_one_pixel_need_not_keep_to_a_grid(light_walls):
    rows = IRREGULAR.replace("S", ".").replace("E", ".").replace("#####.", "######").split()
    rows[0], rows[-1] = "#.#########", "#######.###"
    pixels = picture(rows, 1)
    assert len(mazefill.solve(255 - pixels if light_walls else pixels).route_cells) == 16


@pytest.mark.parametrize("margin", [0, 2])
def test_light_walls_are_not_taken_for_the_floor_between_marks(margin):
    pixels = np.pad(picture(LIGHT_WALLS.split(), 8), [(8 * margin,) * 2] * 2 + [(0, 0)])
    x, y = mazefill.solve(pixels).route.round().astype(int).T
    assert not (pixels[y, x] == WHITE).all(1).any()


def test_the_hairlines_of_a_drawing_are_no_corridors():
    image = Image.new("1", (200, 200), 1)
    ImageDraw.Draw(image).line([(90, 0), (90, 150), (120, 150), (120, 0)], 0)
    assert mazefill.solve(image).status != "solved"


def test_a_mark_may_spill_over_a_hairline():
    walls = mazefill.generate(6, 6, seed=2).maze.walls.copy()
    walls[[0, -1]] = walls[:, [0, -1]] = True
    bands = np.resize([1, 30], 13)
    pixels = picture([["#" if wall else "." for wall in row] for row in walls], 1).repeat(bands, 0).repeat(bands, 1)
    pixels[1:31, 1:31], pixels[156:186, 157:186] = GREEN, RED
    solution = mazefill.solve(pixels)
    assert (solution.status, solution.maze.walls.tolist()) == ("solved", walls.tolist())


@pytest.mark.native
def test_a_compressed_matrix_with_no_outer_wall_is_solved_between_given_ends():
    walls = mazefill.generate(300, 300, seed=3).maze.walls[1:-1, 1:-1]
    file = io.BytesIO()
    Image.fromarray(~walls).convert("L").save(file, "JPEG", quality=92)
    ends = (0, 0), (598, 598)
    assert (
        mazefill.solve(file.getvalue(), *ends).route_cells.tolist() == mazefill.solve(walls, *ends).route_cells.tolist()
    )
