"""Telling a crossing from a junction, in the cells that have a ribbon at all four sides.

A junction's arms look like those of other cells, and it looks the same both ways. At a crossing, something lies across
both lower arms: an outline, a gap, a shadow or a change of colour.
"""

from collections.abc import Callable, Sequence

import numpy as np

from mazefill.model.maze import Floats, Mask
from mazefill.vision.readers.grid.weaves import Arms

FAINTEST_RAIL = 8  # grey levels, beyond what the arms of other cells show
BRINK = 2  # samples at each side of a cell, in which the shade or the deck of a bridge beside it may show
FEWEST_PLAIN = 2  # cells with a straight way through, from which the look of an arm is learnt


def with_crossings(upright: Arms, level: Arms, lanes: Callable[[], Sequence[Floats]]) -> tuple[Arms, Arms]:
    """The arms without the lower two of each crossing, and in doubt where a cell might be either.

    `level` is transposed. `lanes` gives, for each way, the colours on lines through the inner cells, as
    3 × lanes × samples × rows × columns.
    """
    piped = [np.minimum(sides[:, :-1], sides[:, 1:]) > 0.5 for sides in (np.maximum(*upright), np.maximum(*level))]
    fourfold = piped[0] & piped[1].T
    plain_across, plain_down = _runs_through(upright) & ~fourfold, _runs_through(level) & ~fourfold.T
    if not fourfold.any() or min(plain_across.sum(), plain_down.sum()) < FEWEST_PLAIN:
        return upright, level
    lanes_across, lanes_down = lanes()
    unusual = _unusual(lanes_across, plain_across), _unusual(lanes_down, plain_down).swapaxes(-1, -2)
    across, down = (_rails(each).min(0) for each in unusual)
    usual = np.quantile(np.r_[across[plain_across], down[plain_down.T]], 0.85)
    uneven = np.abs(lanes_across - lanes_down.swapaxes(-1, -2)).max((0, 2)).min(0)
    rails, least = np.minimum(np.maximum(across, down), 1.5 * uneven), 1.5 * usual + FAINTEST_RAIL
    found = rails[fourfold & (rails > least)]
    typical = np.median(found) if len(found) else np.inf
    least = (
        np.clip(0.3 * typical, least, 2 * least) if len(found) else least
    )  # beside plain rails, a faint line is none
    sureness = np.where(fourfold, 0.5 + 0.35 * np.abs(np.log2(rails / least + 1e-6)), 1)
    is_crossing = fourfold & (rails > least)
    under_across, under_down = is_crossing & (across >= down), is_crossing & (across < down)
    # One arm of a crossing may have been missed. A rail across the other must not leave a way onto the bridge.
    ends_across, ends_down = (_rails(each[:, BRINK:-BRINK]) for each in unusual)
    plain_rail = max(least, 0.7 * typical)
    cut_across = under_across | ((ends_across > plain_rail) & plain_down.T & (ends_down.max(0) < least))
    cut_down = under_down | ((ends_down > plain_rail) & plain_across & (ends_across.max(0) < least))
    return (
        _parted(upright, cut_across, under_down, sureness),
        _parted(level, cut_down.swapaxes(1, 2), under_across.T, sureness.T),
    )


def _runs_through(arms: Arms) -> Mask:
    return np.minimum(arms.right[:, :-1], arms.left[:, 1:]) > 0.5


def _unusual(lanes: Floats, plain: Mask) -> Floats:
    """How far each sample's colour is from that of its cell's middle, beyond what is usual in the `plain` cells."""
    middle = lanes.shape[2] // 2
    changes = lanes - np.sort(lanes[:, :, middle - 1 : middle + 2], 2)[:, :, 1:2]
    usual = np.median(changes[..., plain], -1)[..., None, None]
    unusual: Floats = np.minimum(np.abs(changes - usual).max(0), np.abs(changes).max(0))
    return unusual


def _rails(unusual: Floats) -> Floats:
    """For each cell's first and second arm, how plainly something unusual lies across all of its lanes."""
    middle = unusual.shape[1] // 2
    return np.array([half.max(1).min(0) for half in (unusual[:, :middle], unusual[:, -middle:])])


def _parted(arms: Arms, cut: Mask, over: Mask, sureness: Floats) -> Arms:
    """One way's arms, given which of each cell's two are `cut`, where the way goes `over`, and how sure that is."""
    left, right, either = arms.left.copy(), arms.right.copy(), np.maximum(*arms)
    firsts, seconds = (right[:, :-1], left[:, :-1], either[:, :-1]), (left[:, 1:], right[:, 1:], either[:, 1:])
    for (own, facing, side), is_cut in zip((firsts, seconds), cut, strict=True):
        own[over] = side[over]  # a bridge may have a look of its own
        own[is_cut] = 0
        np.minimum(own, sureness, out=own)
        np.minimum(facing, sureness, out=facing)
    return Arms(left, right)
