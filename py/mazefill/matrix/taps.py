"""The tap that makes a bridge, or removes the one that is there."""

import math
from dataclasses import replace
from math import dist

import numpy as np

from mazefill.matrix.bridges import dug_in_lattice
from mazefill.matrix.full_size import on_grid, to_elements, to_pixels, window_around
from mazefill.matrix.tunnels import tunnels
from mazefill.model.maze import Crossing, Ints, Maze, Point, Reading

NEAR = 0.75  # corridors from a bridge's middle, within which a tap is on it
ANGLES = np.arange(8) * math.pi / 8  # the rails tell the rest
SIGHT = 5  # corridors round a tap that can bear on it


def toggled_crossing(reading: Reading, point: Point) -> tuple[Crossing, ...]:
    """The reading's crossings without the bridge at `point`, or else with one there, if one fits."""
    width = reading.corridor / reading.step
    window = window_around(to_elements(reading, [point]), SIGHT * width, reading.walls.shape)
    first = np.array([window[1].start, window[0].start])
    left, top = to_pixels(reading, first - 0.5).tolist()

    def dug(crossing: Crossing) -> list[Ints]:
        crossings = on_grid([crossing], (left, top), reading.step)
        return tunnels(reading.walls[window], reading.outside[window], crossings, width)

    there = [crossing for crossing in reading.crossings if dist(crossing[:2], point) <= NEAR * reading.corridor]
    others = tuple(crossing for crossing in reading.crossings if crossing not in there)
    if any(map(dug, there)):
        return _without_tunnel(reading, point)
    found = [tunnel for angle in ANGLES.tolist() for tunnel in dug(Crossing(*point, angle))]
    if not found:
        return reading.crossings
    mouth, centre, other = min(found, key=lambda tunnel: dist(tunnel[0], tunnel[-1]))
    x, y = to_pixels(reading, centre + first).tolist()
    return (*others, Crossing(x, y, (math.atan2(*(other - mouth)[::-1]) + math.pi / 2) % math.pi))


def _without_tunnel(reading: Reading, point: Point) -> tuple[Crossing, ...]:
    """The crossings without the one at `point`, and without any others over its tunnel, which would end in a wall."""
    crossings = on_grid(reading.crossings, reading.corner, reading.step)
    near, removed = NEAR * reading.corridor, [point]
    for tunnel in tunnels(reading.walls, reading.outside, crossings, reading.corridor / reading.step):
        bridges = [(x, y) for x, y in to_pixels(reading, tunnel[1:-1]).tolist()]
        if any(dist(bridge, point) <= near for bridge in bridges):
            removed += bridges
    return tuple(each for each in reading.crossings if all(dist(each[:2], place) > near for place in removed))


def toggled_cell(maze: Maze, point: Point) -> Maze:
    """The same in a matrix, where a crossing of two corridors can become a bridge too."""
    (col, row), (rows, cols) = maze.cell_at(point), maze.walls.shape
    if not (0 < col < cols - 1 and 0 < row < rows - 1) or maze.walls[row, col]:
        return maze
    sides = [row, row, row - 1, row + 1], [col - 1, col + 1, col, col]
    there = (maze.bridges[:, :2] == (col, row)).all(1)
    if there.any():
        walls = maze.walls.copy()
        walls[sides] |= maze.drawn[sides]
        return replace(maze, walls=walls, bridges=maze.bridges[~there])
    if not maze.walls[sides].any():
        return replace(maze, bridges=np.vstack([maze.bridges, (col, row, 1)]).astype(np.int32))
    way = np.array((2, 0) if maze.walls[row, col - 1] else (0, 2))
    dug = dug_in_lattice(maze.walls, [np.outer((-1, 0, 1), way) + np.array([col, row])])
    return replace(maze, walls=dug[0], bridges=np.vstack([maze.bridges, dug[1]])) if dug else maze
