"""Arrays laid out flat, so that a step in any direction is a slice, and masks combined eight cells at a time.

The page's numpy has no vector instructions. It takes as long over a byte as over a word of 64 bits, and it starts its
loop anew for each row of a slice.
"""

import math
from collections.abc import Callable
from typing import Any, NamedTuple, cast

import numpy as np
from numpy.typing import NDArray

from mazefill.model.maze import Ints, Mask

Combine = Callable[[NDArray[Any], NDArray[Any]], NDArray[Any]]

WORD = 8  # cells of a mask
ONES = np.uint64(0x0101_0101_0101_0101)  # a word whose cells are all set
FEWEST_FOR_WORDS = 8192  # cells: with fewer, the further calls to numpy cost more than they save


class Layout(NamedTuple):
    """Rows in one flat array, with `above` blank rows over each plane and `before` blank cells to the left of each row.

    >>> layout = Layout((2, 2), above=1, before=1)
    >>> layout.flat(np.array([[1, 2], [3, 4]]), 0)[:12].reshape(4, layout.width).tolist()
    [[0, 0, 0], [0, 1, 2], [0, 3, 4], [0, 0, 0]]
    """

    shape: tuple[int, ...]
    above: int
    before: int

    @property
    def width(self) -> int:
        """From a cell to the one below it."""
        return self.before + self.shape[-1]

    @property
    def first(self) -> int:
        """The place of the top left cell."""
        return self.above * self.width + self.before

    def flat(self, values: NDArray[Any], blank: Any = False) -> NDArray[Any]:
        """`values` in this layout. Blanks follow: twice as many as go before the first cell, and a word more."""
        flat = np.full(self._size + 2 * self.first + WORD, blank, values.dtype)
        self._cells(flat[self.first :])[:] = values
        return flat

    def image(self, flat: NDArray[Any]) -> NDArray[Any]:
        """The array again, from `flat`, which begins with its top left cell."""
        return self._cells(flat).copy()

    @property
    def _size(self) -> int:
        return math.prod(self.shape[:-2]) * (self.above + self.shape[-2]) * self.width

    def _cells(self, flat: NDArray[Any]) -> NDArray[Any]:
        *planes, rows, cols = self.shape
        return flat[: self._size].reshape(*planes, self.above + rows, self.width)[..., :rows, :cols]


def over_runs(flat: NDArray[Any], count: int, stride: int, combine: Combine) -> NDArray[Any]:
    """`combine` over `count` elements that lie `stride` apart, from each element that has so many.

    >>> over_runs(np.array([3, 1, 2, 0, 0]), 3, 1, np.maximum).tolist()
    [3, 2, 2]
    """
    done = 1
    while done < count:
        step = min(done, count - done)  # the run doubles, so a long one costs little more
        flat = combine(flat[: -step * stride], flat[step * stride :])
        done += step
    return flat


def words(flat: Mask, first: int, count: int) -> NDArray[np.uint64]:
    """A view of `count` words of a flat mask, from the cell `first` on."""
    return flat[first : first + count * WORD].view(np.uint64)


def either(a: Mask, b: Mask) -> Mask:
    """`a | b`, of two flat masks."""
    return _by_words(np.bitwise_or, a, b)


def both(a: Mask, b: Mask) -> Mask:
    """`a & b`, of two flat masks."""
    return _by_words(np.bitwise_and, a, b)


def changes(mask: Mask) -> Mask:
    """Whether each cell of a flat mask differs from the next."""
    return _by_words(np.bitwise_xor, mask[:-1], mask[1:])


def _by_words(operation: np.ufunc, a: Mask, b: Mask) -> Mask:
    if len(a) < FEWEST_FOR_WORDS:
        return cast(Mask, operation(a, b))
    result = np.empty(len(a), bool)
    count = len(a) // WORD
    operation(words(a, 0, count), words(b, 0, count), words(result, 0, count))
    operation(a[-WORD:], b[-WORD:], result[-WORD:])
    return result


def between(begins: Ints, stops: Ints, size: int) -> Mask:
    """A flat mask that is set from each of `begins` to just before its stop. The runs must not overlap.

    >>> between(np.array([1, 3, 5]), np.array([3, 4, 6]), 6).astype(int).tolist()
    [0, 1, 1, 1, 0, 1]
    """
    marks = np.zeros((size // WORD + 1) * WORD, np.uint8)
    marks[begins] = 1
    marks[stops] ^= 1
    counts = marks.view("<u8")
    counts *= ONES  # Now each byte counts the marks up to it in its word.
    earlier = np.cumsum(marks[WORD - 1 : -1 : WORD], dtype=np.uint8)  # Only whether a count is odd matters.
    counts[1:] ^= earlier * ONES
    counts &= ONES
    return marks[:size].view(bool)
