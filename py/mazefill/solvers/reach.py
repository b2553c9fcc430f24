"""The floor that can be walked to from a cell."""

import numpy as np

from mazefill.geometry.labels import Regions, regions
from mazefill.maze import Cell, Mask


def reached(walls: Mask, cell: Cell) -> Mask:
    """The floor cells connected to `cell`; none if it is a wall.

    >>> reached(np.array([[0, 0, 1, 0]], bool), (0, 0)).astype(int)
    array([[1, 1, 0, 0]])
    """
    floor = regions(~walls)
    return floor.mask(holding(floor, [cell]))


def holding(floor: Regions, cells: list[Cell]) -> Mask:
    """For each region's number, whether one of `cells` lies in it."""
    chosen = np.zeros(floor.total + 1, bool)
    for x, y in cells:
        chosen[floor.number[(floor.row == y) & (floor.begin <= x) & (x < floor.stop)]] = True
    return chosen
