"""A matrix as a person sees it. Its cells may be much finer than its corridors, and are then not what is counted."""

from dataclasses import replace

import numpy as np

from mazefill.masks.morphology import distance
from mazefill.model.maze import Ints, Mask, Maze
from mazefill.solvers.grid import rooms
from mazefill.solvers.subgrid import subgrid_origin

FINEST_PITCH = 6  # cells from one middle line to the next: thinning never leaves them closer
FEWEST_GAPS = 100  # between lines, along the rows and columns: fewer do not show a pitch
IRREGULAR = 0.75  # the least share of rows, and of columns, that differ from the one before in a thinned maze
CORRIDOR = 0.5  # gaps: the width that a corridor is given. A row crosses most lines at a slant, so gaps come out long
OUTLINE = 0.65  # gaps: whatever is farther than this from every line lies outside the maze


def as_seen(maze: Maze) -> Maze:
    """`maze` with wide corridors made one cell wide, or known for the middle lines that it holds, or else as it is."""
    if maze.kind == "thinned" or subgrid_origin(maze.walls):
        return maze
    if _is_wide(maze.walls):
        return maze if len(maze.bridges) else _narrowed(maze)
    return _as_thinned(maze)


def _is_wide(walls: Mask) -> bool:
    return bool(2 * np.count_nonzero(rooms(walls)) > np.count_nonzero(~walls))


def bands(walls: Mask) -> list[Ints]:
    """The rows, and the columns, that differ from the one before."""
    return [np.flatnonzero(np.append(True, (grid[1:] != grid[:-1]).any(1))) for grid in (walls, walls.T)]


def _narrowed(maze: Maze) -> Maze:
    """The maze with one element for each band."""
    height, width = maze.walls.shape
    rows, cols = bands(maze.walls)
    scale = int(np.gcd.reduce([*rows, *cols, height, width]))
    if scale > 1 and not _is_wide(maze.walls[::scale, ::scale]):  # an enlargement, in which equal rows can be meant
        rows, cols = np.arange(0, height, scale), np.arange(0, width, scale)
    walls, xs, ys = maze.walls[np.ix_(rows, cols)], maze.xs[np.append(cols, width)], maze.ys[np.append(rows, height)]
    return replace(maze, kind="lattice", walls=walls, drawn=walls, outside=None, xs=xs, ys=ys)


def _as_thinned(maze: Maze) -> Maze:
    """A thinned maze is saved as its middle lines alone. Give those their corridors back."""
    lines = ~maze.walls
    if maze.kind != "matrix" or np.count_nonzero(lines) * FINEST_PITCH > 1.5 * lines.size:
        return maze
    gaps = np.concatenate([_gaps(lines), _gaps(lines.T)])
    if len(gaps) < FEWEST_GAPS or (pitch := float(np.median(gaps))) < FINEST_PITCH:
        return maze
    if any(len(kept) < IRREGULAR * side for kept, side in zip(bands(lines), lines.shape, strict=True)):
        return maze  # thick walls, drawn with a ruler
    away, corridor = distance(lines, pitch), CORRIDOR * pitch
    return replace(maze, kind="thinned", corridor=corridor, drawn=away > corridor / 2, outside=away > OUTLINE * pitch)


def _gaps(lines: Mask) -> Ints:
    """The distances along the rows from each line to the next."""
    rows, cols = np.nonzero(lines)
    gaps = np.diff(cols)[np.diff(rows) == 0]
    return gaps[gaps > 1]
