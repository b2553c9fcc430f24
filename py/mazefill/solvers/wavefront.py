"""Breadth-first search on the grid, a whole front at a time. It suits rooms, and mazes that are full of loops."""

from array import array
from collections.abc import Iterator

import numpy as np

from mazefill.maze import Ints
from mazefill.solvers.grid import KEPT, SIDES, Bytes, Grid

Front = Ints | list[int]

NARROW = 24  # cells in a front below which plain Python is quicker than a round of calls to numpy
SOURCE = 255  # in place of a side, for the cells where the flood begins


def route(grid: Grid, starts: list[int], goals: list[int]) -> Ints | None:
    """The cells of a shortest route from one of `starts` to one of `goals`, or None."""
    marks = np.zeros_like(grid.sides)
    came_by, step = marks.data, grid.step.tolist()
    for _ in flood(grid, starts, marks):
        for cell in goals:
            if came_by[cell]:
                cells = array("i", [cell])
                while came_by[cell] != SOURCE:
                    cell -= step[came_by[cell]]
                    cells.append(cell)
                return np.asarray(cells)[::-1]
    return None


def flood(grid: Grid, sources: Front, marks: Bytes) -> Iterator[Front]:
    """The cells at each distance from `sources`, in turn. `marks` begins as zeros, and gets the step into each cell."""
    sides = np.array(SIDES, np.uint8)
    moves = grid.step.take(sides[:, None] & np.arange(2 * KEPT))  # through a shut side, a move stays where it is
    exits = [[(side, int(grid.step[side])) for side in SIDES if side & bits] for bits in range(2 * KEPT)]
    sides_of, came_by = grid.sides.data, marks.data

    front = sources
    marks[front] = SOURCE
    while len(front):
        yield front
        if len(front) < NARROW:
            behind, front = front if isinstance(front, list) else front.tolist(), []
            for cell in behind:
                for side, step in exits[sides_of[cell]]:
                    if not came_by[cell + step]:
                        came_by[cell + step] = side
                        front.append(cell + step)
        else:
            around = moves.take(grid.sides.take(front), axis=1)
            around += front
            fresh = (marks.take(around.ravel()) == 0).nonzero()[0]
            ahead, side = around.take(fresh), sides.take(fresh // len(front))
            marks[ahead] = side
            front = ahead[marks.take(ahead) == side]  # a cell that is reached from two sides keeps one of them
