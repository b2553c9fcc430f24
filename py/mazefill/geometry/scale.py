"""How wide corridors and walls are. Every other size in vision is a multiple of these."""

from typing import NamedTuple

import numpy as np

from mazefill.geometry.labels import Regions, regions
from mazefill.geometry.morphology import bounds
from mazefill.maze import Floats, Ints, Mask

CRUMBS = 0.2  # sealed bits of floor to each step of corridor: more is noise or texture


class Glance(NamedTuple):
    """A first measure of a wall mask, in its pixels."""

    corridor: float
    wall: float
    promise: float  # about the best score that a survey of it could give


def glance(ink: Mask) -> Glance:
    """Measure the corridors between the long walls, unswayed by specks and lettering."""
    pieces = regions(ink, diagonal=True)
    extent = pieces.extents()
    if not pieces.total:
        return Glance(1.0, 1.0, 0.0)
    extent[_frames(pieces)] = 0
    long = extent >= max(0.15 * extent.max(), 1)
    walls = pieces.mask(long)
    box = bounds(walls)
    lengths = lengths_by_width(~walls[box])
    # Where walls are in many pieces, the long ones alone make corridors seem wide.
    longish = long | (extent >= 1.5 * usual_width(lengths))
    areas = pieces.areas()
    if areas[longish].sum() > 1.05 * areas[long].sum():
        walls = pieces.mask(longish)
        lengths = lengths_by_width(~walls[box])
    corridor, wall = usual_width(lengths), usual_width(lengths_by_width(walls[box]))
    if corridor <= 3 and _is_noise(walls[box], corridor + wall):
        return Glance(corridor, wall, 0.0)
    return Glance(corridor, wall, evenness(lengths) * worth(lengths, wall))


def _is_noise(walls: Mask, step: float) -> bool:
    top, left = (max(side // 2 - 200, 0) for side in walls.shape)
    middle = walls[top : top + 400, left : left + 400]
    return middle.size > 2500 * step and regions(~middle).total > CRUMBS * middle.size / step**2


def _frames(pieces: Regions) -> Mask:
    """Which pieces are a bare frame round much other ink: nearly as large as the picture, and empty in the middle."""
    left, top, right, bottom = pieces.boxes().T
    frames: Mask = (bottom - top > 0.7 * pieces.shape[0]) & (right - left > 0.7 * pieces.shape[1])
    for n in np.flatnonzero(frames):
        dx, dy = 0.12 * (right[n] - left[n]), 0.12 * (bottom[n] - top[n])
        middle = (top[n] + dy < pieces.row) & (pieces.row < bottom[n] - dy)
        middle &= (left[n] + dx < pieces.stop) & (pieces.begin < right[n] - dx)
        own = pieces.number == n
        frames[n] = not (middle & own).any() and middle.sum() > 0.5 * own.sum()
    return frames


def worth(lengths: Floats, wall: float) -> float:
    """The side of the square that these corridors would fill, marked down if they are few or narrower than walls."""
    corridor, length = usual_width(lengths), float(lengths.sum())
    step, ratio = corridor + wall, corridor / wall
    return float((length * step * min(ratio, ratio**1.4, 1.5)) ** 0.5 * min(length / step / 12, 1) ** 2)


def _run_lengths(mask: Mask) -> Ints:
    """For each cell of `mask`, the length of its run along the row; 0 off the mask."""
    changes = np.ones(mask.shape, bool)
    np.not_equal(mask[:, 1:], mask[:, :-1], out=changes[:, 1:])
    begins = np.flatnonzero(changes)
    lengths = np.diff(begins, append=mask.size)
    values = np.minimum(lengths, 0xFFFF).astype(np.uint16) * mask.ravel()[begins]
    return np.repeat(values, lengths).reshape(mask.shape)


def lengths_by_width(mask: Mask) -> Floats:
    """For each width, how long the bands of `mask` that are so wide are in all.

    Counting by length and not by area keeps a blank margin from outweighing the corridors.

    >>> lengths_by_width(np.ones((2, 5), bool))
    array([0., 0., 5.])
    """
    # A sample of the rows and columns is enough. Uneven steps keep it from locking on to a lattice.
    share = (60_000 / mask.size) ** 0.5
    rows, cols = (np.flatnonzero(np.arange(n) * 0.618034 % 1 < share) for n in mask.shape)
    across = _run_lengths(mask[rows])[:, cols]
    down = _run_lengths(np.ascontiguousarray(mask[:, cols].T))[:, rows].T
    areas = np.bincount(np.minimum(across, down).ravel(), minlength=2) * (mask.size / across.size)
    areas[0] = 0
    return areas / np.maximum(np.arange(len(areas)), 1)


def usual_width(lengths: Floats) -> float:
    """The median width, given `lengths_by_width`. Slivers along a ragged edge count for less than real bands."""
    weights = np.cumsum(lengths * np.arange(len(lengths)) ** 0.3)
    return float(max(np.searchsorted(weights, weights[-1] / 2), 1))


def evenness(lengths: Floats) -> float:
    """The share of the bands' length that has about the usual width: near 1 in a maze, low in a photo of a tree."""
    width, widths = usual_width(lengths), np.arange(len(lengths))
    return float(lengths[(widths >= 0.55 * width) & (widths <= 1.7 * width + 1)].sum() / max(lengths.sum(), 1e-9))
