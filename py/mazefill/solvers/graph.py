"""Dead-end filling on a graph of the corridors, where a dead end of any length is one edge and goes in one step.

A node is a cell of the grid, and an edge is the stretch of corridor between two nodes. `corridors` and `straights`
build the graph. Here it is pruned and contracted, and what was found on the smaller graph is carried back.
"""

from typing import NamedTuple

import numpy as np

from mazefill.model.maze import Ints, Mask

# What `Merger.into` holds for an edge that is no part of a longer one: it was in a ring with no junction, or it was
# removed. Both are negative, so that they index two extra items at the end of an array.
IN_RING, DROPPED = -2, -1


class Graph(NamedTuple):
    """Arrays with an item for each directed edge, sorted by the cell that it leaves. A corridor is two such edges."""

    cell: Ints  # the grid's number of the node that the edge leaves
    twin: Ints  # the same stretch, walked the other way
    length: Ints  # in steps
    kept: Mask  # whether the cell is one that is never filled

    def firsts(self) -> Mask:
        """Whether each edge is the first to leave its cell, with one more True at the end."""
        return firsts(self.cell)

    def nodes(self) -> Ints:
        """For each edge, the node that it leaves, numbered from 0 in the order of their cells."""
        return np.cumsum(self.firsts()[:-1]) - 1

    def from_tips(self) -> Mask:
        """The edges that leave the tip of a dead end."""
        first = self.firsts()
        return first[:-1] & first[1:] & ~self.kept

    def to_or_from_tips(self) -> Mask:
        """The edges with a tip at either end."""
        from_tip = self.from_tips()
        return from_tip | from_tip[self.twin]


class Merger(NamedTuple):
    """For each edge of a graph, the edge of the next graph that it became part of, and how far along it begins."""

    into: Ints
    offset: Ints


def firsts(values: Ints) -> Mask:
    """Whether each of the sorted `values` is the first of its kind, with one more True at the end."""
    first = np.ones(len(values) + 1, bool)
    np.not_equal(values[1:], values[:-1], out=first[1:-1])
    return first


def without_dead_ends(edges: Graph) -> tuple[Graph, list[Merger]]:
    """The graph without its dead ends, and the mergers that led to it.

    Drop the edges that end in a tip, join the edges that now meet only each other, and repeat. A new tip needs two old
    ones, so each round at least halves the tips.
    """
    mergers = []
    dead = edges.to_or_from_tips()
    while True:
        edges, merger = merge_chains(edges, dead)
        mergers.append(merger)
        dead = edges.to_or_from_tips()
        if not dead.any():
            return edges, mergers


def dropped_edges(mergers: list[Merger]) -> Mask:
    """Which edges of the first graph were left out in one of `mergers`."""
    gone = np.zeros(len(mergers[-1].into), bool)
    for merger in reversed(mergers):
        gone = np.append(gone, [False, True])[merger.into]  # a IN_RING stands, and what was DROPPED is gone
    return gone


def undo_mergers(entered: Ints, mergers: list[Merger]) -> Ints:
    """Carry the step at which a route enters each edge (or -1) back through `mergers`, to the first graph."""
    for merger in reversed(mergers):
        whole = np.append(entered, [-1, -1])[merger.into]
        entered = np.where(whole < 0, -1, whole + merger.offset)
    return entered


def merge_chains(edges: Graph, unwanted: Mask) -> tuple[Graph, Merger]:
    """Leave out the `unwanted` edges, and make one edge of each chain that passes no junction and no kept cell."""
    left = np.flatnonzero(~unwanted)
    twin = _renumbered(left, len(unwanted), DROPPED)[edges.twin[left]]
    edges = Graph(edges.cell[left], twin, edges.length[left], edges.kept[left])

    # Where just two edges leave a cell, each carries on from the other's twin.
    first = edges.firsts()
    pair = np.flatnonzero(first[:-2] & ~first[1:-1] & first[2:] & ~edges.kept[:-1])
    head = np.arange(len(left))
    head[pair], head[pair + 1] = twin[pair + 1], twin[pair]
    inner = np.zeros(len(left), bool)
    inner[pair] = inner[pair + 1] = True
    offset = edges.length[head] * inner

    # Pointer jumping: each edge looks twice as far back in every round, until all have found the first edge of their
    # chain. A ring has none, so the loop ends when a round changes nothing.
    searching = -1
    while searching != (searching := int(np.count_nonzero(inner[head]))) and searching:
        offset += offset[head]
        head = head[head]

    heads = np.flatnonzero(~inner)
    whole = _renumbered(heads, len(left), IN_RING)[head]
    back = twin[heads]  # the last edge of the same chain, walked in the other direction
    length = offset[back] + edges.length[heads]
    merger = Merger(np.full(len(unwanted), DROPPED), np.zeros(len(unwanted), np.int32))
    merger.into[left], merger.offset[left] = whole, offset
    return Graph(edges.cell[heads], whole[back], length, edges.kept[heads]), merger


def _renumbered(chosen: Ints, total: int, otherwise: int) -> Ints:
    numbers = np.full(total, otherwise)
    numbers[chosen] = np.arange(len(chosen))
    return numbers
