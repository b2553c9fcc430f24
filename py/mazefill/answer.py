"""What solving a maze gives, as plain data. Reports and files are made from this."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import Any, Literal

import numpy as np
from numpy.typing import NDArray

from mazefill.maze import Cell, Ints, Mask, Maze, Point

Status = Literal["solved", "no-route", "needs-ends", "no-maze"]
Margin = tuple[tuple[int, int], tuple[int, int]]  # above and below, left and right, as numpy.pad takes it
NO_MARGIN = (0, 0), (0, 0)


@dataclass(frozen=True, eq=False)
class Answer:
    """The answer for one maze. Points are (x, y) in picture pixels, or column and row for a matrix."""

    status: Status
    message: str  # what happened and what to do next
    size: tuple[int, int]
    route: NDArray[Any] = field(default_factory=lambda: np.empty((0, 2)), repr=False)  # N×2, empty unless solved
    start: Point | None = None
    end: Point | None = None
    candidates: tuple[Point, ...] = ()
    page: int = field(default=1, kw_only=True)

    # These serve mazefill's own front ends, and may change.
    mazes: int = field(default=1, kw_only=True)  # how many its page has
    maze: Maze | None = field(default=None, repr=False)
    end_cells: tuple[Cell, ...] = field(default=(), repr=False)  # both ends in the matrix, or none
    cells: Ints | None = field(default=None, repr=False)  # the route in the matrix, N×2

    @property
    def matrix(self) -> Mask | None:
        """A copy of the maze's matrix, True for wall, or None if there is no maze."""
        return np.pad(given_walls(self.maze), margin_of(self.maze)) if self.maze else None

    @property
    def confidence(self) -> float:
        """The chance, from 0 to 1, that the maze was read rightly."""
        return float(self.maze.confidence) if self.maze else 0.0

    @property
    def doubts(self) -> tuple[Point, ...]:
        """The places where a wall may have been misread."""
        return self.maze.doubts if self.maze else ()

    @property
    def guess(self) -> tuple[Point, ...]:
        """The likeliest start and end, if the ends are asked for. This may change too."""
        return self.maze.guess if self.maze and self.status == "needs-ends" else ()


def given_walls(maze: Maze) -> Mask:
    """The walls, but not the floor round a given matrix that was shut to keep the route out of it."""
    return maze.walls & ~maze.outside if maze.kind == "matrix" and maze.outside is not None else maze.walls


def margin_of(maze: Maze) -> Margin:
    """The floor that was cut off a given matrix for the same reason."""
    if maze.kind != "matrix":
        return NO_MARGIN
    left, top = round(maze.xs[0] + 0.5), round(maze.ys[0] + 0.5)
    return (top, maze.size[1] - top - len(maze.walls)), (left, maze.size[0] - left - maze.walls.shape[1])
