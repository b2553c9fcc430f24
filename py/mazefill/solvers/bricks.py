"""The walker who bricks up dead ends behind it.

It steps to the first floor cell that it has not seen, trying down, right, up and left. When there is none, it backs up
along its trail and bricks up the cell that it leaves. When it reaches the end, the trail is the route.
"""

from array import array
from collections.abc import Callable

import numpy as np

from mazefill.maze import Cell, Ints, Mask


def route(walls: Mask, start: Cell, end: Cell) -> Ints | None:
    """The walker's trail, which is not always the shortest route.

    >>> route(np.zeros((2, 2), bool), (0, 0), (1, 0)).tolist()
    [[0, 0], [0, 1], [1, 1], [1, 0]]
    """
    trail = walk(walls, start, end)
    if not len(trail):
        return None
    rows, cols = np.divmod(trail, walls.shape[1] + 2)
    return np.column_stack([cols - 1, rows - 1])


def walk(walls: Mask, start: Cell, end: Cell, note: Callable[[int], object] | None = None) -> Ints:
    """The trail, or nothing if there is no route. Cells are numbered in reading order, with a ring of wall added.

    `note` is told each cell that the walker enters, and minus each cell that it bricks up.
    """
    width = walls.shape[1] + 2
    unseen = bytearray(np.pad(~walls, 1).tobytes())
    here, goal = (int((y + 1) * width + x + 1) for x, y in (start, end))
    trail = array("i")
    unseen[here] = False
    if note:
        note(here)
    while here != goal:
        if unseen[to := here + width] or unseen[to := here + 1] or unseen[to := here - width] or unseen[to := here - 1]:
            trail.append(here)
            here = to
            unseen[here] = False
            if note:
                note(here)
        else:
            if note:
                note(-here)
            if not trail:
                return np.asarray(trail)
            here = trail.pop()  # back along the trail: any other cell that it has seen may lie across a loop
    trail.append(here)
    return np.asarray(trail)
