"""Connected-component labelling in numpy alone.

The horizontal runs of the mask are the nodes of a graph, in which runs that touch are joined. Its components are found
by hooking each node to its lowest neighbour and then jumping along those pointers, as parallel algorithms do.
"""

from typing import Any, NamedTuple

import numpy as np

from mazefill.masks.flat import between, changes
from mazefill.model.maze import Ints, Mask

CHUNK = 1 << 14  # nodes: few enough to stay in the processor's cache


class Regions(NamedTuple):
    """The horizontal runs of a mask, in reading order, each with the number of its region (from 1)."""

    shape: tuple[int, int]
    row: Ints
    begin: Ints
    stop: Ints  # one past the run's last column
    number: Ints
    total: int

    def image(self) -> Ints:
        """The region number of every cell, and 0 off the mask."""
        rows, cols = self.shape
        steps = np.zeros(rows * cols + 1, np.int32)  # from each cell's number to the next one's
        steps[self.row * cols + self.begin] = self.number
        steps[self.row * cols + self.stop] -= self.number
        return steps.cumsum(out=steps)[:-1].reshape(rows, cols)

    def mask(self, chosen: Mask) -> Mask:
        """The cells of the regions for which `chosen[number]` holds."""
        rows, cols = self.shape
        runs = np.flatnonzero(chosen[self.number])
        starts = self.row[runs] * cols
        return between(starts + self.begin[runs], starts + self.stop[runs], rows * cols).reshape(rows, cols)

    def areas(self) -> Ints:
        """The number of cells in each region, indexed by region number."""
        return np.bincount(self.number, self.stop - self.begin, self.total + 1).astype(np.intp)

    def boxes(self) -> Ints:
        """Left, top, right and bottom (the last two exclusive) of each region, indexed by region number."""
        boxes = np.zeros((4, self.total + 1), self.row.dtype)
        boxes[:2, 1:] = max(self.shape)
        np.minimum.at(boxes[0], self.number, self.begin)
        np.minimum.at(boxes[1], self.number, self.row)
        np.maximum.at(boxes[2], self.number, self.stop)
        np.maximum.at(boxes[3], self.number, self.row + 1)
        return boxes.T

    def extents(self) -> Ints:
        """The longer side of each region's box, indexed by region number."""
        boxes = self.boxes()
        return (boxes[:, 2:] - boxes[:, :2]).max(1)

    def only(self, number: int | np.integer[Any]) -> Mask:
        """The cells of one region."""
        return self.mask(np.arange(self.total + 1) == number)


def regions(mask: Mask, diagonal: bool = False) -> Regions:
    """Number the regions of `mask`. Floor is 4-connected; pass `diagonal` for walls, which join at corners.

    >>> regions(np.array([[1, 0, 1], [1, 0, 0], [0, 1, 1]], bool)).image().tolist()
    [[1, 0, 2], [1, 0, 0], [0, 3, 3]]
    """
    rows, cols = mask.shape
    width = cols + 1
    flat = np.zeros(rows * width + 1, bool)  # an empty cell before each row keeps runs from wrapping round
    flat[:-1].reshape(rows, width)[:, 1:] = mask
    begin, stop = np.flatnonzero(changes(flat)).reshape(-1, 2).T.astype(np.int32, order="C")

    # The runs that a run touches in the row above are consecutive, so two searches find them all.
    first = stop.searchsorted(begin - (width + diagonal), "right")
    touched = begin.searchsorted(stop - (width - diagonal), "left") - first
    roots, tree = _trees(np.where(touched > 0, first, np.arange(len(begin))))  # each hangs from the first of them

    # The few runs that touch further ones join those trees.
    (forks,) = (touched > 1).nonzero()
    further = touched[forks] - 1
    lower = forks.repeat(further)
    upper = np.arange(len(lower)) + (first[forks] + 1 + further - further.cumsum()).repeat(further)
    root = components(len(roots), tree[upper], tree[lower])

    numbers = (root == np.arange(len(root))).cumsum(dtype=np.int32)
    row = begin // width
    total = int(numbers[-1]) if len(numbers) else 0
    return Regions((rows, cols), row, begin - row * width, stop - row * width, numbers[root][tree], total)


def components(nodes: int, a: Ints, b: Ints) -> Ints:
    """For each node of the graph with edges a[i]–b[i], the lowest node that it is connected to."""
    parent = np.arange(nodes)
    if not len(a):
        return parent
    np.minimum.at(parent, np.maximum(a, b), np.minimum(a, b))  # hook each node to its lowest neighbour
    roots, tree = _trees(parent)
    a, b = tree[a], tree[b]
    (apart,) = (a != b).nonzero()
    return roots[components(len(roots), a[apart], b[apart])][tree]  # join the trees in the same way


def _trees(parent: Ints) -> tuple[Ints, Ints]:
    """The roots, and the number of each node's tree. Each has a lower `parent` or is its own; that array is used up."""
    for first in range(0, len(parent), CHUNK):  # earlier chunks point to their roots already, so few jumps are needed
        chunk = parent[first : first + CHUNK]
        while (jumped := parent[chunk]).tobytes() != chunk.tobytes():
            chunk[:] = jumped
    (roots,) = (parent == np.arange(len(parent))).nonzero()
    numbers = np.empty(len(parent), np.int32)
    numbers[roots] = np.arange(len(roots))
    return roots, numbers[parent]


class Joins:
    """Which of some numbered things have been joined (union–find)."""

    def __init__(self, count: int) -> None:
        self._leader = list(range(count))

    def join(self, a: int, b: int) -> bool:
        """Join two, and say whether they were apart."""
        low, high = sorted((self.root(a), self.root(b)))
        self._leader[high] = low
        return low != high

    def roots(self) -> Ints:
        """For each, the lowest that it is joined to."""
        return np.array([self.root(number) for number in range(len(self._leader))])

    def root(self, number: int) -> int:
        """The lowest that `number` is joined to."""
        while self._leader[number] != number:
            self._leader[number] = self._leader[self._leader[number]]
            number = self._leader[number]
        return number
