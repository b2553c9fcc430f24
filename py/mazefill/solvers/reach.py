"""The floor that can be walked to from a cell."""

import numpy as np

from mazefill.masks.labels import Regions, components, regions
from mazefill.model.maze import NO_BRIDGES, Cell, Ints, Mask
from mazefill.solvers.bridged import grid_of
from mazefill.solvers.grid import EAST, NORTH, SOUTH, WEST, Bytes, Grid, look_up
from mazefill.solvers.wavefront import flood

WAY_BACK = bytes([0, NORTH, WEST, SOUTH, EAST]).ljust(256, b"\0")  # for each mark that a flood leaves


def reached(walls: Mask, cell: Cell, bridges: Ints = NO_BRIDGES) -> Mask:
    """The floor cells connected to `cell`; none if it is a wall. At a bridge, the upper passage counts.

    >>> reached(np.array([[0, 0, 1, 0]], bool), (0, 0)).astype(int)
    array([[1, 1, 0, 0]])
    """
    if len(bridges):
        grid = grid_of(walls, bridges)
        piece = label_pieces(grid)
        return (grid.image(piece) == piece[grid.number(cell)]) & ~walls
    floor = regions(~walls)
    return floor.mask(regions_holding(floor, [cell]))


def sides_towards(walls: Mask, end: Cell, bridges: Ints = NO_BRIDGES) -> Bytes:
    """For each cell, the side by which a shortest way to `end` leaves it, or 0. A bridge has one for each passage.

    >>> sides_towards(np.array([[0, 0, 0, 1, 0]], bool), (1, 0)).tolist() == [[EAST, 0, WEST, 0, 0]]
    True
    """
    grid = grid_of(walls, bridges)
    marks = np.zeros_like(grid.sides)
    for _ in flood(grid, [grid.number(end)], marks):
        pass
    sides = look_up(WAY_BACK, marks)
    return (sides[::2] | sides[1::2] if len(bridges) else sides.copy()).reshape(walls.shape)


def regions_holding(floor: Regions, cells: list[Cell]) -> Mask:
    """For each region's number, whether one of `cells` lies in it."""
    chosen = np.zeros(floor.total + 1, bool)
    for x, y in cells:
        chosen[floor.number[(floor.row == y) & (floor.begin <= x) & (x < floor.stop)]] = True
    return chosen


def label_pieces(grid: Grid) -> Ints:
    """For each cell of `grid`, the lowest one that it is connected to."""
    here, there = [], []
    for side in SOUTH, EAST:
        here.append(np.flatnonzero(grid.sides & side))
        there.append(grid.through(here[-1], np.full(len(here[-1]), side, np.uint8))[0])
    return components(len(grid.sides), np.concatenate(here), np.concatenate(there))
