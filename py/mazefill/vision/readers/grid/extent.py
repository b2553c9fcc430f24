"""Which part of a grid the maze covers. Matrices here have a row and a column for each line, so cell n is at 2n + 1."""

from itertools import combinations_with_replacement

import numpy as np

from mazefill.masks.labels import regions
from mazefill.masks.morphology import bounds, dilate, without_lines
from mazefill.model.maze import Floats, Mask
from mazefill.vision.readers.grid.reading import rim_of

Window = tuple[slice, slice]

WALLED = 0.82  # the share of a rectangle's rim that is wall, if it is the outer wall of a maze


def interleave(upright: Floats | Mask, level: Floats | Mask, cells: Mask | float = 0) -> Floats:
    """One matrix of the values of upright sides, level sides and cells. Posts are 0."""
    matrix = np.zeros((2 * len(upright) + 1, 2 * level.shape[1] + 1), np.float32)
    matrix[1::2, ::2], matrix[::2, 1::2], matrix[1::2, 1::2] = upright, level, cells
    return matrix


def with_posts(lines: Mask) -> Mask:
    """`lines` and the posts at their ends."""
    joined, padded = lines.copy(), np.pad(lines, 1)
    joined[::2, ::2] |= padded[:-2:2, 1::2] | padded[2::2, 1::2] | padded[1::2, :-2:2] | padded[1::2, 2::2]
    return joined


def sides_of(matrix: Mask) -> list[Mask]:
    """For each cell, the elements above it, below it, on its left and on its right."""
    return [matrix[:-1:2, 1::2], matrix[2::2, 1::2], matrix[1::2, :-1:2], matrix[1::2, 2::2]]


def cells_with(sides: Mask) -> Mask:
    """The cells that have one of these sides."""
    above, below, left, right = sides_of(sides)
    return above | below | left | right


def main_cluster(lines: Mask, gap: int = 1) -> Mask:
    """The largest group of lines that lie within `gap` cells of each other, without stray bits round it."""
    joined = with_posts(lines)
    pieces = regions(joined)
    areas = pieces.areas()
    joined = pieces.mask(areas >= min(0.04 * areas.max(), 12))
    groups = regions(dilate(joined, gap)).image()
    return joined & (groups == np.bincount(groups[joined], minlength=1).argmax())


def find_extents(lines: Mask) -> list[Window]:
    """The rows and columns of the maze that these walls make, without the frames, titles and figures round it.

    There are two answers where much is joined to the outside of a walled rectangle, as it may be more of the maze.
    """
    walls = _without_frame(with_posts(lines))
    if not walls.any():
        return []
    cluster = main_cluster(walls & lines)
    rectangle = walled_rectangle(walls, cluster)
    if rectangle is None or cluster[rectangle].sum() < 0.3 * cluster.sum():
        windows = [bounds(cluster)]
    else:
        pieces = regions(cluster)
        joined = pieces.mask(np.bincount(pieces.image()[rectangle].ravel(), minlength=pieces.total + 1) > 0)
        windows = [rectangle] if joined[rectangle].sum() > 0.92 * joined.sum() else [rectangle, bounds(cluster)]
    return [window for window in windows if min(walls[window].shape) >= 5]


def _without_frame(walls: Mask) -> Mask:
    """The walls without any closed line that has no branches and holds other walls."""
    pieces = regions(walls)
    boxes, areas = pieces.boxes(), pieces.areas()
    perimeters = 2 * (boxes[:, 2:] - boxes[:, :2]).sum(1) - 4
    kept = np.arange(len(areas)) > 0
    for number in np.flatnonzero((areas >= perimeters) & (areas < 1.1 * perimeters) & (areas > 24)):
        left, top, right, bottom = boxes[number]
        part = walls[top:bottom, left:right]
        if rim_of(part).all() and part.sum() > 1.6 * areas[number]:
            within = part[1:-1, 1:-1]
            kept[number] = rim_of(within[bounds(within)]).mean() < WALLED
    return pieces.mask(kept)


def walled_rectangle(walls: Mask, cluster: Mask) -> Window | None:
    """The rectangle that best holds the posts that have walls and leaves out the bare ones, if a wall runs round it."""
    pieces = regions(cluster)
    rows, cols = bounds(pieces.only(pieces.areas().argmax()))
    scores = np.where(walls, np.float32(0.2), np.float32(0))
    scores[::2, ::2] = np.where(cluster[::2, ::2], 0.4, -1)
    spans = [rows, cols]
    for turn in range(6):
        axis = turn % 2
        lines, values = (part.swapaxes(0, axis)[:, spans[1 - axis]] for part in (walls, scores))
        if min(lines.shape) < 3:
            return None
        as_rim = np.where(lines[::2, 1::2], 1.5, -1.5).sum(1)
        flanks = np.where(lines[:, [0, -1]], 0.75, -0.75).sum(1)
        totals = np.r_[0, (values.sum(1) + flanks).cumsum()]
        as_first, as_last = as_rim - totals[:-1:2], as_rim + totals[1::2]
        last = int((as_last[1:] + np.maximum.accumulate(as_first)[:-1]).argmax()) + 1
        spans[axis] = slice(2 * int(as_first[:last].argmax()), 2 * last + 1)
    window = spans[0], spans[1]
    return window if rim_of(walls[window]).mean() >= WALLED else None


def walled_island(walls: Mask) -> Window | None:
    """The rows and columns of a maze of tiles that has an outer wall with open ground round it, if there is one."""
    pieces = regions(walls, diagonal=True)
    boxes = pieces.boxes()[np.argsort(-pieces.areas())[: min(pieces.total, 4)]]
    turns, padded, found = corners_of(walls), np.pad(walls, 1), []
    numbers, areas = pieces.image(), pieces.areas()
    for pair in combinations_with_replacement(boxes, 2):  # two openings cut the outer wall in two
        (left, top), (right, bottom) = np.min(pair, 0)[:2].tolist(), np.max(pair, 0)[2:].tolist()
        around = padded[top : bottom + 2, left : right + 2]
        within = np.bincount(numbers[top:bottom, left:right].ravel(), minlength=len(areas))
        # If its walls go on beyond it, what looks like open ground is a long corridor of the maze.
        jutting = (areas - within)[1:][within[1:] > 0].sum()
        if (
            min(right - left, bottom - top) >= 5
            and jutting < 5
            and rim_of(walls[top:bottom, left:right]).mean() >= 0.88
            and max(line.mean() for line in (around[0], around[-1], around[:, 0], around[:, -1])) < 0.15
            and turns[top : bottom - 1, left : right - 1].sum() > 0.6 * turns.sum()
        ):
            found.append(((right - left) * (bottom - top), top, bottom, left, right))
    if not found:
        return None
    _, top, bottom, left, right = min(found)
    return slice(top, bottom), slice(left, right)


def corners_of(tiles: Mask) -> Mask:
    """The points between four tiles at which a boundary turns."""
    return tiles[1:, 1:] ^ tiles[:-1, 1:] ^ tiles[1:, :-1] ^ tiles[:-1, :-1]


def find_outside(walls: Mask) -> Mask:
    """The open ground round a maze that is no rectangle: what a body two cells wide can reach, in sight of the edge."""
    floor = np.pad(~walls, 3, constant_values=True)
    wide = regions(without_lines(floor, 3)).only(1)[3:-3, 3:-3]
    hidden = np.ones_like(walls)
    for axis in (0, 1):
        hidden &= np.logical_or.accumulate(walls, axis) & np.flip(
            np.logical_or.accumulate(np.flip(walls, axis), axis), axis
        )
    if rim_of(walls).mean() > 0.9:  # a rectangle, whose wide doors may lead to wide rooms
        return np.zeros_like(walls)
    outside: Mask = wide if (wide & hidden).sum() < 0.3 * wide.sum() else wide & ~hidden
    return outside
