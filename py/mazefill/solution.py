"""What solving a maze gives."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, Literal

import numpy as np
from numpy.typing import NDArray

from mazefill.maze import Cell, Ints, Maze, Point

if TYPE_CHECKING:
    from mazefill.report import Report

Status = Literal["solved", "no-route", "needs-ends", "no-maze"]


@dataclass(frozen=True, eq=False)
class Solution:
    """The answer for one maze. Points are (x, y) in picture pixels, or column and row for a matrix."""

    status: Status
    message: str  # what happened and what to do next
    size: tuple[int, int]
    route: NDArray[Any] = field(default_factory=lambda: np.empty((0, 2)), repr=False)  # N×2, empty unless solved
    start: Point | None = None
    end: Point | None = None
    candidates: tuple[Point, ...] = ()

    # The rest serves mazefill's own front ends, and may change.
    maze: Maze | None = field(default=None, repr=False)
    end_cells: tuple[Cell, ...] = field(default=(), repr=False)  # both ends in the matrix, or none
    cells: Ints | None = field(default=None, repr=False)  # the route in the matrix, N×2

    def report(self) -> Report | None:
        """Figures for checking a design, or None if there is no maze."""
        from mazefill.report import report

        return report(self) if self.maze else None
