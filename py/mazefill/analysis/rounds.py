"""The round, from 1, in which each cell of a grid is filled or flooded, or 0 for never."""

from array import array
from collections.abc import Iterable, Iterator
from heapq import heappop, heappush

import numpy as np

from mazefill.model.maze import Ints
from mazefill.solvers import corridors
from mazefill.solvers.fill import fill_round
from mazefill.solvers.graph import Graph
from mazefill.solvers.grid import Grid
from mazefill.solvers.wavefront import Front

FEW_TIPS = 1024  # with fewer tips than this, it is quicker to go on by the map


def of_filling(grid: Grid) -> Ints:
    """The rounds of the plain sweep, but for a cell that is left with no neighbour at all. This spoils `grid`."""
    when, tips, done = np.zeros(len(grid.sides), np.int32), grid.tips(), 0
    while len(tips) > FEW_TIPS:
        done += 1
        when[tips] = done
        tips = fill_round(grid, tips)
    if len(tips):
        ways, sides = corridors.build_graph(grid)
        begun = np.zeros(len(ways.cell), np.int32)
        for way, time in _departures(ways, done + 1):
            begun[way] = time
        taken = corridors.longest_first(ways, np.flatnonzero(begun))
        begun = begun[taken]
        when -= 1  # so that "never" is the greatest when unsigned: two tips may fill one corridor from both sides
        for steps, cells in enumerate(corridors.retrace(grid, ways, sides, taken)):
            np.minimum.at(when.view(np.uint32), cells, (begun[: len(cells)] + (steps - 1)).view(np.uint32))
        when += 1
    return when


def _departures(ways: Graph, now: int) -> Iterator[tuple[int, int]]:
    """Each way along which a tip sets out, with the round in which it does. The first set out `now`."""
    station = ways.stations()
    open_ways = np.bincount(station).tolist()
    sum_of_open = np.bincount(station, np.arange(len(station))).astype(np.int64).tolist()  # with one left, that is it
    station_of, twin, length, kept = station.data, ways.twin.data, ways.length.data, ways.kept.data
    arrivals: list[tuple[int, int]] = []
    for way in np.flatnonzero(ways.from_tips()).tolist():
        yield way, now
        heappush(arrivals, (now + length[way], twin[way]))
    while arrivals:
        now, shut = heappop(arrivals)
        here = station_of[shut]
        open_ways[here] -= 1
        sum_of_open[here] -= shut
        if open_ways[here] == 1 and not kept[shut]:
            way = sum_of_open[here]
            yield way, now
            heappush(arrivals, (now + length[way], twin[way]))


def of_flooding(fronts: Iterable[Front], size: int) -> Ints:
    """The round in which each of `size` cells is in one of `fronts`."""
    when, cells, counts = np.zeros(size, np.int32), array("i"), array("i")
    for front in fronts:
        counts.append(len(front))
        if isinstance(front, list):
            cells.fromlist(front)
        else:
            cells.frombytes(front.astype(np.int32).tobytes())
    when[np.asarray(cells)] = np.arange(1, len(counts) + 1, dtype=np.int32).repeat(counts)
    return when
