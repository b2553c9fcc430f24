"""A matrix as a person sees it. Its cells may be much finer than its corridors, and are then not what is counted."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from mazefill.masks.labels import regions
from mazefill.masks.morphology import bounds, distance
from mazefill.matrix.border import rim_of
from mazefill.matrix.true_matrix import true_maze
from mazefill.model.maze import Cell, Ints, Mask, Maze
from mazefill.solvers.grid import rooms
from mazefill.solvers.subgrid import subgrid_origin

FINEST_PITCH = 6  # cells from one middle line to the next: thinning never leaves them closer
FEWEST_GAPS = 10  # between lines, along the rows and columns: fewer do not show a pitch
IRREGULAR = 0.75  # the least share of rows, and of columns, that differ from the one before in a thinned maze
SLANTED = 1 / 3  # the share of the cells of lines that are bends, above which the lines slant
CORRIDOR = 0.5  # gaps: the width that a corridor is given. A row crosses most lines at a slant, so gaps come out long
BAY_DEPTH = 0.5  # corridors, on average: behind a door there is a whole cell
OUTLINE = 0.65  # gaps: whatever is farther than this from every line lies outside the maze


def as_seen(maze: Maze) -> Maze:
    """`maze` with wide corridors made one cell wide, or known for the middle lines that it holds, or else as it is."""
    if maze.cell_grid:
        return true_maze(maze)
    if maze.kind == "thinned" or subgrid_origin(maze.walls):
        return maze
    if _is_wide(maze.walls):
        return maze if len(maze.bridges) else _merge_equal_bands(maze)
    return _as_thinned(maze)


def without_bays(maze: Maze, ends: Sequence[Cell]) -> Maze:
    """A thinned `maze` without the lines in the dents of a jagged outer wall, which are no sealed-off regions.

    Such a bay lies open to the outside, is smaller and shallower than a cell, and holds none of the `ends`.
    """
    if maze.outside is None or maze.reading is None or len(maze.bridges):
        return maze
    width, floors = maze.corridor / float(maze.xs[1] - maze.xs[0]), regions(~maze.drawn & ~maze.outside)
    piece, areas = floors.image(), floors.areas()
    mouths = np.bincount(piece[rim_of(maze.outside)], minlength=len(areas))
    is_bay = (areas < width**2) & (areas < BAY_DEPTH * width * mouths)
    is_bay[[piece[y, x] for x, y in ends]] = False
    return replace(maze, walls=maze.walls | floors.mask(is_bay))


def _is_wide(walls: Mask) -> bool:
    return bool(2 * np.count_nonzero(rooms(walls)) > np.count_nonzero(~walls))


def bands(walls: Mask) -> list[Ints]:
    """The rows, and the columns, that differ from the one before."""
    return [np.flatnonzero(np.append(True, (grid[1:] != grid[:-1]).any(1))) for grid in (walls, walls.T)]


def ruled_bands(walls: Mask) -> list[Ints]:
    """The same, with the bands of any line of a regular grid that has no wall along it."""
    return [_with_regular_pitch(begins, count) for begins, count in zip(bands(walls), walls.shape, strict=True)]


def _with_regular_pitch(begins: Ints, count: int) -> Ints:
    """The `begins` of bands with those put in that a regular pitch calls for, where a line has no wall to show it.

    >>> _with_regular_pitch(np.array([0, 1, 3, 4, 9]), 10).tolist()
    [0, 1, 3, 4, 6, 7, 9]
    """
    wall = int(begins[1]) if len(begins) > 1 else count
    for pitch in range(int(begins[2]) if len(begins) > 2 else 0, wall, -1):
        if (count - wall) % pitch == 0 and np.isin(begins % pitch, (0, wall)).all():
            return np.add.outer(np.arange(0, count, pitch), (0, wall)).ravel()[:-1]
    return begins


def _merge_equal_bands(maze: Maze) -> Maze:
    """The maze with one element for each band."""
    height, width = maze.walls.shape
    rows, cols = ruled_bands(maze.walls)
    scale = int(np.gcd.reduce([*rows, *cols, height, width]))
    if scale > 1 and not _is_wide(maze.walls[::scale, ::scale]):  # an enlargement, in which equal rows can be meant
        rows, cols = np.arange(0, height, scale), np.arange(0, width, scale)
    walls, xs, ys = maze.walls[np.ix_(rows, cols)], maze.xs[np.append(cols, width)], maze.ys[np.append(rows, height)]
    return replace(maze, kind="lattice", walls=walls, drawn=walls, outside=None, xs=xs, ys=ys)


def _as_thinned(maze: Maze) -> Maze:
    """A thinned maze is saved as its middle lines alone. Give those their corridors back."""
    if not (pitch := line_pitch(maze)):
        return maze
    away, corridor = distance(~maze.walls, pitch), CORRIDOR * pitch
    return replace(maze, kind="thinned", corridor=corridor, drawn=away > corridor / 2, outside=away > OUTLINE * pitch)


def line_pitch(maze: Maze) -> float | None:
    """How many cells apart the lines of a given matrix are, if its floor is the middle lines of a thinned maze."""
    floor_cells = maze.walls.size - np.count_nonzero(maze.walls)
    if maze.kind != "matrix" or not 0 < floor_cells * FINEST_PITCH <= 1.5 * maze.walls.size:
        return None
    lines = ~maze.walls[bounds(~maze.walls)]
    gaps = np.concatenate([_gaps(lines), _gaps(lines.T)])
    if _is_wide(maze.walls) or not len(gaps):
        return None
    pitch = float(np.median(gaps))
    has_margin = min(np.subtract(maze.walls.shape, lines.shape)) >= FINEST_PITCH  # where the outer corridors were
    if has_margin and _runs_at_a_slant(lines):
        return max(pitch, FINEST_PITCH)  # a small maze has too few gaps and rows for the tests below
    if len(gaps) < FEWEST_GAPS or pitch < FINEST_PITCH:
        return None
    if any(len(kept) < IRREGULAR * side for kept, side in zip(bands(lines), lines.shape, strict=True)):
        return None  # thick walls, drawn with a ruler
    return pitch


def _runs_at_a_slant(lines: Mask) -> bool:
    """Whether much of the `lines` is staircase, as a slanting line is."""
    padded = np.pad(lines, 1)
    bends = lines & (padded[1:-1, :-2] ^ padded[1:-1, 2:]) & (padded[:-2, 1:-1] ^ padded[2:, 1:-1])
    return bool(np.count_nonzero(bends) > SLANTED * np.count_nonzero(lines))


def _gaps(lines: Mask) -> Ints:
    """The distances along the rows from each line to the next."""
    rows, cols = np.nonzero(lines)
    gaps = np.diff(cols)[np.diff(rows) == 0]
    return gaps[gaps > 1]
