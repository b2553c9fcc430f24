"""What the page paints cell by cell: flat arrays with one small number for each cell of the matrix."""

from collections.abc import Iterable
from typing import Any

import numpy as np

from mazefill import report
from mazefill.maze import Cell, Ints, Mask, Maze
from mazefill.solution import Solution
from mazefill.solvers.reach import reached
from mazefill.solvers.replay import FRAMES, ROUTE_FRAMES, replay, widened
from mazefill.solvers.widen import widen


def grid(maze: Maze) -> dict[str, Any]:
    """The matrix and its place in the picture. A cell is 0 for floor, 2 for a drawn wall, and 1 for other wall."""
    drawn = maze.walls if maze.drawn is maze.walls else maze.walls & maze.drawn
    cells = maze.walls.view(np.uint8) + drawn.view(np.uint8)
    # The lower quartile, so that one sliver of a band does not put off the digits.
    finest = min(float(np.sort(np.diff(edges))[len(edges) // 4]) for edges in (maze.xs, maze.ys))
    xs, ys = maze.xs.astype(np.float64), maze.ys.astype(np.float64)
    return {"cells": cells.ravel(), "xs": xs, "ys": ys, "corridor": float(maze.corridor), "finest": finest}


def reach(maze: Maze, ends: tuple[Cell, ...]) -> Ints:
    """Bit 0 where the start can walk to, and bit 1 where the end can."""
    return _bits(widen(maze, *(reached(maze.walls, cell) for cell in ends)))


def frames(maze: Maze, ends: tuple[Cell, ...], method: str) -> dict[str, Any]:
    """For each cell, the frame that fills it in the high byte and the frame that puts it on the trail in the low byte.

    After frame `routeAfter` the page draws the route's own line instead of the trail. Only a walker's trail strays.
    """
    filled, trail = widened(replay(maze.walls, ends[0], ends[1], method, maze.outside), maze)
    both = filled.astype(np.uint16)
    both <<= 8
    both |= trail
    return {"frames": both.ravel(), "routeAfter": FRAMES - (1 if method == "bricks" else ROUTE_FRAMES)}


def highlights(solution: Solution) -> dict[str, Any]:
    """A bit each for loops, sealed regions and other ways through, and which of the bits occur at all."""
    bits = _bits(report.highlights(solution))
    return {"highlights": bits, "present": int(np.bitwise_or.reduce(bits))}


def _bits(masks: Iterable[Mask]) -> Ints:
    first, *others = masks
    bits = first.astype(np.uint8)
    for bit, mask in enumerate(others, 1):
        bits |= mask.view(np.uint8) << bit
    return bits.ravel()
