"""Which steps of a maze lie on loops. Going round inside a room is no loop, unless there is a pillar to go round."""

import random

import numpy as np

from mazefill.masks.labels import components, regions
from mazefill.model.maze import Mask
from mazefill.solvers import corridors
from mazefill.solvers.fill import FEW_TIPS, fill_tips
from mazefill.solvers.graph import Graph, firsts
from mazefill.solvers.grid import EAST, NORTH, SOUTH, WEST, Bytes, Grid


def leave_loops(grid: Grid, blocks: Mask | None) -> None:
    """Shut every side of `grid` that is on no loop. `blocks` are its 2×2 blocks of floor, if it has any.

    A room that a loop passes through, or that has a pillar, stays whole.
    """
    image = grid.image(grid.sides)
    if blocks is not None:  # with its east side shut a block is no longer a ring, and joins all that it did
        image[:-1, 1:] &= ~(blocks.view(np.uint8) * SOUTH)
        image[1:, 1:] &= ~(blocks.view(np.uint8) * NORTH)
    fill_tips(grid, leave=FEW_TIPS)
    leave_cycles(grid, *corridors.build_graph(grid))
    if blocks is not None:
        room = regions(blocks)
        looped = np.zeros(room.total + 1, bool)
        looped[room.image()[(image[:-1, :-1] & (SOUTH | EAST) | image[1:, 1:] & (NORTH | WEST)) != 0]] = True
        looped[0] = False
        image |= sides_within(room.mask(looped))


def leave_cycles(grid: Grid, edges: Graph, sides: Bytes) -> None:
    """Shut every side of `grid` that is on no cycle, given what `corridors.build_graph` made of it."""
    spare = ~_on_cycles(edges)
    corridors.cut(grid, edges.cell[spare], sides[spare])
    fill_tips(grid, leave=0)


def sides_within(blocks: Mask) -> Bytes:
    """For each cell, the sides that lead to another cell of one of `blocks`."""
    sides, block = np.zeros(np.add(blocks.shape, 1), np.uint8), blocks.view(np.uint8)
    sides[:-1, :-1] |= block * (SOUTH | EAST)
    sides[:-1, 1:] |= block * (SOUTH | WEST)
    sides[1:, :-1] |= block * (NORTH | EAST)
    sides[1:, 1:] |= block * (NORTH | WEST)
    return sides


def _on_cycles(edges: Graph) -> Mask:
    """Which of `edges` lie on a cycle.

    Keep one hand on the wall, and walk until you are back. If that never takes you along an edge in the other
    direction, it lies on a cycle. In the plane that finds them all. With bridges some may be missed, so contract those
    that were found to points, shuffle the order of the edges round each point, and walk again until a tree is left.
    """
    node, twin, rng = edges.nodes(), edges.twin, random.Random(0)
    total, looped = int(node.max(initial=0)) + 1, np.zeros(len(twin), bool)
    point, left = node, np.arange(len(twin))  # the edges that are left, in order round each point
    while len(left):
        first, beside = firsts(point[left]), np.empty_like(twin)
        beside[left[:-1]] = left[1:]
        beside[left[first[1:]]] = left[first[:-1]]
        walk = components(len(twin), left, beside[twin[left]])
        looped |= walk != walk[twin]

        once = np.flatnonzero(looped & (node < node[twin]))
        point = components(total, node[once], node[twin[once]])[node]
        looped = point == point[twin]
        left = np.flatnonzero(~looped)
        joined = components(total, point[left], point[twin[left]]) != np.arange(total)
        if 2 * np.count_nonzero(joined) == len(left):  # every edge joins what was apart: a tree
            break
        left = left[np.lexsort([np.frombuffer(rng.randbytes(2 * len(left)), np.uint16), point[left]])]
    return looped
