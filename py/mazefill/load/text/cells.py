"""A block of characters, with the few questions that are asked of it."""

from collections import Counter

import numpy as np

from mazefill.model.maze import Cell, Mask


class Cells:
    """Rows of one width."""

    def __init__(self, rows: list[str]) -> None:
        self.rows, self.width = rows, len(rows[0])
        self.corners = rows[0][0] + rows[0][-1] + rows[-1][0] + rows[-1][-1]
        text = "".join(rows)
        encoding, dtype = ("ascii", np.uint8) if text.isascii() else ("utf-32-le", np.uint32)
        self._codes = np.frombuffer(text.encode(encoding, "replace"), dtype).reshape(len(rows), self.width)
        usual = "".join(symbol for symbol, _ in Counter(rows[len(rows) // 2][:1000] + rows[0][:1000]).most_common(4))
        self.counts = Counter({symbol: int(np.count_nonzero(self.mask(symbol))) for symbol in usual})
        self.firsts = {symbol: self._cell(text.index(symbol)) for symbol in usual}  # where each is first met
        others = np.flatnonzero(~self.mask(usual))
        codes, firsts, counts = np.unique(self._codes.ravel()[others], return_index=True, return_counts=True)
        for symbol, first, count in zip(map(chr, codes), others[firsts].tolist(), counts.tolist(), strict=True):
            self.firsts[symbol], self.counts[symbol] = self._cell(first), count

    def _cell(self, index: int) -> Cell:
        return index % self.width, index // self.width

    def mask(self, symbols: str) -> Mask:
        """Where any of `symbols` stands."""
        found = np.zeros(self._codes.shape, bool)
        for symbol in symbols:
            found |= self._codes == ord(symbol)
        return found

    def places(self, symbols: str) -> list[Cell]:
        """The same as cells, in reading order."""
        rows, cols = np.divmod(np.flatnonzero(self.mask(symbols)), self.width)
        return list(zip(cols.tolist(), rows.tolist(), strict=True))
