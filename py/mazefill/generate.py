"""Make mazes with the recursive backtracker."""

import math
import random
from itertools import permutations

import numpy as np
from numpy.typing import NDArray

from mazefill import limits
from mazefill.errors import InputError
from mazefill.maze import Mask

_DIRECTIONS = (1, 0), (0, 1), (-1, 0), (0, -1)
_UNVISITED, _BORDER = 0, 5  # a visited cell holds 1 to 4: the direction in which it was entered
_DRAW_BYTES = 1 << 24  # random.randbytes overflows on very large requests


def generate(cols: int, rows: int, seed: int | None = None, loops: float = 0.0) -> Mask:
    """The walls of a maze of cols × rows cells, with openings at the top left and the bottom right.

    The matrix is 2·cols + 1 wide and 2·rows + 1 high. `loops` is the fraction of the inner walls to knock through.
    A seed gives the same maze on every platform.

    >>> generate(3, 1).astype(int)
    array([[1, 0, 1, 1, 1, 1, 1],
           [1, 0, 0, 0, 0, 0, 1],
           [1, 1, 1, 1, 1, 0, 1]])
    """
    if cols < 1 or rows < 1:
        raise InputError("A maze needs at least one column and one row.")
    if not 0 <= loops <= 1:
        raise InputError("The share of loops is a fraction from 0 to 1, such as 0.05.")
    limits.check_size(2 * cols + 1, 2 * rows + 1, what="maze's matrix")
    chance = random.Random(seed)
    entered = _backtrack(cols, rows, chance)
    walls = np.ones((2 * rows + 1, 2 * cols + 1), bool)
    walls[1::2, 1::2] = False
    for direction, (dx, dy) in enumerate(_DIRECTIONS, 1):
        walls[1 - dy :: 2, 1 - dx :: 2][:rows, :cols] &= entered != direction  # the wall behind each cell
    walls[0, 1] = walls[-1, -2] = False
    if loops:
        _knock_through(walls, loops, chance)
    return walls


def _backtrack(cols: int, rows: int, chance: random.Random) -> NDArray[np.uint8]:
    """Walk to unvisited cells at random, backing up when there is none. Gives the direction that entered each cell."""
    width = cols + 2
    entered = bytearray([_BORDER]) * (width * (rows + 2))
    cells = np.frombuffer(entered, np.uint8).reshape(-1, width)[1:-1, 1:-1]
    cells[:] = _UNVISITED
    steps = [0, *(dx + dy * width for dx, dy in _DIRECTIONS)]
    orders = list(permutations([(direction, steps[direction]) for direction in range(1, 5)]))
    orders = [orders[byte % len(orders)] for byte in range(256)]
    luck = _random_bytes(len(entered), chance)  # each cell tries its neighbours in an order of its own

    cell = first = width + 1
    entered[first] = 2  # downwards, through the opening
    while cell >= first:  # the directions lead back to the opening, so the walk needs no stack
        for direction, step in orders[luck[cell]]:
            if not entered[cell + step]:
                cell += step
                entered[cell] = direction
                break
        else:
            cell -= steps[entered[cell]]
    return cells


def _knock_through(walls: Mask, share: float, chance: random.Random) -> None:
    """Remove `share` of the walls that stand between two cells. Each makes one loop."""
    between = np.zeros_like(walls)
    between[1:-1:2, 2:-1:2] = between[2:-1:2, 1:-1:2] = True
    between &= walls
    lots = np.frombuffer(_random_bytes(4 * int(between.sum()), chance), "<u4")
    if count := math.ceil(share * len(lots)):
        walls[between] = lots > np.partition(lots, count - 1)[count - 1]


def _random_bytes(count: int, chance: random.Random) -> bytes:
    return b"".join(chance.randbytes(min(_DRAW_BYTES, count - done)) for done in range(0, count, _DRAW_BYTES))
