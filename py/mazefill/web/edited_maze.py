"""Solve one maze again and again as the user edits it, redoing only the steps that an edit touches."""

from __future__ import annotations

import os
import zlib
from dataclasses import replace

import numpy as np

from mazefill import export, pipeline, routing
from mazefill.load import Page
from mazefill.matrix.edit import edited, strokes_of
from mazefill.model.edits import Adjustments, Edit, Stroke, Verdict
from mazefill.model.maze import Maze, Point
from mazefill.model.messages import sentences
from mazefill.solution import Solution
from mazefill.web.request import Edits, Points


class EditedMaze:
    """Keeps the latest reading, edited maze and solution, each with the edits that led to it."""

    def __init__(self, page: Page, found: Solution) -> None:
        """`found` is the maze as the page was read with no ends to go by."""
        self.page, self.found = page, found
        self.hints: Points = ()  # the ends with which the picture was read
        self.maze_id = ""  # changes whenever the matrix does, and differs between workers
        self._solved: tuple[Edits, Solution] | None = None
        self._use_reading(found)

    @property
    def as_read(self) -> Maze | None:
        """The maze before any stroke."""
        return self._reading.maze

    def strokes(self) -> list[tuple[Stroke, str]]:
        """The fixes of the last solution as they are painted on the picture, each with its colour."""
        fixes = self._solved[0].fixes if self._solved else ()
        strokes = strokes_of(self.as_read, fixes) if self.as_read else [f for f in fixes if isinstance(f, Stroke)]
        new = [stroke for stroke in strokes if stroke not in self._colours]
        self._colours.update(zip(new, export.stroke_colours(self.page.pixels, self.as_read, new), strict=True))
        return [(stroke, self._colours[stroke]) for stroke in strokes]

    def solve(self, edits: Edits) -> Solution:
        """The solution after `edits`.

        The user's ends choose how the picture is read, just as on the command line. But fixes were drawn to mend one
        reading, so once there are any, that reading stays.
        """
        before = self._solved
        if before and before[0] == edits:
            return before[1]
        self._solved = None
        if edits.fixes:
            self._read(edits.hints, edits.adjust)
        if not (edits.fixes and self.as_read):
            self._read(edits.ends, edits.adjust)
        solution = self._with_fixes(edits, self.as_read) if edits.fixes and self.as_read else self._reading
        if draft_id(solution) in edits.accepted:
            solution = routing.accept_draft(solution)
        solution = replace(solution, page=self.page.number, mazes=max(self.found.mazes, bool(solution.maze)))
        if not (before and _same_matrix(before[1].maze, solution.maze)):
            self.maze_id = os.urandom(8).hex()
        self._solved = edits, solution
        return solution

    def _read(self, ends: Points, adjust: Adjustments) -> None:
        if ends != self.hints:
            start, end = (*ends, None, None)[:2]
            self._use_reading(pipeline.solve_loaded(self.page, start, end, adjust=adjust) if ends else self.found)
            self.hints = ends

    def _use_reading(self, reading: Solution) -> None:
        self._reading = reading
        self._fixed: tuple[tuple[Edit, ...], Maze] | None = None
        self._colours: dict[Stroke, str] = {}
        self.tones = export.tones(self.page.pixels, reading.maze)
        self.colour = export.route_colour(self.page.pixels, reading.maze)

    def _with_fixes(self, edits: Edits, as_read: Maze) -> Solution:
        if not self._fixed or self._fixed[0] != edits.fixes:
            self._fixed = edits.fixes, edited(as_read, edits.fixes)
        # To accept a draft between offered ends is to accept those ends too.
        offered = self._reading.guess if draft_id(self._reading) in edits.accepted else ()
        maze, (start, end) = self._fixed[1], (*(edits.ends or offered), None, None)[:2]
        solution = routing.solve_maze(maze, start, end)
        # The eraser may have opened a place that the user has since ruled out.
        if reopened := [Verdict(place, wall=True) for place in edits.adjust.avoid if _passes(solution, place)]:
            solution = routing.solve_maze(edited(maze, reopened), start, end)
        return replace(solution, message=sentences(solution.message, self.page.note))


def draft_id(solution: Solution) -> int | None:
    """A checksum of the draft, the same in both directions. What the user accepts is this line and no other."""
    if not len(solution.draft):
        return None
    points = np.round(solution.draft).astype("<i4")
    return min(zlib.crc32(points.tobytes()), zlib.crc32(points[::-1].tobytes()))


def _passes(solution: Solution, place: Point) -> bool:
    """Whether the route or the draft comes within half a corridor of `place`."""
    line = np.concatenate([solution.route, solution.draft]) - place
    if len(line) < 2 or not solution.maze:
        return False
    starts, steps = line[:-1], np.diff(line, axis=0)
    along = np.clip(-(starts * steps).sum(1) / np.maximum((steps * steps).sum(1), 1e-9), 0, 1)
    return bool(np.hypot(*(starts + along[:, None] * steps).T).min() < solution.maze.corridor / 2)


def _same_matrix(one: Maze | None, other: Maze | None) -> bool:
    if one is None or other is None:
        return one is other
    pairs = ((getattr(one, name), getattr(other, name)) for name in ("xs", "ys", "bridges", "walls", "drawn"))
    return one.lines is other.lines and all(a is b or np.array_equal(a, b) for a, b in pairs)
