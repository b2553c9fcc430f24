"""Find the block of rows among titles and notes."""

import re
from collections import Counter
from itertools import pairwise
from typing import NamedTuple

from mazefill.load.text.lines import Line, Names, sample_of
from mazefill.model.errors import InputError
from mazefill.model.messages import Message

UPRIGHT = "|¦" + "".join(map(chr, range(0x2500, 0x2580)))
STROKES = "+-_=–—" + UPRIGHT  # what line art is drawn with
HOW = Message("text.how")
NO_MAZE = Message("text.no-maze", how=HOW)

_DIGITS = "01田口＝"
_FEW_SYMBOLS = 0.7  # the share of a maze that its three commonest characters have, at least. Prose has 0.4
_SOLID = 0.75  # the share of a row that is wall, from which it may be an outer wall
_ROW_LIKE = 0.6  # the share of the usual width, and of its own characters, that makes a line a row, though spoiled
_LINE_ART = re.compile(r"[-_=–—]{2}|(\S)[-_=–—]\1[-_=–—]\1|\+-\+|_\||\|_|[\u2500-\u257f]")
_WORD = re.compile(r"([^\W\d])(?!\1)([^\W\d])\2*+(?!\1)[^\W\d]")  # three different letters
_LABEL = re.compile(r"\s*+[-=]*+[<>←→]|\s.*?[^\W\d]{2}")  # read away from the wall. A single letter is a mark
_FEW_NUMBERS = re.compile(r"[\s,]*+\d{1,9}(?:[\s,x×]++\d{1,9}){0,3}[\s,]*+")


class Block(NamedTuple):
    """The lines that make up a maze, before they are lined up."""

    rows: list[Line]
    ink: str  # the characters that it is mostly written with, the space apart
    numeric: bool
    is_table: bool


def find_block(lines: list[Line], names: Names, wall: str, is_table: bool = False) -> Block:
    """The lines from the first row to the last. Raises InputError if there are none, or if one is spoiled."""
    filled = [line for line in lines if line.cells.strip()]
    ink, numeric = _usual_symbols([line.cells for line in filled])
    finder = _Finder(filled, ink + wall, numeric, is_table, names.written())
    rows = finder.rows()
    blanks = [line for line in lines if rows[0].number < line.number < rows[-1].number and not line.cells.strip()]
    return Block(sorted(rows + blanks), ink + wall, numeric, is_table)


def has_few_symbols(text: str) -> bool:
    """Whether `text` is made of a few characters, as a maze is and words are not. All strokes count as one."""
    tally = Counter(re.sub(f"[{re.escape(STROKES)}]", "|", text.strip()))
    return sum(count for _, count in tally.most_common(3)) >= _FEW_SYMBOLS * tally.total()


def is_art(rows: list[str]) -> bool:
    """Whether strokes, upright ones among them, draw much of the maze."""
    text = "\n".join(rows[:1] + sample_of(rows))
    drawn = Counter("".join(text.split()))
    strokes = sum(count for symbol, count in drawn.items() if symbol in STROKES)
    return any(s in UPRIGHT for s in drawn) and strokes > 0.15 * drawn.total() and bool(_LINE_ART.search(text))


def is_solid(cells: str) -> bool:
    """Whether a row is mostly strokes, or mostly one character."""
    tally = Counter(cells[:2000])
    strokes = sum(count for symbol, count in tally.items() if symbol in STROKES)
    most = max((count for symbol, count in tally.items() if symbol != " "), default=0)
    return max(strokes / 0.8, most) >= _SOLID * tally.total() > 0


def stray(line: Line, cell: str) -> InputError:
    return InputError(Message("text.stray", place=line.place, cell=repr(cell[:40]), how=HOW))


def _usual_symbols(rows: list[str]) -> tuple[str, bool]:
    """The commonest character and those that a third of the rows hold, and whether they are 0 and 1."""
    sample = sample_of(rows) or rows[:1]
    plain = [row.strip() for row in sample if has_few_symbols(row)] or sample
    plain = [row for row in plain if not _WORD.search(re.sub("[SE]", "", row))] or plain
    tally = Counter("".join(plain))
    spaces, commonest = tally.pop(" ", 0), [symbol for symbol, _ in tally.most_common(2)]
    holding = Counter(symbol for row in plain for symbol in set(row) if symbol != " ")
    usual = commonest[:1] + [symbol for symbol, count in holding.items() if count >= max(len(plain) / 3, 2)]
    usual += [symbol for symbol in commonest if tally[symbol] > 2 and len(plain) < 6]
    digits = [tally.pop(digit, 0) for digit in _DIGITS]
    floor = max(spaces, *tally.values(), 0)  # the commonest of all else, which is floor if 1 stands alone
    numeric = sum(digits) > 2 * floor and (sorted(digits)[-2] > floor / 2 or floor <= 2)
    return "".join(usual) + (_DIGITS if numeric else "#█") + (STROKES if is_art(plain + rows[:9]) else ""), numeric


class _Finder:
    """Tells rows from other lines by their characters and their width."""

    def __init__(self, lines: list[Line], ink: str, numeric: bool, is_table: bool, written: dict[str, str]) -> None:
        self._numeric, self._is_table, self._written = numeric, is_table, written
        alphabet = ink + " SEse" + ("" if numeric else ".·")
        self._alphabet = re.escape(alphabet)
        self._remover, self._foreign_run = str.maketrans("", "", alphabet), re.compile(f"[^{self._alphabet}]+")
        usual = [line.cells.rstrip() for line in lines if line.cells.strip(" SEse") and not self._foreign(line.cells)]
        usual = [row for row in usual if row.strip().strip("-=~")] or usual
        usual = usual or [line.cells.rstrip() for line in lines if self._is_mostly_ink(line.cells)]
        if not usual:
            raise InputError(NO_MAZE)
        self._width = sorted(map(len, usual))[len(usual) // 2]
        self._widest = max(len(row) for row in usual if len(row) < 2 * self._width)
        self._indent = min(len(row) - len(row.lstrip()) for row in usual)
        self._span = self._width - self._indent  # the cells of a row
        self._lines = [self._unlabelled(line) for line in lines]

    def rows(self) -> list[Line]:
        lines = self._lines
        sure = [i for i, line in enumerate(lines) if self._is_surely_row(line)]
        if not sure:
            raise InputError(NO_MAZE)
        first, last = sure[0], sure[-1]
        while first < last and self._is_heading(lines[first], lines[first + 1], last - first):
            first += 1
        while first > 0 and self._continues(lines[first - 1], lines[first], last - first + 1):
            first -= 1
        while last + 1 < len(lines) and self._continues(lines[last + 1], lines[last], 0):
            last += 1
        rows = lines[first : last + 1]
        spoiled = [row for row in rows if self._is_spoiled(row)]
        if len(spoiled) > max(len(rows) / 2, 3):
            raise InputError(NO_MAZE)
        spoiled += [line for line in lines[max(first - 1, 0) : first] + lines[last + 1 :][:1] if self._holds_row(line)]
        if spoiled:
            cells = spoiled[0].cells
            long = [self._written[cell] for cell in "".join(self._foreign(cells)) if cell in self._written]
            words = re.findall(f"[SEse]*[^{self._alphabet}](?:[SEse]|[^{self._alphabet}])*", cells)
            raise stray(spoiled[0], (long or words)[0])
        return rows

    def _foreign(self, cells: str) -> list[str]:
        """The runs of characters that are not in the alphabet. Translating ASCII is a quick way to see none."""
        return [] if cells.isascii() and not cells.translate(self._remover) else self._foreign_run.findall(cells)

    def _is_mostly_ink(self, cells: str) -> bool:
        foreign, symbols = sum(map(len, self._foreign(cells))), len(cells) - cells.count(" ")
        return foreign < symbols and (foreign <= 2 or foreign <= (1 - _ROW_LIKE) * symbols)

    def _has_width(self, cells: str) -> bool:
        return len(cells.rstrip()) in (self._width, self._widest)

    def _unlabelled(self, line: Line) -> Line:
        """The line without words or arrows beyond the outer wall, such as "<- start"."""
        cells = line.cells
        left, row, right = cells[: self._indent], cells[self._indent : self._widest], cells[self._widest :]
        if self._is_table:
            right = "".join(" " + self._written.get(cell, cell) for cell in right)
        labels = [label for label in (left[::-1], right) if label.strip()]
        if not labels or not all(map(_LABEL.match, labels)) or not self._foreign(left + right) or len(row) < 5:
            return line
        whole = row.strip() and sum(map(len, self._foreign(row))) <= 2 and self._is_mostly_ink(row)
        return line._replace(cells=" " * self._indent + row.rstrip()) if whole else line

    def _is_surely_row(self, line: Line) -> bool:
        """Whether a line is neither a note, nor a number or a rule among the notes."""
        row = line.cells.strip()
        if self._foreign(row):
            ends_in_ink = not self._foreign(row[0] + row[-1])
            return self._has_width(line.cells) and ends_in_ink and self._is_mostly_ink(row) and not _WORD.search(row)
        long = len(line.cells.rstrip()) >= _ROW_LIKE * self._width
        return self._has_width(line.cells) or (long and bool(row.strip(row[0])))

    def _is_heading(self, line: Line, inner: Line, rows: int) -> bool:
        """Whether a line above `rows` rows gives their size or an end, numbers the columns, or underlines a title."""
        row = line.cells.strip()
        if row[0] in "-=_" and not row.strip(row[0]) and inner.cells.strip()[0] != row[0]:
            return is_solid(inner.cells.strip()) and "|" not in inner.cells
        numbers = list(map(int, re.findall(r"\d{1,9}", line.text[:80])))
        if len(numbers) > 2 and numbers[0] < 2 and all(b == a + 1 for a, b in pairwise(numbers[:9])):
            return True
        if not _FEW_NUMBERS.fullmatch(line.text[:80]) or not (self._numeric or self._foreign(row)):
            return False
        is_size = sorted(numbers) == sorted([self._span, rows]) and min(numbers) > 1
        return is_size or (len(numbers) > 1 and len(row) < self._span - 1) or min(numbers) in range(2, 10)

    def _continues(self, line: Line, inner: Line, rows: int) -> bool:
        """Whether a line next to the row `inner` is one more. `rows` counts those below it, if it is above them."""
        row, length = line.cells.strip(), len(line.cells.rstrip())
        if rows and self._is_heading(line, inner, rows):
            return False
        if not row.strip("SEse "):
            return not self._numeric and abs(line.number - inner.number) == 1  # a mark outside its opening
        if self._has_width(line.cells):  # then it may hold keys, or be a frame in a character that is rare inside
            walled = not self._numeric and row[0] == row[-1] and not self._foreign(row[0])
            shares_ink = 3 * sum(map(len, self._foreign(row))) <= 2 * len(row) and has_few_symbols(row)
            if (" " not in row and (walled or shares_ink)) or (is_solid(row) and "|" in inner.cells):
                return True
        if not self._is_mostly_ink(row) or (self._foreign(row) and _WORD.search(" ".join(self._foreign(row)))):
            return False
        apart = abs(line.number - inner.number) > 1
        if length < _ROW_LIKE * self._width and any(apart or len(set(run)) > 1 for run in self._foreign(row)):
            return False
        if self._is_table and any(cell in self._written for cell in "".join(self._foreign(row))):
            return abs(length - self._width) <= 1 and 2 * sum(map(len, self._foreign(row))) < len(row.replace(" ", ""))
        is_outer_wall = is_solid(inner.cells[self._indent : self._widest].ljust(self._span))
        if abs(length - self._width) <= 1 or not is_outer_wall:
            return True
        # Beyond what may be the outer wall, a rule, a number or a lone # is no row.
        is_rule = not line.cells[self._indent :].rstrip().strip(row[0]) and (row[0] in "-=" or len(row) < 4)
        is_number = length < _ROW_LIKE * self._width and (self._numeric or self._foreign(row))
        return not (apart or is_rule or is_number)

    def _is_spoiled(self, line: Line) -> bool:
        """Whether a line among the rows holds words, or a long cell such as nan that is not one of the usual ones."""
        runs = self._foreign(line.cells)
        if any(re.search("[ -~]{2}", self._written.get(cell, "")) for cell in set("".join(runs))):
            return True
        return not self._has_width(line.cells) and any(run.isalpha() and len(set(run)) > 1 for run in runs)

    def _holds_row(self, line: Line) -> bool:
        """Whether a line next to the block is a whole row with words before or after it, rather than a title."""
        if self._width < 5 or not self._foreign(line.cells):
            return False
        runs = [run.strip() for run in re.findall(f"[{self._alphabet}]+", line.cells)]
        long = [
            run
            for run in runs
            if max(self._span - 2, _SOLID * self._span) <= len(run) <= self._span and "   " not in run
        ]
        return any(not run.isalpha() and (self._numeric or len(runs) < 3 or len(set(run)) > 1) for run in long)
