"""The outline of a maze, beyond which a route may not go."""

import numpy as np

from mazefill.masks.labels import regions
from mazefill.masks.morphology import dilate_by_disc, dilate_by_sides, fill_holes
from mazefill.model.maze import Mask

CLOSING_RADIUS = 1.2  # pitches: a smaller disc gets in at a wide opening, and a larger one takes in the title
SHORTEST_WALL = 3  # pitches: a shorter piece of ink, such as a letter, is not part of the outline


def outline(walls: Mask, pitch: float) -> Mask:
    """The outside of a maze: all that a disc can cover, coming from the edge, without overlapping a long wall.

    That is what a morphological closing leaves out. `pitch` is the distance from one corridor to the next.

    >>> walls = np.pad(np.array([[1, 0, 1], [1, 0, 1], [1, 1, 1]], bool), 1)
    >>> outline(walls, 2)[2].tolist()
    [True, False, False, False, True]
    """
    radius = min(CLOSING_RADIUS * pitch + 0.5, 150)
    pad = int(radius) + 2
    padded = np.pad(walls, pad)
    pieces = regions(padded, diagonal=True)
    extents = pieces.extents()
    long = pieces.mask(extents >= min(SHORTEST_WALL * pitch, extents.max()))
    covered = dilate_by_disc(regions(~dilate_by_disc(long, radius)).only(1), radius)
    blobs = regions(~covered, diagonal=True)
    floor_by_walls = np.bincount(blobs.image()[dilate_by_sides(padded) & ~padded], minlength=blobs.total + 1)
    floor_by_walls[0] = -1
    return ~fill_holes(blobs.only(np.argmax(floor_by_walls)))[pad:-pad, pad:-pad]
