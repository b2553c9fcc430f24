"""From the matrix back to the picture: draw the route down the middle, and prove that it crosses no wall."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from mazefill.geometry.labels import regions
from mazefill.geometry.morphology import distance
from mazefill.maze import Floats, Ints, Maze, Point


def route_line(maze: Maze, cells: Ints) -> NDArray[Any]:
    """The polyline through `cells`, in picture pixels."""
    if maze.kind == "thinned":
        smooth = _smoothed(maze, cells)
        line = np.array([maze.xs[0], maze.ys[0]]) + (smooth + 0.5) * (maze.xs[1] - maze.xs[0])
        return np.clip(line, 0, np.array(maze.size) - 1).round(1)
    if (maze.xs[-1] - maze.xs[0], maze.ys[-1] - maze.ys[0]) == maze.walls.shape[::-1]:  # cells are pixels
        line = cells.astype(np.intp)
        for axis, edges in enumerate((maze.xs, maze.ys)):
            if margin := round(edges[0] + 0.5):
                line[:, axis] += margin
        return line
    turns = np.ones(len(cells), bool)
    turns[1:-1] = np.diff(cells, 2, axis=0).any(1)
    return maze.centres(cells[turns])


def _smoothed(maze: Maze, cells: Ints) -> Floats:
    """Iron out the staircase, moving no point more than half way to a wall."""
    width = maze.corridor / (maze.xs[1] - maze.xs[0])
    half = min(max(round(0.45 * width), 1), len(cells) - 1)
    if half < 1:
        return cells.astype(float)
    kernel = np.convolve(np.ones(half + 1), np.ones(half + 1)) / (half + 1) ** 2
    extended = np.pad(cells.astype(float), ((half, half), (0, 0)), "reflect", reflect_type="odd")  # pins the ends
    shift = np.column_stack([np.convolve(axis, kernel, "valid") for axis in extended.T]) - cells
    room = distance(maze.drawn, width)[cells[:, 1], cells[:, 0]] - 0.5
    shift *= np.minimum(0.5 * room / np.maximum(np.hypot(*shift.T), 1e-9), 1)[:, None]
    needed = (np.arange(len(cells)) % 2 == 0) | (room < 1.4)
    needed[-1] = True
    return (cells + shift)[needed]


def crossing(maze: Maze, line: NDArray[Any]) -> Point | None:
    """The first place where `line` goes through a wall of the full-size picture. Grazing one, or a speck, is fine."""
    if maze.ink is None or len(line) < 2:
        return None
    along = np.concatenate([[0], np.hypot(*np.diff(line, axis=0).T).cumsum()])
    marks = np.linspace(0, along[-1], int(along[-1] * 2.5) + 2)
    samples = np.column_stack([np.interp(marks, along, axis) for axis in line.T])
    last = np.array(maze.size) - 1
    points = np.clip(np.floor(samples + 0.5), 0, last).astype(np.intp)
    free = np.flatnonzero(~maze.ink(points[:, 0], points[:, 1]))
    reach = int(maze.corridor * 0.6)
    for gap in np.flatnonzero(np.diff(free) > 1):
        pair = points[free[gap : gap + 2]]
        low, high = np.maximum(pair.min(0) - reach, 0), np.minimum(pair.max(0) + reach, last)
        x, y = np.meshgrid(*(np.arange(a, b + 1, dtype=np.intp) for a, b in zip(low, high, strict=True)))
        before, after = regions(~maze.ink(x, y)).image()[tuple((pair - low).T[::-1])]
        if before != after:
            return float(points[free[gap] + 1, 0]), float(points[free[gap] + 1, 1])
    return None
