"""The shortest route over the graph of corridors: Dijkstra's search, settling all the nearest nodes at once."""

import numpy as np

from mazefill.model.maze import Ints
from mazefill.solvers.graph import Graph

FAR = 1 << 30  # cells: longer than any route, and safe to add an edge to in 32 bits
STRIDE = 8  # how far past the nearest waiting junction a round reaches, in edges of the mean length


def route(edges: Graph, starts: list[int], goals: list[int]) -> Ints:
    """For each edge, the step at which a shortest route from one of `starts` to one of `goals` enters it, or -1."""
    entered = np.full(len(edges.cell), -1, np.int32)
    first = edges.firsts()[:-1]
    origin = np.cumsum(first) - 1  # junctions are numbered in order
    kept = np.flatnonzero(first & edges.kept)
    sources, targets = (origin[kept[(edges.cell[kept, None] == cells).any(1)]] for cells in (starts, goals))
    if not len(sources) or not len(targets):
        return entered

    distance, via = _search(edges, np.flatnonzero(first), origin[edges.twin], sources, targets)
    junction = targets[distance[targets].argmin()]
    while 0 < distance[junction] < FAR:
        edge = via[junction]
        junction = origin[edge]
        entered[edge] = distance[junction]
    return entered


def _search(edges: Graph, firsts: Ints, target: Ints, sources: Ints, targets: Ints) -> tuple[Ints, Ints]:
    """The distance to each junction and the edge that leads there, exact as far out as the nearest of `targets`."""
    lasts = np.append(firsts[1:], len(target)) - 1
    exits = np.minimum(firsts[:, None] + np.arange(4), lasts[:, None])  # with fewer than four, the last is repeated
    length = edges.length[exits]
    length[:, 1:][exits[:, 1:] == exits[:, :-1]] = FAR - 1
    stride = STRIDE * int(edges.length.mean())

    distance, via = np.full(len(firsts), FAR, np.int32), np.zeros(len(firsts), np.intp)
    distance[sources] = 0
    waiting, promised = sources, distance[sources]
    while len(waiting) and (nearest := int(promised.min())) < distance[targets].min():
        current = promised == distance[waiting]  # or else a shorter path there has been found since
        near = promised <= nearest + stride
        now, later = np.flatnonzero(current & near), np.flatnonzero(current & ~near)
        front = waiting[now]
        edge = exits.take(front, axis=0).ravel()
        reach = length.take(front, axis=0).ravel() + promised[now].repeat(4)
        there = target[edge]

        shorter = np.flatnonzero(reach < distance[there])
        edge, reach, there = edge[shorter], reach[shorter], there[shorter]
        np.minimum.at(distance, there, reach)
        best = reach == distance[there]
        via[there[best]] = edge[best]
        chosen = via[there] == edge  # of several equally good edges to a junction, one
        waiting = np.concatenate([waiting[later], there[chosen]])
        promised = np.concatenate([promised[later], reach[chosen]])
    return distance, via
