"""The floor as one byte per cell, with a bit for each side that leads to more floor.

The solvers write `array[index]` and never `take`, `compress` or `repeat` in a loop. Natively there is little in it,
but in WebAssembly those copy each element by a call of its own, and take two to five times as long.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from numpy.lib.stride_tricks import as_strided
from numpy.typing import NDArray

from mazefill.model.maze import Cell, Ints, Mask

Bytes = NDArray[np.uint8]

SOUTH, EAST, NORTH, WEST = SIDES = (1, 2, 4, 8)
KEPT = 16  # marks a cell that is never filled

Y = 1 << 32  # one row down, in a packed point
BAND = 1 << 18  # cells to work on at a time, so that they and the arrays made from them stay in the processor's cache


def table(rule: Callable[[int], int]) -> bytes:
    """What `rule` gives for each byte."""
    return bytes(map(rule, range(256)))


def look_up(values: bytes, sides: Bytes) -> Bytes:
    """A read-only array of what a table gives for each of `sides`. Bytes need no widening to index it this way."""
    return np.frombuffer(sides.tobytes().translate(values), np.uint8)


# The side by which a step arrives. With KEPT there is no step, and the side stays as it is.
BACK = table(lambda side: {SOUTH: NORTH, EAST: WEST, NORTH: SOUTH, WEST: EAST}.get(side, side % KEPT))


@dataclass(frozen=True, eq=False)
class Grid:
    """Cells are numbered in reading order. No side leads off the grid, so a step needs no check."""

    sides: Bytes  # flat; 0 for a wall
    width: int
    step: Ints  # what a step through one side adds to a cell's number; 0 for any other index

    @classmethod
    def of(cls, sides: Bytes) -> Grid:
        """The grid with the two-dimensional array `sides`."""
        width = sides.shape[1]
        step = np.zeros(2 * KEPT, np.intp)
        step[list(SIDES)] = width, 1, -width, -1
        return cls(sides.ravel(), width, step)

    def through(self, cells: Ints, sides: Bytes) -> tuple[Ints, Bytes]:
        """The cell beyond one side of each of `cells`, and the side by which it is entered."""
        return cells + self.step[sides.astype(np.intp)], look_up(BACK, sides)

    def moves(self) -> tuple[Ints, Ints]:
        """A kind for each cell, and for each kind what a step through each of the four sides adds: 0 if it is shut."""
        return self.sides, self.step[np.arange(2 * KEPT)[:, None] & SIDES]

    def keeping(self, cells: Iterable[Cell] = ()) -> Grid:
        """A copy to fill, in which `cells` are kept."""
        copy = replace(self, sides=self.sides.copy())
        for cell in cells:
            copy.sides[self.number(cell)] |= KEPT
        return copy

    def tips(self) -> Ints:
        """The cells that are tips of dead ends."""
        bands = range(0, len(self.sides), BAND)
        return np.concatenate([first + np.flatnonzero(is_tip(self.sides[first : first + BAND])) for first in bands])

    def steps(self) -> int:
        """How many pairs of cells are joined."""
        whole = len(self.sides) // 8 * 8  # counting eight cells at a time is much quicker
        eights = self.sides[:whole].view(np.uint64) & np.uint64(0x0F0F0F0F0F0F0F0F)
        return (int(np.bitwise_count(eights).sum()) + int(np.bitwise_count(self.sides[whole:] % KEPT).sum())) // 2

    def walked(self, route: Ints) -> tuple[Ints, Bytes]:
        """The numbers of the N×2 cells of `route`, and the side by which it leaves each but the last."""
        dx, dy = np.diff(route, axis=0).T
        sides = np.array([NORTH, WEST, 0, EAST, SOUTH], np.uint8)[2 + dx + 2 * dy]
        cells = self.numbers(*route.astype(np.intp).T)
        cells[1:], _ = self.through(cells[:-1], sides)
        return cells, sides

    def number(self, cell: Cell) -> int:
        """The number of the cell at (x, y)."""
        return int(self.numbers(*map(np.intp, cell)))

    def numbers(self, x: Any, y: Any) -> Ints:
        """The numbers of the cells in columns `x` and rows `y`."""
        return y * self.width + x

    def image(self, values: NDArray[Any]) -> NDArray[Any]:
        """A view of `values`, one for each cell, in rows and columns."""
        return values.reshape(-1, self.width)

    def xy(self, cells: Ints) -> Ints:
        """Column and row of `cells`, as an N×2 array."""
        return unpacked(self.packed(cells))

    def packed(self, cells: Ints) -> Ints:
        """Each cell as x + y * Y. numpy works on one number several times as fast as on a pair."""
        points = (cells // self.width).astype(np.int64, copy=False)
        points *= Y - self.width
        points += cells
        return points


def unpacked(points: Ints) -> Ints:
    """The N×2 array of x and y that lie side by side in the bytes of packed `points`."""
    return points.astype("<i8", copy=False).view("<i4").reshape(-1, 2)


def open_sides(walls: Mask, wall_below: Mask | None = None, wall_beside: Mask | None = None) -> Bytes:
    """The sides of each floor cell that lead to another, unless one of the thin walls between cells is in the way.

    >>> open_sides(np.array([[0, 0], [1, 0]], bool)).tolist() == [[EAST, WEST | SOUTH], [0, NORTH]]
    True
    """
    rows, cols = walls.shape
    sides = np.zeros((rows, cols), np.uint8)
    height = max(BAND // max(cols, 1), 1)
    for top in range(0, rows, height):
        band = slice(top, top + height + 1)  # one row more, to see what lies below the last
        blocked, found = compact(walls[band]), sides[band]
        below, beside = blocked[:-1] | blocked[1:], blocked[:, :-1] | blocked[:, 1:]
        if wall_below is not None and wall_beside is not None:
            below |= compact(wall_below[top : top + height])
            beside |= compact(wall_beside[band])
        down, across = (~below).view(np.uint8), (~beside).view(np.uint8)
        found[:-1] |= down * SOUTH
        found[1:] |= down * NORTH
        found[:, :-1] |= across * EAST
        found[:, 1:] |= across * WEST
    return sides


def compact(mask: Mask) -> Mask:
    """`mask` with its cells side by side in memory. Every other byte is best read as the low halves of pairs."""
    if mask.strides[1] != 2 or mask.shape[1] < 2:
        return np.ascontiguousarray(mask)
    rows, cols = mask.shape
    pairs = as_strided(mask, (rows, 2 * cols - 2), (mask.strides[0], 1)).view("<u2")  # the last cell has no partner
    cells = np.empty(mask.shape, np.uint8)
    cells[:, :-1], cells[:, -1] = pairs, mask[:, -1]
    return cells.view(bool)


def is_tip(sides: Bytes) -> Mask:
    """Whether a cell is the tip of a dead end: it has exactly one open side, and is not kept."""
    fewer = sides - 1  # a wall wraps round to 255
    return (sides & fewer == 0) & (fewer < WEST)


def blocks(walls: Mask) -> Mask:
    """The 2×2 blocks with no wall in them, each by its top left cell. The mask is a row and a column smaller."""
    return ~(walls[:-1, :-1] | walls[:-1, 1:] | walls[1:, :-1] | walls[1:, 1:])


def rooms(walls: Mask) -> Mask:
    """The floor that is more than one cell wide: every cell of a block."""
    block, wide = blocks(walls), np.zeros(walls.shape, bool)
    for corner in wide[:-1, :-1], wide[:-1, 1:], wide[1:, :-1], wide[1:, 1:]:
        corner |= block
    return wide
