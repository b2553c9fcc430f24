"""Solve one source again and again as the user edits it, redoing only the steps that an edit touches."""

from __future__ import annotations

import json
import os
from dataclasses import dataclass, replace

import numpy as np

from mazefill import pipeline, routing
from mazefill.adjustments import Adjustments, Stroke
from mazefill.geometry.edit import edited
from mazefill.maze import Mask, Maze, Pixels, Point
from mazefill.solution import Solution

Points = tuple[Point, ...]

TONE_ROWS = 100  # rows of the matrix that are sampled for the colours of wall and floor


@dataclass(frozen=True)
class Edits:
    """Everything that the user has changed."""

    adjust: Adjustments
    hints: Points  # the ends with which the picture was read, or none
    strokes: tuple[Stroke, ...]
    ends: Points  # both, or none to have them found
    method: str

    @classmethod
    def parse(cls, text: str) -> Edits:
        """The edits in the page's JSON."""
        given = json.loads(text)
        adjust = Adjustments(given["lightWalls"], given["threshold"], given["crop"] and tuple(given["crop"]))
        strokes = tuple(Stroke(_points(s["points"]), s["radius"], s["wall"]) for s in given["strokes"])
        return cls(adjust, _points(given["hints"]), strokes, _points(given["ends"]), given["method"])


class Workbench:
    """Keeps the latest reading, edited maze and solution, each with the edits that led to it."""

    def __init__(self, loaded: Pixels | Maze) -> None:
        self.loaded = loaded
        self.pixels = None if isinstance(loaded, Maze) else loaded
        self.size = loaded.size if isinstance(loaded, Maze) else (loaded.shape[1], loaded.shape[0])
        self.hints: Points = ()
        self.maze_id = ""  # changes whenever the maze does, and differs between workers
        self._reading: tuple[tuple[Adjustments, Points], Solution] | None = None
        self._maze: tuple[tuple[Stroke, ...], Maze] | None = None
        self._solved: tuple[Edits, Solution] | None = None
        self._tried: tuple[Adjustments, Points] | None = None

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
                self._reading, self._maze = ((edits.adjust, edits.hints), again), None
                solution = self._on_reading(edits)
            else:
                self._tried = edits.adjust, edits.ends
        self.hints, self._solved = edits.hints, (edits, solution)
        return solution

    def retouched(self) -> Pixels | None:
        """The picture with the strokes painted in, so that no exported route seems to cross an erased wall."""
        before = self._reading and self._reading[1].maze
        if self.pixels is None or not before or not self._maze or not self._maze[0]:
            return self.pixels
        after, pixels = self._maze[1], self.pixels.copy()
        wall, floor = (_tone(pixels, before, cells) for cells in (before.drawn, ~before.walls))
        xs, ys = (np.ceil(edges).clip(0).astype(np.intp) for edges in (after.xs, after.ys))
        for row, col in np.argwhere(after.drawn != before.drawn):
            pixels[ys[row] : ys[row + 1], xs[col] : xs[col + 1]] = wall if after.drawn[row, col] else floor
        return pixels

    def _worth_reading_again(self, edits: Edits, solution: Solution) -> bool:
        """The user's ends may choose a better reading. But strokes were drawn to mend this one, so it stays."""
        untried = edits.ends not in ((), edits.hints) and self._tried != (edits.adjust, edits.ends)
        return untried and solution.status != "solved" and not (edits.strokes and solution.maze)

    def _read(self, adjust: Adjustments, hints: Points) -> Solution:
        """Just what the command line does, so that both give the same answer."""
        start, end = hints or (None, None)
        return pipeline.solve_loaded(self.loaded, start, end, "fill", adjust)

    def _on_reading(self, edits: Edits) -> Solution:
        key = edits.adjust, edits.hints
        if not self._reading or self._reading[0] != key:
            self._reading = self._maze = None  # frees their memory for the next reading
            self._reading = key, self._read(*key)
        first = self._reading[1]
        if first.maze is None:
            return first
        if not self._maze or self._maze[0] != edits.strokes:
            self._maze = edits.strokes, edited(first.maze, edits.strokes)
            self.maze_id = os.urandom(8).hex()
        if (edits.strokes, edits.ends, edits.method) == ((), edits.hints, "fill"):
            return first
        start, end = edits.ends or (None, None)
        return routing.solve_maze(self._maze[1], start, end, edits.method)


def _tone(pixels: Pixels, maze: Maze, cells: Mask) -> Pixels:
    """The usual colour of `cells` in the picture."""
    step = len(cells) // TONE_ROWS | 1
    rows, cols = np.nonzero(cells[::step])
    if not len(rows):
        return pixels[0, 0]
    middles = maze.centres(np.column_stack([cols, rows * step]))
    x, y = np.clip(middles.round(), 0, np.array(maze.size) - 1).astype(np.intp).T
    return np.median(pixels[y, x], axis=0).astype(np.uint8)


def _points(pairs: list[list[float]]) -> Points:
    return tuple((x, y) for x, y in pairs)
