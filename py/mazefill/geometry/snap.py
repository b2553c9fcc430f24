"""From a point in the picture to the floor cell that it means."""

import numpy as np

from mazefill.geometry.morphology import beside
from mazefill.maze import Cell, Ints, Mask, Maze, Point

REACH = 3.0  # corridors: how far an end may lie from the floor that it is snapped to


def snap(maze: Maze, point: Point) -> Ints | None:
    """The cells that lead from `point` to the matrix's floor, or None if it lies well outside the maze.

    There is more than one only in a thinned maze, where they cross the corridor to its middle line.
    """
    col, row = maze.cell_at(point)
    within = maze.xs[0] <= point[0] <= maze.xs[-1] and maze.ys[0] <= point[1] <= maze.ys[-1]
    if within and not maze.walls[row, col]:
        return np.array([[col, row]])
    reach = REACH * max(maze.corridor, 2)
    while True:
        (left, top), (right, bottom) = (maze.cell_at((point[0] + d, point[1] + d)) for d in (-reach, reach))
        window = slice(top, bottom + 1), slice(left, right + 1)
        cells = _snap_within(maze, point, window, within, reach)
        # From deep in a room or a thick wall, look farther. From outside, a far opening is not what was meant.
        if cells is not None or not within or _outside(maze, window)[row - top, col - left] or reach > max(maze.size):
            return None if cells is None else cells + np.array([left, top])
        reach *= 3


def _outside(maze: Maze, window: tuple[slice, slice]) -> Mask:
    return np.zeros_like(maze.walls[window]) if maze.outside is None else maze.outside[window]


def _snap_within(maze: Maze, point: Point, window: tuple[slice, slice], within: bool, reach: float) -> Ints | None:
    rows, cols = window
    drawn, outside, lines = maze.drawn[window], _outside(maze, window), ~maze.walls[window]
    floor = ~drawn & ~outside
    xs, ys = maze.xs[cols.start : cols.stop + 1], maze.ys[rows.start : rows.stop + 1]
    dx, dy = (np.maximum(np.maximum(e[:-1] - p, p - e[1:]), 0) for e, p in ((xs, point[0]), (ys, point[1])))
    away = np.hypot(dx, dy[:, None])
    col, row = maze.cell_at(point)
    here = row - rows.start, col - cols.start

    if within and not outside[here]:
        options = floor
    else:  # only an opening will do: the nearest floor may be behind the outer wall
        beyond = np.pad(outside, 1)
        beyond[0], beyond[-1] = rows.start == 0, rows.stop >= len(maze.walls)
        beyond[:, 0], beyond[:, -1] = cols.start == 0, cols.stop >= maze.walls.shape[1]
        options = floor & beside(beyond)[1:-1, 1:-1]
        if not (options & (away <= reach)).any():
            options = floor & (away <= 0.5 * maze.corridor + 1)
    options = options & (away <= reach)
    if not options.any():
        return None
    row, col = divmod(int(np.argmin(np.where(options, away, np.inf))), away.shape[1])
    return _walk((col, row), floor, lines)


def _walk(start: Cell, floor: Mask, goal: Mask) -> Ints | None:
    """A shortest walk over `floor` from `start` to a `goal` cell."""
    steps = np.full(floor.shape, -1, np.int32)
    steps[start[::-1]] = 0
    front, count = steps == 0, 0
    while not (front & goal).any():
        front = beside(front) & floor & (steps < 0)
        if not front.any():
            return None
        count += 1
        steps[front] = count
    rows, cols = np.nonzero(front & goal)
    nearest = np.argmin(np.hypot(cols - start[0], rows - start[1]))
    walk, padded = [(int(cols[nearest]), int(rows[nearest]))], np.pad(steps, 1, constant_values=-1)
    for step in range(count - 1, -1, -1):
        x, y = walk[-1]
        back = [(x + i, y + j) for i, j in ((1, 0), (-1, 0), (0, 1), (0, -1)) if padded[y + j + 1, x + i + 1] == step]
        walk.append(min(back, key=lambda cell: (cell[0] - start[0]) ** 2 + (cell[1] - start[1]) ** 2))
    return np.array(walk[::-1])
