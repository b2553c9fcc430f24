"""Each method in a few lines, as plainly as numpy can say it. The page shows them; tests hold the fast ones to them.

`walls` is a matrix of bools, without bridges. Here a cell is (row, column), so that it can index the matrix.
"""

import numpy as np

from mazefill.model.maze import Mask

Index = tuple[int, int]


def fill(walls: Mask, start: Index, end: Index) -> Mask:
    floor = ~walls
    while True:
        tips = floor & (neighbours(floor) <= 1)
        tips[start] = tips[end] = False
        if not tips.any():
            return floor  # the route, and any loops
        floor &= ~tips  # one round


def bricks(walls: Mask, start: Index, end: Index) -> list[Index]:
    unseen = set(map(tuple, np.argwhere(~walls))) - {start}
    trail = [start]
    while trail and trail[-1] != end:
        y, x = trail[-1]
        ways = [(y + 1, x), (y, x + 1), (y - 1, x), (y, x - 1)]
        if ways := [cell for cell in ways if cell in unseen]:
            unseen.remove(ways[0])
            trail.append(ways[0])  # one step on
        else:
            trail.pop()  # one step back, laying a brick
    return trail


def wand(walls: Mask, beside_start: Index) -> Mask:
    chosen = np.zeros_like(walls)
    chosen[beside_start] = True
    while (more := walls & touching(chosen) & ~chosen).any():
        chosen |= more  # one round
    return ~walls & touching(chosen) & touching(walls & ~chosen)


def bfs(walls: Mask, start: Index, end: Index) -> int | None:
    wet, steps = np.zeros_like(walls), 0
    wet[start] = True
    while not wet[end]:
        front = ~walls & ~wet & (neighbours(wet) > 0)
        if not front.any():
            return None  # no way through
        wet, steps = wet | front, steps + 1  # one round
    return steps


def neighbours(mask: Mask) -> np.ndarray:
    m = np.pad(mask, 1).astype(int)  # count the four sides
    return m[:-2, 1:-1] + m[2:, 1:-1] + m[1:-1, :-2] + m[1:-1, 2:]


def touching(mask: Mask) -> Mask:
    m = np.pad(mask, 1)  # by a side or a corner
    m = m[:-2] | m[1:-1] | m[2:]
    return m[:, :-2] | m[:, 1:-1] | m[:, 2:]
