"""The way between two points of a maze's picture: onto the floor, through the matrix, and back as a line."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from mazefill.matrix.dips import dips
from mazefill.matrix.from_grid import drawn_and_outside
from mazefill.matrix.route import route_line
from mazefill.matrix.snap import snap
from mazefill.matrix.true_matrix import true_cell, walls_along
from mazefill.model.maze import Cell, Floats, Ints, Maze, Point
from mazefill.solvers import find_route


class Way(NamedTuple):
    maze: Maze
    ends: tuple[Point, Point]  # on the floor
    end_cells: tuple[Cell, Cell]
    cells: Ints | None  # N×2, or None if walls part the ends
    line: NDArray[Any]  # in picture pixels; empty if walls part the ends

    @property
    def hidden(self) -> Floats:
        """K×2: how far along the line it goes under each bridge, and comes out again."""
        return np.empty((0, 2)) if self.cells is None else dips(self.maze, self.cells, self.line)


def way_between(maze: Maze, start: Point, end: Point, method: str = "fill") -> Way | None:
    """The way from `start` to `end`, or None if one is not in the maze or both stand for the same place."""
    lead_in, lead_out = snap(maze, start), snap(maze, end)
    if lead_in is None or lead_out is None or (lead_in[0] == lead_out[0]).all():
        return None
    first, last = ((int(lead[-1, 0]), int(lead[-1, 1])) for lead in (lead_in, lead_out))
    on_floor = [tuple(route_line(maze, lead[:1])[0].tolist()) for lead in (lead_in, lead_out)]
    cells = _route_cells(maze, first, last, method)
    if cells is None:
        line = np.empty((0, 2))
    elif maze.kind == "thinned":  # each end leads across its corridor to the middle line
        line = route_line(maze, np.concatenate([lead_in[:-1], cells, lead_out[-2::-1]]))
    else:
        line = route_line(maze, cells)
    return Way(maze, (on_floor[0], on_floor[1]), (first, last), cells, line)


def _route_cells(maze: Maze, first: Cell, last: Cell, method: str) -> Ints | None:
    """A tilted grid is solved in its true matrix, since perspective makes a far way look shorter than a near one."""
    if not (grid := maze.cell_grid):
        return find_route(maze.walls, first, last, method, maze.outside, maze.bridges)
    _, outside = drawn_and_outside(grid)
    route = find_route(grid.walls, true_cell(maze, first), true_cell(maze, last), method, outside, grid.bridges)
    if route is None:
        return None
    walls, bridges = walls_along(maze, route)
    return find_route(walls, first, last, "bfs", bridges=bridges)
