"""Take a text's lines out of the code, the quotation or the numbered table that they stand in."""

import re
from collections import Counter
from textwrap import dedent
from typing import NamedTuple

from mazefill.model import limits
from mazefill.model.errors import InputError
from mazefill.model.messages import Message

UNDERLINE = "\u0332"
_SAMPLE = 150  # lines, and characters of each, that are enough to tell a notation by
_STAND_INS = range(0x100000, 0x10FFFE)  # code points for private use
_SYNONYMS = dict(zip("\xa0\u3000０１，、；［］【】｛｝（）“”‘’＂", '  01,,;[][]{}()""\'\'"', strict=True))
_UNSEEN = "\ufe0f\ufe0e\ufeff\u200b\x1a\f"

_JOINERS = "\u200d\u20e3🏻🏼🏽🏾🏿" + UNDERLINE
_JOINED = re.compile(rf".(?:\u200d.|[{_JOINERS[1:]}])++")  # several characters that show as one
_COLOUR = re.compile(r"\x1b\[[\d;]*+m")  # as a terminal is told it
_SLASH_COMMENT = re.compile(r"//.*|/\*[^*]*+\*/")
_HASH_COMMENT = re.compile(r"#(?!N/[ADV]|[A-Z/0]++[!?]).*")  # but #N/A and #DIV/0! are a spreadsheet's spoiled cells
_LINE_SIGN = re.compile(r"[ \t]*+(>|//|\*|-) ")
_ROW_NUMBER = re.compile(r'[ \t]*+"?(\d{1,6})"?(?:[,;\t]|[ :|]++)')

_LONG_STRING = re.compile(r"""^[\w \t:]++= *+[rR]?(["]{3}|'{3}|`)\\?([^"'`\n]*+)([^"'`]*+)\1;?""", re.MULTILINE)
_STRING_IN_CODE = re.compile(
    r"""(?m)^(?P<code>[^"'\n]*+)(["'])(?P<row>[^"'\n]{3,}?)(?:\\n)?\2[^"'\n\d#/]*+(?:[#/].*)?$"""
)
_LIST_IN_CODE = re.compile(r"(?m)^(?P<code>[ \t]*+[^\W\d].{0,60}?)[\[{](?P<row>[^\[\]{}\n,]*+,[^\[\]{}\n]*+)[\]}].*+")
_STRINGS = re.compile(r"""[\[{(](?:\s*+["'][^"'\n]{2,}+["']\s*+,?){2,}+\s*+[\]})]""")
_FIRST_CELL = r"""["']?(?:[01#](?![^\W01SE])|(?i:true|false))|["'].["']|(?:[^\s\[\]{}()"',]|-?\d++)\s*+,"""
_NESTED = re.compile(rf"[\[{{(]\s*+(?=[\[{{(]\s*+(?:{_FIRST_CELL}))")
_NESTED_END = re.compile(r"[\]})][\s,]*+[\]})]")
_MATLAB = re.compile(r"\[([\d\s,]++;[\d\s,;]++)\]")
_BOXED_CELL = re.compile(r"\[(.)\] ?|'([^'])' *+")  # as in [X][ ], and as numpy prints characters


def place_of(unit: str, number: int) -> str:
    """How a message names a line, such as "Line 3"."""
    return Message("text.place", unit=unit.lower(), number=number)


class Line(NamedTuple):
    """A line of the text, or a row of the array literal in it."""

    unit: str  # "Line" or "Row"
    number: int
    text: str
    cells: str = ""  # a character for each cell, once a notation has been applied

    @property
    def place(self) -> str:
        return place_of(self.unit, self.number)


class Names(dict[str, str]):
    """The stand-in character of each cell that is written with several, such as 255 or an emoji sequence."""

    def __missing__(self, cell: str) -> str:
        self[cell] = chr(_STAND_INS[min(len(self), len(_STAND_INS) - 1)])
        return self[cell]

    def written(self) -> dict[str, str]:
        """What each stand-in was written as."""
        return {stand_in: cell for cell, stand_in in self.items()}


def plain_text(text: str, names: Names) -> str:
    """`text` with one kind of line end, plain punctuation, and nothing that does not show."""
    text = text.replace("\r\n", "\n").replace("\r", "\n")
    for symbol, plain in (_SYNONYMS | dict.fromkeys(_UNSEEN, "")).items():
        text = text.replace(symbol, plain)
    if any(joiner in text for joiner in _JOINERS):
        text = _JOINED.sub(lambda cell: names[cell[0]], text)
    return _COLOUR.sub("", text) if "\x1b" in text else text


def lines_of(text: str, has_header: bool) -> list[Line]:
    """The lines of `text` that are not empty, without what stands round each row.

    >>> [line.text for line in lines_of('maze = ["#.#", "#.."]  // a comment', False)]
    ['#.#', '#..']
    """
    if "[" in text or "{" in text:
        text = _without_code(text, _LIST_IN_CODE)
    if any(quote in text for quote in "\"'`"):
        text = _LONG_STRING.sub(lambda string: string[2] + dedent(string[3]), text)
        text = _without_code(text, _STRING_IN_CODE)
    sample = sample_of(text.split("\n"))
    text = _without_signs(text, sample)
    tally = Counter(re.sub("(?i)true", "1", re.sub("(?i)false", "0", "".join(sample))))
    if "/" in text and tally["/"] < sum(n for symbol, n in tally.items() if symbol not in " ,") / 3:
        text = _SLASH_COMMENT.sub("", text)
    if "#" in text and (has_header or 2 * min(tally["0"], tally["1"]) > tally["#"]):
        text = _HASH_COMMENT.sub("", text)
    rows = _literal_rows(text)
    unit, typed = ("Row", rows) if rows else ("Line", text.split("\n"))
    return [Line(unit, number, _unboxed(line)) for number, line in enumerate(typed, 1) if line]


def sample_of(lines: list[str]) -> list[str]:
    """The beginnings of the middle lines, which are surely maze if the text is long. Rules are left out."""
    filled = [line for line in lines if line.strip().strip("-=~")]
    return [line[:_SAMPLE] for line in filled[max(len(filled) - _SAMPLE, 0) // 2 :][:_SAMPLE]]


def _without_code(text: str, statement: re.Pattern[str]) -> str:
    """Only the rows, where three lines or more hold one in the same code, as in `m[0] = "#.#";`."""

    def code(line: re.Match[str]) -> str:
        return re.sub(r"\d", "", line["code"])

    codes = Counter(code(line) for line in statement.finditer(text) if not _is_word(line["row"]))
    if max(codes.values(), default=0) < 3:
        return text
    return statement.sub(lambda line: line[0] if _is_word(line["row"]) else line["row"], text)


def _is_word(string: str) -> bool:
    return bool(re.search(r"[^\W\d]{2}", string)) and len(set(string)) > max(len(string) / 2, 4)


def _without_signs(text: str, sample: list[str]) -> str:
    """Without the sign that begins each line of a quotation, a comment or a list, unless the maze is drawn with it."""
    if not sample or not (sign := _LINE_SIGN.match(sample[len(sample) // 2])):
        return text
    signed = [line for line in sample if line.startswith(sign[0])]
    if len(signed) < 3 or any(sign[1] in line[sign.end() :] for line in signed):
        return text
    return re.sub(f"(?m)^{re.escape(sign[0].rstrip())}(?: |$)", "", text)


def _literal_rows(text: str) -> list[str]:
    """The rows of [[1, 0], [0, 1]], ["10", "01"] or [1 0; 0 1], however it is broken into lines. Or else none."""
    if not any(bracket in text for bracket in "[{("):
        return []
    for found in _STRINGS.finditer(text) if '"' in text or "'" in text else ():
        strings = re.split("[\"']", found[0])[1::2]
        if not all(re.search(r"[^\W\d]{2}", one) and len(set(one)) > len(one) / 2 for one in strings):
            return strings
    if start := _NESTED.search(text):
        if not (end := _NESTED_END.search(text, start.end())):
            raise InputError(Message("text.open-brackets"))
        body = text[start.end() : end.start()].replace("]", ";").replace("}", ";").replace(")", ";")
    elif flat := _MATLAB.search(text):
        body = flat[1]
    else:
        return []
    return [row.lstrip(", \t[{(") for row in body.replace("\n", " ").split(";", limits.MAX_TEXT_LINES)]


def without_row_numbers(lines: list[Line]) -> list[Line]:
    """The lines without a table's row numbers, and without the column numbers above them."""
    filled = [line for line in lines if line.text.strip()]
    if len(filled) < 4 or not (middle := _ROW_NUMBER.match(filled[len(filled) // 2].text)) or int(middle[1]) < 1:
        return lines
    found = (
        (line, _ROW_NUMBER.match(line.text), n) for n, line in enumerate(filled, int(middle[1]) - len(filled) // 2)
    )
    numbered = [(line, number) for line, number, expected in found if number and int(number[1]) == expected]
    if len(numbered) < max(3, 0.6 * len(filled)):
        return lines
    # Spaces after a number may be floor, so all rows lose as many as the first one has, up to its wall.
    first, gap = numbered[0][0], numbered[0][1].end() - numbered[0][1].end(1)
    cut = {line: line._replace(text=line.text[number.end(1) + gap :]) for line, number in numbered}
    return [cut.get(line, line) for line in lines if line.number >= first.number]


def _unboxed(line: str) -> str:
    """The cells of a line in which each has brackets or quotes of its own, or the string that is all of the line."""
    if line.rstrip().endswith(("]", "'")) and not _BOXED_CELL.sub("", line).strip():
        return _BOXED_CELL.sub(r"\1\2", line.rstrip())
    quoted = re.fullmatch(r"""[\s\[{(]*+(["'])([^"']*+)\1[\s,;\]})]*+""", line)
    return quoted[2] if quoted else line
