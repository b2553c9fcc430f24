"""Pinholes in the walls, through which the middle lines of a thinned maze would leak."""

import numpy as np

from mazefill.masks.labels import Joins, regions
from mazefill.masks.morphology import cells_of, dilate_by_sides
from mazefill.masks.thinning import RING
from mazefill.matrix.bridges import floor_regions
from mazefill.model.maze import Floats, Ints, Mask

FLAW_WIDTH = 0.3  # times the narrowest hundredth of the corridors: no maze maker leaves a gap so small


def without_leaks(lines: Mask, clearance: Floats, narrow: float, bridges: Ints) -> Mask:
    """Cut `lines` where they squeeze through a gap with less clearance than `narrow`, unless it is the only way.

    The widest gaps are let through first. One far narrower than anything else in the maze is never let through.
    """
    pinched = lines & (clearance < narrow)
    if not pinched.any():
        return lines
    gaps = regions(pinched)
    part, gap = floor_regions(~lines | pinched, bridges), gaps.image()
    width = np.full(gaps.total + 1, np.inf)
    # A gap of two cells has no more clearance than a gap of one, so the floor round it breaks the tie.
    rows, cols = cells_of(pinched)
    around = np.pad(clearance > 0, 1)
    room = sum(around[rows + row + 1, cols + col + 1].astype(int) for row, col in RING)
    np.minimum.at(width, gap[pinched], clearance[pinched] + 0.01 * room)
    sides: dict[int, set[int]] = {}
    padded = np.pad(part, 1)
    rows, cols = cells_of(pinched & dilate_by_sides(part > 0))
    for row, col in RING[::2]:
        for number, side in zip(gap[rows, cols].tolist(), padded[rows + row + 1, cols + col + 1].tolist(), strict=True):
            if side:
                sides.setdefault(number, set()).add(side)

    joins = Joins(int(part.max()) + 1)
    cut = np.zeros(gaps.total + 1, bool)
    flaw = FLAW_WIDTH * np.sort(clearance[lines])[np.count_nonzero(lines) // 100]
    for number in sorted(sides, key=lambda number: -width[number]):
        joined = {joins.root(side) for side in sides[number]}
        cut[number] = len(joined) == 1 or width[number] < flaw
        if not cut[number]:
            first = joined.pop()
            for other in joined:
                joins.join(first, other)
    return lines & ~cut[gap]
