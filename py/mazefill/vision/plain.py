"""The short cut for matrices and for crisp two-tone rectangular mazes, which may be huge and need no search."""

from dataclasses import replace

import numpy as np

from mazefill.adjustments import Adjustments
from mazefill.maze import Cell, Ints, Mask, Maze, Pixels
from mazefill.vision.ends import doubt_about
from mazefill.vision.morphology import bounds

STRIP = 256  # rows worked on at a time, so that a huge picture is never copied whole
SEARCHABLE = 3_000_000  # matrix elements: a larger lattice is taken as it is, even if its ends are unclear


def border_openings(walls: Mask) -> list[Cell]:
    """The middle cell of each gap in the matrix's border, in reading order.

    >>> border_openings(np.array([[1, 0, 0, 0, 1], [1, 0, 1, 0, 0], [1, 1, 1, 1, 1]], bool))
    [(2, 0), (4, 1)]
    """
    rows, cols = walls.shape
    across, down = np.arange(cols - 1), np.arange(rows - 1)
    if min(rows, cols) == 1:
        return [cell for cell in dict.fromkeys([(0, 0), (cols - 1, rows - 1)]) if not walls[cell[::-1]]]
    x = np.concatenate([across, np.full(rows - 1, cols - 1), cols - 1 - across, np.zeros(rows - 1, int)])
    y = np.concatenate([np.zeros(cols - 1, int), down, np.full(cols - 1, rows - 1), rows - 1 - down])
    solid = walls[y, x]
    if not solid.any():
        return []
    order = np.roll(np.arange(len(x)), -int(np.argmax(solid)))  # begin at a wall, so that no gap wraps round
    changes = np.flatnonzero(np.diff(solid[order], append=True))
    middles = order[(changes[::2] + 1 + changes[1::2]) // 2]
    return sorted(zip(x[middles].tolist(), y[middles].tolist(), strict=True), key=lambda cell: (cell[0] + cell[1], cell[1]))


def with_openings(maze: Maze) -> Maze:
    """`maze`, with the gaps in its border as candidates, and as its ends if there are two."""
    points = tuple((x, y) for x, y in maze.centres(np.array(border_openings(maze.walls), int)).tolist())
    if len(points) == 2:
        return replace(maze, ends=points, candidates=points, doubt="")
    return replace(maze, ends=(), candidates=points, doubt=doubt_about(len(points)))


def without_margin(maze: Maze) -> Maze:
    """A matrix maze without the blank rows and columns that go all round it, if it has an outer wall."""
    walls = maze.walls
    if walls[[0, -1]].any() or walls[:, [0, -1]].any() or not walls.any():
        return maze
    rows, cols = bounds(walls)
    inner = walls[rows, cols]
    if _border_share(inner) < 0.7:
        return maze
    xs, ys = maze.xs[cols.start : cols.stop + 1], maze.ys[rows.start : rows.stop + 1]
    return replace(maze, walls=inner, drawn=inner, xs=xs, ys=ys)


def plain_maze(pixels: Pixels, adjust: Adjustments) -> Maze | None:
    """The maze in a picture of two tones, walled all round, whose bands are wall and corridor in turn."""
    grey = _two_tone(pixels)
    if grey is None:
        return None
    ys, xs = _band_starts(grey)
    bands = grey if (len(ys), len(xs)) == grey.shape else grey[np.ix_(ys, xs)]
    middle = (int(bands.min()) + int(bands.max())) // 2
    threshold = middle + 1 if adjust.threshold is None else adjust.threshold
    xs, ys = np.append(xs, grey.shape[1]), np.append(ys, grey.shape[0])
    best = None
    for light in (False, True) if adjust.light_walls is None else (adjust.light_walls,):
        walls = bands >= threshold if light else bands < threshold
        if not walls.any():
            return None
        rows, cols = bounds(walls)
        walls = walls[rows, cols]
        if min(walls.shape) < 5 or _border_share(walls) < 0.8 or not _alternates(walls):
            continue
        edges_x, edges_y = xs[cols.start : cols.stop + 1] - 0.5, ys[rows.start : rows.stop + 1] - 0.5
        corridor = float(np.median(np.diff(edges_x)[1::2]))
        size = (grey.shape[1], grey.shape[0])
        maze = with_openings(Maze(np.ascontiguousarray(walls), "lattice", size, edges_x, edges_y, corridor, walls))
        if maze.ends:
            return maze
        if walls.size > SEARCHABLE and (best is None or walls.size < best.walls.size):
            best = maze
    return best


def _two_tone(pixels: Pixels) -> Pixels | None:
    """One channel that tells the picture's two colours apart, or None if it has more than two."""
    channels = pixels.reshape(*pixels.shape[:2], -1)
    for top in range(0, len(pixels), STRIP):
        strip = channels[top : top + STRIP]
        if (other := (strip != channels[0, 0]).any(2)).any():
            first, second = channels[0, 0], strip[np.unravel_index(np.argmax(other), other.shape)]
            break
    else:
        return None
    for top in range(0, len(pixels), STRIP):
        strip = channels[top : top + STRIP]
        is_first, is_second = (
            np.logical_and.reduce([strip[..., n] == value for n, value in enumerate(colour)]) for colour in (first, second)
        )
        if not (is_first | is_second).all():
            return None
    return channels[..., int(np.argmax(np.abs(first.astype(int) - second)))]


def _band_starts(grey: Pixels) -> tuple[Ints, Ints]:
    """The rows, and the columns, that differ from the one before."""
    new_row, new_col = np.ones(grey.shape[0], bool), np.zeros(grey.shape[1], bool)
    new_col[0] = True
    for top in range(0, len(grey), STRIP):
        strip = grey[top : top + STRIP + 1]
        new_row[top + 1 : top + len(strip)] = (strip[1:] != strip[:-1]).any(1)
        new_col[1:] |= (strip[:, 1:] != strip[:, :-1]).any(0)
    return np.flatnonzero(new_row), np.flatnonzero(new_col)


def _border_share(walls: Mask) -> float:
    return float(np.concatenate([walls[0], walls[-1], walls[:, 0], walls[:, -1]]).mean())


def _alternates(walls: Mask) -> bool:
    """Whether posts and cells take turns, with some of the places between them open and some shut."""
    step = 2 * (len(walls) // 512 + 1)
    posts, cells, between = walls[::step, ::2], walls[1::step, 1::2], walls[1::step, 2:-1:2]
    return bool(posts.mean() > 0.7 and cells.mean() < 0.05 and 0 < between.mean() < 1)
