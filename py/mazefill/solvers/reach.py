"""The floor that can be walked to from a cell."""

import numpy as np

from mazefill.labels import regions
from mazefill.maze import Cell, Mask


def reached(walls: Mask, cell: Cell) -> Mask:
    """The floor cells connected to `cell`; none if it is a wall.

    >>> reached(np.array([[0, 0, 1, 0]], bool), (0, 0)).astype(int)
    array([[1, 1, 0, 0]])
    """
    x, y = cell
    floor = regions(~walls)
    chosen = np.zeros(floor.total + 1, bool)
    chosen[floor.number[(floor.row == y) & (floor.begin <= x) & (x < floor.stop)]] = True
    return floor.mask(chosen)
