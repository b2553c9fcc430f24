"""From the grid to a map of its corridors and back, in a number of rounds that does not depend on their lengths.

Stations stand at the junctions, the tips and the kept cells, and here and there along the corridors so that the next
is never far. A walker leaves by every open side of every station, and they all walk at once.
"""

import math
from collections.abc import Iterator

import numpy as np

from mazefill.model.maze import Ints, Mask
from mazefill.solvers.graph import Graph
from mazefill.solvers.grid import BAND, KEPT, SIDES, Bytes, Grid, look_up, table

SPACING = (20, 64)  # least and most cells between stations: closer means fewer rounds, but a larger map
CROWD = 12_000  # walkers who set out together: enough to be worth the calls to numpy
TURNS = 5  # crowds that share one part of the grid, which stays in the processor's cache meanwhile
LAP = 8  # steps between looks at who has arrived

ALWAYS_STATION = table(lambda sides: sides > KEPT or (sides % KEPT).bit_count() not in (0, 2))


def build_graph(grid: Grid) -> tuple[Graph, Bytes]:
    """The map of the ways from station to station, and the side by which each way leaves its station."""
    stations = _stations(grid)
    sides = grid.sides[stations]
    cell, side, kept = exits(grid, stations)
    names = _name(cell, side)
    twin, length = np.empty(len(cell), np.intp), np.zeros(len(cell), np.int32)
    grid.sides[stations] = KEPT  # with no open side, a station holds whoever arrives
    for crowd in _crowds(len(cell)):
        way = crowd[length[crowd] == 0]
        arrival, way_in, walked = _walk(grid, cell[way], side[way])
        twin[way] = back = np.searchsorted(names, _name(arrival, way_in))
        twin[back] = way
        length[way] = length[back] = walked
    grid.sides[stations] = sides
    return Graph(cell, twin, length, kept), side


def exits(grid: Grid, stations: Ints) -> tuple[Ints, Bytes, Mask]:
    """For each open side of each of `stations`: the cell, that side, and whether the cell is kept."""
    sides = grid.sides[stations]
    bits = np.flatnonzero(np.unpackbits(sides & np.uint8(KEPT - 1), bitorder="little").view(bool))
    return stations[bits >> 3], np.array(SIDES, np.uint8)[bits & 7], sides[bits >> 3] >= KEPT


def cut(grid: Grid, cells: Ints, sides: Bytes) -> None:
    """Shut one side of each of `cells`, and the side that faces it."""
    np.subtract.at(grid.sides, cells, sides)
    ahead, facing = grid.through(cells, sides)
    np.subtract.at(grid.sides, ahead, facing & grid.sides[ahead])


def trace(grid: Grid, ways: Graph, sides: Bytes, entered: Ints) -> Ints | None:
    """The cells of the route that enters each of `ways` after `entered` steps, or never where that is negative."""
    taken = longest_first(ways, np.flatnonzero(entered >= 0))
    if not len(taken):
        return None
    place = entered[taken].astype(np.intp)
    last = taken[place.argmax()]
    route = np.empty(entered[last] + ways.length[last] + 1, np.intp)
    route[-1] = ways.cell[ways.twin[last]]
    for steps, cells in enumerate(retrace(grid, ways, sides, taken)):
        route[steps:][place[: len(cells)]] = cells
    return route


def longest_first(ways: Graph, taken: Ints) -> Ints:
    """The ways `taken`, in the order that `retrace` needs."""
    return taken[np.argsort(-ways.length[taken])]


def retrace(grid: Grid, ways: Graph, sides: Bytes, taken: Ints) -> Iterator[Ints]:
    """Walk the ways `taken` at once. At each step, give the cells of those that go on, which are always the first."""
    cell, way_out, length = ways.cell[taken], sides[taken], ways.length[taken]
    for walking in np.searchsorted(-length, -np.arange(length[0])).tolist():
        yield (cell := cell[:walking])
        cell, way_in = grid.through(cell, way_out[:walking])
        way_out = grid.sides[cell] ^ way_in


def _stations(grid: Grid) -> Ints:
    spacing = min(max(math.isqrt(len(grid.sides)) // 16, SPACING[0]), SPACING[1])
    # One cell in each stretch, picked by a hash so that no regular corridor can slip between them.
    stretch = np.arange(0, min(len(grid.sides), BAND), spacing, dtype=np.uint32)
    picked = (stretch + ((stretch + 1) * stretch * np.uint32(0x9E3779B1) >> 16) % spacing).astype(np.intp)
    found = []
    for first in range(0, len(grid.sides), BAND):
        sides = grid.sides[first : first + BAND]
        station = look_up(ALWAYS_STATION, sides).view(bool).copy()
        along = picked[picked < len(sides)]
        station[along] = sides[along] != 0
        found.append(first + np.flatnonzero(station))
    return np.concatenate(found)


def _crowds(ways: int) -> Iterator[Ints]:
    """The ways in groups. Neighbours take turns, since one who has come along a corridor saves the other going back."""
    for first in range(0, ways, TURNS * CROWD):
        last = min(first + TURNS * CROWD, ways)
        turns = -(-(last - first) // CROWD)
        for turn in range(turns):
            yield np.arange(first + turn, last, turns)


def _walk(grid: Grid, cell: Ints, way_out: Bytes) -> tuple[Ints, Bytes, Ints]:
    """Follow each corridor to a station. Returns that station, the side by which it was entered, and the distance."""
    cell, way_in = grid.through(cell, way_out)
    walker = np.arange(len(cell))
    arrival, last_way_in, length = np.empty_like(cell), np.empty_like(way_in), np.empty(len(cell), np.int32)
    walked = 1
    while len(walker):
        lap = np.empty((LAP, len(walker)), np.uint8)
        for way_on in lap:
            np.bitwise_xor(grid.sides[cell], way_in, out=way_on)  # a corridor has two sides: take the other
            cell, way_in = grid.through(cell, way_on)
        moved = lap < KEPT
        arrival[walker], last_way_in[walker] = cell, way_in
        length[walker] = moved.view(np.uint8).sum(0, np.uint8) + np.int32(walked)
        (going,) = moved[-1].nonzero()
        walker, cell, way_in = walker[going], cell[going], way_in[going]
        walked += LAP
    return arrival, last_way_in, length


def _name(cell: Ints, side: Bytes) -> Ints:
    """One number for a cell and a side, in the same order as the ways. It fits in 32 bits for 500 million cells."""
    return cell * 4 + ((side >> 1) - (side >> 3))
