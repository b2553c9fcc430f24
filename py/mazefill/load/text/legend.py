"""Which characters are wall. The outer wall tells."""

from collections import Counter
from typing import NamedTuple

import numpy as np

from mazefill.load.text.cells import Cells
from mazefill.load.text.notation import STROKES
from mazefill.masks.labels import regions
from mazefill.masks.morphology import bounds, dilate_by_sides
from mazefill.matrix.border import WALLED_SHARE, border_share, openings
from mazefill.model.maze import Mask

_SOLID = "#█田"
INKS = _SOLID + "1"  # wall by custom
BLANKS = " .·口0＝"  # floor by custom
_LIGHT = BLANKS + "Oo-_⬜□░▫◻⚪"  # what looks like floor, the surest first
_NEVER_TURNED = " 口＝"

_MAJOR = 0.05  # the share of the cells, or of the outline, that a character of wall or floor has at least
_FLOOR = 0.25  # the share of a maze that is floor, at least
_SMALL = 150  # cells, below which a maze without its outer wall may have only two walls that reach the border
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
    """Tell wall from floor. `art` says that the maze is drawn with lines.

    >>> find_legend(Cells(["+++++", "x+xxx", "xxx++", "+++++"]), art=False)
    Legend(wall='+', floor='x', customary=False, sure=True)
    """
    counts = cells.counts
    ends = [symbol for symbol in "SEse" if counts[symbol] < max(_FLOOR * counts.total(), 3)]
    strokes = [symbol for symbol in counts if symbol in STROKES] if art else []
    major = [s for s, n in counts.most_common() if n >= _MAJOR * counts.total() and s not in strokes + ends]
    outline = Counter({symbol: count for symbol, count in _outline(cells.rows).items() if symbol not in ends})
    outer = max(outline, key=outline.__getitem__, default=" ")
    light = sorted((symbol for symbol in major if symbol in _LIGHT), key=_LIGHT.index)
    floor = [*light, *(symbol for symbol in major if symbol not in outer + INKS), *major[1:], " "][0]
    wall = _wall(cells, floor, major, outline, strokes)

    customary = all(symbol in INKS or symbol in strokes or (art and not symbol.isalpha()) for symbol in wall)
    if wall and outer == floor and floor not in _NEVER_TURNED and (turned := _turned(cells, wall, floor)):
        return turned
    if not wall or (customary and floor != "0"):
        return Legend(wall, floor, customary=True, sure=True)
    walls = cells.mask(wall)
    walled = border_share(walls) >= WALLED_SHARE
    outer_wall = walled and all(symbol in wall + floor for symbol in cells.corners)  # a mark in a corner belies it
    if not (outer_wall or customary or floor in _LIGHT) and (~walls & ~dilate_by_sides(cells.mask(floor))).any():
        return Legend(floor, wall[0], customary=False, sure=False)  # or a mark would be walled in
    return Legend(wall, floor, customary and walled, walled or floor == " " or _is_in_a_margin(walls))


def _wall(cells: Cells, floor: str, major: list[str], outline: Counter[str], strokes: list[str]) -> str:
    """The characters that are wall if `floor` is floor."""
    counts = cells.counts
    inks = [symbol for symbol in INKS if symbol != floor and (counts[symbol] > 2 or symbol in major[:2])]
    if "1" in inks and (inks[0] != "1" or "1" not in major[:2]):
        inks.remove("1")  # only a digit, in a drawing
    usual = min(max(3, _MAJOR * outline.total()), max(outline.values(), default=0))
    outer = [symbol for symbol, count in outline.items() if count >= usual and not (inks and symbol in BLANKS)]
    posts = [symbol for symbol in cells.corners if strokes and counts[symbol] > 1]
    wall = [symbol for symbol in inks + outer + posts + strokes if symbol not in (floor, " ")]
    wall += [other for symbol in wall if (other := symbol.swapcase()) != floor and counts[other] > 2]
    if not inks and not any(symbol in row[1:-1] for row in cells.rows[1:-1] for symbol in wall):  # only a frame
        wall += [symbol for symbol in major if symbol not in [*wall, floor, *BLANKS] and counts[symbol] > 2][:1]
    return "".join(dict.fromkeys(wall or [symbol for symbol in INKS if counts[symbol] and symbol != floor]))


def _outline(rows: list[str]) -> Counter[str]:
    """The characters met first from each side, spaces apart."""
    sides = (inner[0] + inner[-1] for row in rows[1:-1] if (inner := row.strip()))
    return Counter("".join([rows[0], rows[-1], *sides]).replace(" ", ""))


def _is_in_a_margin(walls: Mask) -> bool:
    inner = walls[bounds(walls)]
    return border_share(inner) >= WALLED_SHARE and len(openings(inner)) <= 2


def _turned(cells: Cells, ink: str, blank: str) -> Legend | None:
    """The legend in which what custom takes for floor is the wall, if the maze is written so.

    A border of floor is not enough, for a maze may have a margin or lack an outer wall. But a maze's floor is in one
    piece with its ends, and every way from one opening to another cuts its walls in two.
    """
    inked, floor = cells.mask(ink), ~cells.mask(blank)
    if any(symbol != blank for symbol in cells.corners) or border_share(~inked) < WALLED_SHARE or inked.mean() < _FLOOR:
        return None
    marks, gaps = floor & ~inked, openings(~floor)
    cornered = marks[bounds(inked)][[0, 0, -1, -1], [0, -1, 0, -1]].any()  # no outer wall has an end in its corner
    if border_share(inked) == 0 and _is_in_a_margin(inked) and not cornered:
        return None
    turned = Legend(blank, ink[0], customary=False, sure=True)
    # Without an outer wall, many more walls would reach the border.
    walled = 0 < len(gaps) <= 2 and min(floor.shape) >= 7
    if floor.size > _JUDGED_CELLS:
        return turned if walled else None

    pieces = regions(floor)
    marked = np.count_nonzero(marks) == 2
    ends = pieces.image()[np.nonzero(marks) if marked else ([y for _, y in gaps], [x for x, _ in gaps])]
    if len(ends) == 2 and ends[0] != ends[1]:  # it has no way through, or else it is a maze without its outer wall
        likelier = walled and pieces.total <= 3 and floor.size >= _SMALL and ink[0] not in _SOLID
        return turned._replace(sure=False) if likelier else None
    if walled or (marked and not gaps and pieces.total == 1):
        return turned if pieces.total <= 3 else None
    if ink[0] in _SOLID or (inked[1:, 1:] & inked[:-1, 1:] & inked[1:, :-1] & inked[:-1, :-1]).any():
        return None  # these are obstacles in a field rather than corridors
    if marked and len(gaps) > 2:
        return None
    if not gaps:  # were the border a margin, these would be the openings
        inner = floor[bounds(floor)]
        gaps = openings(inner) if border_share(inner) >= 0.5 else []
        if len(gaps) < 3:
            return None
    return turned if 2 * pieces.total <= len(gaps) else None
