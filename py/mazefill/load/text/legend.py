"""Which characters are wall. Each way to read them is scored as a maze, and only a clear winner is believed."""

import math
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from mazefill.load.text.block import STROKES
from mazefill.load.text.cells import Cells
from mazefill.masks.labels import regions
from mazefill.masks.morphology import bounds, dilate_by_sides
from mazefill.matrix.border import WALLED_SHARE, border_share, openings
from mazefill.model.maze import Cell, Mask

SOLID = "#█田"  # wall by custom
_ALWAYS_FLOOR = " 口＝"
_BLANKS = _ALWAYS_FLOOR + ".·0"
_MAJOR = 0.05  # the share of the cells, or of the outline, that a character of wall or floor has at least
_SECOND_WALL = 0.1  # the share of the cells from which a third character may be wall too
_MOST_MARKS = 9  # that are looked at
_MOST_DOORS = 3  # of an outer wall within a margin
_LARGE = 1_000_000  # cells, from which an outer wall in a customary character needs no rival

# A reading's faults, in points. Each point makes it about half as likely.
_CLEAR_LEAD = 3
_DARKNESS = dict.fromkeys(SOLID, 4.0) | dict.fromkeys(".·Oo-_⬜□░▫◻⚪", -1.0) | {"1": 0.75, "0": -0.75}
_THIRD_CHARACTER = 1  # as wall
_MARGIN = 1
_NO_OUTER_WALL = 1
_EXTRA_OPENING = 2  # for each that two ends have no need of, up to _MOST_OPENINGS points
_MOST_OPENINGS = 5
_SPURS = 0.1  # for each cell along the outline, this many inner walls reach it in an ordinary maze
_MISSING_SPUR = 1.75  # for each that does not, up to _MOST_SPURS points
_MOST_SPURS = 7
_ROOMS = 2  # within an outer wall, in place of corridors
_EXTRA_PIECE = 2  # of floor, for each doubling of their number
_NO_ENDS = 3
_PARTED_ENDS = 0.5
_MARK_IN_MARGIN = 1.5
_MARK_IN_CORNER = 3  # of an outer wall
_MARK_WALLED_IN = 4
_END_ON_WALL = 2.5  # for each that the user gave


class Legend(NamedTuple):
    wall: str
    floor: str  # the usual one. Everything else that is not wall is floor too
    customary: bool  # so plain that it need not be said
    other_wall: str  # the next best reading's
    lead: float = math.inf  # in points, over that reading

    @property
    def sure(self) -> bool:
        return self.lead >= _CLEAR_LEAD

    @property
    def ends_matter(self) -> bool:
        """Whether two given ends could shake the lead."""
        return self.lead < _CLEAR_LEAD + _NO_ENDS + 2 * _END_ON_WALL


def given_legend(cells: Cells, wall: str) -> Legend:
    """The legend in which the characters `wall` are wall."""
    wall = "".join(symbol for symbol in dict.fromkeys(wall) if symbol in cells.counts)
    floor = next((symbol for symbol, _ in cells.counts.most_common() if symbol not in wall), " ")
    return Legend(wall, floor, customary=True, other_wall=floor.strip())


def find_legend(cells: Cells, art: bool, ends: Sequence[Cell] = ()) -> Legend:
    """The reading with the fewest faults. `art` says that the maze is drawn with lines.

    >>> find_legend(Cells(["+++++++", "x+xxx++", "xxx+xxx", "+++++++"]), art=False)[:2]
    ('+', 'x')
    """
    readings = _readings(cells, art)
    wall, floor, _ = min(readings, key=lambda reading: reading[2])
    rival, lead = floor, math.inf
    plain = cells.counts.total() > _LARGE and wall in SOLID + "1" and border_share(cells.mask(wall)) > 0.99
    if len(readings) > 1 and not plain:
        marks = cells.mask("".join([symbol for symbol, count in cells.counts.items() if count == 1][:_MOST_MARKS]))
        given = np.zeros_like(marks)
        given[[y for _, y in ends], [x for x, _ in ends]] = True
        scored = sorted((odd + faults(cells.mask(wall), marks, given), wall, floor) for wall, floor, odd in readings)
        (least, wall, floor), (next_least, rival, _) = scored[:2]
        lead = next_least - least
        against_custom = {wall: odd for wall, _, odd in readings}
        if lead < _CLEAR_LEAD and against_custom[rival] < against_custom[wall]:  # in doubt, show the customary one
            (_, wall, floor), rival = scored[1], wall
    customary = all(symbol in SOLID + "1" or (art and not symbol.isalpha()) for symbol in wall)
    return Legend(wall, floor, customary, floor.strip() if lead >= _CLEAR_LEAD else rival, lead)


def _readings(cells: Cells, art: bool) -> list[tuple[str, str, float]]:
    """The wall and the floor of each reading, and the points that it gets for going against custom."""
    counts, total = cells.counts, cells.counts.total()
    strokes = "".join(symbol for symbol in counts if symbol in STROKES) if art else ""
    marks = [symbol for symbol in counts if counts[symbol] < (max(total / 4, 3) if symbol in "SEse" else 2)]
    symbols = [symbol for symbol, _ in counts.most_common() if symbol not in [*strokes, *marks]]
    symbols += [symbol for symbol in marks if symbol in SOLID + "01." and len(symbols) < 2]
    major = [symbol for symbol in symbols if counts[symbol] >= _MAJOR * total or symbol in symbols[:2]]
    floors = [symbol for symbol in major if symbol in _ALWAYS_FLOOR and counts[symbol] >= _MAJOR * total][:1]
    if not floors and len(major) < 2:
        floors = [symbol for symbol in major if symbol in _BLANKS or strokes] or [" "]

    sides = (inner[0] + inner[-1] for row in cells.rows[1:-1] if (inner := row.strip()))
    outline = Counter("".join([cells.rows[0], cells.rows[-1], *sides]).replace(" ", ""))
    outer = [
        s for s in symbols if outline[s] >= min(max(3, _MAJOR * outline.total()), max(outline.values(), default=1))
    ]
    outer += [symbol for symbol in cells.corners if strokes and counts[symbol] > 1]
    inks = [symbol for symbol in counts if symbol in SOLID]

    readings = {}
    for floor in floors or major[: 1 if strokes else 2]:
        others = [symbol for symbol in major if symbol not in floor + _ALWAYS_FLOOR]
        wall = [*inks, *strokes, *(symbol for symbol in outer if not (inks and symbol in _BLANKS))]
        wall = [symbol for symbol in wall if symbol not in floor + _ALWAYS_FLOOR] or others[:1]
        wall += [other for symbol in wall if (other := symbol.swapcase()) != floor and counts[other] > 2]
        odd = max(_DARKNESS.get(floor, 0) - _DARKNESS.get("".join(wall[:1]), 0), 0) if floor != " " else 0
        readings["".join(dict.fromkeys(wall))] = floor, odd
        for third in others:
            if third not in [*wall, *_BLANKS] and counts[third] >= _SECOND_WALL * total and not third.isdigit():
                readings["".join(dict.fromkeys([*wall, third]))] = floor, odd + _THIRD_CHARACTER
    return [(wall, floor, odd) for wall, (floor, odd) in readings.items()]


def faults(walls: Mask, marks: Mask, given: Mask) -> float:
    """How unlike a maze `walls` is, in points: a maze has an outer wall, corridors in one piece, and joined ends."""
    points, has_ends = _END_ON_WALL * np.count_nonzero(given & walls), given.sum() == 2
    if box := _within_margin(walls, marks):
        points += _MARGIN + _MARK_IN_MARGIN * (marks.sum() - marks[box].sum())
        walls, marks, given = walls[box], marks[box], given[box]
    ends = given & ~walls if has_ends else marks | (given & ~walls)
    corners = [0, 0, -1, -1], [0, -1, 0, -1]
    inside = walls
    if min(walls.shape) > 2 and border_share(walls | marks) >= WALLED_SHARE:
        gaps = openings(walls | marks)
        points += min(_EXTRA_OPENING * max(len(gaps) + min(marks.sum(), 2) - 2, 0), _MOST_OPENINGS)
        points += _MARK_IN_CORNER if (~walls[corners]).any() else 0
        if ends.sum() < 2 and len(gaps) <= 2 and not has_ends:
            ends[[y for _, y in gaps], [x for x, _ in gaps]] = True
        inside = walls[1:-1, 1:-1]
        floor = ~inside
        points += _ROOMS if (floor[1:, 1:] & floor[:-1, 1:] & floor[1:, :-1] & floor[:-1, :-1]).any() else 0
    else:
        points += _NO_OUTER_WALL
    outline = np.concatenate([inside[0], inside[:, -1], inside[-1, ::-1], inside[::-1, 0]])
    spurs = np.count_nonzero(outline & ~np.roll(outline, 1))
    if (expected := _SPURS * len(outline)) > 1:
        points += min(_MISSING_SPUR * max(expected - spurs, 0), _MOST_SPURS)

    pieces = regions(~walls)
    points += _EXTRA_PIECE * np.log2(max(pieces.total, 1))
    points += _MARK_WALLED_IN if (marks & ~dilate_by_sides(~walls)).any() else 0
    at_ends = pieces.image()[ends]
    points += _NO_ENDS if len(at_ends) < 2 and not has_ends else 0
    return points + (_PARTED_ENDS if len(set(at_ends.tolist())) > 1 else 0)


def _within_margin(walls: Mask, marks: Mask) -> tuple[slice, slice] | None:
    """The box of an outer wall that has floor all round it. Obstacles in a field leave more gaps than that has."""
    if not walls.any() or border_share(walls):
        return None
    outer = (walls | marks)[box := bounds(walls)]
    return box if border_share(outer) >= WALLED_SHARE and len(openings(outer)) <= _MOST_DOORS else None
