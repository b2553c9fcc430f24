"""Coarser copies of a thinned maze, for a shorter link. The format does not depend on how they are made."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np

from mazefill.link.thinning import RING, SIMPLE
from mazefill.matrix.as_lines import without_pockets
from mazefill.matrix.full_size import on_grid
from mazefill.model.maze import Crossing, Ints, Mask, Maze

NARROWEST = 2.5  # cells: a corridor on a coarser grid than this no longer looks like one
FACTORS = 1.5, 1.75, 2, 2.5, 3, 3.5, 4, 5
_SHARES = 0.15, 0.3, 0.45, 0.6  # of ink in a cell: the faintest cells of a wall are pared away first


def sketches(maze: Maze, crossings: Sequence[Crossing]) -> Iterator[Maze]:
    """The maze's walls on ever coarser grids. Whether each is still the same maze is for the caller to see."""
    width = maze.corridor / (maze.xs[1] - maze.xs[0])
    return (_coarser(maze, factor, crossings) for factor in FACTORS if width / factor >= NARROWEST)


def _coarser(maze: Maze, factor: float, crossings: Sequence[Crossing]) -> Maze:
    """A cell is wall if the core of a wall runs through it, so that no wall springs a leak."""
    tops, lefts = (np.arange(0, side - 0.5, factor).round().astype(int) for side in maze.drawn.shape)

    def pooled(mask: Mask) -> Ints:
        return np.add.reduceat(np.add.reduceat(mask, tops, 0, np.int32), lefts, 1)

    beyond = np.zeros_like(maze.drawn) if maze.outside is None else maze.outside
    inner = _ring(beyond, False) == 0
    touched = pooled(_pare_walls(maze.drawn, [inner] * int(factor))) > 0
    at_outside = pooled(beyond) > 0
    outside = at_outside & ~touched
    ink = pooled(maze.drawn) / pooled(np.ones_like(maze.drawn))
    inner = ~at_outside & (_ring(outside, False) == 0)
    drawn = _pare_walls(touched, [inner & (ink < share) for share in _SHARES])
    cell = float(maze.xs[1] - maze.xs[0]) * factor
    drawn = without_pockets(drawn, outside, maze.corridor / cell, on_grid(crossings, (maze.xs[0], maze.ys[0]), cell))
    xs, ys = maze.xs[0] + cell * np.arange(len(lefts) + 1), maze.ys[0] + cell * np.arange(len(tops) + 1)
    return replace(maze, walls=drawn | outside, drawn=drawn, outside=outside, xs=xs, ys=ys)


def _pare_walls(walls: Mask, rounds: list[Mask]) -> Mask:
    """`walls` less the cells of each round that can go without joining two corridors or shortening a wall."""
    floor = ~walls
    spare = SIMPLE & (np.bitwise_count(np.arange(256)) < 7)
    for allowed in rounds:
        exposed = allowed & (_ring(floor, True) & 0b01010101 > 0)  # one layer a round
        for row, col in (0, 0), (1, 1), (0, 1), (1, 0):  # no two cells of one quarter are neighbours
            quarter = np.s_[row::2, col::2]
            floor[quarter] |= spare[_ring(floor, True)[quarter]] & exposed[quarter]
    return ~floor


def _ring(mask: Mask, beyond: bool) -> Ints:
    """Each cell's eight neighbours, as bits."""
    rows, cols = mask.shape
    padded = np.pad(mask, 1, constant_values=beyond).view(np.uint8)
    around = [padded[1 + dy : 1 + dy + rows, 1 + dx : 1 + dx + cols] << bit for bit, (dy, dx) in enumerate(RING)]
    return np.bitwise_or.reduce(around)
