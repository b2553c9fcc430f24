"""Links that have been sent must open the same for ever: add lines to sent.jsonl, and never make one again."""

import json
import zlib
from pathlib import Path

import numpy as np
import pytest

from mazefill import link
from mazefill.routing import solve_maze

SENT = [json.loads(line) for line in Path(__file__).with_name("sent.jsonl").read_text().splitlines()]
each_link = pytest.mark.parametrize("sent", SENT, ids=[sent["name"] for sent in SENT])


def checksum(values):
    return zlib.crc32(np.rint(values.astype(float)).astype("<i8").tobytes())


@each_link
def test_a_link_holds_what_it_held(sent):
    maze, puzzle = link.decode(sent["link"])
    assert sent["holds"] == {
        "kind": maze.kind,
        "puzzle": puzzle,
        "size": list(maze.size),
        "corridor": maze.corridor,
        "ends": list(map(list, maze.ends)),
        "candidates": list(map(list, maze.candidates)),
        "edges": checksum(np.concatenate([maze.xs, maze.ys]) * 10_000),
        "drawn": checksum(maze.drawn),
        "outside": None if maze.outside is None else checksum(maze.outside),
    }


@each_link
def test_a_link_opens_to_the_matrix_that_it_did(sent):
    """A link carries the drawn walls, and link/thinning.py finds the middle lines and shuts the leaks on opening."""
    maze, _ = link.decode(sent["link"])
    assert (checksum(maze.walls), maze.bridges.tolist()) == (sent["matrix"], sent.get("bridges", []))


@each_link
def test_a_link_gives_the_route_that_it_did(sent):
    maze, _ = link.decode(sent["link"])
    solution = solve_maze(maze)
    # A link that asked about its walls still does, and that question now has a status of its own.
    status = "unsure" if sent["status"] == "needs-ends" and sent["holds"]["ends"] else sent["status"]
    assert solution.status == status
    assert (0 if solution.route_cells is None else len(solution.route_cells)) == sent["cells"]
    leeway = maze.corridor / 4 if maze.kind == "thinned" else 0  # how the line is smoothed is no part of the format
    for point in sent["passes"]:
        assert np.hypot(*(solution.route - point).T).min() <= leeway
