"""What the page paints, as flat arrays: most hold one small number for each cell of the matrix."""

from collections.abc import Iterable
from itertools import chain
from typing import Any

import numpy as np

from mazefill.analysis.length import first_square
from mazefill.analysis.widen import widen
from mazefill.export.pens import Pen
from mazefill.export.walls import wall_pen
from mazefill.matrix.dips import route_pieces
from mazefill.model.maze import Cell, Ints, Mask, Maze, Pixels
from mazefill.solution import Solution
from mazefill.solvers.reach import reached


def grid(maze: Maze, with_lines: bool) -> dict[str, Any]:
    """The matrix and its place in the picture. A cell is 0 for floor, 2 for a drawn wall, and 1 for other wall."""
    drawn = maze.walls if maze.drawn is maze.walls else maze.walls & maze.drawn
    cells = maze.walls.view(np.uint8) + drawn.view(np.uint8)
    # The lower quartile, so that one sliver of a band does not put off the digits.
    finest = min(float(np.sort(np.diff(edges))[len(edges) // 4]) for edges in (maze.xs, maze.ys))
    xs, ys = maze.xs.astype(np.float64), maze.ys.astype(np.float64)
    reply = {"cells": cells.ravel(), "xs": xs, "ys": ys, "corridor": float(maze.corridor), "finest": finest}
    if maze.kind != "thinned" and (first := first_square(maze.walls)):
        reply["firstSquare"] = list(first)
    reply["hasCells"] = maze.kind != "thinned" or maze.cell_grid is not None
    if with_lines:
        pen, blocky = wall_pen(maze)
        reply |= {"lines": lines(pen), "blocky": blocky}
    return reply | {"bridges": maze.centres(maze.bridges[:, :2]).tolist()}


def lines(pen: Pen) -> dict[str, Any]:
    """A pen's paths, end to end."""
    points = np.concatenate([np.empty((0, 2)), *pen.paths]).astype(np.float32).ravel()
    lengths = np.array([len(path) for path in pen.paths], np.int32)
    return {"points": points, "lengths": lengths, "width": float(pen.width), "colour": pen.colour}


def level(pixels: Pixels) -> dict[str, Any]:
    return {"width": pixels.shape[1], "height": len(pixels), "data": pixels.ravel()}


def route(maze: Maze, solution: Solution) -> dict[str, Any]:
    """The route's points and, if it passes under a bridge, a 1 for each step that does."""
    above, under = route_pieces(maze, solution.route_cells, solution.route)
    if not under:
        return {"route": solution.route.astype(np.float32).ravel()}
    pieces = [*chain.from_iterable(zip(above, under, strict=False)), above[-1]]
    points = np.concatenate([pieces[0][:1], *(piece[1:] for piece in pieces)])
    dips = np.repeat(np.arange(len(pieces)) % 2, [len(piece) - 1 for piece in pieces])
    return {"route": points.astype(np.float32).ravel(), "dips": dips.astype(np.uint8)}


def reach(maze: Maze, ends: tuple[Cell, ...]) -> Ints:
    """Bit 0 where the start can walk to, and bit 1 where the end can."""
    return bits(widen(maze, *(reached(maze.walls, cell, maze.bridges) for cell in ends)))


def bits(masks: Iterable[Mask]) -> Ints:
    """For each cell, a bit from each mask."""
    first, *others = masks
    packed = first.astype(np.uint8)
    for bit, mask in enumerate(others, 1):
        packed |= mask.view(np.uint8) << bit
    return packed.ravel()
