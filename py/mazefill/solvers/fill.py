"""Dead-end filling."""

from collections.abc import Iterable

import numpy as np
from numpy.typing import ArrayLike

from mazefill.maze import Cell, Mask


def fill_dead_ends(walls: ArrayLike, keep: Iterable[Cell]) -> Mask:
    """Turn every floor cell not in `keep` with at most one floor neighbour into wall, until none is left."""
    floor = np.pad(~np.asarray(walls, bool), 1)
    kept = np.zeros_like(floor)
    for x, y in keep:
        kept[y + 1, x + 1] = True
    flat, width = floor.ravel(), floor.shape[1]
    steps = np.array([width, 1, -width, -1])
    cells = np.flatnonzero(flat)
    while len(cells):
        tips = cells[flat[cells] & ~kept.ravel()[cells] & (flat[cells[:, None] + steps].sum(1) <= 1)]
        flat[tips] = False
        around = (tips[:, None] + steps).ravel()
        cells = around[flat[around]]
    return ~flat.reshape(floor.shape)[1:-1, 1:-1]
