"""Which elements of a lattice are floor, where blots or strokes leave them partly inked.

How much ink an element holds does not tell: a channel through a blot is open, and a thin line across a corridor is
shut. So the floor is cut into pieces along the lattice's lines, and the matrix is made to join what the pieces join.
"""

import numpy as np

from mazefill.masks.labels import regions
from mazefill.masks.morphology import dilate
from mazefill.model.maze import Floats, Ints, Mask

SQUEEZE = 0.09  # corridors: the room that a way needs on each side
CLEAR, SOLID = 0.1, 0.65  # shares of ink: with less an element is all floor, and with more it may have pinholes
PINHOLE = 0.36  # corridors: a gap narrower than this is a flaw in a wall, if there is another way
EDGE = 0  # stands for all that lies beyond the lattice, as if it were a piece


def share_in(mask: Mask, xs: Ints, ys: Ints) -> Floats:
    """How much of each element of a lattice `mask` covers."""
    return np.add.reduceat(np.add.reduceat(mask, xs[:-1], 1, np.int32), ys[:-1], 0) / np.outer(np.diff(ys), np.diff(xs))


def element_walls(ink: Mask, xs: Ints, ys: Ints, corridor: float, meant: Mask | None = None) -> tuple[Mask, bool]:
    """The wall elements of the lattice with edges `xs` and `ys`, and whether they leave every way open.

    No step between two floor elements crosses `ink`. Gaps in elements that hold some of `meant` are never pinholes.

    >>> ink = np.array([[1, 1, 1, 1, 1, 1], [0, 0, 1, 0, 0, 0], [0, 0, 1, 0, 0, 0], [1, 1, 1, 1, 1, 1]], bool)
    >>> element_walls(ink, np.array([0, 1, 5, 6]), np.array([0, 1, 3, 4]), 2)[0].astype(int).tolist()
    [[1, 1, 1], [0, 1, 0], [1, 1, 1]]
    """
    share = share_in(ink, xs, ys)
    touched = np.zeros(share.shape, bool) if meant is None else share_in(meant, xs, ys) > 0
    clear, solid = (
        mask.repeat(np.diff(xs), 1).repeat(np.diff(ys), 0) & ~ink
        for mask in ((share < CLEAR) & ~touched, (share > SOLID) & ~touched)
    )
    pinholes = solid & dilate(ink, max(round(PINHOLE * corridor / 2), 1))
    element, areas, contacts = _pieces((~dilate(ink, int(SQUEEZE * corridor)) | clear) & ~pinholes, xs, ys)
    pieces = _Pieces(element, contacts, share.shape)
    inked = share.ravel()[element]

    suspects = pieces.suspects() | (inked > 0.5)
    suspects[EDGE] = False
    order = np.lexsort((areas, -inked))
    waiting = order[suspects[order]].tolist()
    before = len(waiting) + 1
    while len(waiting) < before:  # dropping one may leave another with nothing to join
        before = len(waiting)
        waiting = [n for n in waiting if not ((inked[n] > 0.5 or pieces.clashes(n)) and pieces.drop_if_spare(n))]
    whole = True
    for piece in waiting:
        if pieces.clashes(piece):
            pieces.drop(piece)
            whole = False
    return pieces.counts.reshape(share.shape) == 0, whole


def _pieces(floor: Mask, xs: Ints, ys: Ints) -> tuple[Ints, Ints, Ints]:
    """Each piece's flat element and its area, and the pairs of pieces that touch, both ways round and in order."""
    found = regions(np.insert(np.insert(floor, ys, False, 0), xs, False, 1))
    image, seams_x, seams_y = found.image(), xs + np.arange(len(xs)), ys + np.arange(len(ys))
    element = np.zeros(found.total + 1, np.intp)
    row, col = np.searchsorted(seams_y, found.row) - 1, np.searchsorted(seams_x, found.begin) - 1
    element[found.number] = row * (len(xs) - 1) + col
    keys = []
    for view, seams in (image, seams_y), (image.T, seams_x):
        a, b = view[seams[1:-1] - 1], view[seams[1:-1] + 1]
        touch = (a > 0) & (b > 0)
        edge = view[[1, -2]][view[[1, -2]] > 0]
        a, b = np.append(a[touch], edge).astype(np.int64), np.append(b[touch], edge * EDGE).astype(np.int64)
        fresh = np.diff(a << 32 | b, prepend=-1) != 0
        keys += [a[fresh] << 32 | b[fresh], b[fresh] << 32 | a[fresh]]
    pairs = np.unique(np.concatenate(keys))
    return element, found.areas(), np.array([pairs >> 32, pairs & 0xFFFFFFFF], np.intp)


class _Pieces:
    """The pieces that are still floor. A matrix is true to them once no piece clashes with another."""

    def __init__(self, element: Ints, contacts: Ints, shape: tuple[int, ...]) -> None:
        self._contacts, self._shape = contacts, shape
        self.counts = np.bincount(element[1:], minlength=shape[0] * shape[1])  # of pieces in each element
        # One number at a time is read far more quickly from a memoryview than from its array.
        self._element, self._count, self._others = element.data, self.counts.data, contacts[1].data
        self._first = np.searchsorted(contacts[0], np.arange(len(element) + 1)).data
        self._live = bytearray([True]) * len(element)

    def suspects(self) -> Mask:
        """For every piece at once, whether it may clash."""
        counts = np.pad(self.counts.reshape(self._shape), 1)
        around = counts[:-2, 1:-1] + counts[2:, 1:-1] + counts[1:-1, :-2] + counts[1:-1, 2:]
        touching = np.bincount(self._contacts[0][self._contacts[1] != EDGE], minlength=len(self._element))
        element = np.asarray(self._element)
        return (self.counts[element] > 1) | (touching < around.ravel()[element])

    def clashes(self, piece: int) -> bool:
        """Whether it shares its element, or does not touch all the floor elements beside it."""
        (rows, cols), at = self._shape, self._element[piece]
        row, col = divmod(at, cols)
        sides = ((-1, col > 0), (1, col < cols - 1), (-cols, row > 0), (cols, row < rows - 1))
        touched = {self._element[other] for other in self._touching(piece) - {EDGE}}
        apart = any(there and self._count[at + step] and at + step not in touched for step, there in sides)
        return self._count[at] > 1 or apart

    def drop_if_spare(self, piece: int) -> bool:
        """Drop it if all that it touches is joined close by without it."""
        touching = self._touching(piece)
        near = [self._within_two(other, piece) - ({EDGE} - touching) for other in touching]
        spare = all(a & b for a in near for b in near)
        if spare:
            self.drop(piece)
        return spare

    def drop(self, piece: int) -> None:
        self._live[piece] = False
        self._count[self._element[piece]] -= 1

    def _touching(self, piece: int) -> set[int]:
        others = self._others[self._first[piece] : self._first[piece + 1]]
        return set() if piece == EDGE else {other for other in others if self._live[other]}

    def _within_two(self, piece: int, without: int) -> set[int]:
        near = self._touching(piece) - {without}
        return near.union({piece}, *map(self._touching, near)) - {without}
