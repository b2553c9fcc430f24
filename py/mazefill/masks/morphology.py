"""Growing, shrinking and measuring masks: morphology in numpy alone."""

import math
from typing import Any, TypeVar, cast

import numpy as np
from numpy.typing import NDArray

from mazefill.masks.flat import ONES, WORD, Combine, Layout, both, either, over_runs, words
from mazefill.masks.labels import regions
from mazefill.model.maze import Floats, Ints, Mask

Array = TypeVar("Array", bound=NDArray[Any])

FARTHEST = 180  # cells to which distances are measured, so that the sum of two squares fits in 16 bits
BAND = 1 << 15  # cells whose distances are found together: few enough to stay in the processor's cache
STEPS_AT_ONCE = 4  # columns that are tried before it is asked again whether more could bring a cell nearer


def window_extreme(values: Array, radius: int, pick: np.ufunc) -> Array:
    """`pick` (maximum or minimum) over the square of `radius` round each element of the last two axes."""
    if values.dtype == np.float32 and values.min(initial=0) == 0:
        # Floats from zero up are in the order of their bits, and the page's numpy is far quicker with integers.
        return cast(Array, window_extreme(values.view(np.int32), radius, pick).view(np.float32))
    if values.dtype.kind == "f":
        least, most = -np.inf, np.inf
    else:
        least, most = np.iinfo(values.dtype).min, np.iinfo(values.dtype).max
    return _over_squares(values, radius, pick, least if pick is np.maximum else most)


def _over_squares(values: Array, radius: int, combine: Combine, blank: object) -> Array:
    """`combine` over the square of `radius` round each element. `blank` stands beyond the edge."""
    down, across = (max(min(radius, side - 1), 0) for side in values.shape[-2:])
    layout = Layout(values.shape, down, across)
    columns = over_runs(layout.flat(values, blank), 2 * down + 1, layout.width, combine)
    return cast(Array, layout.image(over_runs(columns, 2 * across + 1, 1, combine)))


def window_sum(values: Floats, radius: int) -> Floats:
    """The sum over the square of `radius` round each element of the last two axes."""
    for _ in range(2):
        totals = np.zeros((*values.shape[:-1], values.shape[-1] + 2 * radius + 1), np.float32)
        totals[..., radius + 1 : radius + 1 + values.shape[-1]] = values
        totals.cumsum(-1, out=totals)
        values = (totals[..., 2 * radius + 1 :] - totals[..., : -2 * radius - 1]).swapaxes(-1, -2)
    return values


def dilate(mask: Mask, radius: int = 1) -> Mask:
    """`mask` and all within a square of `radius` of it."""
    return _over_squares(mask, radius, either, False)


def dilate_by_sides(mask: Mask) -> Mask:
    """`mask` and its four neighbours."""
    return _walk(mask, None, 1)


def dilate_within(seeds: Mask, within: Mask, steps: int) -> Mask:
    """The cells of `within` that a walk of `steps` from `seeds` can reach."""
    return _walk(seeds, within, steps) if steps > 0 else seeds


def _walk(seeds: Mask, within: Mask | None, steps: int) -> Mask:
    """Without `within` to keep the blanks between the rows blank, only one step is right."""
    layout = Layout(seeds.shape, 1, 1)
    reached, first, width = layout.flat(seeds), layout.first, layout.width
    count = (len(reached) - first - width) // WORD
    here, left, right, above, below = (words(reached, first + step, count) for step in (0, -1, 1, -width, width))
    allowed = ONES if within is None else words(layout.flat(within), first, count)
    for _ in range(steps):
        np.bitwise_and(here | left | right | above | below, allowed, out=here)
    return layout.image(reached[first:])


def dilate_by_disc(mask: Mask, radius: float) -> Mask:
    """The cells whose `distance` to `mask` is `radius` at most.

    >>> dilate_by_disc(np.array([[1, 0, 0], [0, 0, 0], [0, 0, 0]], bool), 2).astype(int).tolist()
    [[1, 1, 1], [1, 1, 0], [1, 0, 0]]
    """
    reach = int(radius) + 1
    squares = np.arange(reach + 1) ** 2
    half_widths = (np.sqrt(squares[:, None] + squares, dtype=np.float32) <= radius).sum(1) - 1  # of the disc's rows
    layout = Layout(mask.shape, reach, reach)
    widened, half_width = layout.flat(mask), 0  # It begins `half_width` cells later than the layout does.
    result = np.zeros(len(widened) - 2 * layout.first, bool)
    for row in np.flatnonzero(half_widths >= 0)[::-1].tolist():  # from the narrowest
        further = int(half_widths[row]) - half_width
        widened, half_width = over_runs(widened, 2 * further + 1, 1, either), half_width + further
        for shift in {-row, row}:
            result = either(result, widened[layout.first - half_width + shift * layout.width :][: len(result)])
    return layout.image(result)


def distance(mask: Mask, limit: float, within: Mask | None = None) -> Floats:
    """The straight-line distance to the nearest cell of `mask`, exact up to `limit` (180 at most) and above it after.

    Beyond `within` it is 0, which saves the time that wide open ground takes.

    >>> distance(np.array([[1, 0, 0], [0, 0, 0]], bool), 3).round(1)
    array([[0. , 1. , 2. ],
           [1. , 1.4, 2.2]], dtype=float32)
    """
    reach = min(int(limit) + 1, FARTHEST)
    rows, cols = mask.shape
    upright = np.full((rows, cols + reach), reach**2, np.uint16)  # spare columns let rows be shifted as one flat array
    np.square(_distance_in_columns(mask, reach), out=upright[:, :cols], dtype=np.uint16)
    squared = np.zeros_like(upright)
    squared[:, :cols] = upright[:, :cols] if within is None else upright[:, :cols] * within
    height = max(BAND // upright.shape[1], 1)
    for top in range(0, rows, height):
        _look_sideways(squared[top : top + height].ravel(), upright[top : top + height].ravel())
    return np.sqrt(squared[:, :cols], dtype=np.float32)


def _distance_in_columns(mask: Mask, reach: int) -> Ints:
    """How far each cell is from the nearest cell of `mask` above or below it, up to `reach`. It goes by doubling."""
    away = np.multiply(~mask, reach, dtype=np.uint8 if 2 * reach < 256 else np.uint16, order="C")
    step = 1
    while step < reach:
        further = away + step
        np.minimum(away[step:], further[:-step], out=away[step:])
        np.minimum(away[:-step], further[step:], out=away[:-step])
        step *= 2
    return away


def _look_sideways(squared: Ints, upright: Ints) -> None:
    """Lower the flat `squared` distances to those by way of each further column, for as long as one could be nearer."""
    done, sideways = 0, np.empty_like(upright)
    while (needed := math.isqrt(max(int(squared.max()) - 1, 0))) > done:
        steps = range(done + 1, min(done + STEPS_AT_ONCE, needed) + 1)
        for step in steps:
            np.add(upright, step * step, out=sideways)
            np.minimum(squared[step:], sideways[:-step], out=squared[step:])
            np.minimum(squared[:-step], sideways[step:], out=squared[:-step])
        done = steps[-1]


def without_lines(mask: Mask, width: int) -> Mask:
    """The parts of `mask` in which a square of side `width` fits."""
    layout = Layout(mask.shape, max(width - 1, 0), max(width - 1, 0))
    flat = layout.flat(mask)
    for combine in both, either:
        flat = over_runs(over_runs(flat, width, layout.width, combine), width, 1, combine)
    return layout.image(flat)


def fill_holes(mask: Mask) -> Mask:
    """`mask` with its holes filled."""
    gaps = regions(np.pad(~mask, 1, constant_values=True), diagonal=True)
    return ~gaps.only(1)[1:-1, 1:-1]


def shrink(values: Array, factor: int) -> Array:
    """The last two axes made `factor` times smaller. Each block gets its maximum, so that no wall is ever lost."""
    result: Any = values
    for _ in range(2 if factor > 1 else 0):
        blocks = result[..., ::factor, :].copy()
        for offset in range(1, factor):
            part = result[..., offset::factor, :]
            np.maximum(blocks[..., : part.shape[-2], :], part, out=blocks[..., : part.shape[-2], :])
        result = blocks.swapaxes(-1, -2)
    return cast(Array, np.ascontiguousarray(result))


def enlarge(values: Array, factor: int, shape: tuple[int, ...]) -> Array:
    """The last two axes back at the `shape` from which they were shrunk."""
    columns = np.arange(min(shape[-1], factor * values.shape[-1])) // factor
    wide = values[..., columns]  # in the page this is quicker than `repeat`
    return cast(Array, wide.repeat(factor, -2)[..., : shape[-2], :])


def cells_of(mask: Mask) -> tuple[Ints, Ints]:
    """The rows and columns of the cells of `mask`, as `np.nonzero` gives them. This is quicker where they are few."""
    return np.divmod(np.flatnonzero(mask), mask.shape[1])


def bounds(mask: Mask, margin: int = 0) -> tuple[slice, slice]:
    """The rows and columns that hold all of `mask`, which must not be empty, and `margin` more."""
    rows = np.flatnonzero(mask.any(1))
    cols = np.flatnonzero(mask[rows[0] : rows[-1] + 1].any(0))
    return (
        slice(max(int(rows[0]) - margin, 0), min(int(rows[-1]) + 1 + margin, mask.shape[0])),
        slice(max(int(cols[0]) - margin, 0), min(int(cols[-1]) + 1 + margin, mask.shape[1])),
    )
