"""Colours that few parts of a maze have. They tell the marks at its ends from a pattern, or walls of many colours."""

import numpy as np

from mazefill.masks.morphology import cells_of
from mazefill.model.maze import Mask, Pixels

SHADE = 32  # levels of red, green or blue that count as one. A colour is like those of the next shades too
PARTS = 16  # along the longer side of a view, at most
TWO_MARKS = 8  # the parts that two marks may touch


def scarcely_coloured(colours: Pixels, chosen: Mask, pitch: float) -> Mask:
    """Those of the `chosen` elements whose colour is found among them in no more parts than two marks would touch."""
    rows, cols = cells_of(chosen)
    side = int(max(pitch, max(chosen.shape) / PARTS)) + 1
    red, green, blue = colours[:, rows, cols] // SHADE + 1
    found = np.zeros((*[256 // SHADE + 2] * 3, PARTS**2), bool)  # with an empty shade before and after
    found[red, green, blue, rows // side * PARTS + cols // side] = True
    for axis in range(3):
        found = found | np.roll(found, 1, axis) | np.roll(found, -1, axis)
    scarce = np.zeros_like(chosen)
    scarce[rows, cols] = (found.sum(3) <= TWO_MARKS)[red, green, blue]
    return scarce
