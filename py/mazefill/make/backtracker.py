"""The plain square maze, carved straight into its matrix, so that it may have millions of cells."""

import math
import random
from itertools import permutations

import numpy as np
from numpy.typing import NDArray

from mazefill.make.recipe import Recipe
from mazefill.model.maze import Cell, Mask

_DIRECTIONS = (1, 0), (0, 1), (-1, 0), (0, -1)
_UNVISITED, _BORDER = 0, 5  # a visited cell holds 1 to 4: the direction in which it was entered
_DRAW_BYTES = 1 << 24  # random.randbytes overflows on very large requests


def square_walls(recipe: Recipe) -> Mask:
    """The walls of a maze of cols × rows cells, with openings at the top left and the bottom right.

    The matrix is 2·cols + 1 wide and 2·rows + 1 high. A seed gives the same maze on every platform.

    >>> square_walls(Recipe(3, 1)).astype(int)
    array([[1, 0, 1, 1, 1, 1, 1],
           [1, 0, 0, 0, 0, 0, 1],
           [1, 1, 1, 1, 1, 0, 1]])
    """
    cols, rows, rng = recipe.cols, recipe.rows, random.Random(recipe.seed)
    entered = _backtrack(cols, rows, rng)
    walls = np.ones((2 * rows + 1, 2 * cols + 1), bool)
    walls[1::2, 1::2] = False
    for direction, (dx, dy) in enumerate(_DIRECTIONS, 1):
        walls[1 - dy :: 2, 1 - dx :: 2][:rows, :cols] &= entered != direction  # the wall behind each cell
    walls[0, 1] = walls[-1, -2] = False
    if recipe.loops:
        _knock_through(walls, recipe.loops, rng)
    return walls


def openings(recipe: Recipe) -> tuple[Cell, Cell]:
    """The start and the end in that matrix."""
    return (1, 0), (2 * recipe.cols - 1, 2 * recipe.rows)


def _backtrack(cols: int, rows: int, rng: random.Random) -> NDArray[np.uint8]:
    """Walk to unvisited cells at random, backing up when there is none. Gives the direction that entered each cell."""
    width = cols + 2
    entered = bytearray([_BORDER]) * (width * (rows + 2))
    cells = np.frombuffer(entered, np.uint8).reshape(-1, width)[1:-1, 1:-1]
    cells[:] = _UNVISITED
    steps = [0, *(dx + dy * width for dx, dy in _DIRECTIONS)]
    orders = list(permutations([(direction, steps[direction]) for direction in range(1, 5)]))
    orders = [orders[byte % len(orders)] for byte in range(256)]
    order_of = _random_bytes(len(entered), rng)  # each cell tries its neighbours in an order of its own

    cell = first = width + 1
    entered[first] = 2  # downwards, through the opening
    while cell >= first:  # the directions lead back to the opening, so the walk needs no stack
        for direction, step in orders[order_of[cell]]:
            if not entered[cell + step]:
                cell += step
                entered[cell] = direction
                break
        else:
            cell -= steps[entered[cell]]
    return cells


def _knock_through(walls: Mask, share: float, rng: random.Random) -> None:
    """Remove `share` of the walls that stand between two cells. Each makes one loop."""
    between = np.zeros_like(walls)
    between[1:-1:2, 2:-1:2] = between[2:-1:2, 1:-1:2] = True
    between &= walls
    lots = np.frombuffer(_random_bytes(4 * int(between.sum()), rng), "<u4")
    if count := math.ceil(share * len(lots)):
        walls[between] = lots > np.partition(lots, count - 1)[count - 1]


def _random_bytes(count: int, rng: random.Random) -> bytes:
    return b"".join(rng.randbytes(min(_DRAW_BYTES, count - done)) for done in range(0, count, _DRAW_BYTES))
