"""Grids of cells laid into a picture by hand, as the grid reader would find them."""

from dataclasses import replace

import numpy as np

from mazefill.matrix.from_grid import middles_of, reading_of_grid
from mazefill.matrix.from_reading import maze_of
from mazefill.model.maze import CellGrid

SIZE = 900, 900


def laid(walls, bridges=(), degrees=0, lean=0, curl=0, wall=3, corridor=24):
    """`walls` in the middle of the picture: turned, leaning away in perspective, and curled by so many pixels."""
    xs, ys = (np.append(0, np.resize([wall, corridor], count)).cumsum() for count in walls.shape[::-1])
    x, y = np.meshgrid(xs - xs[-1] / 2, ys - ys[-1] / 2)
    flat = (x + 1j * (y + curl * np.cos(x / xs[-1] * np.pi))) / (1 + lean * y / ys[-1])
    points = flat * np.exp(1j * np.radians(degrees)) + (450 + 450j)
    return CellGrid(walls, np.stack([points.real, points.imag], -1), np.array(bridges, np.int32).reshape(-1, 3))


def maze_on(grid, ends=()):
    """The maze of `grid`, with its `ends` given as elements."""
    points = tuple(tuple(middles_of(grid)[y, x].tolist()) for x, y in ends)
    return replace(maze_of(reading_of_grid(grid, SIZE)), ends=points, candidates=points)
