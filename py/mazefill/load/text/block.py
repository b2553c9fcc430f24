"""Find the block of rows among titles and notes."""

import re
from collections import Counter

from mazefill.load.text.notation import STROKES, Line, Notation, is_wide, without
from mazefill.model.errors import InputError

HOW = "Write a row to each line, with one character for wall and another for floor, such as # and a space, or 1 and 0."
NO_MAZE = f"This is not a picture, and its text holds no maze. {HOW}"

_MOSTLY = 0.75  # the share of a line that makes it a row with a slip in it, or of a row that makes it an outer wall
_MARKS = 0.4  # the share of the first or last row that may be characters which few other rows hold
_LONE_DIGIT = re.compile(r"\b[01]\b")
_WORD = re.compile(r"[^\W\d]{3}")
_LABEL = re.compile(r"\s*+[-=]*+[<>←→]|\s.*?[^\W\d]{2}")  # read away from the wall. A single letter is a mark
_FEW_NUMBERS = re.compile(r"[\s,]*+\d{1,9}(?:[\s,x×]++\d{1,9}){0,3}[\s,]*+")


class Block:
    """Tells rows from other lines by the notation's alphabet and by their width."""

    def __init__(self, lines: list[Line], notation: Notation) -> None:
        self._lines, self._notation = lines.copy(), notation
        self._foreign = [without(notation.alphabet, line.cells) for line in lines]
        usual = [i for i, line in enumerate(lines) if not self._foreign[i] and line.cells.strip("SEse")]
        self._usual = [i for i in usual if not lines[i].cells.isspace()] or [
            i for i, line in enumerate(lines) if len(self._foreign[i]) == 1 < len(line.cells.strip()) - 1
        ]
        widths = sorted(len(lines[i].cells) for i in self._usual)
        self._width = widths[len(widths) // 2] if widths else 0
        self._widest = max((width for width in widths if width < 2 * self._width), default=0)
        indent = min((len(lines[i].cells) - len(lines[i].cells.lstrip()) for i in self._usual), default=0)
        for i, line in enumerate(lines):
            if self._foreign[i] and (row := self._unlabelled(line.cells, indent)):
                self._lines[i], self._foreign[i] = line._replace(cells=row), without(notation.alphabet, row)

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
        # Numbers below count only under the outer wall: a short last row is what a file that was cut short ends in.
        foot = next((i for i in range(last, first, -1) if len(lines[i].cells) >= self._width - 1), first)
        foot = foot if is_solid(lines[foot].cells) else last
        while first < last and (self._is_trim(last, last - 1) or (foot < last and self._gives_numbers(last, 0))):
            last -= 1
        strays = [lines[i] for i in range(first, last + 1) if self._foreign[i] and not self._is_inner(i)]
        if len(strays) > 1 and 2 * len(strays) > last - first:
            raise InputError(NO_MAZE)
        beside = lines[max(first - 1, 0) : first] + lines[last + 1 : last + 2]
        if spoiled := strays + [line for line in beside if self._is_spoiled(line)]:
            raise self._stray(spoiled[0])
        return lines[first : last + 1]

    def _unlabelled(self, cells: str, indent: int) -> str:
        """The row in a line that has words or arrows beyond the outer wall, such as "<- start". Or else nothing."""
        left, row, right = cells[:indent], cells[indent : self._widest], cells[self._widest :]
        labels = [label for label in (left[::-1], right) if label.strip()]
        whole = len(without(self._notation.alphabet, row)) <= 2 and len(row) >= 5 and bool(row.strip())
        return " " * indent + row.rstrip() if whole and labels and all(map(_LABEL.match, labels)) else ""

    def _is_anchor(self, cells: str) -> bool:
        """Whether a line in the alphabet is surely a row, and not a number or a rule among the notes."""
        uniform = not cells.lstrip().strip(cells[-1])
        return len(cells) in (self._width, self._widest) or (len(cells) >= 0.6 * self._width and not uniform)

    def _is_edge(self, i: int) -> bool:
        """Whether a line next to the rows is one more."""
        cells, foreign = self._lines[i].cells, self._foreign[i]
        if not foreign:
            return not self._notation.numeric or bool(cells.strip("SEse"))
        if not {len(cells), len(cells) + sum(map(is_wide, foreign[:9]))} & {self._width, self._widest}:
            return False
        row = cells.strip()
        if not self._notation.numeric and row[0] == row[-1] and row[0] not in foreign and " " not in row:
            return True  # walled on both sides, however many keys lie between
        if _WORD.search(re.sub(r"(.)\1+", r"\1", foreign)):
            return False
        frame = self._notation.art and is_solid(row)  # in a character that is too rare inside to be in the alphabet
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

    def _is_trim(self, i: int, inner: int) -> bool:
        """Whether a line is blank, or is dashes that underline a title and are no wall of a line drawing."""
        cells, next_row = self._lines[i].cells.strip(), self._lines[inner].cells.strip()
        if not self._notation.art or cells.strip(cells[:1]) or cells[:1] not in "-=_":
            return not cells
        misfit = abs(len(self._lines[i].cells) - self._width) > 2
        return not cells or misfit or ("|" not in next_row and is_solid(next_row))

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


def is_solid(cells: str) -> bool:
    """Whether a row is mostly strokes, or mostly one character."""
    tally = Counter(cells[:2000])
    strokes = sum(count for symbol, count in tally.items() if symbol in STROKES)
    most = max((count for symbol, count in tally.items() if symbol != " "), default=0)
    return max(strokes / 0.8, most) >= _MOSTLY * tally.total() > 0
