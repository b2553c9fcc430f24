"""Growing, shrinking and measuring masks: morphology in numpy alone."""

from typing import Any, TypeVar, cast

import numpy as np
from numpy.typing import NDArray

from mazefill.masks.labels import regions
from mazefill.model.maze import Floats, Mask

Array = TypeVar("Array", bound=NDArray[Any])


def window_extreme(values: Array, radius: int, pick: np.ufunc) -> Array:
    """`pick` (maximum or minimum) over the square of `radius` round each element of the last two axes."""
    result = values.copy()
    for view in (result, result.swapaxes(-1, -2)):
        done = 0
        while done < radius:
            step = min(done + 1, radius - done)  # the reach doubles, so a wide square costs little more
            pick(view[..., step:], view[..., :-step].copy(order="K"), out=view[..., step:])
            pick(view[..., :-step], view[..., step:].copy(order="K"), out=view[..., :-step])
            done += step
    return result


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
    return window_extreme(mask, radius, np.logical_or)


def dilate_by_sides(mask: Mask) -> Mask:
    """`mask` and its four neighbours."""
    result = mask.copy()
    result[1:] |= mask[:-1]
    result[:-1] |= mask[1:]
    result[:, 1:] |= mask[:, :-1]
    result[:, :-1] |= mask[:, 1:]
    return result


def dilate_within(seeds: Mask, within: Mask, steps: int) -> Mask:
    """The cells of `within` that a walk of `steps` from `seeds` can reach."""
    for _ in range(steps):
        seeds = dilate_by_sides(seeds) & within
    return seeds


def distance(mask: Mask, limit: float) -> Floats:
    """The straight-line distance to the nearest cell of `mask`, exact up to `limit` (180 at most) and above it after.

    >>> distance(np.array([[1, 0, 0], [0, 0, 0]], bool), 3).round(1)
    array([[0. , 1. , 2. ],
           [1. , 1.4, 2.2]], dtype=float32)
    """
    reach = min(int(limit) + 1, 180)
    rows, cols = mask.shape
    down = np.full((rows, cols + reach), reach, np.uint8)  # the spare columns let rows be shifted as one flat array
    down[:, :cols] *= ~mask
    step = 1
    while step < reach:  # distances within each column, by doubling
        np.minimum(down[step:], np.minimum(down[:-step], reach - step) + step, out=down[step:])
        np.minimum(down[:-step], np.minimum(down[step:], reach - step) + step, out=down[:-step])
        step *= 2
    upright = np.square(down.ravel(), dtype=np.uint8 if reach <= 11 else np.int16 if reach <= 127 else np.uint16)
    squared, sideways = upright.copy(), np.empty_like(upright)
    for step in range(1, reach):
        np.add(upright, step * step, out=sideways)
        np.minimum(squared[step:], sideways[:-step], out=squared[step:])
        np.minimum(squared[:-step], sideways[step:], out=squared[:-step])
    return np.sqrt(squared.reshape(rows, -1)[:, :cols], dtype=np.float32)


def without_lines(mask: Mask, width: int) -> Mask:
    """The parts of `mask` in which a square of side `width` fits."""
    fits = mask.copy()
    for view in (fits, fits.T):
        for _ in range(width - 1):
            view[:-1] &= view[1:]
            view[-1] = False
    for view in (fits, fits.T):
        for _ in range(width - 1):
            view[1:] |= view[:-1]
    return fits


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
    return cast(Array, values.repeat(factor, -1)[..., : shape[-1]].repeat(factor, -2)[..., : shape[-2], :])


def bounds(mask: Mask, margin: int = 0) -> tuple[slice, slice]:
    """The rows and columns that hold all of `mask`, which must not be empty, and `margin` more."""
    rows, cols = np.flatnonzero(mask.any(1)), np.flatnonzero(mask.any(0))
    return (
        slice(max(int(rows[0]) - margin, 0), min(int(rows[-1]) + 1 + margin, mask.shape[0])),
        slice(max(int(cols[0]) - margin, 0), min(int(cols[-1]) + 1 + margin, mask.shape[1])),
    )
