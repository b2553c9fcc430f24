"""From the matrix back to the picture: draw the route down the middle."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from mazefill.masks.morphology import dilate, distance
from mazefill.matrix.full_size import index_of, to_elements, to_pixels
from mazefill.matrix.straighten import pull_taut, resample, round_blots, straighten, without_straights
from mazefill.model.maze import Floats, Ints, Mask, Maze


def route_line(maze: Maze, cells: Ints) -> NDArray[Any]:
    """The polyline through `cells`, in picture pixels."""
    if maze.kind == "thinned":
        line = np.array([maze.xs[0], maze.ys[0]]) + (_smoothed(maze, cells) + 0.5) * (maze.xs[1] - maze.xs[0])
        return np.clip(line, 0, np.array(maze.size) - 1).round(1)
    if cells_are_pixels(maze):
        line = cells.astype(np.intp)
        for axis, edges in enumerate((maze.xs, maze.ys)):
            if margin := round(edges[0] + 0.5):
                line[:, axis] += margin
        return line
    if not (reading := maze.reading) or len(cells) < 2:
        turns = np.ones(len(cells), bool)
        turns[1:-1] = np.diff(cells, 2, axis=0).any(1)
        return maze.centres(cells[turns])
    line = without_straights(round_blots(maze, reading, cells))
    if _in_rooms(maze.walls, cells).mean() > 0.5:
        width = reading.corridor / reading.step
        clearance = distance(reading.walls, width + 2, ~reading.outside)
        line = without_straights(to_pixels(reading, pull_taut(resample(to_elements(reading, line)), clearance, width)))
    return line.round(2)


def cells_are_pixels(maze: Maze) -> bool:
    """Whether the maze's picture is its matrix, give or take a margin."""
    return (maze.xs[-1] - maze.xs[0], maze.ys[-1] - maze.ys[0]) == maze.walls.shape[::-1] and maze.kind != "thinned"


def _in_rooms(walls: Mask, cells: Ints) -> Mask:
    """Which of `cells` are a corner of a square of four floor cells."""
    floor, (x, y) = np.pad(~walls, 1), cells.T + 1
    return np.any([floor[y + j, x] & floor[y, x + i] & floor[y + j, x + i] for i in (-1, 1) for j in (-1, 1)], axis=0)


def _smoothed(maze: Maze, cells: Ints) -> Floats:
    """Cut across rooms, and iron out the staircase, moving no point more than half way to a wall."""
    width = maze.corridor / (maze.xs[1] - maze.xs[0])
    points = cells.astype(float)
    if len(cells) < 2:
        return points
    clearance = distance(maze.drawn, width + 2)
    if maze.reading:  # a link of version 1 has none, and keeps the line that it was sent with
        points = straighten(points, clearance * ~maze.outside if maze.outside is not None else clearance, width)
    if len(maze.bridges):  # a rail is not in the way of the line that runs under it
        clearance = distance(maze.drawn & ~dilate(maze.drawn & ~maze.walls, int(0.3 * width)), width)

    half = min(max(round(0.45 * width), 1), len(points) - 1)
    kernel = np.convolve(np.ones(half + 1), np.ones(half + 1)) / (half + 1) ** 2
    extended = np.pad(points, ((half, half), (0, 0)), "reflect", reflect_type="odd")  # pins the ends
    shift = np.column_stack([np.convolve(axis, kernel, "valid") for axis in extended.T]) - points
    room = np.maximum(clearance[index_of(points, clearance.shape)] - 0.5, 0)
    shift *= np.minimum(0.5 * room / np.maximum(np.hypot(*shift.T), 1e-9), 1)[:, None]
    needed = (np.arange(len(points)) % 2 == 0) | (room < 1.4)
    needed[-1] = True
    return (points + shift)[needed]
