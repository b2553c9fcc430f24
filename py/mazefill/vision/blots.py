"""Blots: marks with no colour of their own, which their shape or their shade gives away."""

import numpy as np

from mazefill.geometry.labels import regions
from mazefill.geometry.morphology import distance, grown, pooled, without_lines
from mazefill.maze import Mask, Pixels, Point
from mazefill.vision.marks import SMALL, Mark, largest

FREE = 1.2  # corridors: the longest mark that stands free
GREY = 0.17  # of the contrast between wall and floor: how far a grey mark is from both
HOLE = 0.08  # square corridors: a sealed bit of floor this small belongs to the lump round it, as in a scribble


def blots(ink: Mask, light: Pixels, grain: int, body: Mask, corridor: float, wall: float) -> list[Mark]:
    """Small things that stand free, lumps thicker than a wall, and grey patches.

    All but `ink` and the picture's `light` is on a grid that is `grain` times coarser.
    """
    if corridor < 5:
        return []
    pieces = regions(ink, diagonal=True)
    boxes = pieces.boxes()
    short, long = np.sort(boxes[:, 2:] - boxes[:, :2], axis=1).T / grain
    unlike_a_post = (short >= 1.2 * wall - 0.5) | (long <= 0.8 * wall - 0.5)
    free = pooled(pieces.mask((long <= FREE * corridor) & (short >= 0.25 * corridor) & unlike_a_post), grain)
    floors = regions(~pooled(ink, grain))
    floor = floors.mask(floors.areas() > HOLE * corridor**2)
    thick = max(0.22 * corridor, 0.9 * wall + 0.8)  # the radius of a disc that fits in no wall or crossing
    cores = distance(floor, thick) > thick
    lumps = ~floor & (distance(cores, thick + 1) <= thick + 1) if cores.any() else cores
    greys = _grey_patches(ink[::grain, ::grain], light[::grain, ::grain], body, corridor)
    found = regions((free | lumps | greys) & grown(body, int(corridor)), diagonal=True)
    boxes, extent = found.boxes(), found.extents()
    x, y = ((boxes[:, :2] + boxes[:, 2:]) / 2 - 0.5).T
    return largest(x, y, extent / 2, found.areas() * (extent <= SMALL * corridor))


def without_blots(ink: Mask, ends: list[Point], corridor: float) -> Mask:
    """`ink` without the small things that stand free at the `ends`, and might bar the corridor."""
    pieces = regions(ink, diagonal=True)
    boxes = pieces.boxes()
    middles = (boxes[:, :2] + boxes[:, 2:]) / 2 - 0.5
    at_an_end = np.linalg.norm(middles[:, None] - ends, axis=2).min(1) < corridor / 2
    return pieces.mask(~at_an_end | (pieces.extents() > FREE * corridor))


def _grey_patches(ink: Mask, light: Pixels, body: Mask, corridor: float) -> Mask:
    """The solid patches whose shade lies between wall and floor, unless there are over two, as under a shadow."""
    none = np.zeros_like(body)
    if not (ink & body).any() or not (~ink & body).any():
        return none
    low, high = sorted(float(np.median(light[part & body])) for part in (ink, ~ink))
    between = (light > low + GREY * (high - low)) & (light < high - GREY * (high - low))
    patches = without_lines(between & body, round(corridor / 2))
    return patches if regions(patches).total <= 2 else none
