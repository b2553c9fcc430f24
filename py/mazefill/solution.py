"""An answer that can report on itself, save itself and show itself."""

from __future__ import annotations

import os
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

from mazefill.answer import Answer, Status

if TYPE_CHECKING:
    from mazefill.load import Document
    from mazefill.report import Report

__all__ = ["Solution", "Status", "without_ink"]


@dataclass(frozen=True, eq=False)
class Solution(Answer):
    """The answer for one maze. Points are (x, y) in picture pixels, or column and row for a matrix."""

    document: Document | None = field(default=None, repr=False, kw_only=True)  # what it is drawn on; not public

    def __getstate__(self) -> dict[str, Any]:
        """What is pickled, as when a pool of processes hands an answer back."""
        return vars(without_ink(self))

    # These import what they need when called, so that a program that only solves starts sooner.

    def report(self) -> Report | None:
        """Figures for checking a design, or None if there is no maze."""
        from mazefill.report import Design

        return Design(self.maze, self.end_cells).report() if self.maze else None

    def save(self, path: str | os.PathLike[str], route: bool = True) -> None:
        """Write a .png, .svg, .pdf, .txt or .json file, by the name's ending. Without `route`, it is the puzzle."""
        from mazefill import saving

        suffix = saving.check(Path(path))
        saving.write(Path(path), saving.render_on(self.document, suffix, self, route))

    def _repr_png_(self) -> bytes | None:
        """The picture that a notebook shows."""
        from mazefill import saving

        return saving.preview(self.document, self) if self.maze else None


def without_ink(solution: Solution) -> Solution:
    """Without the pixels that proved the route, so that a book's answers do not hold all its pages."""
    return replace(solution, maze=solution.maze and replace(solution.maze, ink=None, reading=None))
