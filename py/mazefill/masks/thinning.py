"""Thinning: peel wide corridors down to 4-connected lines of one cell, without joining or parting anything."""

import numpy as np

from mazefill.masks.morphology import window_extreme
from mazefill.model.maze import Floats, Ints, Mask

# A cell's eight neighbours in order round it, as (row, column); the even ones share a side with it.
RING = ((-1, 0), (-1, 1), (0, 1), (1, 1), (1, 0), (1, -1), (0, -1), (-1, -1))
_BITS = (np.arange(256)[:, None] >> np.arange(8) & 1).astype(bool)
_SIDES = _BITS[:, ::2]
# Open sides that are not joined, round the corner, to the next open side each begin a separate branch.
_BRANCHES = (_SIDES & ~(_BITS[:, 1::2] & np.roll(_SIDES, -1, 1))).sum(1)
SIMPLE = _BRANCHES == 1  # by neighbourhood: walling this cell up joins and parts nothing
SPARE = SIMPLE & (_SIDES.sum(1) > 1)  # and it is not the tip of a line


def thin(floor: Mask, clearance: Floats, keep: Mask, least: float) -> Mask:
    """The middle lines of `floor`, which reach the cells in `keep` and every dead end with a clearance of `least`.

    >>> from mazefill.masks.morphology import distance
    >>> floor = np.pad(np.ones((3, 7), bool), 1)
    >>> thin(floor, distance(~floor, 9), ~floor, 2).astype(int)[1:-1]
    array([[0, 0, 0, 0, 0, 0, 0, 0, 0],
           [0, 0, 1, 1, 1, 1, 1, 0, 0],
           [0, 0, 0, 0, 0, 0, 0, 0, 0]])
    """
    crest = (clearance >= window_extreme(clearance, 1, np.maximum) - 0.3) & (clearance >= least)
    lines = np.pad(floor, 1)
    layer = np.pad(np.ceil(clearance * 2).astype(np.int16) * (floor & ~crest & ~keep), 1).ravel()
    cells = np.flatnonzero(layer)
    cells = cells[np.argsort(layer[cells], kind="stable")]
    stuck: Ints = cells[:0]
    for next_layer in np.split(cells, np.flatnonzero(np.diff(layer[cells])) + 1):
        stuck = _peel(lines, np.concatenate([stuck, next_layer]), SIMPLE)
    _peel(lines, np.flatnonzero(lines & ~np.pad(keep, 1)), SPARE)
    return lines[1:-1, 1:-1]


def _peel(lines: Mask, cells: Ints, removable: Mask) -> Ints:
    """Remove from `lines` those of the flat `cells` that are `removable`, until none is. Return the others."""
    flat, width = lines.ravel().view(np.uint8), lines.shape[1]
    offsets, bits = (np.array(RING) @ (width, 1)).astype(np.intp)[:, None], np.arange(8, dtype=np.uint8)[:, None]
    # No two cells of one quarter are neighbours, so a whole quarter can go at once.
    quarter = (cells // width & 1) * 2 + (cells % width & 1)
    quarters = [cells[quarter == n] for n in (0, 3, 1, 2)]
    pending = quarters
    while any(len(part) for part in pending):
        gone = []
        for part in pending:
            code = (flat[part + offsets] << bits).sum(0, np.uint8)
            gone.append(part[removable[code]])
            flat[gone[-1]] = 0
        stirred = np.zeros(len(flat), bool)
        stirred[np.concatenate(gone) + offsets] = True
        quarters = [part[flat[part] > 0] for part in quarters]
        pending = [part[stirred[part]] for part in quarters]
    return np.concatenate(quarters)


def without_spurs(lines: Mask, clearance: Floats, keep: Mask, least: float) -> Mask:
    """`lines` without the branches that lead less than `least` past the open space round their junction.

    Thinning grows one into every corner and notch. Of a fork at the tip of a real dead end, one prong stays.

    >>> lines = np.array([[0, 0, 1, 0, 0, 0], [1, 1, 1, 1, 1, 1]], bool)
    >>> without_spurs(lines, np.ones(lines.shape), np.zeros_like(lines), 2).astype(int).tolist()
    [[0, 0, 0, 0, 0, 0], [1, 1, 1, 1, 1, 1]]
    """
    padded, width = np.pad(lines, 1), lines.shape[1] + 2
    flat, room, kept = padded.ravel(), np.pad(clearance, 1).ravel(), np.pad(keep, 1).ravel()
    sides = np.array([1, -1, width, -width])
    while True:
        cells = np.flatnonzero(flat & ~kept)
        tips = cells[flat[cells[:, None] + sides].sum(1) == 1]
        trail, walking = [tips, tips], np.ones(len(tips), bool)
        for _ in range(int(4 * least) + 2):  # every tip walks to its junction, and waits there
            ahead = trail[-1][:, None] + sides
            onward = flat[ahead] & (ahead != trail[-2][:, None])
            walking &= (onward.sum(1) == 1) & ~kept[trail[-1]]
            trail.append(np.where(walking, ahead[np.arange(len(tips)), onward.argmax(1)], trail[-1]))
        steps, roots = np.array(trail[1:]), trail[-1]
        straight = np.hypot(tips // width - roots // width, tips % width - roots % width)
        depth = np.maximum(straight, (steps != roots).sum(0) * 0.5**0.5) + room[tips] - room[roots]
        spurs = np.flatnonzero((flat[roots[:, None] + sides].sum(1) >= 3) & (depth < least))
        if not len(spurs):
            return padded[1:-1, 1:-1]
        spurs = spurs[np.argsort(depth[spurs], kind="stable")]
        spurs = spurs[np.unique(roots[spurs], return_index=True)[1]]  # the shallowest at each junction
        flat[steps[:, spurs][steps[:, spurs] != roots[spurs]]] = False
