"""Pictures in flat colours: two tones, and perhaps two solid marks."""

from collections import Counter
from typing import NamedTuple

import numpy as np

from mazefill.model.maze import Ints, Mask, Pixels, Point

STRIP = 256  # rows worked on at a time, so that a huge picture is never copied whole
MARKED = 100_000  # pixels that marks may cover
RIPPLE = 48  # grey levels by which compression moves black or white


class Flat(NamedTuple):
    dark: Pixels
    light: Pixels
    marks: list[Point]  # none, or the middles of two solid boxes in other colours
    widest: int  # the longest side of a mark


def flat_colours(channels: Pixels) -> Flat | None:
    """The picture's two colours, if every other pixel belongs to one of two marks."""
    colours = Counter(map(tuple, _sample(channels).tolist()))
    if not 2 <= len(colours) <= 4:
        return None
    dark, light = sorted((np.array(colour, np.uint8) for colour, _ in colours.most_common(2)), key=np.sum)
    others = []
    for top in range(0, len(channels), STRIP):
        strip = channels[top : top + STRIP]
        known = coloured(strip, dark) | coloured(strip, light)
        if not known.all():
            others.append(np.argwhere(~known)[:, ::-1] + (0, top))
            if sum(map(len, others)) > MARKED:
                return None
    if not others:
        return Flat(dark, light, [], 0)
    boxes = _two_boxes(np.concatenate(others))
    marks = sorted(((x, y) for x, y in (box.mean(0).tolist() for box in boxes)), key=sum)
    return Flat(dark, light, marks, max(int(np.ptp(box, axis=0).max()) + 1 for box in boxes)) if boxes else None


def without_ripple(channels: Pixels) -> Pixels:
    """The picture in black and white, if it was so before it was compressed."""
    sample = _sample(channels)
    off = np.minimum(sample.max(1), 255 - sample.min(1))  # how far from black or white
    return (channels[..., :1] >> 7) * np.uint8(255) if off.any() and (off < RIPPLE).mean() > 0.99 else channels


def coloured(channels: Pixels, colour: Pixels) -> Mask:
    """Which pixels have exactly this colour."""
    same: Mask = channels[..., 0] == colour[0]
    for n in range(1, len(colour)):
        for top in range(0, len(same), STRIP):
            same[top : top + STRIP] &= channels[top : top + STRIP, :, n] == colour[n]
    return same


def _sample(channels: Pixels) -> Pixels:
    height, width = channels.shape[:2]
    return channels[*np.divmod((np.arange(1000) * 0.618034 % 1 * (height * width)).astype(np.intp), width)]


def _two_boxes(points: Ints) -> list[Ints]:
    """`points`, which are in reading order, as two solid boxes that are about square and alike; or none."""
    offsets = points - points[0]
    along = (offsets[(offsets[:, 1 - axis] == 0), axis] for axis in (0, 1))
    size = [np.count_nonzero(steps == np.arange(len(steps))) for steps in along]
    first = ((offsets >= 0) & (offsets < size)).all(1)
    if first.all():
        return []
    boxes = [points[first], points[~first]]
    sides = np.array([np.ptp(box, axis=0) + 1 for box in boxes])
    return boxes if sides.prod(1).tolist() == list(map(len, boxes)) and sides.max() <= 1.5 * sides.min() else []
