"""What Watch shows of a method."""

from typing import Any

import numpy as np

from mazefill.errors import InputError
from mazefill.solution import Solution
from mazefill.solvers.replay import FRAMES, ROUTE_FRAMES, replay, widened


def frames(solution: Solution, method: str) -> dict[str, Any]:
    """For each cell, the frame that fills it in the high byte and the frame that puts it on the trail in the low byte.

    After frame `routeAfter` the page draws the route's own line instead of the trail. Only a walker's trail strays.
    """
    maze, ends = solution.maze, solution.end_cells
    if not (maze and ends):
        raise InputError("There is nothing to watch yet. Choose the start and the end first.")
    filled, trail = widened(replay(maze.walls, ends[0], ends[1], method, maze.outside), maze)
    both = filled.astype(np.uint16)
    both <<= 8
    both |= trail
    return {"frames": both.ravel(), "routeAfter": FRAMES - (1 if method == "bricks" else ROUTE_FRAMES)}
