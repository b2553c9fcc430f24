"""From the coordinates of a crop back to those of its picture."""

from dataclasses import replace

import numpy as np

from mazefill.model.maze import Maze, Point, Reading


def uncrop(maze: Reading | Maze, left: int, top: int, size: tuple[int, int]) -> Reading | Maze:
    """A maze that was read in a crop, in the whole picture."""

    def shifted(points: tuple[Point, ...]) -> tuple[Point, ...]:
        return tuple((x + left, y + top) for x, y in points)

    if isinstance(maze, Maze):
        maze = replace(maze, xs=maze.xs + left, ys=maze.ys + top)
    else:
        crossings = tuple(each._replace(x=each.x + left, y=each.y + top) for each in maze.crossings)
        maze = replace(maze, corner=shifted((maze.corner,))[0], crossings=crossings)
    grid = maze.cell_grid and replace(maze.cell_grid, corners=maze.cell_grid.corners + np.array([left, top]))
    ink, (width, height) = maze.ink, maze.size
    return replace(
        maze,
        size=size,
        cell_grid=grid,
        ends=shifted(maze.ends),
        candidates=shifted(maze.candidates),
        guess=shifted(maze.guess),
        doubts=shifted(maze.doubts),
        ink=ink and (lambda x, y: ink(np.clip(x - left, 0, width - 1), np.clip(y - top, 0, height - 1))),
    )
