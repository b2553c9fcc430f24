"""Between a maze as it lies in a tilted picture and its true matrix, which has an element for each cell and wall.

A maze with a `cell_grid` has both. For any other maze the two are the same, and these functions change nothing.
"""

from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from mazefill.matrix.from_grid import drawn_and_outside, fine_middles, middles_of
from mazefill.matrix.snap import snap
from mazefill.model.maze import Cell, CellGrid, Floats, Ints, Mask, Maze, Point

THIN = 0.5  # cells: a wall that is thinner than this is a line between cells, and no tile
NEARBY = 2  # elements round the nearest middle, among which a cell's own element is looked for


def true_maze(maze: Maze) -> Maze:
    """The lattice of the true matrix, in a small upright picture of its own. The ends move with it."""
    if not (grid := maze.cell_grid):
        return maze

    def placed(points: tuple[Point, ...]) -> tuple[Point, ...]:
        return tuple(filter(None, (true_point(maze, point) for point in points)))

    xs, ys = _even_edges(grid)
    ends, guess, size = placed(maze.ends), placed(maze.guess), (round(xs[-1] + 0.5), round(ys[-1] + 0.5))
    _, outside = drawn_and_outside(grid)
    return replace(
        Maze(grid.walls, "lattice", size, xs, ys, float(np.diff(xs).max()), grid.walls & ~outside),
        outside=outside if outside.any() else None,
        bridges=grid.bridges,
        ends=ends if len(ends) == 2 else (),
        candidates=placed(maze.candidates),
        guess=guess if len(guess) == 2 else (),
        confidence=maze.confidence,
        confirmed=maze.confirmed,
    )


def true_point(maze: Maze, point: Point | None) -> Point | None:
    """The place in `true_maze` that a point of the picture means, or None if it is not in the maze."""
    if point is None or not maze.cell_grid:
        return point
    if (lead := snap(maze, point)) is None:
        return None
    (col, row), (xs, ys) = true_cell(maze, (int(lead[-1, 0]), int(lead[-1, 1]))), _even_edges(maze.cell_grid)
    return float(xs[col : col + 2].mean()), float(ys[row : row + 2].mean())


def _even_edges(grid: CellGrid) -> tuple[Floats, Floats]:
    """Edges for columns and rows of one pixel, but wider for the cells if the picture has thin walls between them."""
    widths = (1, 3) if bands_alternate(*mean_edges(grid)) else (1, 1)
    xs, ys = (np.append(0, np.resize(widths, count)).cumsum() - 0.5 for count in grid.walls.shape[::-1])
    return xs, ys


def mean_edges(grid: CellGrid) -> tuple[Floats, Floats]:
    """The edges, from 0, that the columns and rows would have if each were as wide throughout as it is on average."""
    corners = as_complex(grid.corners)
    xs, ys = (np.append(0, np.abs(np.diff(lines, axis=1)).mean(0).cumsum()) for lines in (corners, corners.T))
    return xs, ys


def bands_alternate(xs: Floats, ys: Floats) -> bool:
    """Whether the columns and rows with these edges are thin walls with wider cells between them.

    >>> bands_alternate(np.array([0, 1, 6, 7]), np.array([0, 2, 7, 8, 12, 13]))
    True
    """
    return all(
        len(bands) > 1 and len(bands) % 2 and (np.maximum(bands[:-1:2], bands[2::2]) < THIN * bands[1::2]).all()
        for bands in (np.diff(xs), np.diff(ys))
    )


def true_cell(maze: Maze, cell: Cell) -> Cell:
    """The floor element of the true matrix in which a floor cell of `maze.walls` lies."""
    if not (grid := maze.cell_grid):
        return cell
    offsets = np.abs(fine_middles(maze) - cell).sum(2)
    row, col = np.argwhere(offsets == offsets.min())[0].tolist()
    if offsets[row, col] == 0:  # a hairline's element may be too thin to hold its own fine cell
        return col, row
    top, left = max(row - NEARBY, 0), max(col - NEARBY, 0)
    near = CellGrid(
        grid.walls[top : row + NEARBY + 1, left : col + NEARBY + 1],
        grid.corners[top : row + NEARBY + 2, left : col + NEARBY + 2],
    )
    beyond = np.where(near.walls, np.inf, _distances_beyond(near, maze.centres(cell)[0]))
    row, col = divmod(int(beyond.argmin()), beyond.shape[1])
    return left + col, top + row


def _distances_beyond(grid: CellGrid, point: Floats) -> Floats:
    """How far `point` lies outside each element, in pixels. It is negative for the element that holds it."""
    corners, offset = as_complex(grid.corners), as_complex(point - middles_of(grid))
    right, down = np.diff(corners, axis=1)[1:], np.diff(corners, axis=0)[:, 1:]
    area = np.abs((right.conj() * down).imag)
    sideways, upwards = ((np.abs((side.conj() * offset).imag) - area / 2) / np.abs(side) for side in (down, right))
    return np.asarray(np.maximum(sideways, upwards))


def as_complex(points: Floats) -> NDArray[np.complex128]:
    """Each pair of x and y as the number x + yi."""
    return points[..., 0] + 1j * points[..., 1]


def true_route(maze: Maze, cells: Ints) -> Ints:
    """The elements of the true matrix that a route through N×2 `cells` of `maze.walls` passes."""
    if not (grid := maze.cell_grid) or not len(cells):
        return cells
    element_at = np.full(maze.walls.shape, -1, np.int32)
    x, y = fine_middles(maze)[~grid.walls].T
    element_at[y, x] = np.flatnonzero(~grid.walls)
    passed = element_at[cells[:, 1], cells[:, 0]]
    rows, cols = np.divmod(passed[passed >= 0], grid.walls.shape[1])
    first, last = (true_cell(maze, (x, y)) for x, y in cells[[0, -1]].tolist())
    route = np.vstack([first, np.column_stack([cols, rows]), last])
    return route[np.append(True, np.diff(route, axis=0).any(1))]


def walls_along(maze: Maze, route: Ints) -> tuple[Mask, Ints]:
    """The walls and bridges of `maze` when its lines are cut at every element that is not on the true `route`."""
    assert maze.cell_grid
    unused = ~maze.cell_grid.walls
    unused[route[:, 1], route[:, 0]] = False
    x, y = fine_middles(maze)[unused].T
    walls = maze.walls.copy()
    walls[y, x] = True
    return walls, maze.bridges[~walls[maze.bridges[:, 1], maze.bridges[:, 0]]]
