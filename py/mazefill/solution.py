"""What solving a maze gives. Reports and files are made from this."""

from __future__ import annotations

import os
from dataclasses import KW_ONLY, dataclass, field, replace
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal

import numpy as np
from numpy.typing import NDArray

from mazefill.matrix.margin import given_walls, margin_of
from mazefill.matrix.true_matrix import true_route
from mazefill.model.maze import Cell, Ints, Mask, Maze, Point

if TYPE_CHECKING:
    from mazefill.analysis.report import Report
    from mazefill.load import Document

Status = Literal["solved", "no-route", "unsure", "needs-ends", "no-maze"]


@dataclass(frozen=True, eq=False)
class Solution:
    """The answer for one maze. Points are (x, y) in picture pixels, or column and row for a matrix."""

    status: Status
    message: str  # what happened and what to do next
    size: tuple[int, int]
    _: KW_ONLY
    route: NDArray[Any] = field(default_factory=lambda: np.empty((0, 2)), repr=False)  # N×2, empty unless solved
    draft: NDArray[Any] = field(default_factory=lambda: np.empty((0, 2)), repr=False)  # a route that is not confirmed
    start: Point | None = None
    end: Point | None = None
    candidates: tuple[Point, ...] = ()
    page: int = 1

    # These serve mazefill's own front ends, and may change.
    mazes: int = 1  # how many its page has
    maze: Maze | None = field(default=None, repr=False)
    end_cells: tuple[Cell, ...] = field(default=(), repr=False)  # both ends in `maze.walls`, or none
    route_cells: Ints | None = field(default=None, repr=False)  # the route in `maze.walls`, N×2
    draft_cells: Ints | None = field(default=None, repr=False)  # and the draft
    document: Document | None = field(default=None, repr=False)  # what it is drawn on

    @property
    def matrix(self) -> Mask | None:
        """A copy of the maze's matrix, True for wall, or None if there is no maze."""
        return np.pad(given_walls(self.maze), margin_of(self.maze)) if self.maze else None

    @property
    def cells(self) -> Ints:
        """The route as N×2 columns and rows of `matrix`, each beside the last. It is empty unless solved."""
        if self.maze is None or self.route_cells is None:
            return np.empty((0, 2), np.intp)
        (top, _), (left, _) = margin_of(self.maze)
        return true_route(self.maze, self.route_cells) + np.array([left, top], np.intp)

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

    def __getstate__(self) -> dict[str, Any]:
        """What is pickled, as when a pool of processes hands an answer back."""
        return vars(without_reading(self))

    # These are short cuts to `analysis` and `export`, which build on this class. They import them when called, which
    # avoids a circle, and lets a program that only solves start sooner.

    def report(self) -> Report | None:
        """Figures for checking a design, or None if there is no maze."""
        from mazefill.analysis.report import Design

        return Design(self.maze, self.end_cells).report() if self.maze else None

    def save(self, path: str | os.PathLike[str], route: bool = True, clean: bool = False) -> None:
        """Write a .png, .svg, .pdf, .txt or .json file, by the name's ending. Without `route`, it is the puzzle.

        A `clean` picture is the maze redrawn with no photo under it, and upright if it is a grid.
        """
        from mazefill.export import saving

        suffix = saving.check(Path(path), inputs=[self.document.file] if self.document else [])
        saving.write(Path(path), saving.render_on(self.document, suffix, self, route, clean))

    def _repr_png_(self) -> bytes | None:
        """The picture that a notebook shows."""
        from mazefill.export import saving

        return saving.preview(self.document, self) if self.maze else None


def without_reading(solution: Solution) -> Solution:
    """Without the walls at full size, so that a book's answers do not hold all its pages."""
    return replace(solution, maze=solution.maze and replace(solution.maze, reading=None))
