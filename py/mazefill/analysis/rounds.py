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

FEW_TIPS_TO_REPLAY = 1024  # with fewer tips than this, it is quicker to go on with the graph


def of_filling(grid: Grid) -> Ints:
    """The rounds of the plain sweep, but for a cell that is left with no neighbour at all. This spoils `grid`."""
    when, tips, done = np.zeros(len(grid.sides), np.int32), grid.tips(), 0
    while len(tips) > FEW_TIPS_TO_REPLAY:
        done += 1
        when[tips] = done
        tips = fill_round(grid, tips)
    if len(tips):
        edges, sides = corridors.build_graph(grid)
        begun = np.zeros(len(edges.cell), np.int32)
        for edge, time in _departures(edges, done + 1):
            begun[edge] = time
        taken = corridors.longest_first(edges, np.flatnonzero(begun))
        begun = begun[taken]
        when -= 1  # so that "never" is the greatest when unsigned: two tips may fill one corridor from both sides
        for steps, cells in enumerate(corridors.retrace(grid, edges, sides, taken)):
            np.minimum.at(when.view(np.uint32), cells, (begun[: len(cells)] + (steps - 1)).view(np.uint32))
        when += 1
    return when


def _departures(edges: Graph, now: int) -> Iterator[tuple[int, int]]:
    """Each edge along which a tip sets out, with the round in which it does. The first set out `now`."""
    node = edges.nodes()
    open_edges = np.bincount(node).tolist()
    sum_of_open = np.bincount(node, np.arange(len(node))).astype(np.int64).tolist()  # with one left, that is it
    node_of, twin, length, kept = node.data, edges.twin.data, edges.length.data, edges.kept.data
    arrivals: list[tuple[int, int]] = []
    for edge in np.flatnonzero(edges.from_tips()).tolist():
        yield edge, now
        heappush(arrivals, (now + length[edge], twin[edge]))
    while arrivals:
        now, shut = heappop(arrivals)
        here = node_of[shut]
        open_edges[here] -= 1
        sum_of_open[here] -= shut
        if open_edges[here] == 1 and not kept[shut]:
            edge = sum_of_open[here]
            yield edge, now
            heappush(arrivals, (now + length[edge], twin[edge]))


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
