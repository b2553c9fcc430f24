"""A picture redrawn upright, with the same number of samples for every repeat of its grid."""

import math
from typing import NamedTuple

import numpy as np

from mazefill.model.maze import Floats, Mask, Pixels, Point
from mazefill.vision.readers.grid.edges import Edges
from mazefill.vision.readers.grid.lines import Ruling
from mazefill.vision.readers.grid.straighten import Plane
from mazefill.vision.views import Picture, View

FEWEST_SAMPLES, ENOUGH_SAMPLES, MOST_SAMPLES = 8, 13, 28  # across one repeat
TIE = 0.01  # elements by which samples are moved, so that those exactly between two all take the same one


class Sheet(NamedTuple):
    """The samples of a grid, and where they came from. Places on it are counted in samples."""

    colours: Pixels  # 3 × rows × columns
    seen: Mask  # false beyond the picture, where the colours repeat its edge
    period: int  # samples across one repeat
    nodes: Floats  # the top left corner of every repeat, in picture pixels

    edges: Edges

    def in_picture(self, xs: Floats, ys: Floats) -> Floats:
        """The picture's points at each of `ys` and `xs`, as rows × columns × 2."""
        return _between(_between(self.nodes, ys / self.period).swapaxes(0, 1), xs / self.period).swapaxes(0, 1)

    def place_of(self, point: Point) -> Point:
        """The place on the sheet that is nearest to a point of the picture."""
        rows, cols = self.seen.shape
        x, y, reach = cols / 2, rows / 2, max(rows, cols) / 2
        while reach > 0.5:
            xs, ys = (middle + np.linspace(-reach, reach, 17) for middle in (x, y))
            misses = np.square(self.in_picture(xs, ys) - point).sum(2)
            row, col = np.unravel_index(misses.argmin(), misses.shape)
            x, y, reach = xs[col], ys[row], reach / 4
        return x, y

    def cells(self, left: int, top: int) -> tuple[Pixels, Mask]:
        """The colours and `seen` in whole repeats from (left, top) on, as [3 ×] rows × period × columns × period."""
        period = self.period
        rows, cols = (len(self.seen) - top) // period, (self.seen.shape[1] - left) // period
        window = slice(top, top + rows * period), slice(left, left + cols * period)
        shape = rows, period, cols, period
        return self.colours[:, window[0], window[1]].reshape(3, *shape), self.seen[window].reshape(shape)


def sample(picture: Picture, view: View, plane: Plane, across: Ruling, down: Ruling) -> Sheet:
    """Sample the picture along a grid that was found in `view`, so finely that no line falls between two samples."""
    nodes = (plane.in_view(*np.meshgrid(across.marks, down.marks)) + 0.5) * view.step + (view.left, view.top) - 0.5
    pitch = max(float(np.median(np.hypot(*np.diff(nodes, axis=axis).T))) for axis in (0, 1))
    step = view.step
    if pitch / step > 1.3 * MOST_SAMPLES:
        step = pitch / MOST_SAMPLES
    elif pitch / step < ENOUGH_SAMPLES and step > 1:
        step = max(step / 1.5, 1)
    if step != view.step:
        view = picture.view(view.box_of(*(slice(0, count) for count in view.colours.shape[1:])), step)
    period = max(math.ceil(pitch / view.step - 0.02), FEWEST_SAMPLES)
    in_view = ((nodes + 0.5 - (view.left, view.top)) / view.step - TIE).astype(np.float32)
    ys, xs = ((np.arange((count - 1) * period, dtype=np.float32) + 0.5) / period for count in nodes.shape[:2])
    x, y = (_between(np.ascontiguousarray(_between(in_view[..., n].T, xs).T), ys) for n in (0, 1))
    _, height, width = view.colours.shape
    seen = (x >= 0) & (x < width) & (y >= 0) & (y < height)
    index = y.clip(0, height - 1).astype(np.int32) * width + x.clip(0, width - 1).astype(np.int32)
    edge_x, edge_y = (
        np.interp(places, ruling.marks, period * np.arange(len(ruling.marks)))
        for places, ruling in ((plane.edges.x, across), (plane.edges.y, down))
    )
    colours = np.stack([values.ravel().take(index) for values in view.colours])
    return Sheet(colours, seen, period, nodes, plane.edges._replace(x=edge_x, y=edge_y))


def _between(values: Floats, places: Floats) -> Floats:
    """The rows of `values` at fractional `places`, continued in a straight line beyond its ends."""
    row = places.astype(np.intp).clip(0, len(values) - 2)
    share = (places - row).astype(values.dtype).reshape(-1, *[1] * (values.ndim - 1))
    result: Floats = values[row] + np.diff(values, axis=0)[row] * share
    return result
