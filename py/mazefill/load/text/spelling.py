"""Write a route into a maze in the notation that the maze came in."""

from dataclasses import dataclass
from typing import Any

from numpy.typing import NDArray

from mazefill.load.text.lines import UNDERLINE
from mazefill.load.text.unfolding import is_wide
from mazefill.model.symbols import GLYPHS, ROUTE_GLYPH

_NARROW, _WIDE = "*o+x~", "🟥🟨🟩🟦"  # the first that the maze does not use draws the route


@dataclass(frozen=True)
class Spelling:
    rows: list[str]  # a character for each cell
    between: str  # what stood between the cells
    written: dict[str, str]  # what each stand-in was written as
    floor: str  # the characters that the route is drawn over. Marks stay
    underscores: bool = False  # each line but the first is two rows of the matrix

    def with_route(self, route: NDArray[Any]) -> str:
        """The maze with the N×2 cells of `route` drawn in.

        >>> import numpy as np
        >>> print(Spelling(["XXXX", "AOOB", "XXXX"], " ", {}, "O").with_route(np.array([[0, 1], [1, 1], [2, 1]])))
        X X X X
        A * * B
        X X X X
        """
        trail, rows = self._trail(), [list(row) for row in self.rows]
        for x, y in route.astype(int).tolist():
            row = rows[(y + 1) // 2 if self.underscores else y]
            if row[x] in self.floor:
                row[x] = trail
            elif self.underscores and row[x] == "_":
                row[x] = trail + UNDERLINE
        names = self.written | ({" ": "\u3000"} if is_wide(trail) else {})  # a space as wide as the other cells
        return "\n".join(self.between.join(names.get(cell, cell) for cell in row) for row in rows)

    def _trail(self) -> str:
        used = set().union(*self.rows)
        if GLYPHS[1] in used:
            return ROUTE_GLYPH
        wide = all(map(is_wide, self.rows[0].replace(" ", "")))
        return next((symbol for symbol in (_WIDE if wide else _NARROW) if symbol not in used), "•")
