"""Figures for judging a maze's design, and what shows where they come from.

They are counted in the maze's own terms, so that it gives the same figures however large it is drawn, and on a shortest
route, so that they do not depend on the method.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from mazefill.analysis import counting, length, thinned
from mazefill.analysis.detours import detours
from mazefill.analysis.difficulty import difficulty
from mazefill.analysis.floor import ReachedFloor
from mazefill.analysis.seen import as_seen, without_bays
from mazefill.analysis.widen import widen
from mazefill.matrix.dips import distances_along
from mazefill.matrix.from_grid import middles_of
from mazefill.matrix.route import route_line
from mazefill.matrix.true_matrix import true_cell
from mazefill.model.maze import Cell, Ints, Mask, Maze
from mazefill.model.messages import Message
from mazefill.solvers import find_route

OTHER_ROUTES = 3  # more lines than this cannot be told apart


@dataclass(frozen=True)
class Report:
    """Dead ends, junctions and loops are those that can be reached from an end. None means that there is no route."""

    route_length: int | None  # in cells of a matrix whose walls and corridors are one cell wide
    turns: int | None
    dead_ends: int
    junctions: int
    loops: int  # passages that could be shut, all at once, without cutting off any floor
    sealed_regions: int  # parts of the floor that neither end can reach
    unique: bool | None  # whether there is only one way through
    approximate: bool  # true for a maze that is not rectangular: all but loops, regions and uniqueness are estimates
    route_squares: int | None  # the length in the squares that a person sees
    difficulty: int | None  # the squares that a searcher is expected to walk in vain

    def rows(self) -> list[tuple[str, str]]:
        """Each figure as a label and a text, the verdict first."""
        lead: list[tuple[str, str]] = [(Message("report.route"), Message("report.none"))]
        if self.route_squares is not None and self.difficulty is not None:
            in_vain = Message("report.in-vain", length=self._estimate(length.in_words(self.difficulty)))
            lead = [
                (Message("report.unique"), Message("report.yes") if self.unique else Message("report.no")),
                (Message("report.difficulty"), in_vain),
                (Message("report.route-length"), self._estimate(length.in_words(self.route_squares))),
                (Message("report.turns"), self._estimate(f"{self.turns:,}")),
            ]
        return [
            *lead,
            (Message("report.dead-ends"), self._estimate(f"{self.dead_ends:,}")),
            (Message("report.junctions"), self._estimate(f"{self.junctions:,}")),
            (Message("report.loops"), f"{self.loops:,}"),
            (Message("report.sealed"), f"{self.sealed_regions:,}"),
        ]

    def _estimate(self, figure: str) -> str:
        return Message("report.about", figure=figure) if self.approximate else figure

    def __str__(self) -> str:
        return "\n".join(f"{label}: {text}" for label, text in self.rows())


class Flaws(NamedTuple):
    """Masks with the shape of the maze's matrix."""

    loops: Mask
    sealed: Mask


class OtherRoute(NamedTuple):
    """A way through that is not the one shown."""

    line: NDArray[Any]  # N×2 picture pixels: only the stretch where it leaves the shortest route
    length: str  # of the whole way through, in words


class Design:
    """A maze to be judged, with both of its ends as cells, or with none. It need not have a route."""

    def __init__(self, maze: Maze, ends: Sequence[Cell]) -> None:
        if maze.kind == "thinned" and not maze.cell_grid:
            maze = without_bays(maze, ends)
        self._given, self._given_ends, self._maze = maze, ends, as_seen(maze)
        if maze.cell_grid:
            seen_ends = [true_cell(maze, end) for end in ends]
        else:
            seen_ends = [self._maze.cell_at(point) for point in maze.centres(np.array(ends, np.intp)).tolist()]
        self._floor = ReachedFloor(self._maze.walls, self._maze.bridges, seen_ends)
        self._thinned = self._maze.kind == "thinned"

    def report(self) -> Report:
        """The figures."""
        maze, floor, route = self._maze, self._floor, self._floor.route
        openings = floor.ends + [maze.cell_at(point) for point in maze.candidates]
        if self._thinned:
            reached, (clearance, corridor) = floor.grid.image(floor.reached), self._clearance
            on_lines = [_nearest(reached, cell, corridor) for cell in openings]
            places = thinned.places(floor.grid, on_lines, clearance, corridor)
        else:
            places = counting.places(floor.grid, floor.in_room, openings)
        counts = *places, floor.loops, floor.sealed_regions, floor.is_unique()
        if route is None:
            return Report(None, None, *counts, self._thinned, None, None)
        cells, squares, is_estimate = self._length(route)
        turns = thinned.turns(route, self._clearance[1]) if self._thinned else counting.turns(route)
        square = 2 if not self._thinned and length.first_square(maze.walls) else len(route) / squares
        return Report(cells, turns, *counts, is_estimate, squares, difficulty(floor, route, square))

    def flaws(self) -> Flaws:
        """Where the loops and the sealed-off regions are."""
        maze, floor = self._given, self._floor
        if maze.walls is not floor.walls:
            floor = ReachedFloor(maze.walls, maze.bridges, self._given_ends)
        image = floor.grid.image
        return Flaws(*widen(maze, image(floor.looped.sides) != 0, ~maze.walls & ~image(floor.reached)))

    def other_routes(self) -> list[OtherRoute]:
        """A few other ways through, the shortest first."""
        route, others = self._floor.route, []
        for detour in [] if route is None else detours(self._floor, route)[:OTHER_ROUTES]:
            _, squares, is_estimate = self._length(detour.route)
            words = length.in_words(squares)
            shown = Message("report.about", figure=words) if is_estimate else words
            others.append(OtherRoute(self._line(detour.cells), shown))
        return others

    def _line(self, cells: Ints) -> NDArray[Any]:
        """The polyline through `cells`, in the picture."""
        grid = self._given.cell_grid
        return middles_of(grid)[cells[:, 1], cells[:, 0]] if grid else route_line(self._maze, cells)

    def _length(self, route: Ints) -> tuple[int, int, bool]:
        """In cells and in squares, and whether the squares are an estimate."""
        maze = self._maze
        if self._thinned:
            area = maze.walls.size - (0 if maze.outside is None else int(np.count_nonzero(maze.outside)))
            cells = thinned.route_length(~maze.walls, route, area, self._clearance[1])
            return cells, max(cells // 2, 1), True
        counted = length.squares(maze, route)
        if counted is None and self._given.kind == "matrix":  # a map of tiles, whose equal rows were merged
            counted = length.squares(self._given, self._route_as_given(route))
        if counted is not None:
            return len(route), counted, False
        pitch = maze.corridor + float(np.percentile(np.diff(maze.xs), 25))  # a corridor and a wall
        return len(route), max(round(distances_along(maze.centres(route))[-1] / pitch), 1), True

    def _route_as_given(self, route: Ints) -> Ints:
        """The shortest route through the given matrix that keeps to the bands of `route`."""
        maze, given = self._maze, self._given
        off_route = np.ones_like(maze.walls)
        off_route[route[:, 1], route[:, 0]] = False
        widths, heights = (np.diff(edges).round().astype(np.intp) for edges in (maze.xs, maze.ys))
        start, end = self._given_ends
        found = find_route(off_route.repeat(heights, 0).repeat(widths, 1) | given.walls, start, end, "bfs")
        assert found is not None
        return found

    @cached_property
    def _clearance(self) -> tuple[NDArray[Any], float]:
        """Of a thinned maze: each cell's distance from a wall, and the width of a corridor, both in cells."""
        clearance = thinned.clearance_of(self._maze)
        return clearance, thinned.corridor_width(self._floor.grid.image(self._floor.reached), clearance)


def _nearest(floor: Mask, cell: Cell, reach: float) -> Cell:
    """The floor cell that is nearest to `cell`, or `cell` itself if there is none within `reach`."""
    x, y = cell
    left, top = max(x - int(reach), 0), max(y - int(reach), 0)
    ys, xs = np.nonzero(floor[top : y + int(reach) + 1, left : x + int(reach) + 1])
    if not len(xs):
        return cell
    best = np.hypot(xs + left - x, ys + top - y).argmin()
    return int(xs[best]) + left, int(ys[best]) + top
