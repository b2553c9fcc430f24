"""Joining the characters or dashes that a maze is drawn with, as in a terminal, into solid walls."""

import numpy as np

from mazefill.masks.labels import regions
from mazefill.model.maze import Mask, Pixels

FEWEST_PIECES = 30
WIDEST_GAP = 0.8, 1.3  # that is joined, from side to side and up and down, in characters' widths; a space is wider
LARGEST_DOT = 0.36  # characters' widths; a dot stands for floor


def join_characters(colours: Pixels) -> Pixels | None:
    """The colours with the gaps between characters filled, or None if most of their ink is not in small pieces."""
    _, height, width = colours.shape
    middle = colours[:, height // 5 : height - height // 5 : 3, width // 5 : width - width // 5 : 3]
    ground = np.median(middle.reshape(3, -1), 1).astype(np.uint8)[:, None, None]
    contrast = (np.maximum(colours, ground) - np.minimum(colours, ground)).max(0)
    pieces = regions(contrast > max(0.4 * np.quantile(contrast[::2, ::2], 0.997), 20), diagonal=True)
    extents, boxes = pieces.extents(), pieces.boxes()
    sizes = boxes[:, 2:] - boxes[:, :2]
    is_small = (extents > 1) & (sizes[:, 1] < height / 12)  # characters may touch those beside them
    lengths = np.where(extents < 0.9 * min(height, width), extents, 0)  # a window's frame says nothing
    if is_small.sum() < FEWEST_PIECES or extents[is_small].sum() < 2.5 * lengths[~is_small].sum():
        return None
    small = pieces.mask(is_small)
    pitch = _character_width(small, float(np.quantile(sizes[is_small, 1], 0.75)))
    if pitch is None:
        return None
    is_light = colours[:, small].mean() > ground.mean()
    dots = pieces.mask((extents < LARGEST_DOT * pitch) & (extents > 0) & (np.ptp(sizes, 1) < 2))
    planes = np.where(dots, ground, colours)
    if not is_light:
        planes = ~planes
    spans = [max(round(gap * pitch), 2) for gap in WIDEST_GAP]
    for pick, way in (np.maximum, 1), (np.minimum, -1):  # a closing: grow the ink, and shrink it again
        for lines, span in zip((planes, planes.swapaxes(1, 2)), spans, strict=True):
            _sweep(lines[..., ::way], span, pick)
    return planes if is_light else ~planes


def _character_width(ink: Mask, tall: float) -> float | None:
    """The least distance at which the ink repeats itself from side to side, but for the strokes of one character."""
    ink = ink[ink.any(1)]
    overlaps = np.array([np.count_nonzero(ink[:, lag:] & ink[:, :-lag]) for lag in range(1, min(64, ink.shape[1]))])
    for lag in range(max(round(0.55 * tall), 3), len(overlaps)):
        before, here, after = overlaps[lag - 2 : lag + 1]
        if before < here >= after and here - overlaps[lag // 2 : lag].min() > 0.08 * ink.sum():
            return float(lag + (after - before) / (2 * (2 * here - before - after)))
    return None


def _sweep(lines: Pixels, span: int, pick: np.ufunc) -> None:
    """In place, `pick` over each element and the `span` - 1 before it on the last axis."""
    done = 1
    while done < span:
        step = min(done, span - done)
        pick(lines[..., step:], lines[..., :-step].copy(order="K"), out=lines[..., step:])
        done += step
