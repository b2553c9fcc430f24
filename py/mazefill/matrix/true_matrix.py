"""Between a maze as it lies in a tilted picture and its true matrix, which has an element for each cell and wall.

A maze with a `cell_grid` has both. For any other maze the two are the same, and these functions change nothing.
"""

from dataclasses import replace

import numpy as np

from mazefill.matrix.from_grid import fine_middles, middles_of
from mazefill.matrix.snap import snap
from mazefill.model.maze import Cell, CellGrid, Floats, Ints, Mask, Maze, Point

NEARBY = 2  # elements round the nearest middle, among which a cell's own element is looked for


def true_maze(maze: Maze) -> Maze:
    """The maze whose picture is the true matrix, with the ends and candidates as columns and rows of that."""
    if not (grid := maze.cell_grid):
        return maze

    def placed(points: tuple[Point, ...]) -> tuple[Point, ...]:
        return tuple(filter(None, (true_point(maze, point) for point in points)))

    ends, guess = placed(maze.ends), placed(maze.guess)
    return replace(
        Maze.of_matrix(grid.walls, ends if len(ends) == 2 else ()),
        kind="lattice",
        bridges=grid.bridges,
        candidates=placed(maze.candidates),
        guess=guess if len(guess) == 2 else (),
        confidence=maze.confidence,
        confirmed=maze.confirmed,
    )


def true_point(maze: Maze, point: Point | None) -> Point | None:
    """The place in `true_maze` that a point of the picture means, or None if it is not in the maze."""
    if point is None or not maze.cell_grid:
        return point
    lead = snap(maze, point)
    return None if lead is None else true_cell(maze, (int(lead[-1, 0]), int(lead[-1, 1])))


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
    corners, offset = grid.corners @ np.array([1, 1j]), (point - middles_of(grid)) @ np.array([1, 1j])
    right, down = np.diff(corners, axis=1)[1:], np.diff(corners, axis=0)[:, 1:]
    area = np.abs((right.conj() * down).imag)
    sideways, upwards = ((np.abs((side.conj() * offset).imag) - area / 2) / np.abs(side) for side in (down, right))
    return np.asarray(np.maximum(sideways, upwards))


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
