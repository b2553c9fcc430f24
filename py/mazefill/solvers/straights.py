"""A map that needs no walkers, for a flat grid whose corridors are long and straight.

Every cell that is not the middle of a straight corridor is a station. So the way east from a station leads to the next
one in its row, and the way south to the next one in its column.
"""

import numpy as np

from mazefill.model.maze import Ints
from mazefill.solvers.bridged import BridgedGrid
from mazefill.solvers.corridors import exits
from mazefill.solvers.graph import Graph
from mazefill.solvers.grid import BAND, EAST, NORTH, SOUTH, WEST, Bytes, Grid, look_up, table

LONG = 16  # cells of floor to a station, from which this map is quicker than filling tips and walking
SAMPLE = 2000  # cells that are looked at to tell

STATION = table(lambda sides: sides not in (0, NORTH | SOUTH, EAST | WEST))
SCATTER = np.arange(SAMPLE) * (5**0.5 - 1) / 2 % 1  # evenly, but in step with no row or column


def suits(grid: Grid) -> bool:
    """Whether `grid` seems to be such a grid. Either map is right for any that is flat."""
    sides = grid.sides[(SCATTER * len(grid.sides)).astype(np.intp)]
    stations, floor = int(np.count_nonzero(look_up(STATION, sides))), int(np.count_nonzero(sides))
    return LONG * stations < floor and not isinstance(grid, BridgedGrid)


def build_graph(grid: Grid) -> tuple[Graph, Bytes]:
    """The map of the ways from station to station, and the side by which each way leaves its station."""
    bands = range(0, len(grid.sides), BAND)
    found = [first + np.flatnonzero(look_up(STATION, grid.sides[first : first + BAND]).view(bool)) for first in bands]
    cell, side, kept = exits(grid, np.concatenate(found))
    east, west, south, north = (np.flatnonzero(side == one) for one in (EAST, WEST, SOUTH, NORTH))
    south, north = (ways[np.argsort(cell[ways] % grid.width, kind="stable")] for ways in (south, north))
    twin = np.empty(len(cell), np.intp)
    twin[east], twin[west], twin[south], twin[north] = west, east, north, south
    return Graph(cell, twin, ((cell[twin] - cell) // grid.step[side]).astype(np.int32), kept), side


def trace(grid: Grid, ways: Graph, sides: Bytes, entered: Ints) -> Ints | None:
    """The cells of the route that enters each of `ways` after `entered` steps, or never where that is negative."""
    taken = np.flatnonzero(entered >= 0)
    if not len(taken):
        return None
    taken = taken[np.argsort(entered[taken])]
    route = np.zeros(entered[taken[-1]] + ways.length[taken[-1]] + 1, np.intp)
    route[entered[taken] + 1] = np.diff(grid.step[sides[taken]], prepend=0)
    np.cumsum(route, out=route)  # the changes of step add up to the steps
    route[0] = ways.cell[taken[0]]
    return np.cumsum(route, out=route)  # and the steps to the cells
