"""From a point in the picture to the floor cell that it means."""

import numpy as np

from mazefill.masks.labels import regions
from mazefill.masks.morphology import cells_of, dilate_by_sides
from mazefill.matrix.border import rim_of
from mazefill.matrix.full_size import Window, band_edges, index_of, shortest_walk, to_elements, window_around
from mazefill.model.maze import Ints, Mask, Maze, Point, Reading

REACH = 3.0  # corridors: how far an end may lie from the floor that it is snapped to
ASIDE = 2.0  # corridors, and twice its distance from the maze: how far a point outside may lie from its opening
HOLE = 0.1  # square corridors: floor smaller than this is a hole in the ink


def snap(maze: Maze, point: Point) -> Ints | None:
    """The cells that lead from `point` to the matrix's floor, or None if it lies well outside the maze.

    There is more than one only in a thinned maze, where they cross the corridor to its middle line.
    """
    col, row = maze.cell_at(point)
    within = maze.xs[0] <= point[0] <= maze.xs[-1] and maze.ys[0] <= point[1] <= maze.ys[-1]
    if within and not maze.walls[row, col] and not (maze.kind == "thinned" and len(maze.bridges)):
        return np.array([[col, row]])
    inked = within and maze.kind == "lattice" and maze.drawn[row, col]
    if inked and maze.reading and (cells := _out_of_inked_element(maze, maze.reading, point)) is not None:
        return cells if len(cells) else None
    if maze.kind != "matrix" and (not within or (maze.outside is not None and maze.outside[row, col])):
        return _from_outside(maze, point)
    reach = REACH * max(maze.corridor, 2)
    while True:
        (left, top), (right, bottom) = (maze.cell_at((point[0] + d, point[1] + d)) for d in (-reach, reach))
        window = slice(top, bottom + 1), slice(left, right + 1)
        cells = _snap_within(maze, point, window, within, reach)
        # From deep in a room or a thick wall, look farther. From outside, a far opening is not what was meant.
        if cells is not None or not within or _outside(maze, window)[row - top, col - left] or reach > max(maze.size):
            return None if cells is None else cells + np.array([left, top])
        reach *= 3


def _from_outside(maze: Maze, point: Point) -> Ints | None:
    """The cells from the opening that a point beyond a picture's maze stands for, as the figure beside it does."""
    if maze.outside is None:
        away = float(np.hypot(*(point - np.clip(point, (maze.xs[0], maze.ys[0]), (maze.xs[-1], maze.ys[-1])))))
    else:
        rows, cols = cells_of(rim_of(maze.outside))
        away = float(np.hypot(*(maze.centres(np.column_stack([cols, rows])) - point).T).min(initial=np.inf))
    reach = min(ASIDE * max(maze.corridor, 2) + 2 * away, sum(maze.size))
    (left, top), (right, bottom) = (maze.cell_at((point[0] + d, point[1] + d)) for d in (-1.5 * reach, 1.5 * reach))
    cells = _snap_within(maze, point, (slice(top, bottom + 1), slice(left, right + 1)), False, reach)
    return None if cells is None else cells + np.array([left, top])


def _outside(maze: Maze, window: Window) -> Mask:
    return np.zeros_like(maze.walls[window]) if maze.outside is None else maze.outside[window]


def _snap_within(maze: Maze, point: Point, window: Window, within: bool, reach: float) -> Ints | None:
    rows, cols = window
    drawn, outside, lines = maze.drawn[window], _outside(maze, window), ~maze.walls[window]
    if maze.kind == "thinned" and len(maze.bridges):
        lines &= ~_buried(maze, window)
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
        options = floor & dilate_by_sides(beyond)[1:-1, 1:-1]
        if maze.kind == "matrix" and not (options & (away <= reach)).any():
            options = floor & (away <= 0.5 * maze.corridor + 1)
    options = options & (away <= reach)
    if not options.any():
        return None
    row, col = divmod(int(np.argmin(np.where(options, away, np.inf))), away.shape[1])
    return shortest_walk((col, row), floor, lines)


def _buried(maze: Maze, window: Window) -> Mask:
    """The cells of a thinned maze's lines that lie under a bridge or on one. A point there means the upper passage."""
    lines = ~maze.walls[window] & ~maze.drawn[window]
    x, y, upright = (maze.bridges - (window[1].start, window[0].start, 0)).T
    seen = (x >= 0) & (y >= 0) & (x < lines.shape[1]) & (y < lines.shape[0])
    x, y, upright = x[seen], y[seen], upright[seen]
    lines[y, x] = False
    piece = np.pad(regions(lines).image(), 1)
    lower = [piece[y + 1 + side * (1 - upright), x + 1 + side * upright] for side in (1, -1)]
    return ~lines | np.isin(piece[1:-1, 1:-1], lower)


def _out_of_inked_element(maze: Maze, reading: Reading, point: Point) -> Ints | None:
    """From floor in the picture that lies in a wall element of a lattice, the floor element that one can walk to.

    There is none, as an empty array, if the point is walled in. None means that it lies on the wall itself.
    """
    width, place = reading.corridor / reading.step, to_elements(reading, [point])
    rows, cols = window = window_around(place, 2 * width, reading.walls.shape)
    (row,), (col,) = index_of(place, reading.walls.shape)
    pieces = regions(~reading.walls[window])
    own = pieces.image()[row - rows.start, col - cols.start]
    if not own or pieces.areas()[own] < HOLE * width**2:
        return None
    xs, ys = band_edges(maze, reading)
    x, y = (np.searchsorted(e[1:-1], np.arange(s.start, s.stop), "right") for e, s in ((xs, cols), (ys, rows)))
    way = shortest_walk((col - cols.start, row - rows.start), pieces.only(own), ~maze.walls[np.ix_(y, x)])
    return np.empty((0, 2), int) if way is None else np.array([[x[way[-1, 0]], y[way[-1, 1]]]])
