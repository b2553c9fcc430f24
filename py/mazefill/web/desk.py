"""An open file, turned to one of its pages, with a workbench for each maze there."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np

from mazefill import pipeline
from mazefill.adjustments import Adjustments, Stroke
from mazefill.load import Document, Page
from mazefill.maze import Maze
from mazefill.solution import Solution
from mazefill.web.request import Request
from mazefill.web.workbench import Workbench


class Desk:
    def __init__(self, document: Document, reopen: Callable[[str | None], Document] | None = None) -> None:
        """`reopen` reads a text again, with other characters for wall."""
        self.document, self._reopen = document, reopen
        self.puzzle = False  # whether its routes are meant to be hidden
        self.benches: list[Workbench] = []
        self._page: tuple[tuple[int, str | None], Page] | None = None
        self._adjust: Adjustments | None = None

    def page(self, request: Request) -> Page:
        key = request.page, request.wall
        if not self._page or self._page[0] != key:
            self._page, self.benches = None, []  # frees their memory for the next page
            document = self._reopen(request.wall) if self._reopen and request.wall else self.document
            self._page = key, document.page(request.page)
        return self._page[1]

    def solve(self, request: Request) -> list[Solution]:
        """An answer for each maze of the page, in reading order. A page with none has one answer, which says so."""
        page = self.page(request)
        if not self.benches or self._adjust != request.adjust:
            self.benches = []
            found = pipeline.solve_page(page, adjust=request.adjust) or [pipeline.no_maze(page)]
            self.benches, self._adjust = [Workbench(page, solution) for solution in found], request.adjust
        solutions = []
        for index, bench in enumerate(self.benches):
            edits = request.edits(index)
            if len(self.benches) > 1 and (maze := bench.found.maze):
                edits = replace(edits, strokes=tuple(stroke for stroke in edits.strokes if _touches(stroke, maze)))
            solutions.append(bench.solve(edits))
        return solutions

    def chosen(self, request: Request) -> int:
        """Which maze of the page that was solved last the request means."""
        if request.maze is not None and request.maze < len(self.benches):
            return request.maze
        mazes = [bench.found.maze for bench in self.benches]
        return int(np.argmax([np.ptp(maze.xs) * np.ptp(maze.ys) if maze else 0 for maze in mazes]))

    def solution(self, request: Request) -> Solution:
        return self.solve(request)[self.chosen(request)]


def _touches(stroke: Stroke, maze: Maze) -> bool:
    low, high = np.min(stroke.points, 0) - stroke.radius, np.max(stroke.points, 0) + stroke.radius
    return bool((low <= (maze.xs[-1], maze.ys[-1])).all() and (high >= (maze.xs[0], maze.ys[0])).all())
