"""What the page paints cell by cell: flat arrays with one small number for each cell of the matrix."""

from collections.abc import Iterable
from typing import Any

import numpy as np

from mazefill.maze import Cell, Ints, Mask, Maze
from mazefill.solvers.reach import reached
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
    return bits(widen(maze, *(reached(maze.walls, cell) for cell in ends)))


def bits(masks: Iterable[Mask]) -> Ints:
    """For each cell, a bit from each mask."""
    first, *others = masks
    packed = first.astype(np.uint8)
    for bit, mask in enumerate(others, 1):
        packed |= mask.view(np.uint8) << bit
    return packed.ravel()
