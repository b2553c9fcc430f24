import io
import json
import shutil
import subprocess
from pathlib import Path
from xml.etree import ElementTree

import numpy as np
import pytest

from mazefill import InputError, Solution, export, solve
from mazefill.export import look, png
from mazefill.export.text import error_json
from mazefill.generate import generate
from mazefill.load import load
from mazefill.pipeline import solve_loaded
from mazefill.routing import solve_maze
from rings import ring_maze

EXAMPLES = Path(__file__).parents[1] / "examples"
WALLS = generate(8, 5, seed=6)
PICTURE = np.pad(np.where(WALLS, 20, 240).astype(np.uint8).repeat(10, 0).repeat(10, 1), 15, constant_values=240)
ROUTE, START, END = (list(bytes.fromhex(colour[1:])) for colour in (look.ROUTE, look.START, look.END))


def opened(data):
    return np.asarray(pytest.importorskip("PIL.Image").open(io.BytesIO(data)).convert("RGB"))


def rendered(svg):
    """By a program that is not a browser."""
    return opened(subprocess.run(["rsvg-convert"], input=svg.encode(), capture_output=True, check=True).stdout)


@pytest.fixture(params=["png", pytest.param("svg", marks=pytest.mark.native)])
def draw(request):
    if request.param == "png":
        return lambda *args: opened(export.to_png(*args))
    if not shutil.which("rsvg-convert"):
        pytest.skip("rsvg-convert is not installed")
    return lambda *args: rendered(export.to_svg(*args))


def at(picture, point, scale=1):
    x, y = ((np.array(point) + 0.5) * scale).astype(int)
    return picture[y, x].tolist()


@pytest.mark.parametrize("picture", [PICTURE, np.dstack([PICTURE, PICTURE, np.full_like(PICTURE, 99) + PICTURE // 2])])
def test_the_route_is_painted_on_the_picture_at_full_size(draw, picture):
    solution, before = solve_loaded(picture), picture.copy()
    painted = draw(solution, picture)
    assert painted.shape[:2] == picture.shape[:2]
    assert (at(painted, solution.start), at(painted, solution.end)) == (START, END)
    assert all(at(painted, point) == ROUTE for point in solution.maze.centres(solution.cells[1:-1]))
    off_route = np.ones(WALLS.shape, bool)
    off_route[solution.cells[:, 1], solution.cells[:, 0]] = False
    untouched = np.pad(off_route.repeat(10, 0).repeat(10, 1), 15, constant_values=True)
    assert (painted == np.atleast_3d(picture))[untouched].all()
    np.testing.assert_array_equal(picture, before)


def test_a_matrix_is_drawn_enlarged(draw):
    solution = solve(WALLS)
    painted = draw(solution)
    expected = np.where(WALLS[..., None], 0, [255, 255, 255])
    expected[solution.route[:, 1], solution.route[:, 0]] = [START, *[ROUTE] * (len(solution.route) - 2), END]
    np.testing.assert_array_equal(painted[8::16, 8::16], expected)


def test_a_large_matrix_is_drawn_cell_for_cell(draw):
    walls = generate(420, 420, seed=2)  # enough for the SVG to embed its walls and to split its route
    solution = solve(walls)
    painted = draw(solution)
    assert (painted[walls] < 60).all()
    x, y = solution.route[2:-2].T
    assert (abs(painted[y, x] - ROUTE) < 60).all()


def test_a_round_maze_without_a_picture_is_drawn_from_its_walls(draw):
    solution = solve_maze(ring_maze())
    painted = draw(solution)
    assert painted.shape[:2] == solution.size
    assert (painted[1::3, 1::3][solution.maze.drawn] == 0).all()
    assert all(at(painted, point) == ROUTE for point in solution.route[5:-5])


def test_a_picture_in_several_bands_has_no_seam(draw):
    noise = np.random.default_rng(1).integers(0, 256, (1200, 1000, 3), np.uint8)
    np.testing.assert_array_equal(draw(Solution("no-maze", "", (1000, 1200)), noise), noise)


def test_an_svg_holds_only_shapes_and_its_own_pictures():
    root = ElementTree.fromstring(export.to_svg(solve_loaded(PICTURE), PICTURE))
    assert [part.tag.partition("}")[2] for part in root] == ["rect", "image", "polyline", "circle", "circle"]


def test_black_and_white_takes_one_bit_a_pixel():
    data = png.encode(~WALLS * np.uint8(255))
    assert data[24] == 1
    np.testing.assert_array_equal(opened(data)[..., 0] == 0, WALLS)


def test_text_is_the_map_and_then_the_route_and_loads_back():
    text = export.to_text(solve(EXAMPLES / "walker.txt", (0, 2), (7, 8)))
    assert text == (EXAMPLES / "walker.expected.txt").read_text(encoding="utf-8")
    np.testing.assert_array_equal(load(text.encode()).walls, load(EXAMPLES / "walker.txt").walls)


@pytest.mark.parametrize("solution", [solve(WALLS, (3, 3), (9, 7)), solve_loaded(PICTURE), solve_maze(ring_maze())])
def test_a_matrix_loads_back_to_the_same_walls_ends_and_route(solution):
    text = export.to_matrix_text(solution.maze, (solution.start, solution.end))
    again = solve(text.encode())
    np.testing.assert_array_equal(again.maze.walls, solution.maze.walls)
    np.testing.assert_array_equal(again.route, solution.cells)
    np.testing.assert_array_equal(np.loadtxt(io.StringIO(text)), solution.maze.walls)

    again = solve(export.to_text_file(solution).encode())
    np.testing.assert_array_equal(again.maze.walls, solution.maze.walls)
    np.testing.assert_array_equal(again.route, solution.cells)


def test_a_matrix_of_version_1_is_written_and_read_for_ever():
    text = "# mazefill matrix 1\n# size 4x3\n# start 2,1\n# end 0,1\n1 1 1 1\n0 0 0 0\n1 1 1 1\n"
    maze = load(text.encode())
    assert (maze.walls.sum(axis=1).tolist(), maze.ends) == ([4, 0, 4], ((2, 1), (0, 1)))
    assert export.to_matrix_text(maze, maze.ends) == text
    assert load(text.replace(" ", ",").encode()).walls.tolist() == maze.walls.tolist()

    maps = text[: text.index("1 1 1 1")] + "田田田田\n口口口口\n田田田田\n\n田田田田\n＝＝＝口\n田田田田\n"
    assert export.to_text_file(solve(maps.encode())) == maps


def test_json_has_the_same_fields_whatever_the_outcome():
    solution = solve([[1, 0, 1], [1, 0, 0], [1, 1, 1]])
    assert json.loads(export.to_json(solution)) == {
        "version": 1,
        "status": "solved",
        "message": solution.message,
        "size": [3, 3],
        "matrix": {"rows": 3, "cols": 3},
        "start": [1, 0],
        "end": [2, 1],
        "candidates": [[1, 0], [2, 1]],
        "route": [[1, 0], [1, 1], [2, 1]],
    }
    others = export.to_json(Solution("no-maze", "", (1, 1))), error_json("No.")
    assert all(json.loads(line).keys() == json.loads(export.to_json(solution)).keys() for line in others)


@pytest.mark.parametrize("write", [export.to_text, export.to_svg, export.to_png])
def test_nothing_is_drawn_without_a_maze_or_a_picture(write):
    with pytest.raises(InputError, match="no maze"):
        write(Solution("no-maze", "", (1, 1)))
