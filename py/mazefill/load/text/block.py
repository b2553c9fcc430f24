"""Find the block of rows among titles and notes, and line its cells up."""

import re
import unicodedata
from collections import Counter
from itertools import pairwise

from mazefill import limits
from mazefill.errors import InputError
from mazefill.load.text.notation import STROKES, Line, Notation, without
from mazefill.symbols import GLYPHS, ROUTE_GLYPH

HOW = "Write a row to each line, with one character for wall and another for floor, such as # and a space, or 1 and 0."
NO_MAZE = f"This is not a picture, and its text holds no maze. {HOW}"

_MOSTLY = 0.75  # the share of a line that makes it a row with a slip in it, or of a row that makes it an outer wall
_MARKS = 0.4  # the share of the first or last row that may be characters which few other rows hold
_LONE_DIGIT = re.compile(r"\b[01]\b")
_WORD = re.compile(r"[^\W\d]{3}")
_FEW_NUMBERS = re.compile(r"[\s,]*+\d{1,9}(?:[\s,x×]++\d{1,9}){0,3}[\s,]*+")


class Block:
    """Tells rows from other lines by the notation's alphabet and by their width."""

    def __init__(self, lines: list[Line], notation: Notation) -> None:
        self._lines, self._notation = lines, notation
        self._foreign = [without(notation.alphabet, line.cells) for line in lines]
        usual = [i for i, line in enumerate(lines) if not self._foreign[i] and line.cells.strip("SEse")]
        self._usual = [i for i in usual if not lines[i].cells.isspace()] or [
            i for i, line in enumerate(lines) if len(self._foreign[i]) == 1 < len(line.cells.strip()) - 1
        ]
        widths = sorted(len(lines[i].cells) for i in self._usual)
        self._width = widths[len(widths) // 2] if widths else 0
        self._widest = max((width for width in widths if width < 2 * self._width), default=0)

    def rows(self) -> list[Line]:
        """The lines that make up the maze."""
        lines = self._lines
        anchors = [i for i in self._usual if self._is_anchor(lines[i].cells)]
        if not anchors:
            if lines and self._share(longest := max(lines, key=lambda line: len(line.cells))) >= 0.5:
                raise self._stray(longest)
            raise InputError(NO_MAZE)
        first, last = anchors[0], anchors[-1]
        while first > 0 and self._is_edge(first - 1):
            first -= 1
        while last + 1 < len(lines) and self._is_edge(last + 1):
            last += 1
        while first < last and (self._gives_numbers(first, last - first) or self._is_trim(first, first + 1)):
            first += 1
        while first < last and (self._gives_numbers_below(first, last) or self._is_trim(last, last - 1)):
            last -= 1
        strays = [lines[i] for i in range(first, last + 1) if self._foreign[i] and not self._is_inner(i)]
        if len(strays) > 1 and 2 * len(strays) > last - first:
            raise InputError(NO_MAZE)
        beside = lines[max(first - 1, 0) : first] + lines[last + 1 : last + 2]
        if spoiled := strays + [line for line in beside if self._is_spoiled(line)]:
            raise self._stray(spoiled[0])
        return lines[first : last + 1]

    def _is_anchor(self, cells: str) -> bool:
        """Whether a line in the alphabet is surely a row, and not a number or a rule among the notes."""
        uniform = not cells.lstrip().strip(cells[-1])
        return len(cells) in (self._width, self._widest) or (len(cells) >= 0.6 * self._width and not uniform)

    def _is_edge(self, i: int) -> bool:
        """Whether a line next to the rows is one more."""
        cells, foreign = self._lines[i].cells, self._foreign[i]
        if not foreign:
            return not self._notation.numeric or bool(cells.strip("SEse"))
        if not {len(cells), len(cells) + sum(map(_is_wide, foreign[:9]))} & {self._width, self._widest}:
            return False
        row = cells.strip()
        if not self._notation.numeric and row[0] == row[-1] and row[0] not in foreign and " " not in row:
            return True  # walled on both sides, however many keys lie between
        if _WORD.search(re.sub(r"(.)\1+", r"\1", foreign)):
            return False
        frame = self._notation.art and _solid(row)  # in a character that is too rare inside to be in the alphabet
        return frame or len(foreign) <= max(_MARKS * len(row), 1)

    def _is_inner(self, i: int) -> bool:
        """Whether a line between rows is one too, although it holds marks, keys or the like."""
        cells, foreign = self._lines[i].cells, self._foreign[i]
        if len(cells) in (self._width, self._widest):
            return len(foreign) < len(cells.strip())
        return not self._notation.numeric and len(cells) < self._widest and len(foreign) <= 2

    def _gives_numbers(self, i: int, rows: int) -> bool:
        """Whether a line gives the size or an end, as in "11 11", where contests put them."""
        line = self._lines[i]
        if not _FEW_NUMBERS.fullmatch(line.text[:80]):
            return False
        numbers = list(map(int, re.findall(r"\d+", line.text[:80])))
        size = sorted([self._width, rows])
        return (sorted(numbers) == size and size[0] > 1) or len(line.cells) < self._width - 1

    def _gives_numbers_below(self, first: int, last: int) -> bool:
        """Likewise, but only under the outer wall: a short last row is what a file that was cut short ends in."""
        wide = next(i for i in range(last, first - 1, -1) if len(self._lines[i].cells) >= self._width - 1 or i == first)
        return wide < last and _solid(self._lines[wide].cells) and self._gives_numbers(last, 0)

    def _is_trim(self, i: int, inner: int) -> bool:
        """Whether a line is blank, or is dashes that underline a title and are no wall of a line drawing."""
        cells, next_row = self._lines[i].cells.strip(), self._lines[inner].cells.strip()
        if not self._notation.art or cells.strip(cells[:1]) or cells[:1] not in "-=_":
            return not cells
        return (
            not cells or abs(len(self._lines[i].cells) - self._width) > 2 or ("|" not in next_row and _solid(next_row))
        )

    def _is_spoiled(self, line: Line) -> bool:
        """Whether a line next to the maze is a row with a slip in it, rather than a title or a note."""
        if _FEW_NUMBERS.fullmatch(line.text[:80]) and len(line.text.split()) < self._width - 1 and "," not in line.text:
            return False
        if len(_LONE_DIGIT.findall(line.text.partition("# ")[0])) >= max(_MOSTLY * self._width, 3):
            return True
        cells = line.cells.replace(" ", "")
        runs = re.findall(f"[{re.escape(self._notation.alphabet)}]+", cells)
        if self._width >= 5 and any(len(run) == self._width and len(set(run)) > 1 for run in runs):
            return True  # a whole row, with words before or after it
        share = self._share(line)
        slipped = share >= _MOSTLY or (share >= 0.5 and len(cells) == self._width)
        title = _WORD.search(line.text) and (share < _MOSTLY or not self._notation.numeric)  # as in ## Maze ##
        return slipped and share < 1 and not title

    def _share(self, line: Line) -> float:
        cells = line.cells.replace(" ", "")
        return 1 - len(without(self._notation.alphabet, cells)) / len(cells) if cells else 0

    def _stray(self, line: Line) -> InputError:
        return stray(line, without(self._notation.alphabet, line.cells)[:1])


def stray(line: Line, character: str) -> InputError:
    found = f"holds {character!r}, which is" if character else "is"
    return InputError(f"{line.place} {found} neither wall nor floor. {HOW}")


def _solid(cells: str) -> bool:
    """Whether a row is mostly strokes, or mostly one character."""
    tally = Counter(cells[:2000])
    strokes = sum(count for symbol, count in tally.items() if symbol in STROKES)
    most = max((count for symbol, count in tally.items() if symbol != " "), default=0)
    return max(strokes / 0.8, most) >= _MOSTLY * tally.total() > 0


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
    if _is_wide(ink) and all("  " in row or " " not in row for row in cells):  # a square takes two spaces' room
        cells = [row.replace("  ", " ") for row in cells]
    width = max(len(row) for row in cells if not row.isspace())
    # A line of spaces is empty, unless it lies between two rows and is as long as they are.
    kept = [
        i
        for i, row in enumerate(rows)
        if not row.cells.isspace() or (len(cells[i]) == width and rows[i + 1].number - rows[i - 1].number == 2)
    ]
    if tally[" "] >= max((count for symbol, count in others if symbol not in STROKES), default=0):
        limits.check_size(width, len(kept), max_cells, "matrix")  # editors trim the spaces at a line's end: floor
        cells = [_widened(row, width) if len(row) < width and not _is_wide(ink) else row for row in cells]
        cells = [row.ljust(width) if row.strip() else row for row in cells]
    return [rows[i]._replace(cells=cells[i]) for i in kept]


def _is_wide(character: str) -> bool:
    return unicodedata.east_asian_width(character) in "WF"


def _widened(row: str, width: int) -> str:
    """An emoji among narrow characters covers two cells, if that is what makes the row long enough."""
    wider = row if row.isascii() else "".join(symbol + " " * _is_wide(symbol) for symbol in row)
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
        if 2 < gap < len(rows) - 2 and all(_solid(re.sub("[0.口]", " ", cells)) for cells in pair):
            raise InputError(
                f"{rows[gap].place} seems to begin a second maze. Keep one maze to a file, or remove the empty line."
            )
    return rows
