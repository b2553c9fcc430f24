"""Line up a block's rows: take off their indent, and tell a corridor from an empty line that means nothing."""

from collections import Counter
from collections.abc import Iterable
from itertools import combinations, pairwise

from mazefill.load.text.block import STROKES, Block, is_solid
from mazefill.load.text.cells import Cells
from mazefill.load.text.lines import Line, place_of, sample_of
from mazefill.load.text.widths import checked_widths, indent_of, is_walled, padded, uneven
from mazefill.model import limits
from mazefill.model.errors import InputError
from mazefill.model.messages import Message
from mazefill.model.symbols import GLYPHS, ROUTE_GLYPH

_MOST_CHOSEN = 4  # empty lines of which every choice is tried. Of more, it is all or none
_WIDEST_PITCH = 5  # columns from post to post, as in +----+


def aligned(block: Block, max_cells: int) -> tuple[list[Line], str]:
    """The rows of one maze, all of one width, and the space that stands between a drawing's cells, if one does."""
    typed = _dedented(block.rows)
    spaced = not block.is_table and _is_spaced(typed)
    if spaced:
        typed = [row._replace(cells=row.cells[::2]) for row in typed]
    rows = _only_maze([row for row in typed if row.cells.strip()])
    limits.check_size(max(len(row.cells.rstrip()) for row in rows), len(rows), max_cells, "matrix")
    if not block.numeric and _has_blank_floor(rows):
        rows = _with_corridors(padded(rows, block.ink), typed, block)
        limits.check_size(len(rows[0].cells), len(rows), max_cells, "matrix")
    else:
        rows = checked_widths(rows, blank_is_slip=block.is_table or block.numeric)
    return rows, " " if spaced else ""


def _has_blank_floor(rows: list[Line]) -> bool:
    """Whether spaces, or a table's empty cells, are commoner than anything else that could be floor."""
    tally = Counter("".join(sample_of([row.cells.rstrip() for row in rows])))
    spaces = tally.pop(" ", 0)
    strokes = sum(tally.pop(symbol, 0) for symbol in STROKES) if "|" in tally or spaces else 0
    counts = sorted([strokes, 0, *(count for symbol, count in tally.items() if symbol not in "SEse")])
    second = counts[-2]  # the commonest is the wall
    return spaces >= min(second, 2) if second < 3 else spaces >= second


def _dedented(rows: list[Line]) -> list[Line]:
    """Without their indent, which a first line often loses when it is copied."""
    first, *others = (row for row in rows if row.cells.strip())
    indent = min(map(indent_of, others or [first]))
    if indent_of(first) < indent:
        top, foot = first.cells.strip(), others[-1].cells[indent:].rstrip()
        if len(top) == len(foot) and (top[0] == foot[0] or top[0] in STROKES or " " not in top + foot):
            rows = [first._replace(cells=" " * indent + top), *rows[1:]]
        elif indent - indent_of(first) > 1 and len(others) > 1:
            raise InputError(Message("text.outdented", place=first.place))
    indent = min(indent_of(rows[0]), indent)
    return [row._replace(cells=row.cells[indent:]) for row in rows] if indent else rows


def _is_spaced(rows: list[Line]) -> bool:
    """Whether a space stands between each two cells. If the outer wall is so and only one row is not, it is spoiled."""
    crowded = [row for row in rows if row.cells[1::2].strip()]
    edges = (row.cells for row in (rows[0], rows[-1]) if row not in crowded[:1])
    if len(crowded) == 1 and len(rows) > 3 and any(is_solid(edge[::2]) and len(edge.split()) > 3 for edge in edges):
        raise uneven(crowded[0])
    return not crowded


def _only_maze(rows: list[Line]) -> list[Line]:
    """The map alone, if the route follows as mazefill prints it. A second maze after an empty line is refused."""
    gaps = [i for i, (above, below) in enumerate(pairwise(rows), 1) if below.number > above.number + 1]
    texts, half = [row.cells.rstrip() for row in rows], len(rows) // 2
    if gaps == [half]:
        upper, lower = "\n".join(texts[:half]), "\n".join(texts[half:])
        if upper == lower.replace(ROUTE_GLYPH, GLYPHS[0]) and (half > 2 or ROUTE_GLYPH in lower) and " " not in upper:
            return rows[:half]
    width = max(map(len, texts))
    for gap in gaps if 2 * len(gaps) < len(rows) else ():
        edges = texts[0], texts[gap - 1], texts[gap], texts[-1]  # the top and the foot of each, if they are two
        alike = edges[0][0] in STROKES or len({edge[0] for edge in edges}) == 1
        walled = alike and all(is_solid(edge) and 2 * len(edge) > width for edge in edges)
        if 2 < gap < len(rows) - 2 and walled and _has_ends(texts):
            raise InputError(Message("text.second-maze", place=rows[gap].place))
    return rows


def _has_ends(rows: list[str]) -> bool:
    """Whether a drawing may have ends other than the two that an empty line would give it as a corridor."""
    width, tally = max(map(len, rows)), Counter("".join(sample_of(rows)))
    outline = rows[0].strip() + rows[-1].strip() + "".join(row[0] + row.ljust(width)[-1] for row in rows)
    marked = any(count == 1 and symbol not in STROKES for symbol, count in tally.items())
    return marked or " " in outline or " " not in tally


def _with_corridors(filled: list[Line], typed: list[Line], block: Block) -> list[Line]:
    """The `filled` rows, with each empty line among them that is a corridor whose spaces were trimmed."""
    width, first = len(filled[0].cells), filled[0]
    rows = {row.number for row in filled}
    empty = [number for number in range(first.number, filled[-1].number) if number not in rows]
    double_spaced = len(filled) > 2 and all(below.number > above.number + 1 for above, below in pairwise(filled))
    if not empty or double_spaced or len(empty) > len(filled):
        return filled

    def with_rows(numbers: Iterable[int]) -> list[Line]:
        return sorted([*filled, *(Line(first.unit, number, "", " " * width) for number in numbers)])

    kept = with_rows(empty)
    if {row.number for row in typed if len(row.cells) == width} >= set(empty) and not block.is_table:
        return kept
    # The right choice of them makes walls and corridors take turns. Of two that do, the one with fewer rows is taken.
    counts = range(len(empty) + 1) if len(empty) <= _MOST_CHOSEN else (0, len(empty))
    choices = [with_rows(chosen) for count in counts for chosen in combinations(empty, count)]
    posts = [_posts(choice, block.ink) for choice in choices]
    fewest = 2 if width < 7 < len(filled) else max(3, width / _WIDEST_PITCH)  # that are no accident
    if min(posts) < max(posts) >= fewest:
        return choices[posts.index(max(posts))]
    texts = [row.cells for row in filled]
    if is_walled(texts, block.ink) and (len(empty) > 1 or _has_ends(texts)):
        raise InputError(Message("text.empty-line", place=place_of(first.unit, empty[0])))
    return kept


def _posts(rows: list[Line], ink: str) -> int:
    """The columns that are wall in every other row. Where walls and corridors take turns, the posts make them many."""
    cells = Cells([row.cells for row in rows])
    walls = cells.mask("".join(set(ink) & set(cells.counts)))
    return max(int(walls[first::2].all(0).sum()) for first in (0, 1))
