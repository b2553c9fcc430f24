import io
import json
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest

import mazefill
from mazefill import Solution, export, solve
from mazefill.export.record import error_json
from mazefill.load import open_document
from mazefill.model.maze import Maze
from mazefill.pipeline import solve_loaded
from mazefill.routing import solve_maze
from rings import ring_maze
from shortcuts import load, plain_walls

EXAMPLES = Path(__file__).parents[1] / "examples"
WALLS = plain_walls(8, 5, seed=6)
PICTURE = np.pad(np.where(WALLS, 20, 240).astype(np.uint8).repeat(10, 0).repeat(10, 1), 60, constant_values=240)


def both_forms(solution):
    return export.to_matrix_text(solution.maze, (solution.start, solution.end)), export.to_text_file(solution)


def test_text_is_the_map_and_then_the_route_and_loads_back():
    text = export.to_text(solve(EXAMPLES / "walker.txt", (0, 2), (7, 8)))
    assert text == (EXAMPLES / "walker.expected.txt").read_text(encoding="utf-8")
    np.testing.assert_array_equal(load(text.encode()).walls, load(EXAMPLES / "walker.txt").walls)


@pytest.mark.parametrize(
    "solved", [lambda: solve(WALLS, (3, 3), (9, 7)), lambda: solve(PICTURE), lambda: solve_maze(ring_maze())]
)
def test_a_matrix_loads_back_to_the_same_walls_ends_and_route(solved):
    solution = solved()
    for text in both_forms(solution):
        again = solve(text)
        np.testing.assert_array_equal(again.matrix, solution.matrix)
        np.testing.assert_array_equal(again.route, solution.route_cells)
    np.testing.assert_array_equal(np.loadtxt(io.StringIO(both_forms(solution)[0])), solution.matrix)


@pytest.mark.parametrize(
    ("source", "ends"),
    [
        (EXAMPLES / "text" / "margin.txt", ()),
        (EXAMPLES / "text" / "two-rows.txt", ((0, 0), (2, 1))),
        (EXAMPLES / "text" / "zero-is-wall.txt", ()),
        ([[0, 0, 0]], ()),
        ([[0, 1, 0], [0, 1, 0]], ((0, 0), (2, 1))),
        (np.pad(WALLS, [(1, 3), (2, 4)]), ()),
        (np.pad(WALLS, 2), ((0, 0), (20, 14))),
        (~WALLS, ((0, 0), (0, 4))),
    ],
)
def test_odd_matrices_load_back_too(source, ends):
    solution = solve(source, *ends)
    for text in both_forms(solution):
        again = solve(text)
        assert (again.size, again.start, again.end) == (solution.size, solution.start, solution.end)
        assert again.matrix.tolist() == solution.matrix.tolist()
        assert (again.status, again.route.tolist()) == (solution.status, solution.route.tolist())


def test_an_end_outside_the_maze_is_asked_for_again():
    found = solve(PICTURE)
    left, right = (56, 165), (234, 65)  # beside the outer wall, where it has no opening
    for ends in (found.start, left), (left, found.end), (left, right):
        again = solve(export.to_matrix_text(found.maze, ends))
        assert again.status == "needs-ends"
        assert (again.start is None, again.end is None) == (ends[0] != found.start, ends[1] != found.end)


def test_a_puzzle_says_that_it_is_one():
    maze = Maze.of_matrix(WALLS)
    assert [open_document(export.to_matrix_text(maze, (), flag)).page(1).puzzle for flag in (False, True)] == [0, 1]


def test_a_matrix_of_version_1_is_written_and_read_for_ever():
    text = "# mazefill matrix 1\n# size 4x3\n# start 2,1\n# end 0,1\n1 1 1 1\n0 0 0 0\n1 1 1 1\n"
    maze = load(text.encode())
    assert (maze.walls.sum(axis=1).tolist(), maze.ends) == ([4, 0, 4], ((2, 1), (0, 1)))
    assert export.to_matrix_text(maze, maze.ends) == text
    assert load(text.replace(" ", ",").encode()).walls.tolist() == maze.walls.tolist()

    maps = text[: text.index("1 1 1 1")] + "田田田田\n口口口口\n田田田田\n\n田田田田\n＝＝＝口\n田田田田\n"
    assert export.to_text_file(solve(maps.encode())) == maps


def test_bridges_are_written_and_read_as_version_2():
    rows = ["1 1 0 1 1 1", "1 1 0 1 1 1", "1 0 3 0 0 0", "1 0 0 1 1 1", "1 1 1 1 1 1"]
    text = "# mazefill matrix 2\n# size 6x5\n# start 2,0\n# end 5,2\n" + "\n".join(rows) + "\n"
    solution = solve(text)
    assert solution.route.tolist().count([2, 2]) == 2  # over the bridge, and round to go under it
    assert both_forms(solution)[0] == text
    for again in solve(both_forms(solution)[1]), solve(export.to_text(solution)):
        assert (again.maze.bridges.tolist(), again.route.tolist()) == ([[2, 2, 1]], solution.route.tolist())
    flat = solve_loaded(replace(solution.maze, bridges=solution.maze.bridges[:0]))
    assert both_forms(flat)[0].startswith("# mazefill matrix 1\n")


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
        "draft": [],
        "page": 1,
        "mazes": 1,
        "confidence": 1,
        "doubts": [],
    }
    others = export.to_json(Solution("no-maze", "", (1, 1))), error_json("No.")
    assert all(json.loads(line).keys() == json.loads(export.to_json(solution)).keys() for line in others)


def test_a_round_mazes_matrix_has_as_many_dead_ends_as_its_picture():
    solution = mazefill.generate(12, 12, shape="round", seed=1)
    for text in both_forms(solution):
        assert solve(text).report().dead_ends == pytest.approx(solution.report().dead_ends, abs=1)
