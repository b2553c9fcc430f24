"""What the page needs to let someone walk a maze: the corridors as a graph, in a few bytes for each cell."""

from typing import Any

import numpy as np

from mazefill.masks.morphology import distance
from mazefill.model.errors import InputError
from mazefill.model.maze import Maze
from mazefill.model.messages import Message
from mazefill.solution import Solution
from mazefill.solvers.grid import Bytes, open_sides
from mazefill.solvers.reach import sides_towards

BRIDGE, UPRIGHT = 16, 32  # beside a cell's open sides: two passages cross here; the upper one runs up and down
WIDEST_ROOM = 120  # cells from a wall, up to which a room is measured
THICKEST_PITCH = 2.2  # corridors: thinned lines that lie farther apart are parted by rooms, not by walls


def corridors(solution: Solution) -> dict[str, Any]:
    """The graph that static/play/corridors.js walks. Cells are numbered in reading order."""
    maze = solution.maze
    if maze is None or not solution.end_cells:
        raise InputError(Message("play.no-ends"))
    sides = open_sides(maze.walls)
    cols, rows, upright = maze.bridges.T
    sides[rows, cols] |= (BRIDGE + UPRIGHT * upright).astype(np.uint8)
    start, end = (row * sides.shape[1] + col for col, row in solution.end_cells)
    graph = {
        "sides": sides.ravel(),
        "onward": sides_towards(maze.walls, solution.end_cells[1], maze.bridges).ravel(),
        "xs": maze.xs.astype(np.float64),
        "ys": maze.ys.astype(np.float64),
        "start": int(start),
        "end": int(end),
        "corridor": float(maze.corridor),
        "pitch": pitch_of(maze),
    }
    return {**graph, "room": _room(maze).ravel()} if maze.kind == "thinned" else graph


def pitch_of(maze: Maze) -> float:
    """From the middle of one corridor to that of the next, in picture pixels: the side of a square as people see it."""
    if maze.kind != "thinned":
        sides = np.concatenate([edges[2:] - edges[:-2] for edges in (maze.xs, maze.ys)])
        return float(np.sort(sides)[len(sides) // 2]) if len(sides) else 2.0 * maze.corridor
    area = maze.walls.size - (0 if maze.outside is None else np.count_nonzero(maze.outside))
    apart = area / np.count_nonzero(~maze.walls) * (maze.xs[1] - maze.xs[0])
    return float(np.clip(apart, 1.1 * maze.corridor, THICKEST_PITCH * maze.corridor))


def _room(maze: Maze) -> Bytes:
    """How many cells lie between each cell and the nearest wall."""
    shut = maze.drawn if maze.outside is None else maze.drawn | maze.outside
    return np.minimum(distance(shut, WIDEST_ROOM), WIDEST_ROOM).astype(np.uint8)
