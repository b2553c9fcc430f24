"""Binary arithmetic coding. Part of the link format: a change here breaks every link that has been sent.

Both directions have the same methods, each of which takes the value to write and gives the value written or read. So
one function can describe a format, and reading cannot drift apart from writing. All arithmetic is in whole numbers.
"""

from abc import ABC, abstractmethod
from collections import defaultdict

import numpy as np

from mazefill.model.maze import Ints, Mask

_CERTAIN = 1 << 16  # a chance of one
_WORD = 0xFFFFFFFF
_NUMBER_BITS = 48

# The cells, as (dx, dy), from which a cell is foretold: those before it in its row, and those in the rows above.
_LEFT = 4
_ABOVE = (0, -1), (1, -1), (-1, -1), (0, -2), (2, -1), (-2, -1), (1, -2), (-1, -2), (0, -3), (3, -1), (2, -2), (-2, -2)
_MARGIN = 3
_GUIDE_SHIFT = _LEFT + len(_ABOVE)
# A neighbourhood that has seldom been met borrows from its nearest 6 and its nearest 11 cells.
_NEAR, _MIDDLE = (-1 << _GUIDE_SHIFT | (1 << above) - 1 << _LEFT | (1 << left) - 1 for left, above in ((2, 4), (3, 8)))
_BORROWED = 3  # what the smaller neighbourhood's opinion weighs, in sightings
_FAMILIAR = 32  # sightings after which a neighbourhood speaks for itself


class Overflow(Exception):
    """There is more to write than there is room for."""


class Coder(ABC):
    def __init__(self) -> None:
        self._low, self._high = 0, _WORD
        self._tallies: defaultdict[tuple[str, int, int], list[int]] = defaultdict(lambda: [0, 0])

    @abstractmethod
    def bit(self, chance: int, value: int) -> int:
        """A bit that is 1 with `chance` in 65536."""

    def number(self, name: str, value: int) -> int:
        """A whole number from 0, as its length and then its bits. It costs less the more often `name` has had it."""

        def learned(length: int, prefix: int, bit: int) -> int:
            tally = self._tallies[name, length, prefix]
            bit = self.bit(_CERTAIN * (4 * tally[1] + 1) // (4 * sum(tally) + 2), bit)
            tally[bit] += 1
            return bit

        value += 1
        length, found = 0, 1
        while length < _NUMBER_BITS and learned(length, 0, value >> length > 1):
            length += 1
        for place in reversed(range(length)):
            found = found << 1 | learned(length, found, value >> place & 1)
        return found - 1

    def plane(self, guide: Ints, cells: Mask | None) -> Mask:
        """A matrix of bits in reading order, each foretold by its neighbours and by its value in `guide`."""
        rows, cols = guide.shape
        done = np.zeros((_MARGIN + rows, _MARGIN + cols + _MARGIN), np.int32)
        near, middle, full = (defaultdict[int, list[int]](lambda: [0, 0]) for _ in range(3))
        code, left_mask = self.bit, (1 << _LEFT) - 1
        for y in range(rows):
            known = guide[y].astype(np.int32) << _GUIDE_SHIFT
            for place, (dx, dy) in enumerate(_ABOVE, _LEFT):
                known |= done[_MARGIN + y + dy, _MARGIN + dx : _MARGIN + dx + cols] << place
            row = [0] * cols if cells is None else cells[y].tolist()
            left = 0
            for x, above in enumerate(known.tolist()):
                zeros, ones = tally = full[above | left]
                if zeros + ones >= _FAMILIAR:
                    bit = code(_CERTAIN * (4 * ones + 1) // (4 * (zeros + ones) + 2), row[x])
                else:
                    smaller = near[(above | left) & _NEAR], middle[(above | left) & _MIDDLE]
                    chance = _CERTAIN * (4 * smaller[0][1] + 1) // (4 * sum(smaller[0]) + 2)
                    for zeros, ones in smaller[1], tally:
                        chance = (_CERTAIN * ones + _BORROWED * chance) // (zeros + ones + _BORROWED)
                    bit = code(chance, row[x])
                    smaller[0][bit] += 1
                    smaller[1][bit] += 1
                tally[bit] += 1
                row[x] = bit
                left = (left << 1 | bit) & left_mask
            done[_MARGIN + y, _MARGIN:-_MARGIN] = row
        return done[_MARGIN:, _MARGIN:-_MARGIN].astype(bool)


class Writer(Coder):
    def __init__(self, room: int) -> None:
        super().__init__()
        self._bytes, self._room = bytearray(), room

    def bit(self, chance: int, value: int) -> int:
        low, high = self._low, self._high
        split = low + ((high - low) * chance >> 16)
        low, high = (low, split) if value else (split + 1, high)
        while low >> 24 == high >> 24:  # the leading byte is settled
            self._bytes.append(low >> 24)
            low, high = low << 8 & _WORD, high << 8 & _WORD | 255
            if len(self._bytes) >= self._room:
                raise Overflow
        self._low, self._high = low, high
        return value

    def finish(self) -> bytes:
        return bytes([*self._bytes, self._high >> 24])  # followed by zeros, this byte lies between low and high


class Reader(Coder):
    def __init__(self, data: bytes) -> None:
        super().__init__()
        self._value, self._rest = int.from_bytes(data[:4].ljust(4, b"\0")), iter(data[4:])

    def bit(self, chance: int, value: int) -> int:
        low, high = self._low, self._high
        split = low + ((high - low) * chance >> 16)
        value = self._value <= split
        low, high = (low, split) if value else (split + 1, high)
        while low >> 24 == high >> 24:
            self._value = self._value << 8 & _WORD | next(self._rest, 0)
            low, high = low << 8 & _WORD, high << 8 & _WORD | 255
        self._low, self._high = low, high
        return value
