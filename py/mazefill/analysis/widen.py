"""Spread what is known about the middle lines of a thinned maze across its corridors, for painting."""

from itertools import islice
from typing import Any

import numpy as np
from numpy.typing import NDArray

from mazefill.model.maze import Floats, Mask, Maze
from mazefill.solvers.bridged import grid_of
from mazefill.solvers.wavefront import SOURCE, flood


def widen(maze: Maze, *layers: NDArray[Any], lines: Mask | None = None) -> list[NDArray[Any]]:
    """Each of `layers`, with every cell of a corridor given the value on the nearest middle line, or of `lines`."""
    if maze.kind != "thinned":
        return list(layers)
    lines = visible_lines(maze) if lines is None else lines
    beside = ~lines & ~maze.drawn
    waiting = np.pad(beside if maze.outside is None else beside & ~maze.outside, 1).ravel()
    wide = [np.pad(np.ascontiguousarray(layer), 1) for layer in layers]
    width = maze.walls.shape[1] + 2
    front = np.flatnonzero(np.pad(lines, 1))
    while len(front):
        reached = []
        for step in 1, -1, width, -width:
            behind = front[waiting[front + step]]
            ahead = behind + step
            waiting[ahead] = False
            for layer in wide:
                layer.ravel()[ahead] = layer.ravel()[behind]
            reached.append(ahead)
        front = np.concatenate(reached)
    return [layer[1:-1, 1:-1].copy() for layer in wide]


def visible_lines(maze: Maze) -> Mask:
    """The middle lines of a thinned maze, without the stretches that lie beneath a bridge, from rail to rail."""
    lines = ~maze.walls
    if len(maze.bridges):
        grid = grid_of(maze.walls, maze.bridges)
        marks, hidden = np.zeros_like(grid.sides), np.zeros(len(grid.sides), bool)
        grid.image(marks)[maze.drawn] = SOURCE
        beneath = grid.numbers(*maze.bridges[:, :2].astype(np.intp).T) + 1
        for front in islice(flood(grid, beneath, marks), round(maze.corridor / float(maze.xs[1] - maze.xs[0]))):
            hidden[front] = True
        lines &= ~grid.image(hidden)
    return lines


def spread_by_clearance(values: NDArray[Any], lines: Mask, clearance: Floats) -> NDArray[Any]:
    """For each cell, the greatest of `values` on those `lines` whose clearance reaches it, or 0 if none does.

    >>> lines = np.array([[0, 1, 0, 0, 1, 0, 0, 0]], bool)
    >>> spread_by_clearance(np.array([[0, 7, 0, 0, 5, 0, 0, 0]]), lines, np.full((1, 8), 3.0)).tolist()
    [[7, 7, 7, 7, 5, 5, 5, 0]]
    """
    ys, xs = np.nonzero(lines)
    radius, value = clearance[ys, xs], values[ys, xs]
    reach = int(radius.max(initial=0)) + 1
    spread = np.pad(values * lines, reach)
    centre = (ys + reach) * spread.shape[1] + xs + reach
    dy, dx = np.mgrid[-reach : reach + 1, -reach : reach + 1]
    ring, offset = np.round(np.hypot(dx, dy)), dy * spread.shape[1] + dx
    for away in range(1, reach):
        wide = radius >= away + 0.5
        centre, radius, value, steps = centre[wide], radius[wide], value[wide], offset[ring == away]
        np.maximum.at(spread.ravel(), (centre[:, None] + steps).ravel(), value.repeat(len(steps)))
    return spread[reach:-reach, reach:-reach]
