"""Drawings that put a wall and a corridor in the same line are unfolded, to a character for each cell."""

import math
import unicodedata
from functools import cache
from itertools import pairwise

from mazefill.load.text.notation import UNDERLINE

_UPPER_HALF, _LOWER_HALF = str.maketrans("▀▄", "█ "), str.maketrans("▀▄", " █")
_ARMS = {"UP": "u", "DOWN": "d", "LEFT": "l", "RIGHT": "r", "VERTICAL": "ud", "HORIZONTAL": "lr"}


def has_underscores(rows: list[str]) -> bool:
    """Whether the level walls are underscores, which lie at the foot of the cells."""
    sample = "".join(rows[:50])
    under = sample.count("_")
    return "|" in sample and sample.count("-") + sample.count("+") < under and "_" in rows[0]


def from_underscores(rows: list[str], long_names: dict[str, str]) -> list[str]:
    """Each line becomes a row of cells and the row of walls below them. The first line is only a wall.

    >>> from_underscores([" _ _ ", "  |  ", "|_ _|"], {})
    ['|_|_|', '  |  ', '| | |', '|   |', '|_|_|']
    """
    underlined = "_" + "".join(spare for spare, name in long_names.items() if name.endswith(UNDERLINE))
    bars = [{x for x, symbol in enumerate(row) if symbol == "|"} for row in rows]
    pitch = math.gcd(*set().union(*bars))
    posts = set(range(0, len(rows[0]), pitch)) if pitch > 1 else set()
    unfolded = []
    for row, above, below in zip(rows, bars, [*bars[1:], set()], strict=True):
        corners = posts | above | below
        feet = ("|" if x in corners else "_" if symbol in underlined else " " for x, symbol in enumerate(row))
        unfolded += [row.replace("_", " "), "".join(feet)]
    return unfolded[1:]


def unfolded(rows: list[str]) -> list[str]:
    """Half blocks become two rows. Box drawing with no room for its corridors gets that room. Other rows stay."""
    if all(row.isascii() for row in rows):
        return rows
    if any("▀" in row or "▄" in row for row in rows):
        halves = [row.translate(half) for row in rows for half in (_UPPER_HALF, _LOWER_HALF)]
        return halves[not halves[0].strip() : len(halves) - (not halves[-1].strip())]
    if not _arms(rows[0].strip()[:1]):
        return rows
    return _turned(_spread(_turned(_spread(rows, "d", "u", "│")), "r", "l", "─"))


def _turned(rows: list[str]) -> list[str]:
    return ["".join(column) for column in zip(*rows, strict=True)]


def _spread(rows: list[str], onward: str, back: str, stroke: str) -> list[str]:
    """With a row between each two, if a corridor often runs between strokes that are neighbours."""

    def joined(a: str, b: str) -> bool:
        return onward in _arms(a) or back in _arms(b)

    pairs = [pair for above, below in pairwise(rows[:40]) for pair in zip(above, below, strict=True)]
    strokes = [joined(a, b) for a, b in pairs if _arms(a) and _arms(b)]
    if 10 * strokes.count(False) <= len(strokes):
        return rows
    spread = rows[:1]
    for above, below in pairwise(rows):
        spread += ["".join(stroke if joined(a, b) else " " for a, b in zip(above, below, strict=True)), below]
    return spread


@cache
def _arms(symbol: str) -> str:
    """The directions in which a box-drawing character reaches out."""
    words = unicodedata.name(symbol, "").split() if symbol else []
    return "".join(_ARMS.get(word, "") for word in words) if words[:1] == ["BOX"] else ""
