"""Make rows one width. Trimmed spaces are put back, and a row that lost or gained a character is refused."""

from collections import Counter
from collections.abc import Iterable

import numpy as np

from mazefill.load.text.cells import Cells
from mazefill.load.text.lines import Line
from mazefill.load.text.unfolding import has_underscores, is_wide
from mazefill.model.errors import InputError
from mazefill.model.maze import Mask
from mazefill.model.messages import Message

_PITCHES = 2, 3, 5, 7  # columns from wall to wall. A multiple of one of them is found as that one
_FEWEST_EDGES = 5  # of walls, that show a pitch
_IN_STEP = 0.9  # the share of a drawing's walls that keep to one pitch, from which all should


def uneven(row: Line, length: int = 0, width: int = 0) -> InputError:
    """The refusal of a row that has `length` cells in place of `width`, or that is shifted."""
    if length == width:
        return InputError(Message("text.misaligned", place=row.place))
    return InputError(Message("text.uneven", place=row.place, length=length, width=width))


def indent_of(row: Line) -> int:
    return len(row.cells) - len(row.cells.lstrip())


def is_walled(rows: list[str], ink: str) -> bool:
    """Whether a drawing has a wall along its top or its foot."""
    width = max(len(row.rstrip()) for row in rows)
    return any(2 * sum(map(row.count, set(ink) - set("SE"))) > width for row in (rows[0], rows[-1]))


def checked_widths(rows: list[Line], blank_is_slip: bool) -> list[Line]:
    """The rows of a maze whose floor shows. Nothing can have been trimmed off them, so all must be as long."""
    width, typed = _usual(len(row.cells.rstrip()) for row in rows), _usual(len(row.cells) for row in rows)
    for row in rows:
        cells = row.cells.rstrip()
        if len(cells) != width and not (len(cells) < width and len(row.cells) == typed):
            raise uneven(row, len(cells), width)
        if blank_is_slip and " " in row.cells[:width]:
            column = row.cells.index(" ") + 1
            raise InputError(Message("text.empty-cell", place=row.place, column=column))
    return [row._replace(cells=row.cells[:width]) for row in rows]


def padded(rows: list[Line], ink: str) -> list[Line]:
    """The rows of a maze whose floor is spaces, which editors trim off the end of a line.

    A short row is therefore an opening in the right wall, unless something shows that it has lost a character.
    """
    width, left = _usual(len(row.cells.rstrip()) for row in rows), -_usual(-indent_of(row) for row in rows)
    typed = [row.cells if is_wide(ink[0]) else _widened(row.cells, width) for row in rows]
    lengths, untrimmed = np.array([[len(cells.rstrip()), len(cells)] for cells in typed]).T
    indents, longest = np.array([*map(indent_of, rows)]), lengths.max()
    cells = Cells([cells.rstrip().ljust(longest) for cells in typed])
    walls, underscores = cells.mask("".join(set(ink) & set(cells.counts))), has_underscores(cells.rows)
    straight = is_walled(typed, ink) and 2 * min((lengths == width).sum(), (indents == left).sum()) >= len(rows)

    suspect = (lengths != width) | (not straight)  # a row that ends with a straight outer wall is whole
    off_by = np.abs(untrimmed - _usual(untrimmed.tolist()))
    spoiled = (off_by == 1) & (np.count_nonzero(off_by) <= 2) & (straight or (untrimmed > lengths).sum() > 2)
    if straight:
        spoiled |= lengths == width - 1  # its wall would stand right behind the opening
        if (untrimmed == lengths)[lengths == width].all():  # nothing trims some of a row's spaces and leaves the rest
            spoiled |= (lengths < untrimmed) & (untrimmed < width)
        for beyond in walls[:, width:].any(1), walls[:, :left].any(1):
            spoiled |= beyond & (beyond.sum() < 3)  # three rows that stick out are a bay
            suspect |= beyond
        for y in 0, -1:  # an outer wall may lack both its corners, and a mark may stand beyond it
            suspect[y] &= walls[y].any() and not (indents[y] > left and lengths[y] == width - 1)
    if underscores:  # an opening may have its cell's underscore right behind it
        spoiled &= [not row.endswith("_ ") for row in cells.rows]
        spoiled[0], suspect[0] = _is_roof_shifted(cells.rows[0], cells.mask("|")), True
    without_posts = underscores or ("|" in cells.counts and indents[0] > left)
    spoiled |= _out_of_step(cells.mask("|") if without_posts else walls)
    for y in np.flatnonzero(spoiled & suspect)[:1]:
        raise uneven(rows[y], int(lengths[y]), width) if lengths[y] >= width - 1 else uneven(rows[y])
    return [row._replace(cells=text) for row, text in zip(rows, cells.rows, strict=True)]


def _usual(values: Iterable[int]) -> int:
    """The commonest of `values`, and of two that are as common the greater."""
    return max(Counter(values).items(), key=lambda pair: pair[::-1])[0]


def _widened(row: str, width: int) -> str:
    """An emoji among narrow characters covers two cells, if that does not make the row too long."""
    wider = row if row.isascii() else "".join(symbol + " " * is_wide(symbol) for symbol in row)
    return wider if len(wider.rstrip()) <= width else row


def _out_of_step(walls: Mask) -> Mask:
    """The rows in which a wall begins or ends off the columns that the walls of the other rows keep to."""
    off = np.zeros(len(walls), bool)
    for edges in walls[:, 1:] & ~walls[:, :-1], walls[:, :-1] & ~walls[:, 1:]:
        shares, fits = [], []
        for pitch in _PITCHES:
            own = np.stack([edges[:, phase::pitch].sum(1) for phase in range(pitch)], 1)
            others, phase = own.sum(0) - own, own.sum(0).argmax()
            shares.append(others[:, phase] / np.maximum(others.sum(1), _FEWEST_EDGES))
            fits.append(own.sum(1) == own[:, phase])
        best = np.max(shares, 0)
        off |= (best >= _IN_STEP) & ~(np.array(fits) & (np.array(shares) == best)).any(0)
    return off


def _is_roof_shifted(roof: str, bars: Mask) -> bool:
    """Whether a first line of underscores is off by a column: it then has a gap where an upright wall meets it."""
    posts = np.flatnonzero(bars.sum(0) > 0)
    gaps = [x for x in posts[1:-1] if roof[x - 1 : x + 2] == "_ _"]
    lopsided = roof[0] == "_" and len(roof.rstrip()) in (len(roof) - 1, len(roof) - 2)
    return lopsided or (bool(gaps) and any(roof[x] == "_" for x in posts))
