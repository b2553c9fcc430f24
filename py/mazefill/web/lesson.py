"""What Watch shows of a method."""

from dataclasses import replace
from typing import Any

import numpy as np

from mazefill.analysis import lesson
from mazefill.analysis.replay import FRAMES, ROUTE_FRAMES, watch
from mazefill.model.errors import InputError
from mazefill.model.messages import Message
from mazefill.routing import solve_maze
from mazefill.solution import Solution
from mazefill.web import layers


def frames(solution: Solution, method: str) -> dict[str, Any]:
    """For each cell, the frame that fills it in the high byte and the frame that puts it on the trail in the low byte.

    After frame `routeAfter` the page draws the method's route as a line instead of the trail. That line is sent only
    if it differs from the solution's, as it may in a maze with loops.
    """
    if not (solution.maze and solution.end_cells):
        raise InputError(Message("watch.no-ends"))
    filled, trail, rounds = watch(solution.maze, solution.end_cells, method)
    both = filled.astype(np.uint16)
    both <<= 8
    both |= trail
    return {
        "frames": both.ravel(),
        "routeAfter": FRAMES - (1 if method == "bricks" else ROUTE_FRAMES),
        "rounds": rounds.tolist(),
        **_own_route(solution, method),
    }


def _own_route(solution: Solution, method: str) -> dict[str, Any]:
    """The route that `method` finds and whether it is longer, or nothing if it is the solution's."""
    if method == "fill" or solution.maze is None or solution.route_cells is None:
        return {}
    own = solve_maze(replace(solution.maze, confirmed=True), solution.start, solution.end, method)
    if own.maze is None or own.route_cells is None or np.array_equal(own.route_cells, solution.route_cells):
        return {}
    return {**layers.route(own.maze, own), "longer": len(own.route_cells) > len(solution.route_cells)}


def source(method: str) -> dict[str, str]:
    """The lines of numpy that define `method`."""
    return {"text": lesson.source(method)}
