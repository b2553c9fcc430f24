"""From the arms of pipes, which may pass under each other, to their matrix.

Each cell has an arm towards every neighbour that its pipe runs to. Two arms that meet make an open side. An arm that
ends at the flank of another pipe is the mouth of a tunnel, and a tunnel needs a mouth at each end.
"""

from typing import NamedTuple

import numpy as np

from mazefill.masks.labels import components
from mazefill.masks.morphology import bounds
from mazefill.model.maze import Floats, Ints, Mask
from mazefill.vision.readers.grid.cells import Cells, cells_within, element_edges, find_marks
from mazefill.vision.readers.grid.extent import Window, cells_with, interleave, main_cluster, sides_of
from mazefill.vision.readers.grid.reading import Matrix, ramp, wholeness

FEW_LOOPS = 3  # a weave with no more was likely meant to have none
MOST_JUNCTIONS = 40  # that are each looked at, to see whether they lie on a loop
WIDE = 0.7  # of a pitch
BLACK_TO_WHITE = 200  # grey levels
DOUBTFUL = 0.45  # the strength of floor that is in doubt


class Arms(NamedTuple):
    """For each upright side, from 0 to 1, whether an arm runs to it from the cell on its left and on its right."""

    left: Floats
    right: Floats


def may_have_tunnels(arms: Arms) -> bool:
    """Whether some row has a mouth that faces right, with one that faces left after a cell that it cannot enter."""
    left, right = arms.left > 0.5, arms.right > 0.5
    entries = (left & ~right)[:, :-1] & ~left[:, 1:]
    return bool((np.logical_or.accumulate(entries, 1) & (right & ~left)[:, 1:] & ~right[:, :-1]).any())


def crossed_by(others: Arms) -> Mask:
    """The cells that have one of these arms, as seen by the arms that run the other way."""
    return ((others.right[:, :-1] > 0.5) | (others.left[:, 1:] > 0.5)).T


def matrix_of_arms(cells: Cells, upright: Arms, level: Arms, is_marked: Mask) -> Matrix | None:
    """The matrix that these arms make. `level` is transposed."""
    openness = interleave(np.minimum(*upright), np.minimum(*level).T)
    window = _piped_part(openness > 0.5)
    if window is None:
        return None
    rows, cols = cells_within(window)
    upright = Arms(*(arm[rows.start - 1 : rows.stop - 1, cols.start - 1 : cols.stop] for arm in upright))
    level = Arms(*(arm[cols.start - 1 : cols.stop - 1, rows.start - 1 : rows.stop] for arm in level))
    sides, bridges, mouths, lone_mouths = [], [], 0, 0
    for arms, others in (upright, level), (level, upright):
        dug, under, count, lone = _tunnels(arms, crossed_by(others))
        dug[:, 0], dug[:, -1] = arms.right[:, 0], arms.left[:, -1]  # openings in the rim have an arm on one side only
        sides.append(dug)
        bridges.append(under)
        mouths, lone_mouths = mouths + count, lone_mouths + lone
    openness = interleave(sides[0], sides[1].T)
    _join_covered_cells(openness, upright, level, is_marked[rows, cols])
    is_open = openness > 0.5
    used = cells_with(is_open)
    if _are_tiles(cells, cells.floor[:, rows, cols][:, used]):
        return None
    openness[1::2, 1::2] = used
    strength = 1 - openness
    strength[strength == 0.5] = 0.51
    is_bridge = bridges[0] | bridges[1].T
    under_y, under_x = np.nonzero(is_bridge)
    crossings = np.column_stack([2 * under_x + 1, 2 * under_y + 1, bridges[0][under_y, under_x]]).astype(np.int32)

    inner = np.r_[sides[0][:, 1:-1].ravel(), sides[1][:, 1:-1].ravel()]
    pieces, loops = _topology(sides[0] > 0.5, sides[1].T > 0.5, used, is_bridge)
    if len(crossings) and 0 < loops <= FEW_LOOPS:
        strength[1::2, 1::2][_junctions_on_loops(is_open, is_bridge, loops)] = DOUBTFUL
    fit = (
        ramp((np.abs(inner - 0.5) < 0.2).mean(), 0.2, 0)
        * ramp(lone_mouths / (mouths + 0.03 * used.size + 2), 0.4, 0)
        * ramp(loops / used.sum(), 0.7, 0.3)
        * ramp(used.mean(), 0.3, 0.6)
        * wholeness(pieces, int(used.sum()))
    )
    period = cells.colours.shape[-1]
    xs, ys = element_edges(cells.across, window[1], period), element_edges(cells.down, window[0], period)
    is_weave = len(crossings) > 0
    # A curved pipe leaves the middle of its cell, and a bridge has rails, so a cell's look depends on its shape.
    shapes = sum(side << n for n, side in enumerate([*sides_of(is_open), bridges[0], bridges[1].T]))
    marks = find_marks(cells.interiors[:, rows, cols], used, np.asarray(shapes) if is_weave else None)
    # Without a tunnel, pipes are only a second opinion: they take a room with no post in it for walls.
    fit *= 1 if is_weave else 0.78 * ramp(used.sum(), 9, 36)
    return Matrix(strength, xs, ys, marks, fit, "weave" if is_weave else "sides", np.zeros_like(is_open), crossings)


def _are_tiles(cells: Cells, colours: Floats) -> bool:
    """Whether wide cells of these 3×N colours are black in good part, and white too. Then one kind is wall."""
    if not colours.size or cells.across.width < WIDE * cells.colours.shape[-1]:
        return False
    darker, lighter = np.quantile(colours.mean(0), (0.2, 0.8))
    return bool(lighter - darker > BLACK_TO_WHITE)


def _join_covered_cells(openness: Floats, upright: Arms, level: Arms, is_marked: Mask) -> None:
    """Where a mark hides a pipe's end, the arm that runs up to it from a neighbour still shows the way in."""
    for row, col in np.argwhere(is_marked & ~cells_with(openness > 0.5)).tolist():
        arms = {
            (0, -1): upright.left[row, col],
            (0, 1): upright.right[row, col + 1],
            (-1, 0): level.left[col, row],
            (1, 0): level.right[col, row + 1],
        }
        down, across = max(arms, key=lambda step: arms[step])
        if arms[down, across] > 0.2:
            openness[2 * row + 1 + down, 2 * col + 1 + across] = 0.6


def _piped_part(is_open: Mask) -> Window | None:
    """The window of the matrix that holds the pipes, without a cell that only a pipe's open end pokes into."""
    if not is_open.any():
        return None
    cluster = main_cluster(np.pad(is_open, 1))[1:-1, 1:-1]  # with one element added, cells lie where posts would
    along_rows, along_cols = cluster[1::2, 2:-1:2].any(1), cluster[2:-1:2, 1::2].any(0)
    filled_rows, filled_cols = cluster[1::2, 1::2].sum(1) > 2, cluster[1::2, 1::2].sum(0) > 2
    kept = np.outer(along_rows | filled_rows, along_cols | filled_cols)
    if not kept.any():
        return None
    rows, cols = (slice(2 * part.start, 2 * part.stop + 1) for part in bounds(kept))
    return (rows, cols) if min(is_open[rows, cols].shape) >= 7 else None


def _tunnels(arms: Arms, crossed: Mask) -> tuple[Floats, Mask, int, int]:
    """Find the tunnels that run from side to side under cells that are `crossed` by a pipe running up and down.

    Gives how surely each side is open, the cells that are passed under, and the counts of mouths and of lone mouths.
    """
    from_left, from_right = arms.left > 0.5, arms.right > 0.5
    openness = np.minimum(*arms)
    flanked = crossed & ~from_right[:, :-1] & ~from_left[:, 1:]
    entries, exits = from_left & ~from_right, from_right & ~from_left
    entries[:, [0, -1]] = exits[:, [0, -1]] = False
    under, lone = np.zeros_like(crossed), entries | exits
    for row, first in np.argwhere(entries).tolist():
        last = first
        while last < flanked.shape[1] and flanked[row, last]:
            last += 1
        if last > first and exits[row, last]:
            under[row, first:last] = True
            openness[row, first : last + 1] = min(arms.left[row, first], arms.right[row, last])
            lone[row, [first, last]] = False
    openness[lone] = np.maximum(openness[lone], 0.4)
    return openness, under, int((entries | exits).sum()), int(lone.sum())


def _junctions_on_loops(is_open: Mask, is_bridge: Mask, loops: int) -> Mask:
    """The cells with four ways that would leave a loop fewer as bridges. Their rails may be too faint to be seen."""
    suspects = np.all(sides_of(is_open), 0) & ~is_bridge
    if suspects.sum() <= MOST_JUNCTIONS:
        for row, col in np.argwhere(suspects).tolist():
            with_it = is_bridge.copy()
            with_it[row, col] = True
            suspects[row, col] = (
                _topology(is_open[1::2, ::2], is_open[::2, 1::2], cells_with(is_open), with_it)[1] < loops
            )
    return np.asarray(suspects)


def _topology(upright: Mask, level: Mask, used: Mask, bridges: Mask) -> tuple[Ints, int]:
    """The number of cells in each separate set of pipes, and the number of loops."""
    across = np.arange(used.size).reshape(used.shape)
    down = across + used.size * bridges  # a bridge is two cells, one for each way
    sideways, upwards = upright[:, 1:-1], level[1:-1]
    a = np.r_[across[:, :-1][sideways], down[:-1][upwards]]
    b = np.r_[across[:, 1:][sideways], down[1:][upwards]]
    sizes = np.bincount(components(2 * used.size, a, b)[np.r_[across[used], down[bridges]]])
    return sizes, int(len(a) - sizes.sum() + np.count_nonzero(sizes))
