"""Line up the cells of a block of rows."""

import re
from collections import Counter
from itertools import pairwise

from mazefill.load.text.block import is_solid
from mazefill.load.text.notation import STROKES, Line, Notation, is_wide
from mazefill.model import limits
from mazefill.model.errors import InputError
from mazefill.model.symbols import GLYPHS, ROUTE_GLYPH


def aligned(rows: list[Line], notation: Notation, max_cells: int) -> list[Line]:
    """The rows of one maze, all of one width."""
    if not notation.numeric:
        rows = _drawn(rows, max_cells)
    width = sorted(len(row.cells) for row in rows)[len(rows) // 2]
    if odd := next((row for row in rows if len(row.cells) != width), None):
        raise InputError(
            f"{odd.place} has {len(odd.cells)} cell{'s' * (len(odd.cells) > 1)} where the others have {width}. "
            "Make all rows the same length."
        )
    rows = _only_maze(rows)
    limits.check_size(width, len(rows), max_cells, "matrix")
    return rows


def _drawn(rows: list[Line], max_cells: int) -> list[Line]:
    """In a drawing a space may be floor, a separator or an indent."""
    filled = [row.cells for row in rows if not row.cells.isspace()]
    indent = min(len(row) - len(row.lstrip()) for row in filled)
    step = 1 if any(row[indent + 1 :: 2].strip() for row in filled) else 2
    cells = [row.cells[indent::step] for row in rows]
    tally = Counter("".join(cells[len(cells) // 2 :][:20] + cells[:20])[:100_000])
    (ink, _), *others = [pair for pair in tally.most_common() if pair[0] not in " SEse"] or [(" ", 0)]
    width = max(len(row) for row in cells if not row.isspace())
    # A line of spaces is empty, unless it lies between two rows and is as long as they are.
    kept = [
        i
        for i, row in enumerate(rows)
        if not row.cells.isspace() or (len(cells[i]) == width and rows[i + 1].number - rows[i - 1].number == 2)
    ]
    if tally[" "] >= max((count for symbol, count in others if symbol not in STROKES), default=0):
        limits.check_size(width, len(kept), max_cells, "matrix")  # editors trim the spaces at a line's end: floor
        cells = [_widened(row, width) if len(row) < width and not is_wide(ink) else row for row in cells]
        cells = [row.ljust(width) if row.strip() else row for row in cells]
    return [rows[i]._replace(cells=cells[i]) for i in kept]


def _widened(row: str, width: int) -> str:
    """An emoji among narrow characters covers two cells, if that is what makes the row long enough."""
    wider = row if row.isascii() else "".join(symbol + " " * is_wide(symbol) for symbol in row)
    return wider if len(wider) <= width else row


def _only_maze(rows: list[Line]) -> list[Line]:
    """Empty lines between rows mean nothing, unless they part two mazes."""
    gaps = [i for i, (above, below) in enumerate(pairwise(rows), 1) if below.number > above.number + 1]
    if 2 * len(gaps) >= len(rows) and gaps != [1]:  # double spacing
        return rows
    half = len(rows) // 2
    if half in gaps and len(rows) == 2 * half:  # the map, then the route, as mazefill prints them
        upper, lower = ("".join(row.cells for row in part) for part in (rows[:half], rows[half:]))
        if upper == lower.replace(ROUTE_GLYPH, GLYPHS[0]) and (half > 2 or ROUTE_GLYPH in lower):
            return rows[:half]
    for gap in gaps:
        pair = rows[gap - 1].cells, rows[gap].cells
        if 2 < gap < len(rows) - 2 and all(is_solid(re.sub("[0.口]", " ", cells)) for cells in pair):
            raise InputError(
                f"{rows[gap].place} seems to begin a second maze. Keep one maze to a file, or remove the empty line."
            )
    return rows
