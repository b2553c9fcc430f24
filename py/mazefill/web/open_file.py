"""An open file, turned to one of its pages, with the mazes that are there."""

from collections.abc import Callable
from contextlib import nullcontext

import numpy as np

from mazefill import export, pipeline
from mazefill.load import Document, Page
from mazefill.model.edits import Adjustments, Edit, Stroke
from mazefill.model.maze import Floats, Maze, Pixels
from mazefill.model.progress import showing_drafts
from mazefill.solution import Solution
from mazefill.web.edited_maze import EditedMaze
from mazefill.web.request import Edits, Points, Request

FINEST_PAINTED = 2  # pixels of corridor


class OpenFile:
    def __init__(self, document: Document, reopen: Callable[[str | None], Document] | None = None) -> None:
        """`reopen` reads a text again, with other characters for wall."""
        self.document, self._reopen = document, reopen
        self.puzzle = False  # whether its routes are meant to be hidden
        self.mazes: list[EditedMaze] = []
        self._page: tuple[tuple[int, str | None], Page] | None = None
        self._adjust: Adjustments | None = None

    def page(self, request: Request) -> Page:
        key = request.page, request.wall
        if not self._page or self._page[0] != key:
            self._page, self.mazes = None, []  # frees their memory for the next page
            document = self._reopen(request.wall) if self._reopen and request.wall else self.document
            self._page = key, document.page(request.page)
        return self._page[1]

    def solve(self, request: Request) -> list[Solution]:
        """An answer for each maze of the page, in reading order. A page with none has one answer, which says so."""
        page = self.page(request)
        if not self.mazes or self._adjust != request.adjust:
            self.mazes = []
            # This reading knows nothing of the user's ends, so its drafts would join other places.
            with showing_drafts(None) if any(request.ends.values()) else nullcontext():
                found = pipeline.solve_page(page, adjust=request.adjust) or [pipeline.no_maze(page)]
            self.mazes, self._adjust = [EditedMaze(page, solution) for solution in found], request.adjust
        numbers = self.maze_numbers(request)
        ends, hints = ({numbers[old]: points for old, points in by.items()} for by in (request.ends, request.hints))
        fixes: list[list[Edit]] = [[] for _ in self.mazes]
        for fix in request.fixes:
            fixes[self._nearest(fix.points if isinstance(fix, Stroke) else (fix.point,))].append(fix)
        return [
            maze.solve(Edits(request.adjust, hints.get(n, ()), tuple(fixes[n]), ends.get(n, ()), request.accepted))
            for n, maze in enumerate(self.mazes)
        ]

    def maze_numbers(self, request: Request) -> dict[int, int]:
        """For each number under which the request holds ends, the number that their maze has now.

        A crop or another reading renumbers the mazes, so ends belong to the maze that they lie in. Those that are
        cropped away, or that newer ends have replaced, get negative numbers, and wait for their maze to come back.
        """
        numbers: dict[int, int] = {}
        given = {**request.hints, **request.ends}
        homes = {old: self._nearest(points) for old, points in given.items() if _within(points, request.adjust.crop)}
        for old in sorted(given, key=lambda old: (homes.get(old) != old, -old)):
            taken = old not in homes or homes[old] in numbers.values()
            numbers[old] = min([0, *numbers.values()]) - 1 if taken else homes[old]
        return numbers

    def chosen(self, request: Request) -> int:
        """Which maze of the page that was solved last the request means."""
        if request.maze is not None and request.maze < len(self.mazes):
            return request.maze
        mazes = [edited.found.maze for edited in self.mazes]
        return int(np.argmax([float(np.ptp(maze.xs) * np.ptp(maze.ys)) if maze else 0 for maze in mazes]))

    def solution(self, request: Request) -> Solution:
        return self.solve(request)[self.chosen(request)]

    def shows_picture(self, request: Request) -> bool:
        """Where each pixel is a cell, a stroke changes whole cells, so it is the matrix that shows the edits."""
        page = self.page(request)
        if page.pixels is None or not request.fixes:
            return page.pixels is not None
        self.solve(request)
        return len(self.mazes) > 1 or not (maze := self.mazes[0].as_read) or maze.corridor >= FINEST_PAINTED

    def picture(self, request: Request) -> Pixels | None:
        """The page at full size with the strokes painted in, or None if the walls are to be drawn."""
        pixels = self.page(request).full().pixels if self.shows_picture(request) else None
        for edited in self.mazes if request.fixes and pixels is not None else ():
            pixels = export.picture(pixels, edited.as_read, [stroke for stroke, _ in edited.strokes()])
        return pixels

    def _nearest(self, points: Points) -> int:
        """The maze that `points` belong to."""
        middle = np.mean(points, 0)
        mazes = [edited.found.maze for edited in self.mazes]
        return int(np.argmin([_distance(middle, maze) if maze else 0 for maze in mazes]))


def _within(points: Points, crop: tuple[int, int, int, int] | None) -> bool:
    """Whether there are any `points`, and all lie in `crop`."""
    left, top, right, bottom = crop or (-np.inf, -np.inf, np.inf, np.inf)
    return bool(points) and all(left <= x + 0.5 <= right and top <= y + 0.5 <= bottom for x, y in points)


def _distance(point: Floats, maze: Maze) -> float:
    return float(np.hypot(*(point - point.clip((maze.xs[0], maze.ys[0]), (maze.xs[-1], maze.ys[-1])))))
