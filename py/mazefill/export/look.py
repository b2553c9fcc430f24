"""How a solution looks, the same in PNG and in SVG."""

import numpy as np

from mazefill.errors import InputError
from mazefill.maze import Floats, Maze, Pixels
from mazefill.solution import Solution

ROUTE, START, END = "#d81b60", "#0072b2", "#f0a000"  # as in the page; told apart with any kind of colour vision

ROUTE_WIDTH = 0.45  # in corridor widths: bold, and clear of the walls
MARK_RADIUS = 0.5  # in corridor widths
WIDEST_CORRIDOR = 1 / 12  # of the picture's longer side: an open room does not get a route as broad as itself
ENLARGED_SIDE = 1000  # pixels that a small matrix is enlarged towards
LARGEST_CELL = 16  # pixels


def maze_of(solution: Solution) -> Maze:
    if solution.maze is None:
        raise InputError("There is no maze to draw.")
    return solution.maze


def enlargement(maze: Maze) -> int:
    """Pixels per cell for a matrix, which has no picture to give it a size."""
    return max(1, min(ENLARGED_SIDE // max(maze.size), LARGEST_CELL)) if maze.kind == "matrix" else 1


def corridor(solution: Solution) -> float:
    """The width, in picture pixels, that the route and the marks are sized by."""
    return max(1.0, min(solution.maze.corridor if solution.maze else 1.0, WIDEST_CORRIDOR * max(solution.size)))


def marks(solution: Solution) -> list[tuple[Floats, str]]:
    """The ends that are known, each with its colour."""
    ends = (solution.start, START), (solution.end, END)
    return [(np.array(point, float), colour) for point, colour in ends if point is not None]


def corners(route: Floats) -> Floats:
    """The route without the points at which it runs straight on."""
    steps = np.diff(route, axis=0)
    before, after = steps[:-1], steps[1:]
    keep = np.ones(len(route), bool)
    keep[1:-1] = (before[:, 0] * after[:, 1] != before[:, 1] * after[:, 0]) | ((before * after).sum(axis=1) <= 0)
    return route[keep]


def plain_picture(maze: Maze, scale: int = 1) -> Pixels:
    """The walls in black on white, `scale` times the size of the maze's picture."""

    def cells_under(edges: Floats, side: int) -> np.ndarray:
        return np.searchsorted(edges, (np.arange(side * scale) + 0.5) / scale - 0.5, "right")

    greys = np.pad(~maze.drawn, 1, constant_values=True).view(np.uint8)  # white beyond the matrix
    greys *= 255
    return greys.take(cells_under(maze.xs, maze.size[0]), axis=1)[cells_under(maze.ys, maze.size[1])]
