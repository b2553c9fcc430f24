"""Figures for checking a maze's design, and masks that show where they come from.

They are counted in the maze's own terms, so that it gives the same figures however large it is drawn.
"""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from mazefill.errors import InputError
from mazefill.geometry.labels import regions
from mazefill.geometry.morphology import distance
from mazefill.maze import Cell, Ints, Mask, Maze
from mazefill.solution import Solution
from mazefill.solvers import census, fill, lines
from mazefill.solvers.grid import rooms
from mazefill.solvers.loops import count_loops, find_loops
from mazefill.solvers.reach import holding
from mazefill.solvers.widen import widen

NO_CELLS = np.empty((0, 2), np.int32)
WIDEST_ROOM = 3  # corridor widths from a wall, up to which clearance is measured

_Census = tuple[census.Places, int | None, int | None]  # and the route's length and turns


@dataclass(frozen=True)
class Report:
    """Dead ends, junctions and loops are those that can be reached from an end. None means that there is no route."""

    route_length: int | None  # in cells of a matrix whose walls and corridors are one cell wide
    turns: int | None
    dead_ends: int
    junctions: int
    loops: int  # walls that stand free, so that one can walk round them
    sealed_regions: int  # parts of the floor that neither end can reach
    unique: bool | None  # whether there is only one way through
    approximate: bool  # true for a maze that is not rectangular: length, turns, dead ends and junctions are estimates

    def rows(self) -> list[tuple[str, str]]:
        """Each figure as a label and a text."""
        about = "about " if self.approximate else ""
        if self.route_length is None:
            route = [("Route", "none")]
        else:
            route = [("Route length", f"{about}{self.route_length:,} cells"), ("Turns", f"{about}{self.turns:,}")]
        unique = [] if self.unique is None else [("Unique solution", "yes" if self.unique else "no")]
        return [
            *route,
            ("Dead ends", f"{about}{self.dead_ends:,}"),
            ("Junctions", f"{about}{self.junctions:,}"),
            ("Loops", f"{self.loops:,}"),
            ("Sealed-off regions", f"{self.sealed_regions:,}"),
            *unique,
        ]

    def __str__(self) -> str:
        return "\n".join(f"{label}: {text}" for label, text in self.rows())


class Highlights(NamedTuple):
    """Masks with the shape of the maze's matrix."""

    loops: Mask
    sealed: Mask
    other_ways: Mask  # the floor off the route that some other way through passes over


def report(solution: Solution) -> Report:
    """The figures for the maze of `solution`, which need not have a route."""
    maze = _maze_of(solution)
    walls, ends, route = maze.walls, list(solution.end_cells), solution.cells
    openings = ends + [maze.cell_at(point) for point in maze.candidates]
    thinned = maze.kind == "thinned"
    if not thinned and (bands := _bands(walls)):
        walls, ends, openings = bands.walls, bands.cells(ends), bands.cells(openings)
        route = None if route is None else fill.route(walls, *ends)

    floor, pieces, sealed = _reachable(walls, ends)
    loops = count_loops(floor, pieces)
    places, length, turns = _estimated(maze, floor, openings, route) if thinned else _counted(floor, openings, route)
    unique = None if route is None else not loops or not find_loops(floor, route).on_route.any()
    return Report(length, turns, *places, loops, sealed, unique, thinned)


def highlights(solution: Solution) -> Highlights:
    """Where the loops, the sealed-off regions and the other ways through are."""
    maze = _maze_of(solution)
    route = NO_CELLS if solution.cells is None else solution.cells
    floor, pieces, _ = _reachable(maze.walls, list(solution.end_cells))
    loops, other_ways = find_loops(floor, route) if count_loops(floor, pieces) else np.zeros((2, *floor.shape), bool)
    other_ways[route[:, 1], route[:, 0]] = False
    return Highlights(*widen(maze, loops, ~maze.walls & ~floor, other_ways))


def _counted(floor: Mask, openings: list[Cell], route: Ints | None) -> _Census:
    places = census.places(floor, openings)
    return (places, None, None) if route is None else (places, len(route), census.turns(route))


def _estimated(maze: Maze, floor: Mask, openings: list[Cell], route: Ints | None) -> _Census:
    clearance = distance(maze.drawn, WIDEST_ROOM * maze.corridor / float(maze.xs[1] - maze.xs[0]))
    corridor = lines.corridor_width(floor, clearance)
    places = lines.places(floor, [_nearest(floor, cell, corridor) for cell in openings], clearance, corridor)
    if route is None:
        return places, None, None
    area = maze.walls.size - (0 if maze.outside is None else int(np.count_nonzero(maze.outside)))
    return places, lines.route_length(~maze.walls, route, area, corridor), lines.turns(route, corridor)


class _Bands(NamedTuple):
    """A matrix with one element for each band of the original, and the first column and row of each band."""

    walls: Mask
    cols: Ints
    rows: Ints

    def cells(self, cells: list[Cell]) -> list[Cell]:
        return [
            (int(np.searchsorted(self.cols, x, "right")) - 1, int(np.searchsorted(self.rows, y, "right")) - 1)
            for x, y in cells
        ]


def _bands(walls: Mask) -> _Bands | None:
    """The matrix with its corridors made one cell wide, or None if most of them are so already."""
    if 2 * np.count_nonzero(rooms(walls)) <= np.count_nonzero(~walls):
        return None
    rows, cols = (np.flatnonzero(np.append(True, (grid[1:] != grid[:-1]).any(1))) for grid in (walls, walls.T))
    scale = int(np.gcd.reduce([*rows, *cols, *walls.shape]))
    if scale > 1 and not _bands(walls[::scale, ::scale]):  # a plain enlargement, in which equal rows can be meant
        rows, cols = np.arange(0, walls.shape[0], scale), np.arange(0, walls.shape[1], scale)
    return _Bands(walls[np.ix_(rows, cols)], cols, rows)


def _reachable(walls: Mask, ends: list[Cell]) -> tuple[Mask, int, int]:
    """The floor that the ends can reach (with no ends, the largest region), its regions, and the number of others."""
    if count_loops(~walls, pieces=1) == 0 and fill.fills_completely(walls):
        return ~walls, 1, 0  # no loops, so Euler's formula holds for one piece only: a huge maze need not be labelled
    floor = regions(~walls)
    chosen = holding(floor, ends)
    if not ends and floor.total:
        chosen[floor.areas().argmax()] = True
    pieces = int(np.count_nonzero(chosen))
    return floor.mask(chosen), pieces, floor.total - pieces


def _nearest(floor: Mask, cell: Cell, reach: float) -> Cell:
    """The floor cell that is nearest to `cell`, or `cell` itself if there is none within `reach`."""
    x, y = cell
    left, top = max(x - int(reach), 0), max(y - int(reach), 0)
    ys, xs = np.nonzero(floor[top : y + int(reach) + 1, left : x + int(reach) + 1])
    if not len(xs):
        return cell
    best = np.hypot(xs + left - x, ys + top - y).argmin()
    return int(xs[best]) + left, int(ys[best]) + top


def _maze_of(solution: Solution) -> Maze:
    if solution.maze is None:
        raise InputError("There is no maze to report on.")
    return solution.maze
