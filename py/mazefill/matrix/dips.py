"""Bridges in the picture: where they are, and where a route dips under them."""

import math
from itertools import pairwise
from math import dist
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from mazefill.model.maze import Crossing, Floats, Ints, Maze

RAIL_WITHIN = 1.5  # corridors from a bridge's middle; a matrix that was typed has no rails
ASTRAY = 0.4  # corridors by which smoothing may have moved a route from its cells


def crossings_of(maze: Maze) -> list[Crossing]:
    """Each of the maze's bridges in picture pixels, with the angle of its upper passage."""
    places = maze.centres(maze.bridges[:, :2])
    angles = maze.bridges[:, 2] * math.pi / 2
    if maze.kind == "thinned" and maze.reading and maze.reading.crossings:  # the matrix knows only two directions
        seen = np.array(maze.reading.crossings)
        angles = np.array([seen[np.hypot(*(seen[:, :2] - place).T).argmin(), 2] for place in places])
    return [Crossing(x, y, angle) for (x, y), angle in zip(places.tolist(), angles.tolist(), strict=True)]


def route_pieces(maze: Maze, cells: Ints | None, route: NDArray[Any]) -> tuple[list[Floats], list[Floats]]:
    """The polylines of `route` that lie in the open, and those that lie under a bridge. `cells` are the route's."""
    if cells is None or not len(under := dips(maze, cells, route)):
        return [route] if len(route) else [], []
    along = distances_along(route)
    pieces = []
    for begin, stop in pairwise([0, *under.ravel(), along[-1]]):
        marks = [begin, *along[np.searchsorted(along, begin, "right") : np.searchsorted(along, stop)], stop]
        pieces.append(points_at(route, along, marks))
    return pieces[::2], pieces[1::2]


def dips(maze: Maze, cells: Ints, route: NDArray[Any]) -> Floats:
    """K×2: how far along `route` it goes under each bridge, or row of bridges, and comes out again."""
    if not len(maze.bridges) or len(route) < 2:
        return np.empty((0, 2))
    cols = maze.walls.shape[1]
    # A cell's number, doubled, plus 1 for a step up or down: a lower passage runs the way that the upper does not.
    lower = (maze.bridges[:, 1] * cols + maze.bridges[:, 0]) * 2 + 1 - maze.bridges[:, 2]
    passed = (cells[1:-1, 1] * cols + cells[1:-1, 0]) * 2 + (cells[2:, 1] != cells[1:-1, 1])
    stretches: list[list[int]] = []
    for at in (np.flatnonzero(np.isin(passed, lower)) + 1).tolist():
        first, last = _last_hidden(maze, cells, at, -1), _last_hidden(maze, cells, at, 1)
        if stretches and first <= stretches[-1][1] + 1:
            stretches[-1][1] = last
        else:
            stretches.append([first, last])
    edges = [_edge(maze, *cells[[at, at + way]]) for first, last in stretches for at, way in ((first, -1), (last, 1))]
    return _distances_to(route, edges, ASTRAY * maze.corridor).reshape(-1, 2)


def distances_along(line: NDArray[Any]) -> Floats:
    """How far each point of a polyline is from the first."""
    return np.concatenate([[0], np.hypot(*np.diff(line, axis=0).T).cumsum()])


def _last_hidden(maze: Maze, cells: Ints, at: int, way: int) -> int:
    """Going `way` along `cells` from the bridge `at`, the last one under its rail."""
    bridge, last = maze.centres(cells[at])[0], at
    for step in range(at + way, 0 if way < 0 else len(cells) - 1, way):
        if maze.drawn[cells[step, 1], cells[step, 0]]:
            last = step
        elif last != at or dist(maze.centres(cells[step])[0], bridge) > RAIL_WITHIN * maze.corridor:
            break
    return last


def _edge(maze: Maze, cell: Ints, neighbour: Ints) -> Floats:
    """The middle of the side that two cells share."""
    col, row = np.maximum(cell, neighbour)
    return np.where(cell != neighbour, (maze.xs[col], maze.ys[row]), maze.centres(cell)[0])


def _distances_to(route: NDArray[Any], points: list[Floats], slack: float) -> Floats:
    """How far along `route` each of `points` lies. They come in order, so each is looked for just after the last."""
    along, corners = distances_along(route), route[:, 0] + 1j * route[:, 1]
    legs = np.diff(corners)
    found, first = [], 0
    for x, y in points:
        count = 64
        while True:
            ahead = slice(first, min(first + count, len(legs)))
            to_point = complex(x, y) - corners[ahead]
            share = np.clip((to_point * legs[ahead].conj()).real / np.maximum(np.abs(legs[ahead]) ** 2, 1e-9), 0, 1)
            away = np.abs(to_point - share * legs[ahead])
            if (away.min() <= slack and away.argmin() < count - 1) or ahead.stop == len(legs):
                break
            count *= 2
        first += (best := int(away.argmin()))
        found.append(along[first] + share[best] * abs(legs[first]))
    return np.maximum.accumulate(np.array(found))


def points_at(line: NDArray[Any], along: Floats, distances: ArrayLike) -> Floats:
    """The points of `line` at these `distances` from its start. `along` is its `distances_along`."""
    return np.column_stack([np.interp(np.asarray(distances, float), along, axis) for axis in line.T])
