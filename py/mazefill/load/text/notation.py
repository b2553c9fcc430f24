"""Take a maze out of the code, table or spreadsheet that it is written in, leaving one character for each cell."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable
from functools import lru_cache
from textwrap import dedent
from typing import NamedTuple

from mazefill.load.text.literals import BRACKETS, HASH_COMMENT, literal_rows, without_code, without_statements
from mazefill.load.text.tables import long_cells, unnumbered, whole_numbers

_UPRIGHT = "|¦" + "".join(map(chr, range(0x2500, 0x2580)))
STROKES = "+-_=–—" + _UPRIGHT  # what line art is drawn with
UNDERLINE = "\u0332"
SAMPLE = 20_000  # characters that are enough to tell a notation by

_PUNCTUATION = " \t\u200b\x1a\f,;|，；、\"'“”‘’`" + BRACKETS
_DIGITS = "01田口＝"
_SYNONYMS = {"\xa0": " ", "\u3000": " ", "０": "0", "１": "1", "\ufe0f": "", "\ufe0e": "", "\ufeff": ""}
_SPARE = 0x10F000  # private code points, which stand for cells that are written with several characters

_CODE_COMMENT = re.compile(r"//.*|/\*[^*]*+\*/")
_COLOUR = re.compile(r"\x1b\[[\d;]*+m")  # as a terminal is told it
_QUOTED_CELL = re.compile(r"'([^'])' *+")  # as numpy prints it
_LINE_SIGN = re.compile(r"[ \t]*+(>|//|\*|-) ")
_BOXED_CELL = re.compile(r"\[(.)\] ?")
_LONG_STRING = re.compile(r"""^[\w \t:]++= *+[rR]?(["]{3}|'{3}|`)\\?([^"'`\n]*+)([^"'`]*+)\1;?""", re.MULTILINE)
_EMOJI_SEQUENCE = re.compile(rf".(?:\u200d.|[\U0001f3fb-\U0001f3ff\u20e3{UNDERLINE}])++")
_LINE_ART = re.compile(r"[-_=–—]{2}|(\S)[-_=–—]\1[-_=–—]\1|\+-\+|_\||\|_|[\u2500-\u257f]")
_FRAME = re.compile(r"\+--|--\n *+\|")  # the top of a drawing whose inner rows may have no level stroke
_WORD_OR_RULE = re.compile(r"(\w)(?!\1)(\w)(?!\1|\2)\w|^[-=_~]+$")
_TABLE_CELL = re.compile(r"\| *+[01#X█] *+(?=\|)")


class Line(NamedTuple):
    """A line that is not empty."""

    unit: str
    number: int
    text: str
    cells: str  # a drawing's spaces are still in, as they may be floor, separators or an indent

    @property
    def place(self) -> str:
        return f"{self.unit} {self.number}"


class Notation(NamedTuple):
    """How a text is written."""

    numeric: bool  # in digits, between which anything else is punctuation; or else drawn
    art: bool  # drawn with lines
    alphabet: str  # the characters that most of its rows hold
    long_names: dict[str, str]  # what each stand-in was written as


def read_lines(text: str, wall: str = "") -> tuple[list[Line], Notation]:
    """The lines of `text`, or the rows of the array literal in it. `wall` holds characters known to be in the maze."""
    names: dict[str, str] = {}
    if not text.isascii():
        for symbol, plain in _SYNONYMS.items():
            text = text.replace(symbol, plain)
        if any(joiner in text for joiner in ("\u200d", "\u20e3", UNDERLINE, *map(chr, range(0x1F3FB, 0x1F400)))):
            text = _EMOJI_SEQUENCE.sub(lambda cell: _stand_in(cell[0], names), text)
    if "\x1b" in text:
        text = _COLOUR.sub("", text)
    if "[" in text or "{" in text:
        text = without_statements(text)
    if any(quote in text for quote in "\"'`"):
        text = _LONG_STRING.sub(lambda string: string[2] + dedent(string[3]), text)
        text = without_code(text)
    text = _unquoted(text)
    sample = _sample(text)
    if "/" in text and "/" not in dict(_tally(_plain(sample.split("\n"))).most_common(1)):
        text = _CODE_COMMENT.sub("", text)
    if numeric := _is_numeric(sample):
        text = whole_numbers(text)
    for cell in long_cells(_sample(text)):
        text = re.sub(rf"(?<![\w.-]){cell}(?![\w.])", _stand_in(cell, names), text)
        numeric = False
    rows = literal_rows(HASH_COMMENT.sub("", text) if numeric and "#" in text else text)
    unit, typed = ("Row", rows) if rows else ("Line", unnumbered(text.split("\n")))

    table = len(_TABLE_CELL.findall(sample)) > sample.count("|") / 4
    art = not numeric and not table and _is_art(sample)
    bars_are_wall = art or "|" in wall or (not table and "||||" in sample and "#" not in sample)
    if numeric:
        cells = [without(_PUNCTUATION, HASH_COMMENT.sub("", line)) if line else "" for line in typed]
    else:
        cells = _squared([_unpunctuated(line, "" if bars_are_wall else "|") if line else "" for line in typed], sample)
    lines = [
        Line(unit, number, line, row or line)
        for number, (line, row) in enumerate(zip(typed, cells, strict=True), 1)
        if row or (not numeric and line and not line.strip(" "))
    ]
    alphabet = _common(lines) + wall + "SEse" + (_DIGITS if numeric else " .·#█" + STROKES * art)
    return lines, Notation(numeric, art, alphabet, names)


def without(symbols: str, text: str) -> str:
    """`text` without `symbols`. Translating is the quickest way for ASCII, and by far the slowest for anything else."""
    table, pattern = _removers(symbols)
    return text.translate(table) if text.isascii() else pattern.sub("", text)


@lru_cache(8)
def _removers(symbols: str) -> tuple[dict[int, int | None], re.Pattern[str]]:
    return str.maketrans("", "", symbols), re.compile(f"[{re.escape(symbols)}]+")


def is_wide(character: str) -> bool:
    return unicodedata.east_asian_width(character) in "WF"


def _squared(rows: list[str], sample: str) -> list[str]:
    """With a space for each cell of floor, if that is typed as two to be as wide as the wall's emoji."""
    wall = "".join(symbol for symbol, _ in _tally(sample.split("\n")).most_common(1))
    if not (wall and is_wide(wall)) or any(" " in row.lstrip().replace("  ", "") for row in rows if wall in row):
        return rows
    return [row.replace("  ", " ") for row in rows]


def _stand_in(cell: str, names: dict[str, str]) -> str:
    known = next((spare for spare, name in names.items() if name == cell), None)
    spare = known or chr(_SPARE + min(len(names), 0xFF))
    names[spare] = cell
    return spare


def _unquoted(text: str) -> str:
    """Without the sign that begins each line of a quotation, a comment or a list, unless the maze is drawn with it."""
    lines = _sample(text).split("\n")
    if not (sign := _LINE_SIGN.match(lines[len(lines) // 2])):
        return text
    signed = [line for line in lines if line.startswith(sign[0])]
    if len(signed) < 3 or any(sign[1] in line[sign.end() :] for line in signed):
        return text
    return re.sub(f"(?m)^{re.escape(sign[0])}", "", text)


def _sample(text: str) -> str:
    """The middle of a long text, which is surely maze, without the room that indents and empty lines take."""
    if len(text) <= SAMPLE:
        return text
    if text.count("\n\n") > len(text) // 100:
        text = "\n".join(line for line in text.split("\n") if line.strip())
    return text[max(len(text) - SAMPLE, 0) // 2 :][:SAMPLE]


def _plain(lines: Iterable[str]) -> list[str]:
    """The lines that may be inner rows: made of a few characters, unlike words, but not of one, like a rule."""
    lines = [line for line in map(str.strip, lines) if line.strip("-=_~")]
    few = [line for line in lines if sum(n for _, n in Counter(line[:400]).most_common(3)) >= 0.7 * len(line[:400])]
    return [line for line in few if line.strip(line[0])] or few or lines


def _tally(lines: Iterable[str]) -> Counter[str]:
    return Counter(without(_PUNCTUATION, "".join(lines)))


def _is_numeric(sample: str) -> bool:
    if sample.count("#") > sum(map(sample.count, _DIGITS)):
        return False
    plain = _plain(
        whole_numbers(HASH_COMMENT.sub("", sample) if "0" in sample and "1" in sample else sample).split("\n")
    )
    tally = _tally(plain)
    if not tally["0"] and tally["1"] and any(re.search(r"1  +1|11 1|1\.+1|1([,;\t]) ?\1", line) for line in plain):
        return False  # drawn with 1, on a floor of spaces, dots or empty fields
    if not tally["1"] and any(re.search(r"00 0|0 00", line) for line in plain):
        return False  # drawn with 0, on a floor of spaces
    digits = sum(tally.pop(digit, 0) for digit in _DIGITS)
    return digits > 1.5 * max((count for symbol, count in tally.items() if count > 4 or symbol in "#█"), default=0)


def _is_art(sample: str) -> bool:
    """Whether strokes, upright ones among them, draw most of it."""
    rows = "\n".join(_plain(sample.split("\n")))
    drawn = Counter("".join(rows.split()))
    strokes = sum(count for symbol, count in drawn.items() if symbol in STROKES)
    upright = any(symbol in _UPRIGHT for symbol in drawn)
    return upright and strokes > 0.15 * drawn.total() and bool(_LINE_ART.search(rows) or _FRAME.search(sample))


def _common(lines: list[Line]) -> str:
    """The commonest character, and those that a third of the inner rows hold."""
    middle = max(len(lines) // 2 - 50, 0)
    sample = [line.cells[:2000] for line in lines[middle : middle + 100]]
    rows = _plain(sample)
    holding = Counter(symbol for row in rows for symbol in set(row) if symbol != " ")
    usual = [symbol for symbol, count in holding.items() if count >= max(len(rows) / 3, 2)]
    if len(rows) < 3:  # too few to tell by, so the outer wall counts too
        rows = [row for row in sample if not _WORD_OR_RULE.search(row)]
    return "".join(usual + [symbol for symbol, _ in Counter("".join(rows).replace(" ", "")).most_common(1)])


def _unpunctuated(line: str, bar: str) -> str:
    """A drawn row without the quotes and separators of code or of a spreadsheet, where an empty field is floor."""
    line = line.rstrip()
    if quoted := re.fullmatch(r"""[\s\[{(]*+(["'])([^"',;\t]*+)\1[\s,;\]})]*+""", line):
        return quoted[2].rstrip()
    for cell in _BOXED_CELL, _QUOTED_CELL:
        if line.endswith(("]", "'")) and not cell.sub("", line).strip():
            return cell.sub(r"\1", line).rstrip()
    if any(separator in line.lstrip() for separator in ",;\t" + bar):
        fields = re.split(f"[,;\t{bar}]", line)
        return "".join(field.strip(_PUNCTUATION) or " " for field in fields).rstrip()
    return line.replace("\t", "    ")
