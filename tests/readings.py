"""Readings made from the truth about a drawn maze, so that geometry is tested whatever vision sees."""

import numpy as np
from PIL import Image

from mazefill.model.maze import Reading


def reading_of(drawn, walls=None, across=None):
    """The Reading of `drawn`, or of other `walls` in its place: pixel for pixel, or `across` elements to a corridor."""
    ink = drawn.walls if walls is None else walls
    step = drawn.corridor / across if across else 1.0
    size = drawn.image.size
    shape = [int(side / step) for side in size]

    def cover(mask):
        box = (0, 0, shape[0] * step, shape[1] * step)
        return np.asarray(Image.fromarray(mask).convert("L").resize(shape, Image.Resampling.BOX, box)) / 255

    seen = cover(ink) > (0.3 if step > 1 else 0.5)
    ends = tuple(map(tuple, drawn.ends.tolist()))
    return Reading(seen, (cover(drawn.body) < 0.5) & ~seen, (-0.5, -0.5), step, size, drawn.corridor, ends=ends)


def spaced(line, gap=1.0):
    """Points along a polyline, `gap` apart."""
    along = np.concatenate([[0], np.hypot(*np.diff(line, axis=0).T).cumsum()])
    return np.column_stack([np.interp(np.arange(0, along[-1], gap), along, axis) for axis in np.transpose(line)])


def length(line):
    return np.hypot(*np.diff(line, axis=0).T).sum()


def near(shape, points, radius):
    """The pixels within `radius` of a polyline."""
    mask = np.zeros(shape, bool)
    for x, y in [points[-1], *(spaced(points, 0.5) if len(points) > 1 else ())]:
        window = tuple(
            slice(max(int(at - radius), 0), min(int(at + radius) + 2, side))
            for at, side in zip((y, x), shape, strict=True)
        )
        rows, cols = np.ogrid[window]
        mask[window] |= np.hypot(cols - x, rows - y) <= radius
    return mask


def on_walls(walls, route):
    """For how many pixels of its length `route` runs over `walls`."""
    x, y = spaced(route).round().astype(int).T
    return int(walls[y, x].sum())
