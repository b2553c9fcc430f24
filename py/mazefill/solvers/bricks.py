"""The walker who bricks up dead ends behind it.

It steps to the first floor cell that it has not seen, trying down, right, up and left. When there is none, it backs up
along its trail and bricks up the cell that it leaves. When it reaches the end, the trail is the route.
"""

from array import array
from collections.abc import Callable

import numpy as np

from mazefill.model.maze import NO_BRIDGES, Cell, Ints, Mask
from mazefill.solvers.bridged import grid_of
from mazefill.solvers.grid import Grid


def route(walls: Mask, start: Cell, end: Cell, bridges: Ints = NO_BRIDGES) -> Ints | None:
    """The walker's trail, which is not always the shortest route.

    >>> route(np.zeros((2, 2), bool), (0, 0), (1, 0)).tolist()
    [[0, 0], [0, 1], [1, 1], [1, 0]]
    """
    grid = grid_of(walls, bridges)
    trail = walk(grid, grid.number(start), grid.number(end))
    return grid.xy(trail) if len(trail) else None


def walk(grid: Grid, here: int, goal: int, note: Callable[[int], object] | None = None) -> Ints:
    """The trail, or nothing if there is no route.

    `note` is told each cell that the walker enters, and `~cell` for each that it bricks up.
    """
    kinds, moves = grid.moves()
    kind_of, exits = kinds.data, [[step for step in steps if step] for steps in moves.tolist()]
    seen, trail = bytearray(len(kinds)), array("i")
    seen[here] = True
    if note:
        note(here)
    while here != goal:
        for step in exits[kind_of[here]]:
            if not seen[here + step]:
                trail.append(here)
                here += step
                seen[here] = True
                if note:
                    note(here)
                break
        else:
            if note:
                note(~here)
            if not trail:
                return np.asarray(trail)
            here = trail.pop()  # back along the trail: any other cell that it has seen may lie across a loop
    trail.append(here)
    return np.asarray(trail)
