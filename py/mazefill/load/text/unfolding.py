"""Drawings that put a wall and a corridor in the same line are unfolded, to a character for each cell."""

import math
import unicodedata
from functools import cache
from itertools import pairwise

from mazefill.load.text.lines import UNDERLINE

_UPPER_HALF, _LOWER_HALF = str.maketrans("▀▄", "█ "), str.maketrans("▀▄", " █")
_ARMS = {"UP": "u", "DOWN": "d", "LEFT": "l", "RIGHT": "r", "VERTICAL": "ud", "HORIZONTAL": "lr"}


def is_wide(character: str) -> bool:
    """Whether a character takes two columns, as an emoji does."""
    return unicodedata.east_asian_width(character) in "WF"


def has_underscores(rows: list[str]) -> bool:
    """Whether the level walls are underscores, which lie at the foot of the cells."""
    sample = "".join(rows[:50])
    sharing = any("_" in row and "|" in row for row in rows[:50])
    return sharing and sample.count("-") + sample.count("+") < sample.count("_") and "_" in rows[0]


def from_underscores(rows: list[str], written: dict[str, str]) -> list[str]:
    """Each line becomes a row of cells and the row of walls below them. The first line is only a wall.

    >>> from_underscores([" _ _ ", "  |  ", "|_ _|"], {})
    ['|_|_|', '  |  ', '| | |', '|   |', '|_|_|']
    """
    underlined = "_" + "".join(spare for spare, name in written.items() if name.endswith(UNDERLINE))
    bars, pitch = [_bars(row) for row in rows], _pitch(rows)
    posts = set(range(0, len(rows[0]), pitch)) if pitch > 1 else set()
    unfolded = []
    for row, above, below in zip(rows, bars, [*bars[1:], set()], strict=True):
        corners = posts | above | below
        shut = {x // pitch for x, symbol in enumerate(row) if symbol in underlined and x % pitch} if posts else set()
        lined = (symbol in underlined or (symbol != " " and x // pitch in shut) for x, symbol in enumerate(row))
        feet = ("|" if x in corners else "_" if line else " " for x, line in enumerate(lined))  # also under a mark
        unfolded += [row.replace("_", " "), "".join(feet)]
    return unfolded[1:]


def _with_posts(rows: list[str]) -> list[str]:
    """Line art that leaves a blank where its walls meet gets a post there, or the route would slip through.

    >>> _with_posts([" - - ", "|   |", " -   ", "| | |", " - - "])
    ['|-|-|', '|   |', '|-| |', '| | |', '|-|-|']
    """
    if any("|" in row for row in rows[::2]) or rows[0][0] != " " or (pitch := _pitch(rows[:50])) < 2:
        return rows
    if any(row[::pitch].strip() for row in rows[::2]):
        return rows
    return [row if y % 2 else "".join(s if x % pitch else "|" for x, s in enumerate(row)) for y, row in enumerate(rows)]


def _bars(row: str) -> set[int]:
    return {x for x, symbol in enumerate(row) if symbol == "|"}


def _pitch(rows: list[str]) -> int:
    """The columns from one upright wall to the next."""
    return math.gcd(*set().union(*map(_bars, rows)))


def unfolded(rows: list[str]) -> list[str]:
    """Half blocks become two rows. Box drawing with no room for its corridors gets that room, and art its posts."""
    if all(row.isascii() for row in rows):
        return _with_posts(rows)
    if any("▀" in row or "▄" in row for row in rows):
        halves = [row.translate(half) for row in rows for half in (_UPPER_HALF, _LOWER_HALF)]
        return halves[not halves[0].strip() : len(halves) - (not halves[-1].strip())]
    if not _arms(rows[0].strip()[:1]):
        return rows
    return _transposed(_spread(_transposed(_spread(rows, "d", "u", "│")), "r", "l", "─"))


def _transposed(rows: list[str]) -> list[str]:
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
