"""The one way through: load, read, solve, prove."""

import numpy as np

from mazefill.adjustments import AUTOMATIC, Adjustments
from mazefill.geometry.border import with_openings, without_margin
from mazefill.geometry.matrix import maze_of
from mazefill.load import Source, load
from mazefill.maze import Maze, Pixels, Point
from mazefill.progress import stage
from mazefill.routing import checked, solve_maze
from mazefill.solution import Solution
from mazefill.vision.picture import read_picture


def solve(source: Source, start: Point | None = None, end: Point | None = None, method: str = "fill") -> Solution:
    """Find the way through a maze.

    `source` is a path, the bytes of a file, a Pillow image, or a 2-D array in which 1 is wall. `start` and `end` are
    (x, y); left out, they are looked for. `method` is "fill", "bricks" or "wand". Input that cannot be read raises
    `InputError`.

    >>> solve(np.array([[1, 0, 1], [1, 0, 0], [1, 1, 1]])).route.tolist()
    [[1, 0], [1, 1], [2, 1]]
    """
    return solve_loaded(load(source), start, end, method)


def solve_loaded(
    loaded: Pixels | Maze,
    start: Point | None = None,
    end: Point | None = None,
    method: str = "fill",
    adjust: Adjustments = AUTOMATIC,
) -> Solution:
    """Read the maze in what was loaded, and solve it."""
    size = loaded.size if isinstance(loaded, Maze) else (loaded.shape[1], loaded.shape[0])
    start, end = checked(size, start, end, method)
    maze = read(loaded, start, end, adjust)
    if maze is None:
        return Solution("no-maze", "I see no maze here. Try a picture in which the maze is larger or clearer.", size)
    return solve_maze(maze, start, end, method)


def read(
    loaded: Pixels | Maze, start: Point | None = None, end: Point | None = None, adjust: Adjustments = AUTOMATIC
) -> Maze | None:
    """The maze in a picture or a matrix, or None. The ends only help to choose how a picture is read."""
    hints = [point for point in (start, end) if point is not None]
    if not isinstance(loaded, Maze):
        found = read_picture(loaded, hints, adjust)
        stage("Making the matrix")
        mazes = [one if isinstance(one, Maze) else maze_of(one) for one in found]
        return max(mazes, key=lambda maze: np.ptp(maze.xs) * np.ptp(maze.ys), default=None)
    if loaded.kind != "matrix" or loaded.ends:
        return loaded
    return with_openings(loaded if len(hints) == 2 else without_margin(loaded))
