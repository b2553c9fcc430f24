"""A picture that is shown on a dark screen. Read with its surround, its light margin would pass for a corridor."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from mazefill.masks.labels import regions
from mazefill.model.maze import Pixels

DARK = 90  # grey levels: no channel of the surround is lighter
SAME = 12  # grey levels by which compression may move the surround's colour


def inset(pixels: Pixels) -> tuple[int, int, int, int] | None:
    """The box of the one rectangle that stands out, all round, from a flat dark surround."""
    channels = pixels.reshape(*pixels.shape[:2], -1)
    colours, counts = np.unique(_rim(channels)[::8], axis=0, return_counts=True)
    surround = colours[counts.argmax()].tolist()
    if max(surround) > DARK or counts.max() < counts.sum() / 4:
        return None
    other = np.zeros(channels.shape[:2], bool)
    for n, level in enumerate(surround):
        other |= (channels[..., n] < max(level - SAME, 0)) | (channels[..., n] > level + SAME)
    found = regions(other, diagonal=True)
    boxes = found.boxes()
    areas = (boxes[:, 2:] - boxes[:, :2]).prod(1)
    left, top, right, bottom = boxes[areas.argmax()].tolist()
    large = areas > areas.max() / 8
    beside = (boxes[large, :2] < (left, top)).any() or (boxes[large, 2:] > (right, bottom)).any()
    if beside or not 0 < areas.max() < other.size or _rim(other[top:bottom, left:right]).mean() < 0.99:
        return None
    return left, top, right, bottom


def _rim(values: NDArray[Any]) -> NDArray[Any]:
    return np.concatenate([values[0], values[-1], values[:, 0], values[:, -1]])
