"""The answer key: the pages as they were, with the routes drawn on them."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Self

import numpy as np

from mazefill.export import marks, pdf
from mazefill.export.colours import WHITE, route_colour
from mazefill.export.pens import Pen
from mazefill.export.scene import Label, Scene, Solutions, listed, scene_of
from mazefill.export.walls import Box
from mazefill.model.errors import InputError
from mazefill.model.maze import Pixels
from mazefill.solution import Solution

if TYPE_CHECKING:
    from mazefill.export.binder import Binder

WARNING = "#c62828"
VERDICTS = {"no-route": "Not solved: no way through", "needs-ends": "Not solved: the ends are not clear"}
LETTER_SIZE = 0.014  # of the page's longer side: 12 points on A4
LETTER_WIDTH = 0.52  # of their size, on average in those words


class Key:
    """Takes one page at a time and keeps nothing of its answers, so that a long book needs no more memory."""

    def __init__(self, paper: str = "a4") -> None:
        self.solved = self.unsolved = 0
        self._paper = paper
        self._pictures: list[pdf.Page] = []  # those since the last PDF
        self._binder: Binder | None = None  # PDFium is a large download for the page, and pictures do without it
        self._before = 0  # the pages before the last PDF

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        if self._binder:
            self._binder.close()

    @property
    def message(self) -> str:
        """How many mazes were solved, as a sentence."""
        total = self.solved + self.unsolved
        if not total:
            return "No maze was found."
        if not self.unsolved:
            return "The maze is solved." if total == 1 else f"All {total:,} mazes are solved."
        marked = f"{self.unsolved:,} {'is' if self.unsolved == 1 else 'are'} marked as not solved."
        return f"{self.solved:,} of {total:,} {'maze' if total == 1 else 'mazes'} solved; {marked}"

    def add_pdf(self, data: bytes | Path) -> None:
        """Add all the pages of a PDF as they are."""
        self._before = self._bound().add(data.read_bytes() if isinstance(data, Path) else bytes(data))

    def mark(
        self,
        page: int,
        solutions: Solutions,
        pixels: Pixels | None = None,
        *,
        route: bool = True,
        colours: Sequence[str] | None = None,
    ) -> None:
        """Draw on `page`, from 1, of the last PDF. The routes take `colours`, or else such as stand out on `pixels`."""
        assert self._binder, "Add a PDF before marking it."
        if not (solutions := self._counted(solutions)):
            return
        box = (0, 0, *solutions[0].size)
        colours = colours or [route_colour(pixels, one.maze) for one in solutions]
        routes = [pen for pair in zip(solutions, colours, strict=True) if route for pen in marks.route_pens(*pair)]
        badges = [pen for one in solutions for pen in marks.badges(one, box, np.inf, beside=False)]
        scene = _with_verdicts(Scene(box, box, pens=routes + badges), solutions)
        self._binder.overlay(self._before + page - 1, lambda size: pdf.document([pdf.page(scene, size)]))

    def add_picture(
        self, solutions: Solutions, pixels: Pixels | None = None, crop: Box | None = None, *, route: bool = True
    ) -> None:
        """Add a picture or a matrix as a page."""
        scene = scene_of(solutions, pixels, route, crop, border=True)
        self._pictures.append(pdf.fitted(_with_verdicts(scene, self._counted(solutions)), self._paper))

    def finish(self) -> bytes:
        """The file."""
        if self._binder:
            return self._bound().saved()
        if not self._pictures:
            raise InputError("There is no page to put in an answer key.")
        return pdf.document(self._pictures)

    def _counted(self, solutions: Solutions) -> list[Solution]:
        solutions = [solution for solution in listed(solutions) if solution.maze]
        solved = sum(solution.status == "solved" for solution in solutions)
        self.solved, self.unsolved = self.solved + solved, self.unsolved + len(solutions) - solved
        return solutions

    def _bound(self) -> Binder:
        from mazefill.export.binder import Binder

        self._binder = self._binder or Binder()
        if self._pictures:
            self._binder.add(pdf.document(self._pictures))
            self._pictures = []
        return self._binder


def _with_verdicts(scene: Scene, solutions: Sequence[Solution]) -> Scene:
    """`scene` with a frame round each maze that was not solved, and the reason on its top edge."""
    pens, labels = list(scene.pens), list(scene.labels)
    low, high = np.array(scene.frame[:2]) - 0.5, np.array(scene.frame[2:]) - 0.5
    for solution in solutions:
        if solution.maze and (words := VERDICTS.get(solution.status)):
            size = min(LETTER_SIZE * (high - low).max(), (high - low)[0] / (len(words) + 4) / LETTER_WIDTH)
            length = size * LETTER_WIDTH * len(words)
            xs, ys = solution.maze.xs, solution.maze.ys
            left, top = np.maximum([xs[0] - size, ys[0] - size], low + size)
            right, bottom = np.minimum([xs[-1] + size, ys[-1] + size], high - size / 4)
            frame = np.array([[left, top], [right, top], [right, bottom], [left, bottom], [left, top]])
            begin = min(left + size / 2, high[0] - length - size)
            pens += [
                Pen([frame], size / 6, WARNING),
                Pen([np.array([[begin, top], [begin + length, top]])], 1.5 * size, WARNING),
            ]
            labels.append(Label(words, begin, top + 0.35 * size, size, WHITE))
    return replace(scene, pens=pens, labels=labels)
