"""An answer as a line of JSON."""

import json
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from mazefill.matrix.margin import given_walls, margin_of
from mazefill.model.maze import Maze
from mazefill.solution import Solution

JSON_VERSION = 1


def to_json(solution: Solution, **more: object) -> str:
    """One line of JSON, with the fields `more` added."""
    return _record(
        status=solution.status,
        message=solution.message,
        size=[int(side) for side in solution.size],
        matrix=solution.maze and _matrix_size(solution.maze),
        start=None if solution.start is None else _numbers(solution.start),
        end=None if solution.end is None else _numbers(solution.end),
        candidates=_numbers(solution.candidates),
        route=_numbers(solution.route),
        draft=_numbers(solution.draft),
        page=solution.page,
        mazes=solution.mazes if solution.maze else 0,
        confidence=round(solution.confidence, 3),
        doubts=_numbers(solution.doubts),
        **more,
    )


def error_json(message: str, **more: object) -> str:
    """The line that stands for input that could not be read. It has the same fields as any other."""
    nothing = dict.fromkeys(["size", "matrix", "start", "end"])
    unread: dict[str, object] = {"page": None, "mazes": 0, "confidence": None, "doubts": []}
    return _record(status="error", message=message, **nothing, candidates=[], route=[], draft=[], **(unread | more))


def _matrix_size(maze: Maze) -> dict[str, int]:
    rows, cols = (side + sum(margin) for side, margin in zip(given_walls(maze).shape, margin_of(maze), strict=True))
    return {"rows": rows, "cols": cols}


def _record(**fields: object) -> str:
    return json.dumps({"version": JSON_VERSION, **fields})


def _numbers(points: ArrayLike) -> Any:
    """Nested lists of whole numbers if they all are, or else of numbers to a hundredth of a pixel."""
    rounded = np.asarray(points, float).round(2)
    whole = rounded.astype(int)
    return (whole if np.array_equal(whole, rounded) else rounded).tolist()
