"""Dead-end filling on a map of the corridors, where a dead end of any length goes in one stroke."""

from typing import NamedTuple

import numpy as np

from mazefill.model.maze import Ints, Mask

# What can become of a way, other than being part of a longer one. Both index from the end of an array.
RING, DROPPED = -2, -1


class Graph(NamedTuple):
    """Each stretch of corridor is two ways, one in each direction. Ways are sorted by the cell that they leave."""

    cell: Ints
    twin: Ints  # the same stretch, walked the other way
    length: Ints
    kept: Mask  # whether the cell is one that is never filled

    def firsts(self) -> Mask:
        """Whether each way is the first to leave its cell, with one more True at the end."""
        return firsts(self.cell)

    def stations(self) -> Ints:
        """For each way, the number of the cell that it leaves, counting only cells that are on the map."""
        return np.cumsum(self.firsts()[:-1]) - 1

    def from_tips(self) -> Mask:
        """The ways that leave the tip of a dead end."""
        first = self.firsts()
        return first[:-1] & first[1:] & ~self.kept

    def to_or_from_tips(self) -> Mask:
        """The ways with a tip at either end."""
        from_tip = self.from_tips()
        return from_tip | from_tip[self.twin]


class Merger(NamedTuple):
    """For each way of a network, the way of the next that it became part of, and how far along that it begins."""

    into: Ints
    offset: Ints


def firsts(values: Ints) -> Mask:
    """Whether each of the sorted `values` is the first of its kind, with one more True at the end."""
    first = np.ones(len(values) + 1, bool)
    np.not_equal(values[1:], values[:-1], out=first[1:-1])
    return first


def without_dead_ends(ways: Graph) -> tuple[Graph, list[Merger]]:
    """The network without its dead ends, and the mergers that led to it.

    Drop the ways that end in a tip, join the ways that now meet only each other, and repeat. A new tip needs two old
    ones, so each round at least halves the tips.
    """
    mergers = []
    dead = ways.to_or_from_tips()
    while True:
        ways, merger = merge_chains(ways, dead)
        mergers.append(merger)
        dead = ways.to_or_from_tips()
        if not dead.any():
            return ways, mergers


def dropped_edges(mergers: list[Merger]) -> Mask:
    """Which ways of the first network were left out in one of `mergers`."""
    gone = np.zeros(len(mergers[-1].into), bool)
    for merger in reversed(mergers):
        gone = np.append(gone, [False, True])[merger.into]  # a RING stands, and what was DROPPED is gone
    return gone


def undo_mergers(entered: Ints, mergers: list[Merger]) -> Ints:
    """Carry the step at which a route enters each way (or -1) back through `mergers`, to the first network."""
    for merger in reversed(mergers):
        whole = np.append(entered, [-1, -1])[merger.into]
        entered = np.where(whole < 0, -1, whole + merger.offset)
    return entered


def merge_chains(ways: Graph, unwanted: Mask) -> tuple[Graph, Merger]:
    """Leave out the `unwanted` ways, and make one way of each chain that passes no junction and no kept cell."""
    left = np.flatnonzero(~unwanted)
    twin = _renumbered(left, len(unwanted), DROPPED)[ways.twin[left]]
    ways = Graph(ways.cell[left], twin, ways.length[left], ways.kept[left])

    # Where just two ways leave a cell, each carries on from the other's twin.
    first = ways.firsts()
    pair = np.flatnonzero(first[:-2] & ~first[1:-1] & first[2:] & ~ways.kept[:-1])
    head = np.arange(len(left))
    head[pair], head[pair + 1] = twin[pair + 1], twin[pair]
    inner = np.zeros(len(left), bool)
    inner[pair] = inner[pair + 1] = True
    offset = ways.length[head] * inner

    # Each way looks twice as far back in every round, until all have found the head of their chain. A ring has none.
    searching = -1
    while searching != (searching := int(np.count_nonzero(inner[head]))) and searching:
        offset += offset[head]
        head = head[head]

    heads = np.flatnonzero(~inner)
    whole = _renumbered(heads, len(left), RING)[head]
    back = twin[heads]  # the last way of the same chain, walked in the other direction
    length = offset[back] + ways.length[heads]
    merger = Merger(np.full(len(unwanted), DROPPED), np.zeros(len(unwanted), np.int32))
    merger.into[left], merger.offset[left] = whole, offset
    return Graph(ways.cell[heads], whole[back], length, ways.kept[heads]), merger


def _renumbered(chosen: Ints, total: int, otherwise: int) -> Ints:
    numbers = np.full(total, otherwise)
    numbers[chosen] = np.arange(len(chosen))
    return numbers
