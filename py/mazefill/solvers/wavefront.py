"""Breadth-first search on the grid, a whole front at a time. It suits rooms, and mazes that are full of loops."""

from array import array
from collections import Counter
from collections.abc import Iterator

import numpy as np

from mazefill.model.maze import Ints
from mazefill.solvers.grid import Bytes, Grid

Front = Ints | list[int]

NARROW = 24  # cells in a front below which plain Python is quicker than a round of calls to numpy
SOURCE = 255  # in place of a side's number (1 to 4), for the cells where a flood begins


def route(grid: Grid, starts: list[int], goals: list[int]) -> Ints | None:
    """The cells of a shortest route from one of `starts` to one of `goals`, or None.

    Floods from both ends share each round, and so meet in half as many. The second numbers its cells from -size to -1,
    which are the same places in the grid but the other half of the marks.
    """
    size = len(grid.sides)
    marks = np.zeros(2 * size, np.uint8)
    kinds, moves = grid.moves()
    came_by, kind_of, steps = marks.data, kinds.data, moves.tolist()

    def back_to_source(cell: int) -> Ints:
        cells = array("i", [cell])
        while came_by[cell] != SOURCE:
            cell += steps[kind_of[cell]][came_by[cell] - 3]  # through the opposite side
            cells.append(cell)
        return np.asarray(cells)

    for front in flood(grid, starts + [goal - size for goal in goals], marks):
        may_meet = isinstance(front, list) or np.count_nonzero(marks[front + size])
        if may_meet and (met := [int(cell) % size for cell in front if came_by[cell + size]]):
            middle = Counter(met).most_common()[-1][0]  # a cell that one flood reached earlier saves a step
            return np.concatenate([back_to_source(middle)[:0:-1], back_to_source(middle - size) + size])
    return None


def flood(grid: Grid, sources: Front, marks: Bytes) -> Iterator[Front]:
    """The cells at each distance from `sources`, in turn. `marks` begins as zeros, and gets the step into each cell."""
    sides = np.arange(1, 5, dtype=np.uint8)
    kinds, moves = grid.moves()
    exits = [[(side, step) for side, step in enumerate(steps, 1) if step] for steps in moves.tolist()]
    kind_of, came_by = kinds.data, marks.data

    front = sources
    marks[front] = SOURCE
    while len(front):
        yield front
        if len(front) < NARROW:
            behind, front = front if isinstance(front, list) else front.tolist(), []
            for cell in behind:
                for side, step in exits[kind_of[cell]]:
                    if not came_by[cell + step]:
                        came_by[cell + step] = side
                        front.append(cell + step)
        else:
            cells = np.asarray(front)
            around = moves.take(kinds[cells], axis=0, mode="clip")  # through a shut side, a move stays where it is
            np.add(around.T, cells, out=around.T, order="C")  # a side at a time, and not four numbers at a time
            around = around.ravel()
            (fresh,) = np.logical_not(marks[around]).nonzero()
            ahead, taken = around[fresh], sides[fresh & 3]
            marks[ahead] = taken
            front = ahead[marks[ahead] == taken]  # a cell that is reached from two sides keeps one of them
