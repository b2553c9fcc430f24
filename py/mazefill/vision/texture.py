"""Pictures that are noise or one small pattern all over. They hold no maze, and would keep every reader busy."""

from itertools import product

import numpy as np

from mazefill.masks.labels import regions
from mazefill.model.maze import Mask, Pixels
from mazefill.vision.locate import FAINTEST_EDGE
from mazefill.vision.readers.pixels.ink import otsu

PATCH = 128  # pixels along the side of a sample
SAMPLES = 5  # across the picture, and as many down it
FLICKER = 0.4  # the share of neighbouring pixels that differ in noise, and in no maze with corridors to be seen
CRUMBS = 20  # pieces of a sample's darker half, and of its lighter half. In a maze one of the two hangs together
TWO_TONED = 0.75  # the share of the variance that two tones explain, from which a sample may show walls and floor


def is_texture(pixels: Pixels) -> bool:
    """Whether every sample of rows × columns × channels of `pixels` is noise or a small pattern."""
    if min(pixels.shape[:2]) < 4 * PATCH:
        return False
    middles = ((np.arange(SAMPLES) + 0.5) / SAMPLES * side for side in pixels.shape[:2])
    for top, left in product(*((at - PATCH // 2).clip(0).astype(int).tolist() for at in middles)):
        grey = pixels[top : top + PATCH, left : left + PATCH].mean(2).astype(np.uint8)
        dark = grey < grey.mean()
        if grey.std() < FAINTEST_EDGE or not (_is_noise(grey, dark) or _repeats(dark)):
            return False
    return True


def _changes(dark: Mask) -> tuple[float, float]:
    """The share of the pixels that differ from the one below, and from the one beside."""
    return float((dark[1:] != dark[:-1]).mean()), float((dark[:, 1:] != dark[:, :-1]).mean())


def _is_noise(grey: Pixels, dark: Mask) -> bool:
    if min(_changes(dark)) > FLICKER:
        return True
    return otsu(grey)[1] < TWO_TONED and min(regions(dark).total, regions(~dark).total) >= CRUMBS


def _repeats(dark: Mask) -> bool:
    """Whether a sample has many lines, and is the same after a short shift to the right, and after one downwards."""
    return max(_changes(dark)) * PATCH >= 6 and all(
        any((side[shift:] == side[:-shift]).mean() > 0.995 for shift in range(2, PATCH // 3)) for side in (dark, dark.T)
    )
