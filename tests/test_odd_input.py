"""What people try first to see whether it breaks."""

import json

import numpy as np
import pytest

from mazefill import export
from mazefill.model.maze import Maze
from mazefill.pipeline import solve_loaded

NO_MAZES = {
    "one floor cell": np.zeros((1, 1), bool),
    "one wall cell": np.ones((1, 1), bool),
    "all floor": np.zeros((200, 300), bool),
    "all wall": np.ones((200, 300), bool),
    "noise": np.random.default_rng(1).random((200, 300)) < 0.5,
    "checkerboard": np.indices((200, 300)).sum(axis=0) % 2 == 0,
    "wide stripes": np.arange(100_000).reshape(1, -1) % 7 == 0,
    "tall stripes": np.arange(100_000).reshape(-1, 1) % 7 == 0,
    "closed room": np.pad(np.zeros((300, 300), bool), 1, constant_values=True),
}
FORMS = {"matrix": Maze.of_matrix, "picture": lambda walls: ~walls * np.uint8(255)}


@pytest.mark.parametrize("form", FORMS)
@pytest.mark.parametrize("name", NO_MAZES)
def test_what_is_no_maze_gets_a_message_and_no_route(name, form):
    solution = solve_loaded(FORMS[form](NO_MAZES[name]))
    assert solution.status in ("no-maze", "needs-ends", "no-route")
    assert solution.message.endswith(".")
    assert json.loads(export.to_json(solution))["route"] == []
    if solution.maze:
        assert export.to_png(solution).startswith(b"\x89PNG")
        assert export.to_svg(solution).endswith("</svg>\n")
        assert solution.report().route_length is None


@pytest.mark.parametrize("shape", [(1, 100_000), (100_000, 1)])
def test_one_long_corridor(shape):
    solution = solve_loaded(Maze.of_matrix(np.zeros(shape, bool)))
    assert len(solution.route) == 100_000
    assert export.to_text(solution).count("＝") == 100_000


def test_one_huge_empty_room_is_crossed_by_a_shortest_route():
    walls = np.pad(np.zeros((999, 999), bool), 1, constant_values=True)
    walls[0, 1] = walls[-1, -2] = False
    solution = solve_loaded(Maze.of_matrix(walls))
    assert len(solution.route) == 1999
