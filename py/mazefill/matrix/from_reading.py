"""From a reading to the matrix that solvers take: by its lattice if it has one, or else by thinning."""

from collections.abc import Callable, Sequence
from dataclasses import replace

import numpy as np

from mazefill.masks.labels import regions
from mazefill.masks.morphology import bounds, cells_of
from mazefill.matrix.as_lattice import as_lattice, with_gaps_open
from mazefill.matrix.as_lines import as_lines, middle_lines
from mazefill.matrix.border import border_share, rim_of, with_openings
from mazefill.matrix.bridges import floor_regions
from mazefill.matrix.from_grid import maze_of_grid
from mazefill.matrix.full_size import index_of, to_elements
from mazefill.matrix.lattice import Lattice, crisp_lattice
from mazefill.matrix.snap import snap
from mazefill.model.maze import Floats, Ints, Mask, Maze, Point, Reading


def maze_of(reading: Reading) -> Maze:
    """The matrix of what was read."""
    if reading.cell_grid:
        return _with_ends(maze_of_grid(reading.cell_grid, reading), reading)
    lattice = as_lattice(reading)
    if lattice and not _may_shut_a_door(lattice, reading):
        return _with_ends(lattice, reading)
    thinned = as_lines(reading)
    lattices = (lattice, with_gaps_open(lattice, reading)) if lattice else ()
    alike = (maze for maze in lattices if maze and _joined(maze, thinned).max(initial=0) <= 1)
    return _with_ends(next(alike, thinned), reading)


def crisp_maze(ink: Mask, fit: Callable[[Mask], Lattice | None] = crisp_lattice, walled: bool = True) -> Maze | None:
    """The maze in a crisp picture's `ink`, if `fit` finds its lattice. It is `walled` all round, or fills the picture.

    This takes no longer than a few passes over the pixels, however many there are.
    """
    if not ink.any():
        return None
    rows, cols = bounds(ink if walled else np.broadcast_to(True, ink.shape))
    lattice = fit(ink[rows, cols])
    if lattice is None or min(lattice.walls.shape) < 3 or (walled and border_share(lattice.walls) < 0.8):
        return None
    walls, xs, ys = lattice
    corridor = float(np.sort(np.diff(xs)[1::2])[(len(xs) - 1) // 4])
    edges = xs + cols.start - 0.5, ys + rows.start - 0.5
    return with_openings(Maze(walls, "lattice", (ink.shape[1], ink.shape[0]), *edges, corridor, walls))


def thinned_maze(
    drawn: Mask, outside: Mask, xs: Floats, ys: Floats, size: tuple[int, int], corridor: float, ends: tuple[Point, ...]
) -> Maze:
    """The maze whose floor is the middle lines of the corridors between the `drawn` walls."""
    lines, _ = middle_lines(drawn, outside, corridor / float(xs[1] - xs[0]), (), None)
    return Maze(~lines, "thinned", size, xs, ys, corridor, drawn, outside, ends, ends)


def in_doorways(maze: Maze, points: Sequence[Point]) -> tuple[Point, ...]:
    """`points`, with those at or beside an opening of a lattice moved to the middle of that opening."""
    if maze.kind != "lattice":
        return tuple(points)
    doorways = rim_of(np.zeros_like(maze.walls) if maze.outside is None else maze.outside) & ~maze.walls
    return tuple(_doorway(maze, doorways, point) for point in points)


def _with_ends(maze: Maze, reading: Reading) -> Maze:
    ends = in_doorways(maze, reading.ends)
    return replace(maze, ends=ends, candidates=ends)


def _doorway(maze: Maze, doorways: Mask, point: Point) -> Point:
    """The middle of the element of `doorways` at or beside `point`, or else `point`."""
    (col, row), (rows, cols) = maze.cell_at(point), doorways.shape
    for x, y in () if maze.walls[row, col] else np.add((col, row), ((0, 0), (1, 0), (-1, 0), (0, 1), (0, -1))):
        if 0 <= x < cols and 0 <= y < rows and doorways[y, x]:
            return tuple(maze.centres((x, y))[0].tolist())
    return point


def _may_shut_a_door(lattice: Maze, reading: Reading) -> bool:
    """Whether parts of the floor that the lattice keeps apart are joined in the reading, by a gap in some wall.

    If its ends are joined as it is, the gap is taken for a pinhole.
    """
    region = floor_regions(lattice.walls, lattice.bridges)
    leads = [snap(lattice, end) for end in reading.ends]
    reached = [region[lead[-1, 1], lead[-1, 0]] for lead in leads if lead is not None]
    if len(reached) == 2 and reached[0] == reached[1]:
        return False
    rows, cols = cells_of((region > 0) & ~lattice.drawn)
    if len(np.unique(region[rows, cols])) < 2:
        return False
    middles = to_elements(reading, lattice.centres(np.column_stack([cols, rows])))
    seen = regions(~reading.walls & ~reading.outside).image()[index_of(middles, reading.walls.shape)]
    return bool(_partners(seen, region[rows, cols]).max(initial=0) > 1)


def _joined(lattice: Maze, thinned: Maze) -> Ints:
    """For each system of the thinned maze's corridors, how many of the lattice's regions it runs through."""
    system = floor_regions(thinned.walls, thinned.bridges)
    rows, cols = cells_of((system > 0) & ~thinned.drawn)
    x, y = thinned.centres(np.column_stack([cols, rows])).T
    under = np.searchsorted(lattice.ys[1:-1], y), np.searchsorted(lattice.xs[1:-1], x)
    return _partners(system[rows, cols], floor_regions(lattice.walls, lattice.bridges)[under])


def _partners(ours: Ints, theirs: Ints) -> Ints:
    """For each of our numbers, how many different ones of theirs stand beside it. Zeros do not count."""
    pairs = np.unique((ours.astype(np.int64) << 32 | theirs)[(ours > 0) & (theirs > 0)])
    return np.bincount((pairs >> 32).astype(np.intp))
