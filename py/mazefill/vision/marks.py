"""Marks: dots, letters, arrows and pen lines, which lie on the floor but are not wall."""

from typing import NamedTuple

import numpy as np

from mazefill.geometry.labels import regions
from mazefill.geometry.morphology import enlarged, grown, pooled, without_lines
from mazefill.geometry.scale import Glance
from mazefill.maze import Floats, Ints, Mask, Pixels

ODD = 30  # chroma levels: how far a colour must be from any blend of wall and floor to be a mark's
VIVID = 52  # chroma levels: a patch must be this odd in part, or it is a stain or a JPEG fringe
BIN = 8  # chroma levels to one bin of the look-up table: the shifts by 3 below
SMALL = 2.5  # corridors: a mark of any shape, such as a letter or an arrow, is no longer than this
LARGE = 9.0  # corridors: a solid dot in a room may be this wide
MOST = 24  # more coloured patches than this are decoration or many-coloured walls


class Mark(NamedTuple):
    x: float
    y: float
    radius: float
    area: float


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


def colourings(planes: Pixels, chroma: Ints | None, ink: Mask, scale: Glance) -> list[Colouring]:
    """Account for the colours that are neither wall nor floor.

    Small patches are marks. Long strokes are either walls or a route that somebody drew, and a crowd of patches
    is either things on the floor or bits of wall, so both accounts of those are given.
    """
    plain = Colouring(None, [])
    sample = slice(None, None, ink.size // 50_000 | 1)
    inked = ink.ravel()[sample]
    if chroma is None or inked.all() or not inked.any():
        return [plain]
    sampled = chroma.ravel()[sample]
    known = [_usual_chroma(sampled[~inked]), _usual_chroma(sampled[inked])]
    colours = planes.reshape(3, -1)[:, sample]
    wall_colour, floor_colour = np.median(colours[:, inked], 1), np.median(colours[:, ~inked], 1)
    gain = 255 / max(wall_colour.max(), floor_colour.max(), 128)  # dim light weakens every colour
    oddness = _oddness(known, gain).take(chroma)
    if not (oddness > VIVID).any():
        return [plain]

    marks, marked, strokes = _marks_among(oddness, ink, scale)
    has_strokes = np.count_nonzero(strokes) > 3 * scale.corridor
    few = len(marks) <= (4 if has_strokes else MOST)
    as_walls = (
        Colouring(_with_fringe(_not_wall(planes, marked & ink, wall_colour), ink, scale), marks) if few else plain
    )
    if not has_strokes:
        return [as_walls, plain] if few and len(marks) > 2 else [as_walls]
    on_strokes, _, _ = _marks_among(_oddness([*known, _usual_chroma(chroma[strokes])], gain).take(chroma), ink, scale)
    erased = _not_wall(planes, (oddness > ODD) & ink, wall_colour)
    return [as_walls, Colouring(erased, on_strokes if len(on_strokes) >= 2 else marks)]


def _usual_chroma(bins: Ints) -> complex:
    return complex(np.median(bins >> 6) - 31.5, np.median(bins & 63) - 31.5) * BIN


def _oddness(known: list[complex], gain: float) -> Pixels:
    """For each chroma bin, how far it is from any blend of two `known` chromas, or of one and grey."""
    steps = (np.arange(64) - 31.5) * BIN
    table = (steps[:, None] + 1j * steps).ravel()
    corners, oddness = [0j, *known], np.full(64 * 64, 255.0)
    for i, a in enumerate(corners):
        for b in corners[:i]:
            along = np.clip(((table - a) / (b - a)).real, -0.25, 1.25) if a != b else 0  # the usual is not the most
            oddness = np.minimum(oddness, gain * (np.abs(table - a - along * (b - a)) - 0.1 * abs(b - a)))
    return np.maximum(oddness, 0).astype(np.uint8)


def _marks_among(oddness: Pixels, ink: Mask, scale: Glance) -> tuple[list[Mark], Mask, Mask]:
    """The odd patches that are shaped like marks, the pixels to erase for them, and the ink of the other patches."""
    corridor, wall, _ = scale
    odd = oddness > ODD
    grain, gap = max(int(corridor / 5), 1), int(corridor >= 4)
    patches = regions(grown(pooled(odd, grain), gap), diagonal=True)  # coarse, so that a letter's strokes join
    longest = min(2 * LARGE * max(corridor, 2), max(0.4 * max(odd.shape), 4 * corridor))
    vast = patches.extents() * grain > longest  # such as a desk: no need to weigh these up
    strokes = odd & enlarged(patches.mask(vast), grain, odd.shape)
    rows, cols = np.divmod(np.flatnonzero(odd & ~strokes), odd.shape[1])
    patch = patches.image()[rows // grain, cols // grain]
    area = np.bincount(patch, minlength=patches.total + 1)

    def mean(values: Floats | Ints | Mask) -> Floats:
        return np.bincount(patch, values, len(area)) / np.maximum(area, 1)

    x, y = mean(cols), mean(rows)
    dx, dy = cols - x[patch], rows - y[patch]
    xx, yy, xy = mean(dx * dx), mean(dy * dy), mean(dx * dy)
    # The sides of the rectangle that has the same spread as the patch.
    skew = np.hypot(xx - yy, 2 * xy)
    length, breadth = np.sqrt(6 * (xx + yy + skew) + 1), np.sqrt(np.maximum(6 * (xx + yy - skew), 0) + 1)
    solid = (area > 0.6 * length * breadth) & (length < 1.6 * breadth)
    small = length <= np.where(solid, LARGE, SMALL) * max(corridor, 2)
    attached = mean(grown(ink & ~odd)[rows, cols]) > 0
    vivid = mean(oddness[rows, cols] > VIVID) > 0.2
    # A coloured bar between two walls may be a finishing line or a wall, so it is a mark, but it stays.
    bar = attached & (breadth <= 1.5 * wall + 1) & (breadth < 0.4 * corridor) & (length > 0.7 * corridor)
    marked = np.zeros_like(odd)
    marked[rows, cols] = (small & vivid & ~bar)[patch]
    strokes[rows, cols] = ~small[patch]
    return largest(x, y, length / 2, area * (small & vivid)), marked, strokes & ink


def largest(x: Floats, y: Floats, radius: Floats, area: Ints) -> list[Mark]:
    """The patches of any area as marks, the largest first."""
    order = np.argsort(-area, kind="stable")[: MOST + 1]
    return [Mark(float(x[n]), float(y[n]), float(radius[n]), float(area[n])) for n in order if area[n]]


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


def _with_fringe(erased: Mask, ink: Mask, scale: Glance) -> Mask:
    """`erased` and the thin rim of ink that blur leaves round it, which would wall the mark in."""
    if scale.wall < 3 or not erased.any():
        return erased
    return erased | (grown(erased, 2) & ~without_lines(ink & ~erased, min(int(scale.wall * 0.7), 3)))
