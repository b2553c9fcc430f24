"""What a stroke covers, and the stroke that a tap on a doubtful place stands for."""

from collections.abc import Iterator, Sequence
from itertools import pairwise, product
from math import ceil, dist

import numpy as np
from numpy.typing import ArrayLike

from mazefill.masks.morphology import dilate, without_lines
from mazefill.matrix.full_size import Window, index_of, to_elements, to_pixels, window_around
from mazefill.model.edits import Stroke, Verdict
from mazefill.model.maze import Floats, Ints, Mask, Maze, Point, Reading

PEN, CHANNEL = 0.08, 0.3  # corridors: the radius of the wall, and of the way, that a verdict makes
ACROSS = 1.3  # corridors: how far a verdict reaches for the wall or floor on each side
WALL_ASIDE, WAY_ASIDE = 0.6, 0.25  # corridors by which each may miss the place; at a bend a wall stands beside it
SLIVER = 0.25  # corridors: less floor than this beside a painted wall is no way past it
GAP = 0.6  # corridors: half the widest gap between two pipes, which the eraser opens like a wall
PIECE = 64  # elements: a long leg is painted in pieces, so that the work grows with its length


def paint(reading: Reading, meant: Mask, stroke: Stroke) -> Window:
    """Paint `stroke` on the reading's own arrays, and mark in `meant` what it covers. Returns where that is."""
    width = reading.corridor / reading.step
    sliver, gap = max(ceil(SLIVER * width), 2) if width >= 4 else 1, int(GAP * width) + 1
    points, radius = to_elements(reading, stroke.points), stroke.radius / reading.step + 1
    near = window_around(points, radius + 2 * gap, meant.shape)
    if not meant[near].size:
        return near
    walls, outside, cover = reading.walls[near], reading.outside[near], cover_of(reading, stroke, near)
    if stroke.wall:
        cover |= dilate(cover, sliver) & ~walls & ~without_lines(~walls & ~cover, sliver)
    elif outside.any():
        outside &= ~cover | dilate(~dilate(np.pad(~outside, gap), gap), gap)[gap:-gap, gap:-gap]
    walls[cover] = stroke.wall
    meant[near] |= cover
    return window_around(points, radius + sliver, meant.shape)


def cover_of(reading: Reading, stroke: Stroke, window: Window) -> Mask:
    """The elements of `window` that `stroke` covers."""
    rows, cols = window
    cover = np.zeros_like(reading.walls[window])
    for (down, across), part in _covered(reading, stroke):
        y, x = np.nonzero(part)
        y, x = y + down.start - rows.start, x + across.start - cols.start
        within = (y >= 0) & (y < cover.shape[0]) & (x >= 0) & (x < cover.shape[1])
        cover[y[within], x[within]] = True
    return cover


def _covered(reading: Reading, stroke: Stroke) -> Iterator[tuple[Window, Mask]]:
    """The elements whose middles `stroke` covers, window by window. However fine it is, they form an unbroken line."""
    radius = max(stroke.radius / reading.step, 0.5 if stroke.wall else 0.71)
    points = to_elements(reading, stroke.points)
    for start, end in pairwise((points[0], *points) if len(points) == 1 else points):
        for a, b in pairwise(np.linspace(start, end, int(dist(start, end) / PIECE) + 2)):
            window = window_around(np.array([a, b]), radius, reading.walls.shape)
            y, x = np.ogrid[window]
            yield window, off_leg(x, y, a, b) <= radius


def passes(stroke: Stroke, point: Point, reach: float) -> bool:
    """Whether `stroke` comes within `reach` of `point`."""
    (x, y), legs = np.array(point), pairwise(np.array((stroke.points[0], *stroke.points), float))
    return any(off_leg(x, y, a, b) <= stroke.radius + reach for a, b in legs)


def off_leg(x: Ints | Floats, y: Ints | Floats, a: Floats, b: Floats) -> Floats:
    """How far each (x, y) is from the line between `a` and `b`."""
    (dx, dy), x, y = b - a, x - a[0], y - a[1]
    share = np.clip((x * dx + y * dy) / max(dx * dx + dy * dy, 1e-9), 0, 1)
    return np.hypot(x - share * dx, y - share * dy)


def paint_cells(maze: Maze, layers: Sequence[Mask], stroke: Stroke) -> None:
    """In each of `layers`, set the cells of the matrix that `stroke` covers the middle of, or runs right over."""
    for a, b in pairwise((stroke.points[0], *stroke.points)):
        count = int(dist(a, b) / min(max(stroke.radius / 2, 0.4), maze.corridor / 2)) + 2
        for x, y in np.linspace(a, b, count):
            (left, top), (right, bottom) = (maze.cell_at((x + d, y + d)) for d in (-stroke.radius, stroke.radius))
            dx, dy = _gaps(maze.xs[left : right + 2], x), _gaps(maze.ys[top : bottom + 2], y)
            for layer in layers:
                layer[top : bottom + 1, left : right + 1][np.hypot(dx, dy[:, None]) <= stroke.radius] = stroke.wall


def _gaps(edges: Floats, at: float) -> Floats:
    """How far `at` is from the middle of each band, or 0 for the band that holds it."""
    return np.abs((edges[:-1] + edges[1:]) / 2 - at) * ((at < edges[:-1]) | (at >= edges[1:]))


def stroke_for(reading: Reading, verdict: Verdict) -> Stroke:
    """A wall from one side of the way to the other, or a way from one side of the wall to the other.

    That is the shortest line which has both its tips on what is wanted, and goes squarely over the other thing close
    to the place. A place that is as it should be gets a dab.
    """
    width, place = reading.corridor / reading.step, complex(*to_elements(reading, verdict.point))

    def wanted(points: ArrayLike) -> Mask:
        found = reading.walls[index_of(np.stack([np.real(points), np.imag(points)], -1), reading.walls.shape)]
        return np.asarray(found == verdict.wall)

    aside = (WALL_ASIDE if verdict.wall else WAY_ASIDE) * width
    steps = np.arange(-int(2 * ACROSS * width), int(2 * ACROSS * width) + 1) / 2
    lines = product(np.exp(1j * np.pi * np.arange(12) / 12), np.linspace(-aside, aside, 17))
    best, tips = np.inf, np.array([place])
    for way, shift in () if verdict.wall and wanted(place) else lines:
        line = place + way * (steps + 1j * shift)
        marks = np.flatnonzero(wanted(line))
        for gap in np.flatnonzero(np.diff(marks) > 1):
            first, last = marks[gap : gap + 2]
            length, away = steps[last] - steps[first], np.hypot(shift, max(steps[first], -steps[last], 0))
            sides = (line[first] + line[last]) / 2 + way * 1j * steps[
                np.abs(steps) <= 0.6 * length
            ]  # or it cuts a corner
            if away <= aside and length + 2 * away < best and not wanted(sides).any():
                best, tips = length + 2 * away, line[[first, last]]
    radius = (PEN if verdict.wall else CHANNEL) * reading.corridor
    return Stroke(
        tuple((x, y) for x, y in to_pixels(reading, np.c_[tips.real, tips.imag]).tolist()), radius, verdict.wall
    )
