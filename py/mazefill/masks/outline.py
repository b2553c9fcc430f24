"""The outline of a maze, beyond which a route may not go."""

import numpy as np

from mazefill.masks.labels import regions
from mazefill.masks.morphology import dilate_by_sides, distance, fill_holes
from mazefill.model.maze import Mask

BALL = 1.2  # pitches: a smaller ball rolls in at a wide opening, and a larger one takes in the title
LONG = 3  # pitches: a shorter piece of ink, such as a letter, does not stop the ball


def outline(walls: Mask, pitch: float) -> Mask:
    """All that a ball touches as it rolls round the maze. `pitch` is the distance from one corridor to the next.

    >>> walls = np.pad(np.array([[1, 0, 1], [1, 0, 1], [1, 1, 1]], bool), 1)
    >>> outline(walls, 2)[2].tolist()
    [True, False, False, False, True]
    """
    radius = min(BALL * pitch + 0.5, 150)
    pad = int(radius) + 2
    padded = np.pad(walls, pad)
    pieces = regions(padded, diagonal=True)
    extents = pieces.extents()
    long = pieces.mask(extents >= min(LONG * pitch, extents.max()))
    rolled = distance(regions(distance(long, radius) > radius).only(1), radius) <= radius
    blobs = regions(~rolled, diagonal=True)
    hemmed = np.bincount(blobs.image()[dilate_by_sides(padded) & ~padded], minlength=blobs.total + 1)
    hemmed[0] = -1
    return ~fill_holes(blobs.only(np.argmax(hemmed)))[pad:-pad, pad:-pad]
