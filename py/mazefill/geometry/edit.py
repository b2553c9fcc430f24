"""Changes to a maze that has been read already: the wall brush, the eraser, and walls that the proof finds."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise
from math import dist

import numpy as np

from mazefill.adjustments import Stroke
from mazefill.geometry.border import doubt_about, with_openings
from mazefill.geometry.matrix import thinned_maze
from mazefill.geometry.morphology import distance
from mazefill.geometry.outline import layout_of, real_openings
from mazefill.maze import Floats, Ints, Mask, Maze, Point


def edited(maze: Maze, strokes: Sequence[Stroke]) -> Maze:
    """`maze` with `strokes` painted on its walls. If that settles or upsets the ends, they are found again."""
    if not strokes:
        return maze
    drawn = maze.drawn.copy()
    for stroke in strokes:
        for a, b in pairwise((stroke.points[0], *stroke.points)):
            _paint(maze, drawn, a, b, stroke)
    result = _redrawn(maze, drawn)

    if ink := maze.ink:
        erased = maze.drawn & ~drawn

        def ink_left(x: Ints, y: Ints) -> Mask:
            return ink(x, y) & ~erased[np.searchsorted(maze.ys[1:-1], y), np.searchsorted(maze.xs[1:-1], x)]

        result = replace(result, ink=ink_left)
    if maze.ends and not any(
        (drawn[cell] and not maze.drawn[cell]) for cell in (maze.cell_at(p)[::-1] for p in maze.ends)
    ):
        return result
    return _with_new_ends(maze, result)


def mended(maze: Maze, place: Point) -> Maze:
    """`maze` with the wall that the full-size picture has at `place`, and that the matrix had missed."""
    drawn = maze.drawn.copy()
    drawn[maze.cell_at(place)[::-1]] = True
    if maze.kind == "thinned" and maze.ink:
        reach = maze.corridor
        spans = (
            np.arange(max(int(at - reach), 0), min(int(at + reach) + 1, size))
            for at, size in zip(place, maze.size, strict=True)
        )
        x, y = np.meshgrid(*spans)
        inked = maze.ink(x, y) & (x > maze.xs[0]) & (x < maze.xs[-1]) & (y > maze.ys[0]) & (y < maze.ys[-1])
        drawn[np.searchsorted(maze.ys[1:-1], y[inked]), np.searchsorted(maze.xs[1:-1], x[inked])] = True
    return _redrawn(maze, drawn)


def _redrawn(maze: Maze, drawn: Mask) -> Maze:
    if maze.kind == "thinned" and maze.outside is not None:
        walls = thinned_maze(drawn, maze.outside, maze.xs, maze.ys, maze.size, maze.corridor, ()).walls
    else:
        walls = drawn if maze.outside is None else drawn | maze.outside
    return replace(maze, walls=walls, drawn=drawn)


def _paint(maze: Maze, drawn: Mask, a: Point, b: Point, stroke: Stroke) -> None:
    """Set the cells that the stroke from `a` to `b` covers the middle of, or runs right over."""
    count = int(dist(a, b) / min(max(stroke.radius / 2, 0.4), maze.corridor / 2)) + 2
    for x, y in np.linspace(a, b, count):
        (left, top), (right, bottom) = (maze.cell_at((x + d, y + d)) for d in (-stroke.radius, stroke.radius))
        dx, dy = _gaps(maze.xs[left : right + 2], x), _gaps(maze.ys[top : bottom + 2], y)
        drawn[top : bottom + 1, left : right + 1][np.hypot(dx, dy[:, None]) <= stroke.radius] = stroke.wall


def _gaps(edges: Floats, at: float) -> Floats:
    """How far `at` is from the middle of each band, or 0 for the band that holds it."""
    return np.abs((edges[:-1] + edges[1:]) / 2 - at) * ((at < edges[:-1]) | (at >= edges[1:]))


def _openings(maze: Maze) -> tuple[Point, ...]:
    if maze.outside is None:
        return with_openings(maze).candidates
    width = maze.corridor / float(maze.xs[1] - maze.xs[0]) if maze.kind == "thinned" else 1.0
    openings = real_openings(layout_of(maze.drawn, maze.outside, width, distance(maze.drawn, width)), width)
    return tuple((x, y) for x, y in maze.centres(np.array([o.cell for o in openings], int)).tolist())


def _with_new_ends(before: Maze, after: Maze) -> Maze:
    old, new = _openings(before), _openings(after)
    marks = tuple(
        point
        for point in before.candidates
        if all(dist(point, door) > 2 * before.corridor for door in old) and not after.drawn[after.cell_at(point)[::-1]]
    )
    candidates = (*new, *marks)
    if len(candidates) == 2:
        return replace(after, ends=candidates, candidates=candidates, doubt="")
    return replace(after, ends=(), candidates=candidates, doubt=doubt_about(len(new), len(marks)))
