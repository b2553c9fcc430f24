"""Line up a block's rows. Trimmed spaces are put back, and a row that lost or gained a character is refused."""

from collections import Counter
from collections.abc import Iterable
from itertools import pairwise

import numpy as np

from mazefill.load.text.block import STROKES, Block, is_solid
from mazefill.load.text.cells import Cells
from mazefill.load.text.lines import Line, sample_of
from mazefill.load.text.unfolding import has_underscores, is_wide
from mazefill.model import limits
from mazefill.model.errors import InputError
from mazefill.model.maze import Mask
from mazefill.model.symbols import GLYPHS, ROUTE_GLYPH

_PITCHES = 2, 3, 5, 7  # columns from wall to wall. A multiple of one of them is found as that one
_FEWEST_EDGES = 5  # of walls, that show a pitch
_IN_STEP = 0.9  # the share of a drawing's walls that keep to one pitch, from which all should


def aligned(block: Block, max_cells: int) -> tuple[list[Line], str]:
    """The rows of one maze, all of one width, and the space that stands between a drawing's cells, if one does."""
    rows = _dedented(block.rows)
    spaced = not block.is_table and _is_spaced(rows)
    if spaced:
        rows = [row._replace(cells=row.cells[::2]) for row in rows]
    filled = _first_maze([row for row in rows if row.cells.strip()])
    tally = Counter("".join(sample_of([row.cells.rstrip() for row in filled])))
    symbols = [count for symbol, count in tally.most_common() if symbol not in " SEse" + STROKES]
    has_strokes = sum(count for symbol, count in tally.items() if symbol in STROKES) > max(symbols, default=0)
    second = max(symbols[0 if has_strokes and "|" in tally else 1 :], default=0)  # the commonest that is not the wall
    limits.check_size(max(len(row.cells.rstrip()) for row in filled), len(filled), max_cells, "matrix")
    if (
        (tally[" "] >= second or second < 3 <= tally[" "] + 1)
        and not block.numeric
        and len(set(tally) & set("+-")) - (" " not in tally) < 2 + (" " in tally)
    ):
        rows = _with_corridors(_padded(filled, block.ink), rows, block)
    else:
        rows = _of_one_width(filled, blank_is_slip=block.is_table or block.numeric)
    limits.check_size(len(rows[0].cells), len(rows), max_cells, "matrix")
    return rows, " " if spaced else ""


def _usual(values: Iterable[int]) -> int:
    """The commonest of `values`, and of two that are as common the greater."""
    return max(Counter(values).items(), key=lambda pair: pair[::-1])[0]


def _indent(row: Line) -> int:
    return len(row.cells) - len(row.cells.lstrip())


def _uneven(row: Line, length: int, width: int) -> InputError:
    if length == width:
        return InputError(f"{row.place} does not line up with the others. Look for a character too many or too few.")
    if length == 1:
        return InputError(f"{row.place} has 1 cell where the others have {width}. Make all rows the same length.")
    return InputError(f"{row.place} has {length} cells where the others have {width}. Make all rows the same length.")


def _dedented(rows: list[Line]) -> list[Line]:
    """Without their indent, which a first line often loses when it is copied."""
    first, *others = (row for row in rows if row.cells.strip())
    indent = min(map(_indent, others), default=0)
    if others and _indent(first) < indent:
        top, foot = first.cells.strip(), others[-1].cells[indent:].rstrip()
        if len(top) == len(foot) and (top[0] == foot[0] or top[0] in STROKES or " " not in top + foot):
            rows = [first._replace(cells=" " * indent + top), *rows[1:]]
        elif indent - _indent(first) > 1 and len(others) > 1:
            raise InputError(f"{first.place} begins farther left than the others. Indent all rows alike.")
    indent = min(_indent(rows[0]), indent if others else len(first.cells))
    return [row._replace(cells=row.cells[indent:]) for row in rows] if indent else rows


def _is_spaced(rows: list[Line]) -> bool:
    """Whether a space stands between each two cells."""
    odd = [row for row in rows if row.cells[1::2].strip()]
    if (
        len(odd) == 1
        and len(rows) > 3
        and any(
            is_solid(row.cells[::2]) and len(row.cells.split()) > 3 for row in (rows[0], rows[-1]) if row not in odd
        )
    ):
        raise _uneven(odd[0], 0, 0)
    return not odd


def _first_maze(rows: list[Line]) -> list[Line]:
    """The map alone, if the route follows as mazefill prints it. A second maze after an empty line is refused."""
    gaps = [i for i, (above, below) in enumerate(pairwise(rows), 1) if below.number > above.number + 1]
    half = len(rows) // 2
    if gaps == [half] and len(rows) == 2 * half:
        upper, lower = ("".join(row.cells for row in part) for part in (rows[:half], rows[half:]))
        if upper == lower.replace(ROUTE_GLYPH, GLYPHS[0]) and (
            GLYPHS[1] in upper or ROUTE_GLYPH in lower or (half > 2 and " " not in upper)
        ):
            return rows[:half]
    width = max(len(row.cells.rstrip()) for row in rows)
    for gap in gaps if 2 * len(gaps) < len(rows) else ():
        edges = [rows[i].cells.rstrip() for i in (0, gap - 1, gap, -1)]
        walled = all(is_solid(edge) and 2 * len(edge) > width for edge in edges) and len(
            {edge[0] for edge in edges}
        ) <= (4 if edges[0][0] in STROKES else 1)
        if 2 < gap < len(rows) - 2 and walled and _has_ends([row.cells.rstrip() for row in rows]):
            raise InputError(
                f"{rows[gap].place} seems to begin a second maze. Keep one maze to a file, or remove the empty line."
            )
    return rows


def _has_ends(rows: list[str]) -> bool:
    """Whether a drawing has an opening or a mark, apart from what its empty lines may be."""
    width, tally = max(map(len, rows)), Counter("".join(sample_of(rows)))
    sides = "".join(row[0] + row.ljust(width)[-1] for row in rows)
    return (
        " " in rows[0].strip() + rows[-1].strip() + sides
        or " " not in tally
        or any(count == 1 and symbol not in STROKES for symbol, count in tally.items())
    )


def _of_one_width(rows: list[Line], blank_is_slip: bool) -> list[Line]:
    """Rows whose floor shows, so that nothing can have been trimmed off them."""
    width, typed = _usual(len(row.cells.rstrip()) for row in rows), _usual(len(row.cells) for row in rows)
    for row in rows:
        cells = row.cells.rstrip()
        if len(cells) != width and not (len(cells) < width and len(row.cells) == typed):
            raise _uneven(row, len(cells), width)
        if blank_is_slip and " " in row.cells[:width]:
            column = row.cells.index(" ") + 1
            raise InputError(f"{row.place} has an empty cell in column {column}. Fill it in with wall or floor.")
    return [row._replace(cells=row.cells[:width]) for row in rows]


def _is_walled(rows: list[str], ink: str) -> bool:
    """Whether a drawing has a wall along its top or its foot."""
    width = max(len(row.rstrip()) for row in rows)
    return any(2 * sum(map(row.count, set(ink) - set("SE"))) > width for row in (rows[0], rows[-1]))


def _padded(rows: list[Line], ink: str) -> list[Line]:
    """Rows whose floor is spaces, which editors trim off the end of a line."""
    typed = [row.cells for row in rows]
    width, left = _usual(len(cells.rstrip()) for cells in typed), -_usual(-_indent(row) for row in rows)
    if not is_wide(ink[0]):
        typed = [_widened(cells, width) for cells in typed]
    lengths, indents = np.array([[len(cells.rstrip()), len(cells) - len(cells.lstrip())] for cells in typed]).T
    padded = [cells.rstrip().ljust(lengths.max()) for cells in typed]
    cells = Cells(padded)
    walls = cells.mask("".join(symbol for symbol in cells.counts if symbol in ink))
    straight = _is_walled(typed, ink) and 2 * min((lengths == width).sum(), (indents == left).sum()) >= len(rows)

    # A row is suspect if it does not end where the outer wall does, and spoiled if any of these holds too.
    suspect = (lengths != width) | (not straight)
    underscores = has_underscores(padded)
    out_of_step = _out_of_step(cells.mask("|") if underscores or ("|" in cells.counts and indents[0] > left) else walls)
    spoiled = np.zeros(len(rows), bool)
    untrimmed = np.array([len(cells) for cells in typed])
    off = np.abs(untrimmed - _usual(untrimmed.tolist()))
    if np.count_nonzero(off) <= 2 and (straight or (untrimmed > lengths).sum() > 2):
        spoiled |= off == 1
    if straight:
        spoiled |= lengths == width - 1  # its wall would stand right behind an opening
        for beyond in walls[:, width:].any(1), walls[:, :left].any(1):
            spoiled |= beyond & (beyond.sum() < 3)  # three rows that stick out are a bay
            suspect |= beyond
    for y in (0, -1) if straight else ():  # an outer wall may lack both its corners
        suspect[y] &= not (indents[y] > left and lengths[y] == width - 1)
        suspect[y] &= bool(walls[y].any())
    if underscores:  # an opening may have its cell's underscore right behind it
        spoiled &= [not row.endswith("_ ") for row in padded]
        spoiled[0], suspect[0] = _is_roof_shifted(padded[0], cells.mask("|")), True
    if (faults := np.flatnonzero((spoiled | out_of_step) & suspect)).size:
        y = faults[0]
        length = lengths[y] if abs(lengths[y] - width) == 1 or lengths[y] > width else width
        raise _uneven(rows[y], int(length), width)
    return [row._replace(cells=cells) for row, cells in zip(rows, padded, strict=True)]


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


def _with_corridors(filled: list[Line], typed: list[Line], block: Block) -> list[Line]:
    """The `filled` rows, with each empty line among them that is a corridor whose spaces were trimmed."""
    width, first = len(filled[0].cells), filled[0]
    rows = {row.number: row for row in filled}
    empty = [number for number in range(first.number, filled[-1].number) if number not in rows]
    double_spaced = len(filled) > 2 and all(below.number > above.number + 1 for above, below in pairwise(filled))
    if not empty or double_spaced or len(empty) > len(filled):
        return filled
    kept = sorted([*filled, *(Line(first.unit, number, "", " " * width) for number in empty)])
    if {row.number for row in typed if len(row.cells) == width} >= set(empty) and not block.is_table:
        return kept
    posts, posts_without = _posts(kept, block.ink), _posts(filled, block.ink)
    if posts != posts_without and max(posts, posts_without) >= max(3, width / 5):
        return kept if posts > posts_without else filled
    texts = [row.cells for row in filled]
    if _is_walled(texts, block.ink) and (len(empty) > 1 or _has_ends(texts)):
        raise InputError(f"{first.unit} {empty[0]} is empty. Remove it, or fill it with spaces if it is a corridor.")
    return kept


def _posts(rows: list[Line], ink: str) -> int:
    """The columns that are wall in every other row. Where walls and corridors take turns, the posts make them many."""
    walls = Cells([row.cells for row in rows]).mask(
        "".join(set(ink) & set("".join(sample_of([r.cells for r in rows]))))
    )
    return max(int(walls[first::2].all(0).sum()) for first in (0, 1))
