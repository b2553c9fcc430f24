"""How wide corridors and walls are."""

import numpy as np

from mazefill.masks.flat import changes
from mazefill.model.maze import Floats, Ints, Mask


def _run_lengths(mask: Mask, cols: Ints) -> Ints:
    """For each cell of `mask` in the columns `cols`, the length of its run along the row; 0 off the mask."""
    flat = np.ravel(mask)
    begins = np.append(True, changes(flat))
    begins[:: mask.shape[1]] = True
    places = np.flatnonzero(begins)
    lengths = np.minimum(np.diff(places, append=mask.size), 0xFFFF) * flat[places]
    steps = np.zeros(mask.size, np.int32)  # from each cell's length to the next one's
    steps[places] = np.diff(lengths, prepend=0)
    return steps.cumsum(out=steps).reshape(mask.shape)[:, cols]


def lengths_by_width(mask: Mask) -> Floats:
    """For each width, how long the bands of `mask` that are so wide are in all.

    Counting by length and not by area keeps a blank margin from outweighing the corridors.

    >>> lengths_by_width(np.ones((2, 5), bool))
    array([0., 0., 5.])
    """
    # A sample of the rows and columns is enough. Uneven steps keep it from locking on to a lattice.
    share = (60_000 / mask.size) ** 0.5
    rows, cols = (np.flatnonzero(np.arange(n) * 0.618034 % 1 < share) for n in mask.shape)
    across = _run_lengths(mask[rows], cols)
    down = _run_lengths(mask[:, cols].T, rows).T
    areas = np.bincount(np.minimum(across, down).ravel(), minlength=2) * (mask.size / across.size)
    areas[0] = 0
    return areas / np.maximum(np.arange(len(areas)), 1)


def usual_width(lengths: Floats, share: float = 0.5) -> float:
    """The width that a `share` of `lengths_by_width` stays under. Slivers count for less than real bands."""
    weights = np.cumsum(lengths * np.arange(len(lengths)) ** 0.3)
    return float(max(np.searchsorted(weights, share * weights[-1]), 1))


def evenness(lengths: Floats) -> float:
    """The share of the bands' length that has about the usual width: near 1 in a maze, low in a photo of a tree."""
    width, widths = usual_width(lengths), np.arange(len(lengths))
    return float(lengths[(widths >= 0.55 * width) & (widths <= 1.7 * width + 1)].sum() / max(lengths.sum(), 1e-9))
