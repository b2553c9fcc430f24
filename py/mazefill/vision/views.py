"""Parts of a picture at the size that suits a reader, and the way between their elements and the picture's pixels."""

import math
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from mazefill.masks.morphology import cells_of, window_extreme
from mazefill.matrix.full_size import index_of
from mazefill.model.maze import Floats, Ints, Pixels, Point

Box = tuple[float, float, float, float]  # left, top, right and bottom, with the picture's corner at (0, 0)
MOST_REDUCED = 16  # times in one go, so that the sum of a block fits in 16 bits


class View(NamedTuple):
    """A square grid laid over a picture."""

    colours: Pixels  # 3 × rows × columns
    left: float  # as in a Box
    top: float
    step: float  # picture pixels to an element

    def in_picture(self, point: Point) -> Point:
        """Where the element (x, y) lies."""
        return self.left + (point[0] + 0.5) * self.step - 0.5, self.top + (point[1] + 0.5) * self.step - 0.5

    def in_view(self, point: Point) -> Point:
        """The element (x, y) at a point of the picture."""
        return (point[0] + 0.5 - self.left) / self.step - 0.5, (point[1] + 0.5 - self.top) / self.step - 0.5

    def elements_at(self, points: Floats) -> tuple[Ints, Ints]:
        """The rows and columns of the elements under N×2 `points` of the picture, or nearest to them."""
        return index_of((points + 0.5 - (self.left, self.top)) / self.step - 0.5, self.colours.shape[1:])

    def element_at(self, point: Point) -> tuple[int, int]:
        """The same for one point."""
        (row,), (col,) = self.elements_at(np.array([point], float))
        return int(row), int(col)

    def box_of(self, rows: slice, cols: slice) -> Box:
        """The part of the picture that these elements cover."""
        left, top, step = self.left, self.top, self.step
        return left + cols.start * step, top + rows.start * step, left + cols.stop * step, top + rows.stop * step

    def part(self, rows: slice, cols: slice) -> "View":
        """The view of only these elements."""
        return View(self.colours[:, rows, cols].copy(), *self.box_of(rows, cols)[:2], self.step)

    def every(self, count: int) -> "View":
        """A view `count` times coarser, with the colour from the middle of each block."""
        rows, cols = (np.minimum(np.arange(0, side, count) + count // 2, side - 1) for side in self.colours.shape[1:])
        return View(self.colours[:, rows][:, :, cols], self.left, self.top, self.step * count) if count > 1 else self

    def taken_from(self, other: "View", values: NDArray[Any]) -> NDArray[Any]:
        """`values`, which cover `other` at its own size or a whole fraction of it, at each element of this view."""
        step = other.step * round(other.colours.shape[2] / values.shape[1])
        rows, cols = (
            ((start + (np.arange(count) + 0.5) * self.step) / step).astype(np.intp).clip(0, most - 1)
            for start, count, most in zip(
                (self.top - other.top, self.left - other.left), self.colours.shape[1:], values.shape, strict=True
            )
        )
        return values[rows][:, cols]


class Picture:
    """Gives views of some pixels, and keeps the reduced copies from which it makes them."""

    def __init__(self, pixels: Pixels) -> None:
        self.pixels = pixels.reshape(*pixels.shape[:2], -1)
        self.size = pixels.shape[1], pixels.shape[0]
        self.box: Box = 0, 0, *self.size
        self.viewed = 0  # elements in all the views so far, as a measure of the work done
        self._reduced = {1: self.pixels}

    def clipped(self, box: Box) -> Box:
        """As much of `box` as the picture holds."""
        return max(box[0], 0), max(box[1], 0), min(box[2], self.size[0]), min(box[3], self.size[1])

    def sampled(self, left: float, top: float, step: float, shape: tuple[int, ...]) -> View:
        """The view of exactly this grid, which may reach beyond the picture. Colours are picked, not averaged."""
        rows, cols = (
            (start + (np.arange(count) + 0.5) * step).astype(np.intp).clip(0, most - 1)
            for start, count, most in zip((top, left), shape, self.size[::-1], strict=True)
        )
        return View(np.broadcast_to(self.pixels[rows[:, None], cols].transpose(2, 0, 1), (3, *shape)), left, top, step)

    def view(self, box: Box, step: float) -> View:
        """As much of `box` as the picture holds, with `step` pixels to an element."""
        left, top = (max(math.floor(side), 0) for side in box[:2])
        right, bottom = (min(math.ceil(side), most) for side, most in zip(box[2:], self.size, strict=True))
        whole = step == int(step) and step <= min(MOST_REDUCED, *self.size)  # then the mean of each block will do
        factor = int(step) if whole else 2 ** int(math.log2(max(min(step / 1.4, *self.size), 1)))
        part = self._reduced_by(factor)[top // factor : -(-bottom // factor), left // factor : -(-right // factor)]
        planes = np.ascontiguousarray(part.transpose(2, 0, 1))
        if step != factor:
            means = _resized(_resized(planes, step / factor).swapaxes(1, 2), step / factor).swapaxes(1, 2)
            planes = (means + 0.5).astype(np.uint8, order="C")
        self.viewed += planes[0].size
        colours = np.broadcast_to(planes, (3, *planes.shape[1:]))
        return View(colours, left // factor * factor, top // factor * factor, step)

    def _reduced_by(self, factor: int) -> Pixels:
        if factor not in self._reduced:
            known = max(done for done in self._reduced if factor % done == 0)
            source, by = self._reduced[known], min(factor // known, MOST_REDUCED)
            rows, cols = len(source) // by, source.shape[1] // by
            bands = source[: rows * by, : cols * by].reshape(rows, by, cols, -1).sum(1, dtype=np.uint16)
            depth = source.shape[2]
            total = np.stack([sum(bands[..., n * depth + band] for n in range(by)) for band in range(depth)], -1)
            self._reduced[known * by] = (total // by**2).astype(np.uint8)
            return self._reduced_by(factor)
        return self._reduced[factor]


def _resized(planes: Pixels | Floats, step: float) -> Floats:
    """With a row for every `step` rows, each a triangular mean of those near it."""
    middles = (np.arange(max(round(planes.shape[1] / step), 1)) + 0.5) * step - 0.5
    reach = max(step, 1)
    taps = np.ceil(middles - reach).astype(np.intp) + np.arange(math.ceil(2 * reach))[:, None]
    weights = np.maximum(1 - np.abs(taps - middles) / reach, 0)
    weights = (weights / weights.sum(0)).astype(np.float32)
    source = np.ascontiguousarray(planes)
    result = np.zeros((len(planes), len(middles), planes.shape[2]), np.float32)
    for rows, weight in zip(taps, weights, strict=True):
        result += source.take(rows, 1, mode="clip") * weight[:, None]
    return result


def area_of(box: Box) -> float:
    return max(box[2] - box[0], 0) * max(box[3] - box[1], 0)


def shared_area(first: Box, second: Box) -> float:
    return area_of(
        (max(first[0], second[0]), max(first[1], second[1]), min(first[2], second[2]), min(first[3], second[3]))
    )


def holds(box: Box, point: Point) -> bool:
    return box[0] <= point[0] + 0.5 <= box[2] and box[1] <= point[1] + 0.5 <= box[3]


def widened(box: Box, share: float) -> Box:
    """`box` with a margin all round, which is that `share` of its longer side."""
    left, top, right, bottom = box
    margin = share * max(right - left, bottom - top)
    return left - margin, top - margin, right + margin, bottom + margin


def around(spot: Point, reach: float) -> tuple[slice, slice]:
    """The rows and columns within a little more than `reach` of the element (x, y)."""
    rows, cols = (slice(max(round(at - reach) - 1, 0), max(round(at + reach) + 2, 0)) for at in spot[::-1])
    return rows, cols


def peaks(values: Floats, apart: float, least: float, most: int | None = None) -> list[Point]:
    """The middle of each hill of `values` that is over `least` and the highest within `apart`, the highest first."""
    if not (values > least).any():
        return []
    reach = max(round(apart), 1)
    rows, cols = cells_of((values > least) & (values >= window_extreme(values, reach, np.maximum)))
    taken, found = np.zeros(values.shape, bool), list[Point]()
    for n in np.argsort(-values[rows, cols], kind="stable"):
        y, x = int(rows[n]), int(cols[n])
        if not taken[y, x]:
            window = around((x, y), reach - 1)
            taken[window] = True
            down, across = np.nonzero(values[window] >= 0.8 * values[y, x])
            found.append((window[1].start + float(across.mean()), window[0].start + float(down.mean())))
            if len(found) == most:
                break
    return found
