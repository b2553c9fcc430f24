"""What the grid reader gives, and the measures that its ways of reading share."""

from typing import Literal, NamedTuple

import numpy as np

from mazefill.masks.labels import regions
from mazefill.model.maze import CellGrid, Floats, Ints, Mask, Point

Kind = Literal["sides", "tiles", "weave"]
LEAST_FIT = 0.3  # of a reading that is offered at all


class GridReading(NamedTuple):
    """One way to read a picture as a grid."""

    grid: CellGrid
    strength: Floats  # for each element of the matrix, from 0 for surely floor to 1 for surely wall
    marks: tuple[Point, ...]  # cells unlike the rest, the oddest first, in picture pixels
    fit: float  # from 0 to 1, how well this reading explains the picture
    kind: Kind
    outside: Mask  # the elements beyond the outline of a maze that is no rectangle; they are wall in the matrix
    ruled: bool  # whether it is a board with the same line between all of its floor tiles


class Matrix(NamedTuple):
    """A reading as it lies on a sheet, before it is weighed against the picture's edges and the other readings."""

    strength: Floats
    xs: Floats  # the edges of its columns and rows, in samples
    ys: Floats
    marks: Ints  # N×2, the column and row of each
    fit: float
    kind: Kind
    outside: Mask
    bridges: Ints = np.empty((0, 3), np.int32)
    patterned: bool = False  # whether its floor may have lines of its own, as a road or a shaded tube has


class Split(NamedTuple):
    """Values parted into a low and a high group."""

    low: float  # the median of each
    high: float
    low_spread: float  # the usual distance from that median
    high_spread: float

    @property
    def clarity(self) -> float:
        """1 if each group is a single value, and 0 if they run into each other."""
        return max(1 - 2 * (self.low_spread + self.high_spread) / (self.high - self.low + 1e-6), 0)


def split(values: Floats) -> Split:
    """Part values in two by Otsu's method.

    >>> split(np.array([0, 1, 0, 9, 9, 10]))[:2]
    (0.0, 9.0)
    """
    ordered = np.sort(values, axis=None).astype(float)
    count = len(ordered)
    if count < 2:
        return Split(0, 0, 0, 0)
    below = np.arange(1, count)
    excess = (ordered - ordered.mean()).cumsum()[:-1]
    cut = int((excess**2 / (below * (count - below))).argmax()) + 1
    low, high = float(ordered[cut // 2]), float(ordered[(cut + count) // 2])
    return Split(low, high, float(np.abs(ordered[:cut] - low).mean()), float(np.abs(ordered[cut:] - high).mean()))


def largest_share(floor: Mask, count: int = 1) -> float:
    """The share of the floor that lies in its largest region, or in its `count` largest."""
    areas = np.sort(regions(floor).areas())
    return float(areas[-count:].sum() / max(areas.sum(), 1))


def ramp(value: float, zero: float, one: float) -> float:
    """0 at `zero` and 1 at `one`, in a straight line between them and level beyond."""
    return min(max((float(value) - zero) / (one - zero), 0), 1)


def oddest(oddness: Floats) -> Ints:
    """The column and row of the few elements with the greatest `oddness` over 0, the oddest first."""
    order = np.argsort(-oddness, axis=None, kind="stable")[: min(np.count_nonzero(oddness > 0), 8)]
    return np.column_stack(np.divmod(order, oddness.shape[1])[::-1])


def rim_of(matrix: Mask) -> Mask:
    """The outermost elements."""
    return np.concatenate([matrix[0], matrix[-1], matrix[1:-1, 0], matrix[1:-1, -1]])


def wholeness(pieces: Ints, cells: int) -> float:
    """1 for a floor whose regions, of these areas, are one or two, as in any maze. Less for one that is in bits."""
    spare = max(int(np.count_nonzero(pieces)) - 2, 0)
    return ramp(pieces.max() / max(int(pieces.sum()), 1), -0.1, 0.5) * (0.6 + 0.4 * ramp(spare / (cells + 30), 0.04, 0))
