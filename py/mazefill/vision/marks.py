"""Marks: dots, letters, arrows and pen lines, which lie on the floor but are not wall."""

from typing import NamedTuple

import numpy as np

from mazefill.labels import Regions, regions
from mazefill.maze import Floats, Ints, Mask, Pixels
from mazefill.vision.morphology import distance, grown, pooled

ODD = 30  # chroma levels: how far a colour must be from any blend of wall and floor to be a mark's
BIN = 8  # chroma levels to one bin of the look-up table
SMALL = 2.5  # corridors: a mark of any shape, such as a letter or an arrow, is no longer than this
LARGE = 9.0  # corridors: a solid dot in a room may be this wide
MOST = 24  # more coloured patches than this are decoration or many-coloured walls


class Mark(NamedTuple):
    x: float
    y: float
    radius: float


class Colouring(NamedTuple):
    """One account of a picture's odd colours: what to take off the walls, and the marks among it."""

    erased: Mask | None
    marks: list[Mark]


def chroma_bins(planes: Pixels) -> Ints | None:
    """Each pixel's colour with its brightness taken out, as an index into a 64×64 table; None for a grey picture."""
    if len(planes) == 1:
        return None
    red, green, blue = planes.astype(np.int16)
    return ((red - green + 256) >> 3 << 6) + ((((red + green) >> 1) - blue + 256) >> 3)


def colourings(planes: Pixels, chroma: Ints | None, ink: Mask, corridor: float) -> list[Colouring]:
    """Account for the colours that are neither wall nor floor.

    Small patches are marks. Long strokes are either walls or a route that somebody drew, so both accounts are given.
    """
    if chroma is None:
        return [Colouring(None, [])]
    sample = slice(None, None, ink.size // 50_000 | 1)
    sampled, inked = chroma.ravel()[sample], ink.ravel()[sample]
    if inked.all() or not inked.any():
        return [Colouring(None, [])]
    known = [_usual_chroma(sampled[~inked]), _usual_chroma(sampled[inked])]
    odd = _unlike(known)[chroma]
    if not odd.any():
        return [Colouring(None, [])]
    wall_colour = np.median(planes.reshape(3, -1)[:, sample][:, inked], 1)

    patches, marks, is_mark = _patches(odd, corridor)
    marked = _enlarged(patches.mask(is_mark), odd.shape, corridor) & odd
    strokes = odd & ~marked & ink
    if np.count_nonzero(strokes) < 3 * corridor:
        return [Colouring(_not_wall(planes, marked, wall_colour), marks)] if len(marks) <= MOST else [Colouring(None, [])]

    _, on_strokes, _ = _patches(_unlike([*known, _usual_chroma(chroma[strokes])])[chroma], corridor)
    few = len(marks) <= 4
    as_walls = Colouring(_not_wall(planes, marked, wall_colour), marks) if few else Colouring(None, [])
    as_floor = Colouring(_not_wall(planes, odd, wall_colour), on_strokes if len(on_strokes) >= 2 else marks)
    return [as_walls, as_floor]


def _usual_chroma(bins: Ints) -> complex:
    return complex(np.median(bins >> 6) - 31.5, np.median(bins & 63) - 31.5) * BIN


def _unlike(known: list[complex]) -> Mask:
    """The table of chromas that are no blend of two `known` ones, or of one and grey."""
    steps = (np.arange(64) - 31.5) * BIN
    table = (steps[:, None] + 1j * steps).ravel()
    corners, odd = [0j, *known], np.ones(64 * 64, bool)
    for i, a in enumerate(corners):
        for b in corners[:i]:
            along = np.clip(((table - a) / (b - a)).real, -0.25, 1.25) if a != b else 0  # the usual is not the most
            odd &= np.abs(table - a - along * (b - a)) > ODD + 0.1 * abs(b - a)
    return odd


def _grain(corridor: float) -> int:
    return max(int(corridor / 5), 1)


def _enlarged(mask: Mask, shape: tuple[int, ...], corridor: float) -> Mask:
    grain = _grain(corridor)
    return mask.repeat(grain, 0).repeat(grain, 1)[: shape[0], : shape[1]]


def _patches(odd: Mask, corridor: float) -> tuple[Regions, list[Mark], Mask]:
    """Group odd pixels on a coarse grid, so that a letter's strokes join, and pick the groups shaped like marks."""
    grain = _grain(corridor)
    gap = int(corridor >= 4)
    patches = regions(grown(pooled(odd, grain), gap), diagonal=True)
    boxes, areas = patches.boxes(), patches.areas()
    sides = np.sort(boxes[:, 2:] - boxes[:, :2], axis=1)
    extent = (sides[:, 1] - 2 * gap) * grain
    solid = (areas > 0.6 * sides.prod(1)) & (sides[:, 1] < 1.6 * sides[:, 0])
    is_mark = (areas > 0) & (extent <= np.where(solid, LARGE, SMALL) * max(corridor, 2))
    middles = (boxes[:, :2] + boxes[:, 2:]) * grain / 2 - 0.5
    marks = [Mark(*middles[n], extent[n] / 2) for n in np.flatnonzero(is_mark)[: MOST + 1]]
    return patches, marks, is_mark


def _not_wall(planes: Pixels, odd: Mask, wall_colour: Floats) -> Mask:
    """`odd` without the wall pixels that a mark's colour has only bled on to."""
    if not odd.any():
        return odd
    patches = regions(odd, diagonal=True)
    patch = np.repeat(patches.number, patches.stop - patches.begin)
    apart = np.abs(planes[:, odd] - wall_colour[:, None]).max(0)
    usual = np.bincount(patch, apart) / np.maximum(np.bincount(patch), 1)
    result = odd.copy()
    result[odd] = apart > 0.5 * usual[patch]
    return result


def blots(walls: Mask, body: Mask, corridor: float, wall: float) -> tuple[list[Mark], Mask]:
    """Marks in the walls' own colour, and their cells: small things that stand free, and lumps thicker than a wall."""
    if corridor < 5:
        return [], np.zeros_like(walls)
    pieces = regions(walls, diagonal=True)
    boxes = pieces.boxes()
    sides = np.sort(boxes[:, 2:] - boxes[:, :2], axis=1)
    free = pieces.mask((sides[:, 1] <= 1.1 * corridor + 1) & (sides[:, 0] >= max(0.25 * corridor, 1.2 * wall)))
    thick = max(0.22 * corridor, 0.9 * wall + 0.8)  # the radius of a disc that fits in no wall or crossing
    cores = distance(~walls, thick) > thick
    lumps = walls & (distance(cores, thick + 1) <= thick + 1) if cores.any() else cores
    found = regions((free | lumps) & grown(body, int(corridor)), diagonal=True)
    boxes = found.boxes()
    extent = (boxes[:, 2:] - boxes[:, :2]).max(1)
    small = (extent > 0) & (extent <= SMALL * corridor)
    middles = (boxes[:, :2] + boxes[:, 2:]) / 2 - 0.5
    return [Mark(*middles[n], extent[n] / 2) for n in np.flatnonzero(small)[: MOST + 1]], found.mask(small)
