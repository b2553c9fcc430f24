"""A maze of square cells laid out afresh: upright, with even cells and thin walls, whatever its picture was like."""

from dataclasses import replace

import numpy as np

from mazefill.matrix.true_matrix import bands_alternate, true_maze
from mazefill.model.maze import Floats, Maze, Point

CELL = 32  # pixels from one line of walls to the next, as in a new maze
LONGEST_SIDE = 4000  # pixels: a maze with more cells than fit in this gets smaller ones
WALL = 1 / 8  # cells: the thickness of a wall
OPEN_POSTS = 0.1  # for each cell: a drawing may leave out a post that no wall touches, or have a room


def has_thin_walls(maze: Maze) -> bool:
    """Whether the matrix has a row and a column for each line of walls, so that cell n is at 2n + 1."""
    floor = ~maze.walls
    if min(floor.shape) < 3 or not all(side % 2 for side in floor.shape):
        return False
    few_posts_missing = np.count_nonzero(floor[::2, ::2]) < OPEN_POSTS * np.count_nonzero(floor[1::2, 1::2])
    return bool(few_posts_missing) or bands_alternate(maze.xs, maze.ys)


def upright(maze: Maze) -> Maze:
    """A lattice, or a maze with a `cell_grid`, in a new picture with a margin of one cell. Its matrix is the true one.

    >>> upright(Maze.of_matrix(np.array([[1, 0, 1], [1, 0, 1], [1, 0, 1]], bool))).xs.tolist()
    [31.5, 35.5, 63.5, 67.5]
    """
    maze = true_maze(maze)
    if has_thin_walls(maze):
        cell = int(np.clip(LONGEST_SIDE // (max(maze.walls.shape) // 2), 2, CELL))
        wall = max(round(WALL * cell), 1)
        corridor = cell - wall
        heights, widths = (np.resize([wall, corridor], count) for count in maze.walls.shape)
    else:  # tiles, or bands that keep their proportions
        extent = max(np.ptp(maze.xs), np.ptp(maze.ys)) / maze.corridor
        cell = corridor = int(np.clip(LONGEST_SIDE / extent, 1, CELL))
        widths, heights = (np.maximum(np.diff(e) * cell / maze.corridor, 1).round() for e in (maze.xs, maze.ys))
    xs, ys = (np.append(0, bands).cumsum() + cell - 0.5 for bands in (widths, heights))
    size = int(xs[-1] + cell + 0.5), int(ys[-1] + cell + 0.5)
    new = Maze(maze.walls, "lattice", size, xs, ys, float(corridor), maze.drawn, maze.outside, bridges=maze.bridges)

    def placed(points: tuple[Point, ...]) -> tuple[Point, ...]:
        middles: Floats = new.centres(np.array([maze.cell_at(point) for point in points], np.intp))
        return tuple((x, y) for x, y in middles.tolist())

    new = replace(new, ends=placed(maze.ends), candidates=placed(maze.candidates), guess=placed(maze.guess))
    return replace(new, confidence=maze.confidence, confirmed=maze.confirmed)
