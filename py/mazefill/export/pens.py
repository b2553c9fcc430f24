"""All that mazefill draws is lines with round ends. Here they are painted on pixels, with smooth edges."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from mazefill.model.maze import Floats, Ints, Pixels

BAND_PIXELS = 1 << 22  # painted at once, which bounds the memory
WINDOW_PIXELS = 1 << 18  # measured at once: few enough to stay in the processor's cache
POINTS_AT_ONCE = 1 << 16
POINTS_PER_PATH = 20_000  # in a vector file: viewers and XML parsers choke on far more


class Pen(NamedTuple):
    """Lines of one width and colour. A path is N×2 points, and a path of one point is a disc."""

    paths: Sequence[Floats]
    width: float
    colour: str  # as #rrggbb

    def moved(self, scale: float, shift: Floats) -> "Pen":
        """The same lines, enlarged and then shifted."""
        return Pen([path * scale + shift for path in self.paths], self.width * scale, self.colour)


def rgb(colour: str) -> Pixels:
    """The three bytes of #rrggbb."""
    return np.frombuffer(bytes.fromhex(colour[1:]), np.uint8)


def corners(path: Floats) -> Floats:
    """`path` without the points at which it runs straight on.

    >>> corners(np.array([[0, 0], [1, 0], [2, 0], [2, 1]])).tolist()
    [[0, 0], [2, 0], [2, 1]]
    """
    steps = np.diff(path, axis=0)
    before, after = steps[:-1], steps[1:]
    keep = np.ones(len(path), bool)
    keep[1:-1] = (before[:, 0] * after[:, 1] != before[:, 1] * after[:, 0]) | ((before * after).sum(axis=1) <= 0)
    return path[keep]


def batches(paths: Sequence[Floats]) -> Iterator[list[list[list[float]]]]:
    """`paths` as a vector file holds them: by their corners, a few at a time, and each of two points at least."""
    batch, count = [], 0
    for path in paths:
        points = corners(path).round(2) if len(path) > 1 else path.round(2) + np.array([[0, 0], [0.001, 0]])
        for first in range(0, len(points) - 1, POINTS_PER_PATH):
            batch.append(points[first : first + POINTS_PER_PATH + 1].tolist())
            if (count := count + len(batch[-1])) >= POINTS_PER_PATH:
                yield batch
                batch, count = [], 0
    if batch:
        yield batch


def along(path: Floats, spacing: float) -> Floats:
    """The points of `path`, and enough between them that none is more than `spacing` from the next."""
    parts = np.maximum(np.ceil(np.hypot(*np.diff(path, axis=0).T) / spacing), 1)
    reached = np.concatenate([[0], parts.cumsum()])
    return np.column_stack([np.interp(np.arange(reached[-1] + 1), reached, values) for values in path.T])


def paint(canvas: Pixels, pen: Pen, ink: Pixels, smooth: bool = True) -> None:
    """Paint `pen` on `canvas` in `ink`, which is one pixel of its kind. Unless `smooth`, no pixel is blended.

    >>> canvas = np.zeros((3, 5), np.uint8)
    >>> paint(canvas, Pen([np.array([[1, 1], [3, 1]])], 2, "#ffffff"), np.array(100, np.uint8))
    >>> canvas
    array([[  9,  50,  50,  50,   9],
           [ 50, 100, 100, 100,  50],
           [  9,  50,  50,  50,   9]], dtype=uint8)
    """
    if not len(pen.paths):
        return
    if pen.width <= 1 and not smooth:
        _plot(canvas, pen.paths, ink)
        return
    radius = pen.width / 2
    longest = max(2 * radius, 6.0)
    side = int(longest + 2 * radius) + 3  # of a window that holds any piece
    starts, steps = _pieces(pen.paths, longest)
    low = np.floor(np.minimum(starts, starts + steps) - radius).astype(np.intp)
    height, width = canvas.shape[:2]
    left, right = max(int(low[:, 0].min()), 0), min(int(low[:, 0].max()) + side, width)
    first, last = max(int(low[:, 1].min()), 0), min(int(low[:, 1].max()) + side, height)
    if left >= right:
        return
    rows = max(BAND_PIXELS // (right - left), 1)
    for top in range(first, last, rows):
        band = canvas[top : min(top + rows, last), left:right]
        near = (low[:, 1] > top - side) & (low[:, 1] < top + len(band))
        corner = np.array([left, top])
        cover = _cover(band.shape[:2], low[near] - corner, starts[near] - low[near], steps[near], radius, side)
        if smooth:
            edge = np.nonzero((cover > 0) & (cover < 255))
            share = cover[edge].reshape(-1, *[1] * ink.ndim) / np.float32(255)
            band[edge] = (band[edge] * (1 - share) + ink * share).round()
        band[cover >= (255 if smooth else 128)] = ink


def _plot(canvas: Pixels, paths: Sequence[Floats], ink: Pixels) -> None:
    """A line one pixel wide. The route through a huge maze has millions of points."""
    for path in paths:
        for first in range(0, len(path), POINTS_AT_ONCE):
            x, y = np.floor(along(path[first : first + POINTS_AT_ONCE + 1], 1) + 0.5).astype(np.intp).T
            shown = (x >= 0) & (x < canvas.shape[1]) & (y >= 0) & (y < canvas.shape[0])
            canvas[y[shown], x[shown]] = ink


def _pieces(paths: Sequence[Floats], longest: float) -> tuple[Floats, Floats]:
    """The start and the step of each straight piece, when they are cut to be no longer than `longest`."""
    starts = np.concatenate([path[:-1] if len(path) > 1 else path for path in paths])
    steps = np.concatenate([path[1:] if len(path) > 1 else path for path in paths]) - starts
    parts = np.maximum(np.ceil(np.hypot(*steps.T) / longest), 1).astype(np.intp)
    before = np.arange(parts.sum()) - np.repeat(parts.cumsum() - parts, parts)
    steps = np.repeat(steps / parts[:, None], parts, axis=0)
    return np.repeat(starts, parts, axis=0) + steps * before[:, None], steps


def _cover(shape: tuple[int, ...], low: Ints, starts: Floats, steps: Floats, radius: float, side: int) -> Pixels:
    """How much of each pixel the pieces cover, from 0 to 255. Each lies in a window whose top left pixel is `low`."""
    cover = np.zeros(shape[0] * shape[1], np.uint8)
    offsets = np.arange(side, dtype=np.float32)
    count = max(WINDOW_PIXELS // side**2, 1)
    for first in range(0, len(low), count):
        some = np.s_[first : first + count]
        (x0, y0), (dx, dy) = (pairs[some].T.astype(np.float32)[..., None, None] for pairs in (starts, steps))
        x, y = offsets - x0, offsets[:, None] - y0
        nearest = ((x * dx + y * dy) / np.maximum(dx * dx + dy * dy, 1e-9)).clip(0, 1)
        depth = radius + 0.5 - np.sqrt((x - nearest * dx) ** 2 + (y - nearest * dy) ** 2)
        piece, row, col = inked = np.nonzero(depth > 0)
        row, col = row + low[some, 1][piece], col + low[some, 0][piece]
        shown = (row >= 0) & (row < shape[0]) & (col >= 0) & (col < shape[1])
        share = np.minimum(depth[inked][shown], min(2 * radius, 1))
        np.maximum.at(cover, (row * shape[1] + col)[shown], (share * 255 + 0.5).astype(np.uint8))
    return cover.reshape(shape)
