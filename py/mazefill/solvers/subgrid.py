"""A short cut for the usual maze, in which walls and floor alternate: work on a quarter of the matrix.

# # # # #      Where every other cell of every other row is a wall (a post), the floor is made of squares (o) and of
# o - o #      links between two squares (- and |). A link says no more than that a side of its squares is open,
# | # | #      so a grid of the squares alone holds the whole maze.
# o # o #
"""

from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from mazefill.model.maze import NO_BRIDGES, Cell, Ints, Mask
from mazefill.solvers.bridged import grid_of
from mazefill.solvers.grid import EAST, NORTH, SOUTH, WEST, Bytes, Grid, Y, compact, open_sides, unpacked

Search = Callable[[Grid, list[int], list[int]], Ints | None]  # from one of some cells to one of some others


class Subgrid(NamedTuple):
    """A grid of every `pitch`-th cell of `walls` (1 or 2), counted from the cell (`left`, `top`)."""

    walls: Mask
    grid: Grid
    pitch: int
    left: int
    top: int

    def entries(self, end: Cell) -> list[int]:
        """The grid cells at which a route from `end` can begin: its own, or the one or two that it links."""
        x, y = end
        rows, cols = self.walls.shape
        near = [end] if self._holds(x, y) else [(x, y + 1), (x + 1, y), (x, y - 1), (x - 1, y)]
        return [
            self.grid.number((x // self.pitch, y // self.pitch))
            for x, y in near
            if 0 <= x < cols and 0 <= y < rows and self._holds(x, y) and not self.walls[y, x]
        ]

    def route(self, start: Cell, end: Cell, search: Search) -> Ints | None:
        """The route that `search` finds on the grid, as N×2 cells of the matrix."""
        if start == end:
            return np.array([start])
        starts, goals = self.entries(start), self.entries(end)
        shared = [cell for cell in starts if cell in goals]
        cells = np.array(shared[:1]) if shared else search(self.grid, starts, goals)
        return None if cells is None else self._in_matrix(start, cells, end)

    def _in_matrix(self, start: Cell, cells: Ints, end: Cell) -> Ints:
        """Every cell of the matrix, as N×2, on the way from `start` through the grid's `cells` to `end`."""
        if self.pitch == 1:
            return self.grid.xy(cells)
        first, last = int(not self._holds(*start)), int(not self._holds(*end))
        route = np.empty(first + 2 * len(cells) - 1 + last, np.int64)
        between, points = route[first : len(route) - last], self.grid.packed(cells)
        np.add(points, points, out=between[::2])
        np.add(points[:-1], points[1:], out=between[1::2])  # a link lies half way between two squares
        between += self.left + self.top * Y
        route[0], route[-1] = (int(x) + int(y) * Y for x, y in (start, end))
        return unpacked(route)

    def on_grid(self, route: Ints) -> Ints:
        """The grid's cells along the N×2 `route`."""
        if self.pitch == 1:
            return self.grid.walked(route)[0]
        squares = route[int(not self._holds(*route[0])) :: 2] // 2
        return self.grid.numbers(*squares.astype(np.intp).T)

    def select(self, image: NDArray[Any]) -> NDArray[Any]:
        """A view of those cells of `image`, which is as large as the matrix, that are on the grid."""
        return image[self.top :: self.pitch, self.left :: self.pitch]

    def spread(self, sides: Bytes) -> Bytes:
        """`sides`, which are some of the grid's, as they are on a grid of every cell of the matrix."""
        if self.pitch == 1:
            return sides
        squares, wide = self.grid.image(sides), np.zeros(self.walls.shape, np.uint8)
        self.select(wide)[:] = squares
        wide[self.top + 1 : -1 : 2, self.left :: 2] = (squares[:-1] & SOUTH) * (SOUTH | NORTH)
        wide[self.top :: 2, self.left + 1 : -1 : 2] = (squares[:, :-1] & EAST) * ((EAST | WEST) // EAST)
        return wide.ravel()

    def _holds(self, x: int, y: int) -> bool:
        return (x % self.pitch, y % self.pitch) == (self.left, self.top)


def subgrid_of(walls: Mask, bridges: Ints = NO_BRIDGES) -> Subgrid:
    """The squares of `walls` if it has posts and no bridges, or else all of its cells."""
    if len(bridges) or not (first := subgrid_origin(walls)):
        return Subgrid(walls, grid_of(walls, bridges), 1, 0, 0)
    left, top = first
    below, beside = walls[top + 1 : -1 : 2, left::2], walls[top::2, left + 1 : -1 : 2]
    return Subgrid(walls, Grid.of(open_sides(walls[top::2, left::2], below, beside)), 2, left, top)


def subgrid_origin(walls: Mask) -> Cell | None:
    """The top left square, or None if `walls` has no posts."""
    for left, top in ((1, 1), (0, 0), (0, 1), (1, 0)) if min(walls.shape) > 1 else ():
        posts = walls[1 - top :: 2, 1 - left :: 2]
        if posts[len(posts) // 2].all() and compact(posts).all():  # one row rules most guesses out cheaply
            return left, top
    return None
