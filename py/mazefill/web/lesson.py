"""What Watch shows of a method."""

from typing import Any

import numpy as np

from mazefill.analysis import lesson
from mazefill.analysis.replay import FRAMES, ROUND_NAMES, ROUTE_FRAMES, watch
from mazefill.model.errors import InputError
from mazefill.solution import Solution


def frames(solution: Solution, method: str) -> dict[str, Any]:
    """For each cell, the frame that fills it in the high byte and the frame that puts it on the trail in the low byte.

    After frame `routeAfter` the page draws the route's own line instead of the trail. Only a walker's trail strays.
    """
    if not (solution.maze and solution.end_cells):
        raise InputError("There is nothing to watch yet. Choose the start and the end first.")
    filled, trail, rounds = watch(solution.maze, solution.end_cells, method)
    both = filled.astype(np.uint16)
    both <<= 8
    both |= trail
    return {
        "frames": both.ravel(),
        "routeAfter": FRAMES - (1 if method == "bricks" else ROUTE_FRAMES),
        "rounds": rounds.tolist(),
        "roundName": ROUND_NAMES[method],
    }


def source(method: str) -> dict[str, str]:
    """The lines of numpy that define `method`."""
    return {"text": lesson.source(method)}
