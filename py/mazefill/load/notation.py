"""Spell every way of writing a matrix the same way: 1 for wall, 0 for floor, S and E for the ends."""

import re
from textwrap import dedent
from typing import NamedTuple

from mazefill import limits
from mazefill.errors import InputError

_OPEN, _CLOSE = "[{(", "]})"
_PUNCTUATION = " \t\xa0\u3000\ufeff\u200b\x1a\f,;|，；、\"'“”‘’`" + _OPEN + _CLOSE
_FIRST_ROWS = 10_000  # characters that are enough to tell a notation by
_ENDS = {"s": "S", "e": "E"}
_DIGITS = str.maketrans(dict.fromkeys(_PUNCTUATION) | _ENDS)
_DRAWN = str.maketrans({"#": "1", ".": "0", " ": "0", "1": "¹", "0": "⁰"} | _ENDS)  # digits are strays in a drawing
_UNDRAWN = str.maketrans("", "", "#. SEse")
STRAY_DIGITS = str.maketrans("¹⁰", "10")
_SYNONYMS = {"田": "1", "口": "0", "＝": "0", "１": "1", "０": "0", "█": "#", "·": ".", "\xa0": " "}

_NESTED = re.compile(r"""[\[{(]\s*+(?=[\[{(]\s*+["']?(?:[01#]|true|false)(?![^\W01SE]))""", re.IGNORECASE)
_NESTED_END = re.compile(r"[\]})][\s,]*+[\]})]")
_STRINGS = re.compile(r"""[\[{(](?:\s*+["'][01#. SE]{2,}+["']\s*+,?){2,}+\s*+[\]})]""")
_CODE_COMMENT = re.compile(r"//.*|/\*[^*]*+\*/")
_LONG_STRING = re.compile(r"""^[\w \t:]++= *+(["]{3}|'{3}|`)\\?([^"'`\n]*+)([^"'`]*+)\1;?""", re.MULTILINE)
_LINE_ART = re.compile(r"^[ \t]*+\+(?:[- ]++\+)++ *+$", re.MULTILINE)
_TABLE_ROW = re.compile(r"\| *+[01#.]")
_STROKES = str.maketrans("+-|", "###")
_HASH_COMMENT = re.compile(r"#(?!N/[ADV]|[A-Z/0]++[!?]).*")  # but #N/A and #DIV/0! are a spreadsheet's spoiled cells
_ZERO_EXPONENT = re.compile(r"[eE][+-]0++(?![\d.])")
_ZERO_DECIMALS = re.compile(r"\.(?<=[01]\.)0*+(?![\d.])")
_DECIMAL_COMMA_ROW = re.compile(r'(?:[;\t] ?"?[01],0++"?){2}(?![,\d])')


class Line(NamedTuple):
    """A line that is not empty. Characters that are not understood stay in `cells`."""

    unit: str
    number: int
    text: str
    cells: str

    @property
    def place(self) -> str:
        return f"{self.unit} {self.number}"


def cell_lines(text: str, max_cells: int) -> list[Line]:
    """The lines of `text`, or the rows of the array literal in it."""
    if not text.isascii():
        for symbol, plain in _SYNONYMS.items():
            text = text.replace(symbol, plain)
    if "/" in text:
        text = _CODE_COMMENT.sub("", text)
    if any(quote in text for quote in "\"'`"):
        text = _LONG_STRING.sub(lambda string: string[2] + dedent(string[3]), text)
    if "+" in text and _LINE_ART.search(text) and not _TABLE_ROW.search(text):
        text = "\n".join(line.translate(_STROKES) if "+" in line or "|" in line else line for line in text.split("\n"))
    drawn = "#" in text and text.count("#") > text.count("0") + text.count("1")
    if not drawn:
        text = _whole_numbers(text)
    rows = _literal_rows(text if drawn or "#" not in text else _HASH_COMMENT.sub("", text))
    unit, lines = ("Row", rows) if rows else ("Line", text.split("\n"))
    cells = _drawn_cells(lines, max_cells) if drawn else [_digit_cells(line) for line in lines]
    return [Line(unit, number, *both) for number, both in enumerate(zip(lines, cells, strict=True), 1) if both[1]]


def _whole_numbers(text: str) -> str:
    """Respell 1.0, 1.00e+00, 1,0 (between semicolons) and True as 1, and likewise 0."""
    for word, digit in ("true", "1"), ("false", "0"):
        for spelling in word, word.title(), word.upper():
            if spelling[-2] in text:  # a search for one character is many times as quick
                text = text.replace(spelling, digit)
    if _DECIMAL_COMMA_ROW.search(text[:_FIRST_ROWS]) and ",1" not in text:
        text = text.replace(",", ".")
    if "+" in text or "-" in text:
        text = _ZERO_EXPONENT.sub("", text)
    return _ZERO_DECIMALS.sub("", text) if "." in text else text


def _digit_cells(line: str) -> str:
    return _HASH_COMMENT.sub("", line).translate(_DIGITS)


def _literal_rows(text: str) -> list[str]:
    """The rows of [[1, 0], [0, 1]], ["10", "01"] or [1 0; 0 1], however it is broken into lines."""
    if not any(bracket in text for bracket in _OPEN):
        return []
    if ('"' in text or "'" in text) and (strings := _STRINGS.search(text)):
        return re.split("[\"']", strings[0])[1::2]
    if start := _NESTED.search(text):
        end = _NESTED_END.search(text, start.end())
        if not end:
            raise InputError("The array's brackets are never closed. Copy all of it, up to the last bracket.")
        body = text[start.end() : end.start()]
        for bracket in _CLOSE:
            body = body.replace(bracket, ";")
    elif flat := re.search(r"\[([01\s,]++;[01\s,;]++)\]", text):
        body = flat[1]
    else:
        return []
    return [row.lstrip(", \t" + _OPEN) for row in body.replace("\n", " ").split(";", limits.MAX_TEXT_LINES)]


def _drawn_cells(lines: list[str], max_cells: int) -> list[str]:
    """The cells of a maze drawn with #, where a space may be floor, a separator or an indent."""
    typed, lines = lines, [_unpunctuated(line) for line in lines]
    is_row = [bool(line) and not line.translate(_UNDRAWN) for line in lines]
    rows = [line for line, chosen in zip(lines, is_row, strict=True) if chosen]
    indent = min((len(row) - len(row.lstrip()) for row in rows), default=0)
    rows = [row[indent:] for row in rows]
    spaced = not any(row[1::2].strip() for row in rows)
    dotted = any("." in row for row in rows)
    step = 2 if spaced else 1
    # Editors trim the spaces at the end of a line, and those were floor.
    width = 0 if dotted else max((len(row[::step]) for row in rows), default=0)
    limits.check_size(width, len(rows), max_cells, "matrix")
    # A line of spaces is empty, unless it lies between two rows and is as long as they are.
    for i in range(1, len(lines) - 1):
        if is_row[i - 1] and is_row[i + 1] and typed[i].isspace() and len(typed[i][indent::step]) == width:
            is_row[i] = True
    return [
        (line[indent::step].ljust(width) if chosen else line.replace(" ", "")).translate(_DRAWN)
        for line, chosen in zip(lines, is_row, strict=True)
    ]


def _unpunctuated(line: str) -> str:
    """A drawn row without the quotes and separators of code or of a spreadsheet, where an empty field is floor."""
    line = line.rstrip()
    if quoted := re.fullmatch(r"""[\s\[{(]*+(["'])([^"',;\t]*+)\1[\s,;\]})]*+""", line):
        return quoted[2].rstrip()
    if any(separator in line.lstrip() for separator in ",;|\t"):
        fields = re.split(r"[,;|\t]", line)
        return "".join(field.strip(_PUNCTUATION) or " " for field in fields).rstrip()
    return line.replace("\t", "    ")
