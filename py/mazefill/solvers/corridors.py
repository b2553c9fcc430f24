"""From the grid to a graph of its corridors and back, in a number of rounds that does not depend on their lengths.

The nodes are the junctions, the tips of dead ends and the kept cells, with more along the corridors so that the next
node is never far. To find the edges, a walker leaves by every open side of every node, and all walk at once.
"""

import math
from collections.abc import Iterator

import numpy as np

from mazefill.model.maze import Ints, Mask
from mazefill.solvers.graph import Graph
from mazefill.solvers.grid import BAND, KEPT, SIDES, Bytes, Grid, look_up, table

SPACING = (20, 64)  # least and most cells between nodes: closer means fewer rounds, but a larger graph
BATCH = 12_000  # walkers who set out together: enough to be worth the calls to numpy
BATCHES_PER_AREA = 5  # batches that share one part of the grid, which stays in the processor's cache meanwhile
STEPS_PER_CHECK = 8  # steps between two checks of which walkers have arrived

ALWAYS_NODE = table(lambda sides: sides > KEPT or (sides % KEPT).bit_count() not in (0, 2))


def build_graph(grid: Grid) -> tuple[Graph, Bytes]:
    """The graph of the corridors, and the side by which each edge leaves its node."""
    nodes = _nodes(grid)
    sides = grid.sides[nodes]
    cell, side, kept = exits(grid, nodes)
    keys = _edge_key(cell, side)
    twin, length = np.empty(len(cell), np.intp), np.zeros(len(cell), np.int32)
    grid.sides[nodes] = KEPT  # with no open side, a node stops every walker that arrives
    for batch in _batches(len(cell)):
        edge = batch[length[batch] == 0]
        arrival, way_in, walked = _walk(grid, cell[edge], side[edge])
        twin[edge] = back = np.searchsorted(keys, _edge_key(arrival, way_in))
        twin[back] = edge
        length[edge] = length[back] = walked
    grid.sides[nodes] = sides
    return Graph(cell, twin, length, kept), side


def exits(grid: Grid, nodes: Ints) -> tuple[Ints, Bytes, Mask]:
    """For each open side of each of `nodes`: the cell, that side, and whether the cell is kept."""
    sides = grid.sides[nodes]
    bits = np.flatnonzero(np.unpackbits(sides & np.uint8(KEPT - 1), bitorder="little").view(bool))
    return nodes[bits >> 3], np.array(SIDES, np.uint8)[bits & 7], sides[bits >> 3] >= KEPT


def cut(grid: Grid, cells: Ints, sides: Bytes) -> None:
    """Shut one side of each of `cells`, and the side that faces it."""
    np.subtract.at(grid.sides, cells, sides)
    ahead, facing = grid.through(cells, sides)
    np.subtract.at(grid.sides, ahead, facing & grid.sides[ahead])


def trace(grid: Grid, edges: Graph, sides: Bytes, entered: Ints) -> Ints | None:
    """The cells of the route that enters each of `edges` after `entered` steps, or never where that is negative."""
    taken = longest_first(edges, np.flatnonzero(entered >= 0))
    if not len(taken):
        return None
    place = entered[taken].astype(np.intp)
    last = taken[place.argmax()]
    route = np.empty(entered[last] + edges.length[last] + 1, np.intp)
    route[-1] = edges.cell[edges.twin[last]]
    for steps, cells in enumerate(retrace(grid, edges, sides, taken)):
        route[steps:][place[: len(cells)]] = cells
    return route


def longest_first(edges: Graph, taken: Ints) -> Ints:
    """The edges `taken`, in the order that `retrace` needs."""
    return taken[np.argsort(-edges.length[taken])]


def retrace(grid: Grid, edges: Graph, sides: Bytes, taken: Ints) -> Iterator[Ints]:
    """Walk the edges `taken` at once. At each step, give the cells of those that go on, which are always the first."""
    cell, way_out, length = edges.cell[taken], sides[taken], edges.length[taken]
    for walking in np.searchsorted(-length, -np.arange(length[0])).tolist():
        yield (cell := cell[:walking])
        cell, way_in = grid.through(cell, way_out[:walking])
        way_out = grid.sides[cell] ^ way_in


def _nodes(grid: Grid) -> Ints:
    spacing = min(max(math.isqrt(len(grid.sides)) // 16, SPACING[0]), SPACING[1])
    # One cell in each stretch, picked by a hash so that no regular corridor can slip between them.
    stretch = np.arange(0, min(len(grid.sides), BAND), spacing, dtype=np.uint32)
    picked = (stretch + ((stretch + 1) * stretch * np.uint32(0x9E3779B1) >> 16) % spacing).astype(np.intp)
    found = []
    for first in range(0, len(grid.sides), BAND):
        sides = grid.sides[first : first + BAND]
        node = look_up(ALWAYS_NODE, sides).view(bool).copy()
        along = picked[picked < len(sides)]
        node[along] = sides[along] != 0
        found.append(first + np.flatnonzero(node))
    return np.concatenate(found)


def _batches(edges: int) -> Iterator[Ints]:
    """The edges in batches. Neighbours go in different ones, since walking an edge also settles its twin."""
    for first in range(0, edges, BATCHES_PER_AREA * BATCH):
        last = min(first + BATCHES_PER_AREA * BATCH, edges)
        batches = -(-(last - first) // BATCH)
        for batch in range(batches):
            yield np.arange(first + batch, last, batches)


def _walk(grid: Grid, cell: Ints, way_out: Bytes) -> tuple[Ints, Bytes, Ints]:
    """Follow each corridor to a node. Returns that node, the side by which it was entered, and the distance."""
    cell, way_in = grid.through(cell, way_out)
    walker = np.arange(len(cell))
    arrival, last_way_in, length = np.empty_like(cell), np.empty_like(way_in), np.empty(len(cell), np.int32)
    walked = 1
    while len(walker):
        lap = np.empty((STEPS_PER_CHECK, len(walker)), np.uint8)
        for way_on in lap:
            np.bitwise_xor(grid.sides[cell], way_in, out=way_on)  # a corridor has two sides: take the other
            cell, way_in = grid.through(cell, way_on)
        moved = lap < KEPT
        arrival[walker], last_way_in[walker] = cell, way_in
        length[walker] = moved.view(np.uint8).sum(0, np.uint8) + np.int32(walked)
        (going,) = moved[-1].nonzero()
        walker, cell, way_in = walker[going], cell[going], way_in[going]
        walked += STEPS_PER_CHECK
    return arrival, last_way_in, length


def _edge_key(cell: Ints, side: Bytes) -> Ints:
    """One number for a cell and a side, in the same order as the edges. It fits in 32 bits for 500 million cells."""
    return cell * 4 + ((side >> 1) - (side >> 3))
