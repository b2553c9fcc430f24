"""Blots: marks in the walls' own colour, which only their shape gives away."""

import numpy as np

from mazefill.labels import regions
from mazefill.maze import Mask
from mazefill.vision.marks import SMALL, Mark, largest
from mazefill.vision.morphology import distance, grown, pooled

HOLE = 0.08  # square corridors: a sealed bit of floor this small belongs to the lump round it, as in a scribble


def blots(ink: Mask, grain: int, body: Mask, corridor: float, wall: float) -> list[Mark]:
    """Small things that stand free, and lumps thicker than a wall. All but `ink` is on a grid `grain` times coarser."""
    if corridor < 5:
        return []
    pieces = regions(ink, diagonal=True)
    boxes = pieces.boxes()
    short, long = np.sort(boxes[:, 2:] - boxes[:, :2], axis=1).T / grain
    unlike_a_post = (short >= 1.2 * wall - 0.5) | (long <= 0.8 * wall - 0.5)
    free = pooled(pieces.mask((long <= 1.1 * corridor + 1) & (short >= 0.25 * corridor) & unlike_a_post), grain)
    floors = regions(~pooled(ink, grain))
    floor = floors.mask(floors.areas() > HOLE * corridor**2)
    thick = max(0.22 * corridor, 0.9 * wall + 0.8)  # the radius of a disc that fits in no wall or crossing
    cores = distance(floor, thick) > thick
    lumps = ~floor & (distance(cores, thick + 1) <= thick + 1) if cores.any() else cores
    found = regions((free | lumps) & grown(body, int(corridor)), diagonal=True)
    boxes, extent = found.boxes(), found.extents()
    x, y = ((boxes[:, :2] + boxes[:, 2:]) / 2 - 0.5).T
    return largest(x, y, extent / 2, found.areas() * (extent <= SMALL * corridor))
