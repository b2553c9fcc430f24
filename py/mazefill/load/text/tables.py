"""The numbers of a table, as programs and spreadsheets write them."""

import re
from collections import Counter

_HEAD = 20_000  # characters in which a decimal comma is looked for
_ZERO_EXPONENT = re.compile(r"[eE][+-]0++(?![\d.])")
_ZERO_DECIMALS = re.compile(r"\.(?<=\d\.)0*+(?![\d.])")
_DECIMAL_COMMA_ROW = re.compile(r'(?:[;\t] ?"?[01],0++"?){2}(?![,\d])')
_FIELD = re.compile(r"(?<![\w.-])(?:-?\d{1,3}|[A-Z]?[a-z]{1,8})(?![\w.])")
_ROW_NUMBER = re.compile(r'[ \t]*+"?(\d{1,6})"?(?:[,;\t]|[ :|]++)')


def whole_numbers(text: str) -> str:
    """Respell 1.0, 1.00e+00, 1,0 (between semicolons) and True as 1, and likewise 0."""
    for word, digit in ("true", "1"), ("false", "0"):
        for spelling in word, word.title(), word.upper():
            if spelling[-2] in text:  # a search for one character is many times as quick
                text = text.replace(spelling, digit)
    if _DECIMAL_COMMA_ROW.search(text[:_HEAD]) and ",1" not in text:
        text = text.replace(",", ".")
    if "+" in text or "-" in text:
        text = _ZERO_EXPONENT.sub("", text)
    return _ZERO_DECIMALS.sub("", text) if "." in text else text


def long_cells(sample: str) -> list[str]:
    """Numbers such as 255 or -1, and words such as wall, where they are cells of a table and not slips."""
    rows = [row for line in sample.split("\n") if len(row := _FIELD.findall(line)) >= 3]
    tally = Counter(cell for row in rows for cell in row)
    if len(rows) < 3 or Counter(map(len, rows)).most_common(1)[0][1] < 0.75 * len(rows):
        return []
    often = [cell for cell, count in tally.items() if count >= max(tally.total() / 5, 8)]
    return [cell for cell in often if (len(set(cell)) > 2 if cell.isalpha() else len(cell) > 1 and cell.strip("01"))]


def unnumbered(lines: list[str]) -> list[str]:
    """The lines without a table's row numbers. Its column numbers are then passed over like any title."""
    filled = [i for i, line in enumerate(lines) if line.strip()]
    if len(filled) < 4 or not (middle := _ROW_NUMBER.match(lines[filled[len(filled) // 2]])) or int(middle[1]) < 2:
        return lines
    zero = len(filled) // 2 - int(middle[1])
    numbers = {
        i: found for n, i in enumerate(filled) if (found := _ROW_NUMBER.match(lines[i])) and int(found[1]) == n - zero
    }
    if len(numbers) < max(4, 0.75 * len(filled)):
        return lines
    # Spaces after a number may be floor, so all rows lose as many as the first one has, up to its wall.
    first = next(iter(numbers))
    gap = numbers[first].end() - numbers[first].end(1)
    cut = {i: lines[i][found.end(1) + gap :] for i, found in numbers.items()}
    return [cut.get(i, "" if i < first else line) for i, line in enumerate(lines)]
