"""Which part of a grid the maze covers. Matrices here have a row and a column for each line, so cell n is at 2n + 1."""

import numpy as np

from mazefill.masks.labels import regions
from mazefill.masks.morphology import bounds, dilate, without_lines
from mazefill.model.maze import Floats, Mask

Window = tuple[slice, slice]


def interleave(upright: Floats, level: Floats, cells: Floats | float = 0) -> Floats:
    """One matrix of the values of upright sides, level sides and cells. Posts are 0."""
    matrix = np.zeros((2 * len(upright) + 1, 2 * level.shape[1] + 1), np.float32)
    matrix[1::2, ::2], matrix[::2, 1::2], matrix[1::2, 1::2] = upright, level, cells
    return matrix


def with_posts(lines: Mask) -> Mask:
    """`lines` and the posts at their ends."""
    joined, padded = lines.copy(), np.pad(lines, 1)
    joined[::2, ::2] |= padded[:-2:2, 1::2] | padded[2::2, 1::2] | padded[1::2, :-2:2] | padded[1::2, 2::2]
    return joined


def main_cluster(lines: Mask, gap: int = 1) -> Mask:
    """The largest group of lines that lie within `gap` cells of each other, without stray bits round it."""
    joined = with_posts(lines)
    pieces = regions(joined)
    areas = pieces.areas()
    joined = pieces.mask(areas >= min(0.04 * areas.max(), 12))
    groups = regions(dilate(joined, gap)).image()
    return joined & (groups == np.bincount(groups[joined], minlength=1).argmax())


def find_extent(lines: Mask) -> Window | None:
    """The rows and columns of the maze that these walls make, without the frames, titles and figures round it."""
    if not lines.any():
        return None
    walls = main_cluster(lines)
    rows, cols = bounds(walls)
    box = [rows.start, rows.stop, cols.start, cols.stop]
    for _ in range(3):
        before = box.copy()
        for side in range(4):
            part = walls[box[0] : box[1], box[2] : box[3]]
            if min(part.shape) < 5:
                return None
            from_side = (part, part[::-1], part.T, part.T[::-1])[side]
            box[side] += _clutter_depth(from_side) * (-2 if side % 2 else 2)
        if box == before:
            break
    return (slice(box[0], box[1]), slice(box[2], box[3])) if min(box[1] - box[0], box[3] - box[2]) >= 5 else None


def _clutter_depth(walls: Mask) -> int:
    """How many rows of cells at the top lie outside the maze's outer wall."""
    level, upright = walls[::2, 1::2], walls[1::2, 2:-1:2]
    crossed = upright.mean(1)
    usual = np.quantile(crossed, 0.6)
    used = np.flatnonzero(level.mean(0) >= 0.4 * np.median(level.mean(0)))
    level = level[:, used[0] : used[-1] + 1]
    gaps = (~level).sum(1)
    whole = gaps <= max(0.12 * level.shape[1], 1)
    for row in np.flatnonzero(whole[: len(whole) * 2 // 3]):
        if row and crossed[:row].mean() < (0.25 if whole[0] else 0.6) * usual and crossed[row - 1] < 0.75 * usual:
            is_long_corridor = whole[0] and row == 1 and level.shape[1] < 8
            if not is_long_corridor:
                return int(row)
    return 0


def find_outside(walls: Mask) -> Mask:
    """The open ground round a maze that is no rectangle: what a body two cells wide can reach, in sight of the edge."""
    floor = np.pad(~walls, 3, constant_values=True)
    wide = regions(without_lines(floor, 3)).only(1)[3:-3, 3:-3]
    hidden = np.ones_like(walls)
    for axis in (0, 1):
        hidden &= np.logical_or.accumulate(walls, axis) & np.flip(
            np.logical_or.accumulate(np.flip(walls, axis), axis), axis
        )
    rim = np.concatenate([walls[0], walls[-1], walls[:, 0], walls[:, -1]])
    if rim.mean() > 0.85:  # a rectangle, whose wide doors may lead to wide rooms
        return np.zeros_like(walls)
    outside: Mask = wide if (wide & hidden).sum() < 0.3 * wide.sum() else wide & ~hidden
    return outside
