"""Mending the line of a route: straight across open rooms, and round the blots that a lattice leaves out."""

from functools import lru_cache

import numpy as np

from mazefill.masks.morphology import dilate, distance, window_extreme
from mazefill.matrix.dips import distances_along, points_at
from mazefill.matrix.full_size import band_edges, index_of, shortest_walk, to_elements, to_pixels
from mazefill.model.maze import Floats, Ints, Mask, Maze, Reading

ROOMY = 2  # times the clearance nearby: a crossing of two corridors has 1.41, and a hexagon 1.73
NEIGHBOURHOOD = 1.5  # corridors along the line, over which the usual clearance is taken
KEPT_CLEARANCE = 0.85  # of the least clearance that the line had, which a short cut keeps
DETOUR_CLEARANCES = 0.3, 0.2, 0.1, 0  # corridors: the clearances that are tried for a way round a blot


def straighten(points: Floats, clearance: Floats, width: float) -> Floats:
    """A line of `points` at most an element apart, pulled straight wherever it has more room than a corridor gives.

    >>> bent = resample(np.array([(1, 1), (1, 9), (9, 9)], float))
    >>> straight = straighten(bent, np.full((11, 11), 9.0), width=4)
    >>> bool((straight[:, 0] == straight[:, 1]).all())
    True
    """
    reach = int(NEIGHBOURHOOD * width) + 1
    own = clearance[index_of(points, clearance.shape)][None]
    pinned = dilate(own == 0, int(width / 2))  # by a bridge's rail
    usual = np.minimum(window_extreme(np.where(pinned, np.inf, own), reach, np.minimum), width / 2 + 0.5)
    roomy = (dilate(own > ROOMY * usual, reach) & ~pinned)[0]
    pieces = np.split(points, np.flatnonzero(np.diff(roomy)) + 1)
    for n in range(0 if roomy[0] else 1, len(pieces), 2):
        pulled = pull_taut(pieces[n], clearance, width)
        if _length(pieces[n]) - _length(pulled) > width:  # or else the middle line looks better
            pieces[n] = pulled
    return np.concatenate(pieces)


def pull_taut(points: Floats, clearance: Floats, width: float) -> Floats:
    """A line of `points` pulled straight all along: there and back, since each pull overshoots its corners."""
    for _ in range(2):
        points = resample(_shortcut_corners(points, clearance, width / 2))[::-1]
    return points


def resample(corners: Floats) -> Floats:
    """The polyline with points put in, so that they are at most 1 apart."""
    steps = np.maximum(np.ceil(np.diff(distances_along(corners))), 1)
    numbers = np.concatenate([[0], steps.cumsum()])
    return np.column_stack([np.interp(np.arange(numbers[-1] + 1), numbers, axis) for axis in corners.T])


def without_straights(points: Floats) -> Floats:
    """The polyline without the points at which it runs straight on."""
    before, after = np.diff(points[:-1], axis=0), np.diff(points[1:], axis=0)
    turns = np.ones(len(points), bool)
    turns[1:-1] = np.abs(before[:, 0] * after[:, 1] - before[:, 1] * after[:, 0]) > 1e-6
    turns[1:-1] |= (before * after).sum(1) <= 0
    return points[turns]


def _length(points: Floats) -> float:
    """The length of a line of close points, without that of its staircase."""
    return float(distances_along(np.vstack([points[::4], points[-1:]]))[-1])


def _shortcut_corners(points: Floats, clearance: Floats, enough: float) -> Floats:
    """The corners of a line that always makes for the farthest of `points` in plain sight."""
    own = np.minimum(clearance[index_of(points, clearance.shape)], enough)
    flat, width = clearance.ravel(), clearance.shape[1]

    def farthest(at: int, ahead: Ints) -> int:
        margin = KEPT_CLEARANCE * np.minimum.accumulate(own[at : at + ahead[-1] + 1])[ahead]
        chords = points[at + ahead] - points[at]
        shares = np.linspace(0, 1, int(2 * np.hypot(*chords.T).max()) + 2)[:, None, None]
        rows, cols = index_of(points[at] + shares * chords, clearance.shape)
        rows *= width
        grazes = (flat[rows[1:] + cols[:-1]] * flat[rows[:-1] + cols[1:]] == 0).any(0)  # a wall's corner
        return int(ahead[(flat[rows + cols].min(0) >= margin) & ~grazes].max(initial=1))

    corners = [0]
    while left := len(points) - 1 - (at := corners[-1]):
        rough = farthest(at, _growing_steps(min(left, sum(clearance.shape))))
        corners.append(at + farthest(at, np.arange(rough, min(2 * rough, left) + 1, rough // 24 + 1)))
    return points[corners]


@lru_cache(1024)
def _growing_steps(longest: int) -> Ints:
    return np.unique(np.geomspace(1, longest, 24).round().astype(np.intp))


def round_blots(maze: Maze, reading: Reading, cells: Ints) -> Floats:
    """The line through the middles of a lattice's `cells`, with a detour wherever that would run over ink."""
    middles = to_elements(reading, maze.centres(cells))
    rail = maze.drawn[cells[:, 1], cells[:, 0]]
    along = distances_along(middles)
    marks = np.arange(0, along[-1] + 1)
    samples = points_at(middles, along, marks)
    blocked = np.zeros(len(cells), bool)  # the step from this cell to the next
    blocked[np.searchsorted(along[1:-1], marks[reading.walls[index_of(samples, reading.walls.shape)]])] = True
    blocked[:-1] |= (on_ink := reading.walls[index_of(middles, reading.walls.shape)])[:-1] | on_ink[1:]
    blocked[:-1] &= ~rail[:-1] & ~rail[1:]

    pieces, done = [], 0
    for first, last in np.flatnonzero(np.diff(blocked, prepend=False)).reshape(-1, 2).tolist():
        if (detour := _detour(maze, reading, cells[first : last + 1], middles[[first, last]])) is not None:
            pieces += [middles[done:first], detour]
            done = last + 1
    return to_pixels(reading, np.concatenate([*pieces, middles[done:]]))


def _detour(maze: Maze, reading: Reading, cells: Ints, tips: Floats) -> Floats | None:
    """The roomiest way within `cells` from about the first of `tips` to about the second, in elements."""
    xs, ys = band_edges(maze, reading)
    (left, top), (right, bottom) = cells.min(0), cells.max(0) + 1
    chosen = np.zeros((bottom - top, right - left), bool)
    chosen[cells[:, 1] - top, cells[:, 0] - left] = True
    within = chosen.repeat(np.diff(ys[top : bottom + 1]), 0).repeat(np.diff(xs[left : right + 1]), 1)
    corner, width = np.array([xs[left], ys[top]]), reading.corridor / reading.step
    clearance = distance(reading.walls[ys[top] : ys[bottom], xs[left] : xs[right]] | ~within, width)

    def nearest(free: Mask, tip: Floats) -> tuple[int, int]:
        rows, cols = np.nonzero(free)
        best = np.argmin(np.hypot(cols + corner[0] - tip[0], rows + corner[1] - tip[1]))
        return int(cols[best]), int(rows[best])

    ways = clearance > 0
    if not ways.any():
        return None
    start, end = (nearest(ways, tip) for tip in tips)
    goal = np.zeros_like(ways)
    goal[end[::-1]] = True
    for margin in DETOUR_CLEARANCES:
        free = clearance > margin * width
        for col, row in start, end:  # a tip may itself lie close to ink
            reach = int(margin * width) + 1
            near = slice(max(row - reach, 0), row + reach + 1), slice(max(col - reach, 0), col + reach + 1)
            free[near] = ways[near]
        if (way := shortest_walk(start, free, goal)) is not None:
            return _shortcut_corners(way.astype(float), clearance, width / 2) + corner
    return None
