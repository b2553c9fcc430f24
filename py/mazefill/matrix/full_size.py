"""The walls of a maze at picture scale, which is finer than its matrix, and walks between them."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import ArrayLike

from mazefill.masks.morphology import dilate_by_sides
from mazefill.matrix.dips import crossings_of
from mazefill.model.maze import Cell, Crossing, Floats, Ints, Mask, Maze, Reading

FINE_ENOUGH = 16  # elements across a corridor

Window = tuple[slice, slice]


def reading_of(maze: Maze) -> Reading:
    """What the maze was made from. One that was crisp, or came without a picture, is drawn from its matrix."""
    if maze.reading:
        return maze.reading
    thinnest = float(min(np.diff(maze.xs).min(), np.diff(maze.ys).min()))
    step = thinnest if maze.kind == "thinned" else max(min(thinnest, max(maze.corridor // FINE_ENOUGH, 1)), 0.5)
    wide, high = (np.diff(_cuts(edges, edges[0], step)) for edges in (maze.xs, maze.ys))
    walls = maze.drawn.repeat(wide, 1).repeat(high, 0)
    outside = np.zeros(walls.shape, bool) if maze.outside is None else maze.outside.repeat(wide, 1).repeat(high, 0)
    corner = float(maze.xs[0]), float(maze.ys[0])
    return Reading(walls, outside, corner, step, maze.size, maze.corridor, tuple(crossings_of(maze)))


def band_edges(maze: Maze, reading: Reading) -> tuple[Ints, Ints]:
    """The edges of the maze's columns and rows, in elements of `reading`."""
    return _cuts(maze.xs, reading.corner[0], reading.step), _cuts(maze.ys, reading.corner[1], reading.step)


def _cuts(edges: Floats, corner: float, step: float) -> Ints:
    count = np.arange(len(edges))
    return np.maximum.accumulate(np.floor((edges - corner) / step + 0.5).astype(np.intp) - count) + count


def to_elements(reading: Reading, points: ArrayLike) -> Floats:
    """Points of the picture on the reading's grid, where (0, 0) is the middle of the first element."""
    return (np.asarray(points, float) - reading.corner) / reading.step - 0.5


def to_pixels(reading: Reading, elements: ArrayLike) -> Floats:
    """Points of the reading's grid in picture pixels: the inverse of `to_elements`."""
    return (np.asarray(elements) + 0.5) * reading.step + reading.corner


def on_grid(crossings: Sequence[Crossing], corner: tuple[float, float], step: float) -> list[Crossing]:
    """`crossings` in elements of the grid with this corner and step."""
    return [Crossing((x - corner[0]) / step - 0.5, (y - corner[1]) / step - 0.5, angle) for x, y, angle in crossings]


def index_of(points: Floats, shape: tuple[int, ...]) -> tuple[Ints, Ints]:
    """The rows and columns of the elements under `points`, or nearest to them."""
    rows = np.minimum(np.maximum(points[..., 1] + 0.5, 0), shape[0] - 1)  # `clip` takes far longer over a few points
    cols = np.minimum(np.maximum(points[..., 0] + 0.5, 0), shape[1] - 1)
    return rows.astype(np.intp), cols.astype(np.intp)


def window_around(points: Floats, reach: float, shape: tuple[int, ...]) -> Window:
    """The part of a grid that lies within `reach` of the box round N×2 `points`."""
    low, high = np.ceil(points.min(0) - reach), np.floor(points.max(0) + reach) + 1
    (left, top), (right, bottom) = np.clip([low, high], 0, shape[::-1]).astype(int).tolist()
    return slice(top, bottom), slice(left, right)


def shortest_walk(start: Cell, floor: Mask, goal: Mask) -> Ints | None:
    """A shortest walk over `floor` from `start` to a `goal` cell."""
    steps = np.full(floor.shape, -1, np.int32)
    steps[start[::-1]] = 0
    front, count = steps == 0, 0
    while not (front & goal).any():
        front = dilate_by_sides(front) & floor & (steps < 0)
        if not front.any():
            return None
        count += 1
        steps[front] = count
    rows, cols = np.nonzero(front & goal)
    nearest = np.argmin(np.hypot(cols - start[0], rows - start[1]))
    cells, padded = [(int(cols[nearest]), int(rows[nearest]))], np.pad(steps, 1, constant_values=-1)
    for step in range(count - 1, -1, -1):
        x, y = cells[-1]
        back = [(x + i, y + j) for i, j in ((1, 0), (-1, 0), (0, 1), (0, -1)) if padded[y + j + 1, x + i + 1] == step]
        cells.append(min(back, key=lambda cell: (cell[0] - start[0]) ** 2 + (cell[1] - start[1]) ** 2))
    return np.array(cells[::-1])
