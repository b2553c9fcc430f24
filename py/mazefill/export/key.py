"""The answer key: the pages as they were, with the routes drawn on them."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Self

import numpy as np

from mazefill.export import marks, pdf
from mazefill.export.colours import route_colour
from mazefill.export.scene import Scene, Solutions, listed, scene_of
from mazefill.export.verdicts import Notes, unread_page, with_verdicts
from mazefill.export.walls import Box
from mazefill.load.formats import NO_PDFIUM, NeedsPdfReader
from mazefill.model.errors import InputError
from mazefill.model.maze import Pixels
from mazefill.model.messages import Message, sentences
from mazefill.solution import Solution

if TYPE_CHECKING:
    from mazefill.export.pdf_joiner import PdfJoiner


class Key:
    """Takes one page at a time and keeps nothing of its answers, so that a long book needs no more memory."""

    def __init__(self, paper: str = "a4", notes: Notes | None = None) -> None:
        self.solved = self.unsolved = 0  # mazes
        self.unread = 0  # pages
        self._paper, self._notes = paper, notes or {}
        self._pictures: list[pdf.PackedPage] = []  # those since the last PDF
        self._joiner: PdfJoiner | None = None  # PDFium is a large download for the page, and pictures do without it
        self._before = 0  # the pages before the last PDF

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        if self._joiner:
            self._joiner.close()

    @property
    def message(self) -> str:
        """How many mazes were solved, and what is missing. A draft does not count as solved."""
        total = self.solved + self.unsolved
        if not total:
            mazes = Message("key.no-maze")
        elif self.unsolved:
            mazes = Message("key.some-solved", solved=self.solved, total=total, unsolved=self.unsolved)
        elif self.unread:  # the pages that are missing may hold more
            mazes = Message("key.known-solved", total=total)
        else:
            mazes = Message("key.all-solved", total=total)
        return sentences(mazes, Message("key.unread", pages=self.unread) if self.unread else "")

    def add_pdf(self, data: bytes | Path) -> None:
        """Add all the pages of a PDF as they are."""
        self._before = self._joined().add(data.read_bytes() if isinstance(data, Path) else bytes(data))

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
        assert self._joiner, "Add a PDF before marking it."
        if not (solutions := self._count(solutions)):
            return
        box = (0, 0, *solutions[0].size)
        colours = colours or [route_colour(pixels, one.maze) for one in solutions]
        routes = [pen for pair in zip(solutions, colours, strict=True) if route for pen in marks.route_pens(*pair)]
        badges = [pen for one in solutions for pen in marks.badges(one, box, np.inf, beside=False)]
        scene = with_verdicts(Scene(box, box, pens=routes + badges), solutions, pixels, self._notes)
        self._joiner.overlay(self._before + page - 1, lambda size: pdf.document([pdf.page(scene, size)]))

    def mark_unread(self, page: int) -> None:
        """Put a notice in place of `page` of the last PDF. What could not be read here may hang a viewer too."""
        assert self._joiner, "Add a PDF before marking it."
        self.unread += 1
        size = pdf.paper_size(self._paper)
        self._joiner.replace_page(
            self._before + page - 1, pdf.document([pdf.page(unread_page(*size, self._notes), size)])
        )

    def add_picture(
        self, solutions: Solutions, pixels: Pixels | None = None, crop: Box | None = None, *, route: bool = True
    ) -> None:
        """Add a picture or a matrix as a page."""
        scene = scene_of(solutions, pixels, route, crop, border=True)
        self._pictures.append(
            pdf.fitted(with_verdicts(scene, self._count(solutions), pixels, self._notes), self._paper)
        )

    def finish(self) -> bytes:
        """The file."""
        if self._joiner:
            return self._joined().to_bytes()
        if not self._pictures:
            raise InputError(Message("key.no-page"))
        return pdf.document(self._pictures)

    def _count(self, solutions: Solutions) -> list[Solution]:
        """Count the answers that have a maze, and give those."""
        solutions = [solution for solution in listed(solutions) if solution.maze]
        solved = sum(solution.status == "solved" for solution in solutions)
        self.solved, self.unsolved = self.solved + solved, self.unsolved + len(solutions) - solved
        return solutions

    def _joined(self) -> PdfJoiner:
        """The document so far, with the pictures that were waiting."""
        try:
            from mazefill.export.pdf_joiner import PdfJoiner
        except ImportError:
            raise NeedsPdfReader(NO_PDFIUM) from None

        self._joiner = self._joiner or PdfJoiner()
        if self._pictures:
            self._joiner.add(pdf.document(self._pictures))
            self._pictures = []
        return self._joiner
