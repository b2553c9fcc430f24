"""Which characters are wall. The outer wall tells."""

from collections import Counter
from typing import NamedTuple

import numpy as np

from mazefill.geometry.border import WALLED, border_share, openings
from mazefill.geometry.labels import regions
from mazefill.geometry.morphology import beside, bounds
from mazefill.load.text.cells import Cells
from mazefill.load.text.notation import STROKES

INKS = "#█田１1"  # wall by custom
BLANKS = " .·口０0＝"  # floor by custom
_LIGHT = BLANKS + "Oo-_⬜□░▫◻⚪"  # what looks like floor, the surest first
_NEVER_TURNED = " 口＝"

_MAJOR = 0.05  # the share of the cells, or of the outline, that a character of wall or floor has at least
_FLOOR = 0.25  # the share of a maze that is floor, at least
_JUDGED_CELLS = 4_000_000  # beyond this, judge by the border alone: finding regions would double the time


class Legend(NamedTuple):
    wall: str
    floor: str  # the usual one. Everything else that is not wall is floor too
    customary: bool  # so plain that it need not be said
    sure: bool


def given_legend(cells: Cells, wall: str) -> Legend:
    """The legend in which the characters `wall` are wall."""
    floor = next((symbol for symbol, _ in cells.counts.most_common() if symbol not in wall), " ")
    return Legend(wall, floor, customary=True, sure=True)


def find_legend(cells: Cells, art: bool) -> Legend:
    """Tell wall from floor.

    >>> find_legend(Cells(["+++++", "x+xxx", "xxx++", "+++++"]), art=False)
    Legend(wall='+', floor='x', customary=False, sure=True)
    """
    counts, outline = cells.counts, _outline(cells.rows)
    strokes = [symbol for symbol in counts if symbol in STROKES] if art else []
    major = [s for s, n in counts.most_common() if n >= _MAJOR * counts.total() and s not in [*strokes, *"SEse"]]
    outer = next((symbol for symbol, _ in outline.most_common() if symbol not in "SEse"), " ")
    light = sorted((symbol for symbol in major if symbol in _LIGHT), key=_LIGHT.index)
    floor = next(
        iter(light or [symbol for symbol in major if symbol != outer and symbol not in INKS] or major[1:]), " "
    )

    inks = [
        symbol
        for symbol in counts
        if symbol in INKS and (symbol in major[:2] or (symbol != "1" and counts[symbol] > 2))
    ]
    walled = [s for s, n in outline.items() if s == outer or (n >= max(3, _MAJOR * outline.total()) and s not in "SEG")]
    walled += [symbol for symbol in cells.corners if art and counts[symbol] > 1]
    if inks:
        walled = [symbol for symbol in walled if symbol not in BLANKS]
    wall = [symbol for symbol in dict.fromkeys(inks + walled + strokes) if symbol != floor]
    wall += [
        symbol.swapcase()
        for symbol in wall
        if symbol.swapcase() not in [*wall, floor] and counts[symbol.swapcase()] > 2
    ]
    if not inks and not any(symbol in row[1:-1] for row in cells.rows[1:-1] for symbol in wall):
        # The border is only a frame, or is all floor.
        wall += [symbol for symbol in major if symbol not in [*wall, floor, *BLANKS] and counts[symbol] > 2][:1]
    walls = "".join(wall or [symbol for symbol in counts if symbol in INKS and symbol != floor])

    customary = all(symbol in INKS or symbol in strokes or (art and not symbol.isalpha()) for symbol in walls)
    if walls and floor not in _NEVER_TURNED and outer == floor and _is_inside_out(cells, walls, floor):
        return Legend(floor, walls[0], customary=False, sure=True)
    if not walls or (customary and floor not in "0０"):
        return Legend(walls, floor, customary=True, sure=True)
    mask = cells.mask(walls)
    whole = border_share(mask) >= WALLED
    return Legend(walls, floor, customary and whole, whole or floor == " " or _is_in_a_margin(mask))


def _outline(rows: list[str]) -> Counter[str]:
    """The characters met first from each side, spaces apart."""
    sides = (inner[0] + inner[-1] for row in rows[1:-1] if (inner := row.strip()))
    return Counter("".join([rows[0], rows[-1], *sides]).replace(" ", ""))


def _is_in_a_margin(walls: np.ndarray) -> bool:
    inner = walls[bounds(walls)]
    return border_share(inner) >= WALLED and len(openings(inner)) <= 2


def _is_inside_out(cells: Cells, ink: str, blank: str) -> bool:
    """Whether what custom takes for floor is the wall.

    A border of floor is not enough, for a maze may have a margin or lack an outer wall. But a maze's floor is in one
    piece, and every way from one opening to another cuts its walls in two.
    """
    inked, marks = cells.mask(ink), ~cells.mask(ink + blank)
    floor = inked | marks
    corners = all(symbol == blank for symbol in cells.corners)
    if not corners or border_share(~inked) < WALLED or inked.mean() < _FLOOR or (marks & ~beside(floor)).any():
        return False
    if border_share(inked) == 0 and _is_in_a_margin(inked):
        return False
    gaps = len(openings(~floor))
    if gaps == 0:  # were the border a margin, these would be the openings
        inner = floor[bounds(floor)]
        gaps = len(openings(inner)) if border_share(inner) >= 0.5 else 0
        if gaps < 3:
            return False
    elif gaps <= 2 and min(floor.shape) >= 7:  # without an outer wall, many more walls would reach the border
        return floor.size > _JUDGED_CELLS or regions(floor).total <= 3
    return floor.size <= _JUDGED_CELLS and 2 * regions(floor).total <= gaps
