"""The rows of an array as it is written in a program."""

import re
from collections import Counter

from mazefill.model import limits
from mazefill.model.errors import InputError

_OPEN, _CLOSE = "[{(", "]})"
BRACKETS = _OPEN + _CLOSE
HASH_COMMENT = re.compile(r"#(?!N/[ADV]|[A-Z/0]++[!?]).*")  # but #N/A and #DIV/0! are a spreadsheet's spoiled cells

_FIRST_CELL = r"""["']?[01#](?![^\W01SE])|["'].["']|[^\s\[\]{}()"',]\s*+,"""
_NESTED = re.compile(rf"[\[{{(]\s*+(?=[\[{{(]\s*+(?:{_FIRST_CELL}))")
_NESTED_END = re.compile(r"[\]})][\s,]*+[\]})]")
_STRINGS = re.compile(r"""[\[{(](?:\s*+["'][^"'\n]{2,}+["']\s*+,?){2,}+\s*+[\]})]""")
_IN_CODE = re.compile(r"""^([^"'\n]*+)(["'])([^"'\n]{3,}+)\2([^"'\n]*+)$""", re.MULTILINE)
_LIST_IN_CODE = re.compile(r"(?m)^([ \t]*+[^\W\d].{0,60}?)[\[{]([^\[\]{}\n,]*+,[^\[\]{}\n]*+)[\]}](.*+)")
_MATLAB = re.compile(r"\[([\d\s,]++;[\d\s,;]++)\]")


def literal_rows(text: str) -> list[str]:
    """The rows of [[1, 0], [0, 1]], ["10", "01"] or [1 0; 0 1], however it is broken into lines. Or else none.

    >>> literal_rows('maze = ["#.#", "#.#"]')
    ['#.#', '#.#']
    """
    if not any(bracket in text for bracket in _OPEN):
        return []
    if '"' in text or "'" in text:
        lists = (re.split("[\"']", found[0])[1::2] for found in _STRINGS.finditer(text))
        if rows := next((strings for strings in lists if not all(map(_is_word, strings))), None):
            return rows
    if start := _NESTED.search(text):
        end = _NESTED_END.search(text, start.end())
        if not end:
            raise InputError("The array's brackets are never closed. Copy all of it, up to the last bracket.")
        body = text[start.end() : end.start()]
        for bracket in _CLOSE:
            body = body.replace(bracket, ";")
    elif flat := _MATLAB.search(text):
        body = flat[1]
    else:
        return []
    return [row.lstrip(", \t" + _OPEN) for row in body.replace("\n", " ").split(";", limits.MAX_TEXT_LINES)]


def without_code(text: str) -> str:
    """Only the strings, if most lines hold one in the same code. Or else `text`.

    >>> without_code('row[0] = "#.#";\\nrow[1] = "#..";\\nrow[2] = "###";').split()
    ['"#.#"', '"#.."', '"###"']
    """
    codes = Counter((re.sub(r"\d", "", line[1]), line[4]) for line in _IN_CODE.finditer(text) if not _is_word(line[3]))
    if max(codes.values(), default=0) < max(codes.total() / 2, 3):
        return text
    return _IN_CODE.sub(lambda line: '"{}"'.format(line[3].removesuffix(r"\n")), text)


def without_statements(text: str) -> str:
    """Only the lists, if several lines hold one in the same statement. Or else `text`.

    >>> without_statements("m.append([1, 0])\\nm.append([1, 0])\\nm.append([0, 0])").split("\\n")
    ['1, 0', '1, 0', '0, 0']
    """

    def code(line: re.Match[str]) -> str:
        return re.sub(r"\d", "", line[1])

    codes = Counter(map(code, _LIST_IN_CODE.finditer(text)))
    usual = {statement for statement, count in codes.items() if count >= 3}
    return _LIST_IN_CODE.sub(lambda line: line[2] if code(line) in usual else line[0], text) if usual else text


def _is_word(string: str) -> bool:
    return bool(re.search(r"[^\W\d]{2}", string)) and len(set(string)) > len(string) / 2
