"""Between a picture and the part of it that was read, which may be a crop, or may have been decoded reduced."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from mazefill.model.maze import CellGrid, Crossing, Floats, Maze, Point


class Placement(NamedTuple):
    """Where a part lies in its picture."""

    corner: tuple[int, int]
    scale: int  # picture pixels to one of the part's
    size: tuple[int, int]  # of the picture

    def from_picture(self, point: Point) -> Point:
        """A point of the picture, in the part.

        >>> Placement((10, 0), 2, (50, 50)).from_picture((10.5, 2.5))
        (0.0, 1.0)
        """
        x, y = ((at - start + 0.5) / self.scale - 0.5 for at, start in zip(point, self.corner, strict=True))
        return x, y

    def to_picture(self, points: Floats) -> Floats:
        """N×2 points of the part, in the picture."""
        return (points + 0.5) * self.scale - 0.5 + self.corner

    def in_picture(self, maze: Maze) -> Maze:
        """A maze that was read in the part, in the picture's own coordinates."""
        if maze.size == self.size:
            return maze
        shift = np.add(self.corner, (self.scale - 1) / 2)

        def moved(point: Point) -> Point:
            x, y = (np.multiply(point, self.scale) + shift).tolist()
            return x, y

        def placed(points: tuple[Point, ...]) -> tuple[Point, ...]:
            return tuple((min(x, self.size[0] - 1), min(y, self.size[1] - 1)) for x, y in map(moved, points))

        def moved_grid(grid: CellGrid | None) -> CellGrid | None:
            return grid and replace(grid, corners=grid.corners * self.scale + shift)

        reading = maze.reading and replace(
            maze.reading,
            corner=moved(maze.reading.corner),
            step=maze.reading.step * self.scale,
            size=self.size,
            corridor=maze.reading.corridor * self.scale,
            crossings=tuple(Crossing(*moved((x, y)), angle) for x, y, angle in maze.reading.crossings),
            cell_grid=moved_grid(maze.reading.cell_grid),
        )
        return replace(
            maze,
            size=self.size,
            xs=maze.xs * self.scale + shift[0],
            ys=maze.ys * self.scale + shift[1],
            corridor=maze.corridor * self.scale,
            ends=placed(maze.ends),
            candidates=placed(maze.candidates),
            guess=placed(maze.guess),
            taps=tuple((moved(tap), moved(end)) for tap, end in maze.taps),
            doubts=placed(maze.doubts),
            cell_grid=moved_grid(maze.cell_grid),
            reading=reading,
        )
