"""Solve one maze again and again as the user edits it, redoing only the steps that an edit touches."""

from __future__ import annotations

import os
from dataclasses import replace

from mazefill import export, pipeline, routing
from mazefill.load import Page
from mazefill.matrix.edit import edited, strokes_of
from mazefill.model.edits import Adjustments, Edit, Stroke
from mazefill.model.maze import Maze
from mazefill.solution import Solution
from mazefill.web.request import Edits, Points


class EditedMaze:
    """Keeps the latest reading, edited maze and solution, each with the edits that led to it."""

    def __init__(self, page: Page, found: Solution) -> None:
        """`found` is the maze as the page was read with no ends to go by."""
        self.page, self.found = page, found
        self.hints: Points = ()
        self.maze_id = ""  # changes whenever the maze does, and differs between workers
        self._solved: tuple[Edits, Solution] | None = None
        self._tried: Points = ()
        self._take((), found)

    @property
    def as_read(self) -> Maze | None:
        """The maze before any stroke."""
        return self._reading[1].maze

    def strokes(self) -> list[tuple[Stroke, str]]:
        """The fixes of the last solution as they are painted on the picture, each with its colour."""
        fixes = self._solved[0].fixes if self._solved else ()
        strokes = strokes_of(self.as_read, fixes) if self.as_read else [f for f in fixes if isinstance(f, Stroke)]
        new = [stroke for stroke in strokes if stroke not in self._colours]
        self._colours.update(zip(new, export.stroke_colours(self.page.pixels, self.as_read, new), strict=True))
        return [(stroke, self._colours[stroke]) for stroke in strokes]

    def solve(self, edits: Edits) -> Solution:
        """The solution after `edits`. Afterwards `hints` tells which reading it rests on."""
        if self._solved and self._solved[0] == edits:
            return self._solved[1]
        self._solved = None
        solution = self._on_reading(edits)
        if self._worth_reading_again(edits, solution):
            again = self._read(edits.adjust, edits.ends)
            if again.status == "solved" or (again.maze and not solution.maze):
                edits = replace(edits, hints=edits.ends)
                self._take(edits.hints, again)
                solution = self._on_reading(edits)
            else:
                self._tried = edits.ends
        solution = replace(solution, page=self.page.number, mazes=max(self.found.mazes, bool(solution.maze)))
        self.hints, self._solved = edits.hints, (edits, solution)
        return solution

    def _take(self, hints: Points, reading: Solution) -> None:
        """Work on another reading from now on."""
        self._reading = hints, reading
        self._maze: tuple[tuple[Edit, ...], Maze] | None = None
        self._colours: dict[Stroke, str] = {}
        self.tones = export.tones(self.page.pixels, reading.maze)
        self.colour = export.route_colour(self.page.pixels, reading.maze)

    def _worth_reading_again(self, edits: Edits, solution: Solution) -> bool:
        """The user's ends may choose a better reading. But strokes were drawn to mend this one, so it stays."""
        untried = len(edits.ends) == 2 and edits.ends not in (edits.hints, self._tried)
        return untried and solution.status != "solved" and not (edits.fixes and solution.maze)

    def _read(self, adjust: Adjustments, hints: Points) -> Solution:
        """Just what the command line does, so that both give the same answer."""
        return pipeline.solve_loaded(self.page, hints[0], hints[1], adjust=adjust) if hints else self.found

    def _on_reading(self, edits: Edits) -> Solution:
        if self._reading[0] != edits.hints:
            self._take(edits.hints, self._read(edits.adjust, edits.hints))
        first = self._reading[1]
        if first.maze is None:
            return first
        if not self._maze or self._maze[0] != edits.fixes:
            self._maze = edits.fixes, edited(first.maze, edits.fixes)
            self.maze_id = os.urandom(8).hex()
        if (edits.fixes, edits.ends) == ((), edits.hints):
            return first
        start, end = (*edits.ends, None, None)[:2]
        solution = routing.solve_maze(self._maze[1], start, end)
        return replace(solution, message=f"{solution.message} {self.page.note}".strip())
