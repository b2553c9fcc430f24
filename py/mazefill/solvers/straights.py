"""A quicker way to build the graph, for a grid without bridges whose corridors are long and straight.

Every cell that is not the middle of a straight corridor is a node. So the edge east from a node leads to the next node
in its row, and the edge south to the next one in its column, and no corridor has to be walked.
"""

import numpy as np

from mazefill.model.maze import Ints
from mazefill.solvers.bridged import BridgedGrid
from mazefill.solvers.corridors import exits
from mazefill.solvers.graph import Graph
from mazefill.solvers.grid import BAND, EAST, NORTH, SOUTH, WEST, Bytes, Grid, look_up, table

CELLS_PER_NODE = 16  # cells of floor to a node, from which this method is quicker than filling tips and walking
SAMPLED_CELLS = 2000  # cells that are looked at to estimate that ratio

IS_NODE = table(lambda sides: sides not in (0, NORTH | SOUTH, EAST | WEST))
SCATTER = np.arange(SAMPLED_CELLS) * (5**0.5 - 1) / 2 % 1  # evenly, but in step with no row or column


def is_mostly_straight(grid: Grid) -> bool:
    """Whether this method is likely to be the quicker. Both give a right graph for any grid without bridges."""
    sides = grid.sides[(SCATTER * len(grid.sides)).astype(np.intp)]
    nodes, floor = int(np.count_nonzero(look_up(IS_NODE, sides))), int(np.count_nonzero(sides))
    return CELLS_PER_NODE * nodes < floor and not isinstance(grid, BridgedGrid)


def build_graph(grid: Grid) -> tuple[Graph, Bytes]:
    """The graph of the corridors, and the side by which each edge leaves its node."""
    bands = range(0, len(grid.sides), BAND)
    found = [first + np.flatnonzero(look_up(IS_NODE, grid.sides[first : first + BAND]).view(bool)) for first in bands]
    cell, side, kept = exits(grid, np.concatenate(found))
    east, west, south, north = (np.flatnonzero(side == one) for one in (EAST, WEST, SOUTH, NORTH))
    south, north = (edges[np.argsort(cell[edges] % grid.width, kind="stable")] for edges in (south, north))
    twin = np.empty(len(cell), np.intp)
    twin[east], twin[west], twin[south], twin[north] = west, east, north, south
    return Graph(cell, twin, ((cell[twin] - cell) // grid.step[side]).astype(np.int32), kept), side


def trace(grid: Grid, edges: Graph, sides: Bytes, entered: Ints) -> Ints | None:
    """The cells of the route that enters each of `edges` after `entered` steps, or never where that is negative."""
    taken = np.flatnonzero(entered >= 0)
    if not len(taken):
        return None
    taken = taken[np.argsort(entered[taken])]
    route = np.zeros(entered[taken[-1]] + edges.length[taken[-1]] + 1, np.intp)
    route[entered[taken] + 1] = np.diff(grid.step[sides[taken]], prepend=0)
    np.cumsum(route, out=route)  # the changes of step add up to the steps
    route[0] = edges.cell[taken[0]]
    return np.cumsum(route, out=route)  # and the steps to the cells
