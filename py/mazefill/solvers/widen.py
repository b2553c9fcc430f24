"""Spread what is known about the middle lines of a thinned maze across its corridors, for painting."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from mazefill.maze import Mask, Maze


def widen(maze: Maze, *layers: NDArray[Any], lines: Mask | None = None) -> list[NDArray[Any]]:
    """Each of `layers`, with every cell of a corridor given the value on the nearest middle line, or of `lines`."""
    if maze.kind != "thinned":
        return list(layers)
    lines = ~maze.walls if lines is None else lines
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
