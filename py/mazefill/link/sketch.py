"""Coarser copies of a thinned maze, for a shorter link. The format does not depend on how they are made."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from mazefill.geometry.labels import regions
from mazefill.geometry.matrix import POCKET, thinned_maze
from mazefill.geometry.thinning import RING, SIMPLE
from mazefill.maze import Floats, Ints, Mask, Maze
from mazefill.routing import solve_maze
from mazefill.solution import Solution

NARROWEST = 2.5  # cells: a corridor on a coarser grid than this no longer looks like one
STUB = 3  # corridor widths: a sealed corridor no longer than this is the blurred tip of a dead end
FACTORS = 1.5, 1.75, 2, 2.5, 3, 3.5, 4, 5
_SHARES = 0.15, 0.3, 0.45, 0.6  # of ink in a cell: the faintest cells of a wall are pared away first


def sketches(maze: Maze) -> Iterator[Maze]:
    """The maze itself, then ever coarser copies that have its passages and its route."""
    yield maze
    if maze.kind != "thinned":
        return
    solution, shape = _solved(maze), _shape(maze)
    for factor in FACTORS:
        if maze.corridor / (maze.xs[1] - maze.xs[0]) / factor < NARROWEST:
            return
        sketch = _coarser(maze, factor)
        if _shape(sketch) == shape and _agree(solution, _solved(sketch), maze.corridor):
            yield sketch


def _solved(maze: Maze) -> Solution:
    return solve_maze(replace(maze, ink=None))


def _shape(maze: Maze) -> tuple[int, int]:
    """The number of separate systems of corridors, and of loops."""
    stub = STUB * maze.corridor / (maze.xs[1] - maze.xs[0])
    islands = regions(np.pad(maze.walls, 1, constant_values=True), diagonal=True).total - 1
    return int((regions(~maze.walls).areas() > stub).sum()), islands


def _agree(a: Solution, b: Solution, corridor: float) -> bool:
    """Whether both have the same outcome, and each route stays within a corridor's width of the other."""
    if a.status != b.status:
        return False

    def squares(route: Floats) -> set[tuple[int, int]]:
        return {(x, y) for x, y in (route // (corridor / 2)).astype(int).tolist()}

    ours, theirs = squares(a.route), squares(b.route)
    strays = [(square, theirs) for square in ours - theirs] + [(square, ours) for square in theirs - ours]
    return all(any((x + dx, y + dy) in other for dx, dy in RING) for (x, y), other in strays)


def _coarser(maze: Maze, factor: float) -> Maze:
    """A cell is wall if the core of a wall runs through it, so that no wall springs a leak."""
    tops, lefts = (np.arange(0, side - 0.5, factor).round().astype(int) for side in maze.drawn.shape)

    def pooled(mask: Mask) -> Ints:
        return np.add.reduceat(np.add.reduceat(mask, tops, 0, np.int32), lefts, 1)

    beyond = np.zeros_like(maze.drawn) if maze.outside is None else maze.outside
    inner = _ring(beyond, False) == 0
    touched = pooled(_pared(maze.drawn, [inner] * int(factor))) > 0
    at_outside = pooled(beyond) > 0
    outside = at_outside & ~touched
    ink = pooled(maze.drawn) / pooled(np.ones_like(maze.drawn))
    inner = ~at_outside & (_ring(outside, False) == 0)
    drawn = _pared(touched, [inner & (ink < share) for share in _SHARES])
    floors = regions(~drawn & ~outside)
    cell = float(maze.xs[1] - maze.xs[0]) * factor
    drawn = ~outside & ~floors.mask(floors.areas() >= POCKET * (maze.corridor / cell) ** 2)

    xs, ys = maze.xs[0] + cell * np.arange(len(lefts) + 1), maze.ys[0] + cell * np.arange(len(tops) + 1)
    sketch = thinned_maze(drawn, outside, xs, ys, maze.size, maze.corridor, maze.ends)
    return replace(sketch, candidates=maze.candidates)


def _pared(walls: Mask, rounds: list[Mask]) -> Mask:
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
