"""The tables of walls that courses and robots use. Each gives the four sides of every cell, and becomes a drawing.

Two neighbours both tell of the wall between them, so a table proves itself, and shows where it is spoiled.
"""

import re
from collections import Counter

import numpy as np

from mazefill.load.text.lines import Line, place_of, sample_of
from mazefill.load.text.notations import Offer
from mazefill.model import limits
from mazefill.model.errors import InputError
from mazefill.model.maze import Cell, Ints, Mask
from mazefill.model.messages import Message

_AGREEING = 0.75  # the share of neighbours that agree on their wall, in a table with a slip. By chance half do
_CONTEST_SIDES = 16, 32  # cells
_HEX_ROW = re.compile(r"[0-9A-Fa-f]++")
_HEX_FIELD = re.compile(r"(?i)0x0?[0-9a-f]|1[0-5]|[0-9a-f]")
_PAIR = re.compile(r"(?i)\W*+(?:[a-z]++\W++)?(\d{1,6})\W++(\d{1,6})\W*+")
_DECIMALS = r"(?:\.0*+)?+(?:[eE]\+?0++)?+"  # that a spreadsheet adds to a whole number
_SIX_NUMBERS = re.compile(
    r"\W*+" + r"\W++".join([rf"(\d{{1,6}}){_DECIMALS}"] * 2 + [f"([01]){_DECIMALS}"] * 4) + r"\W*+"
)
_CUT_SHORT = Message("table.cut-short")
_CORNERS = Message("table.corners")
_CENTRE = Message("table.centre")


def hex_digits(lines: list[Line], max_cells: int) -> Offer | None:
    """A digit for each cell, whose bits are walls: north 1, east 2, south 4, west 8. The entry and exit may follow."""
    if len(set("".join(map(_digits, sample_of([line.text for line in lines]))).upper()) - {"0", "1"}) < 2:
        return None
    pairs = {line: (int(pair[1]), int(pair[2])) for line in lines if (pair := _PAIR.fullmatch(line.text))}
    digits = {line: _digits(line.text) for line in lines}
    widths = Counter(len(digits[line]) for line in lines if digits[line] and line not in pairs)
    width = max(widths, key=lambda width: width * widths[width], default=2)
    rows = [line for line in lines if len(digits[line]) == width]
    rows = [line for line in rows if line not in pairs or line.text.count(",") == rows[0].text.count(",")]
    if width * len(rows) < 4:
        return None
    codes = np.frombuffer("".join(digits[line] for line in rows).upper().encode(), np.uint8).reshape(-1, width)
    values = np.where(codes > ord("9"), codes - (ord("A") - 10), codes - ord("0"))
    north, east, south, west = sides = np.stack([values & bit > 0 for bit in (1, 2, 4, 8)])
    outer = min(west[:, 0].mean(), east[:, -1].mean(), max(north[0].mean(), south[-1].mean()))
    if np.append(east[:, :-1] == west[:, 1:], True).mean() < _AGREEING or outer < 0.5:
        return None

    limits.check_size(2 * width + 1, 2 * len(rows) + 1, max_cells, "matrix")
    first, last = rows[0].number, rows[-1].number
    for line in lines:
        like_a_row = digits[line] or (abs(len(line.text) - len(rows[0].text)) <= 1 and " " not in line.text.strip())
        beside = line.number in (first - 1, last + 1) and line not in pairs and like_a_row
        if len(digits[line]) != width and line.text.strip() and (first < line.number < last or beside):
            raise InputError(Message("table.bad-digits", place=line.place, width=width))
    if min(north[0].mean(), south[-1].mean()) < 0.5 and width > 2:
        raise InputError(_CUT_SHORT)
    ends = [line for line in pairs if line.number > last][:2]
    for line in ends:
        if pairs[line][0] >= width or pairs[line][1] >= len(rows):
            raise InputError(Message("table.end-outside", place=line.place, width=width, height=len(rows)))
    numbers = np.repeat([[line.number] for line in rows], width, 1)
    return _drawing(sides, numbers, lines[0].unit, [pairs[line] for line in ends])


def _digits(text: str) -> str:
    """The hex digits of a row, whether they stand together or apart, or as numbers up to 15. Or else nothing."""
    fields = re.findall(r"[^\s,;\"'\[\]{}()]+", text)
    if len(fields) == 1:
        return fields[0] if _HEX_ROW.fullmatch(fields[0]) else ""
    if not all(map(_HEX_FIELD.fullmatch, fields)):
        return ""
    return "".join(f"{int(field):x}" if field.isdigit() else field[-1] for field in fields)


def pyamaze_cells(lines: list[Line], max_cells: int) -> Offer | None:
    """pyamaze's CSV: (row, column) from 1, and then 1 for each open side, in the order of the heading."""
    for at, line in enumerate(lines[:20]):
        heading = [name.strip(' "').upper() for name in re.split("[,;\t]", line.text[:200])]
        if "CELL" in heading and len({*heading} & {*"NESW"}) > 2:
            if not {*heading} >= {*"NESW"}:
                raise InputError(Message("table.bad-heading", place=line.place))
            columns = [heading.index(name) for name in ("CELL", *"NESW")]
            records, numbers = _records([_in_order(one, columns) for one in lines[at + 1 :]])
            places = records[:, 1::-1] - records[:, :2].min(initial=1)
            sides, numbers = _by_cell(places, records[:, 2:] == 0, numbers, max_cells)
            return _drawing(sides, numbers, line.unit, [(0, 0), (sides.shape[2] - 1, sides.shape[1] - 1)], _CORNERS)
    return None


def _in_order(line: Line, columns: list[int]) -> Line:
    """A line of a table with only these `columns`, if it has them. The comma within a cell's brackets parts none."""
    fields = re.split(r"[;\t]|,(?![\s\d]*+\))", line.text)
    return line._replace(text=" ".join(fields[i] for i in columns)) if len(fields) > max(columns) else line


def micromouse_rows(lines: list[Line], max_cells: int) -> Offer | None:
    """X, Y, and then 1 for a wall to the north, east, south and west. Y counts upwards."""
    sample = sample_of([line.text for line in lines])
    places = [found.group(1, 2) for text in sample if (found := _SIX_NUMBERS.fullmatch(text))]
    # In a matrix of 0 and 1 that is six wide, the first two columns repeat themselves, or else break the outer wall.
    if len(places) < max(4, len(sample) / 2) or len(set(places)) < 0.9 * len(places):
        return None
    records, numbers = _records(lines)
    places_up = records[:, :2] - records[:, :2].min()
    places_up[:, 1] = places_up[:, 1].max() - places_up[:, 1]
    sides, numbers = _by_cell(places_up, records[:, 2:] == 1, numbers, max_cells)
    (north, east, south, west), (rows, cols) = sides, numbers.shape
    if len(places) == 4 and not np.concatenate([north[0], east[:, -1], south[-1], west[:, 0]]).all():
        return None
    x, y = cols // 2, rows // 2
    has_room = not (north[y, x - 1 : x + 1] | west[y - 1 : y + 1, x]).any()
    if rows == cols and rows in _CONTEST_SIDES and has_room:
        goals = [(x - 1, y - 1), (x, y - 1), (x - 1, y), (x, y)]
        return _drawing(sides, numbers, lines[0].unit, [(0, rows - 1), *goals], _CENTRE)
    return _drawing(sides, numbers, lines[0].unit, [(0, 0), (cols - 1, rows - 1)], _CORNERS)


def _records(lines: list[Line]) -> tuple[Ints, Ints]:
    """The six numbers of each line from the first that has them to the last, and the numbers of those lines."""
    found = {line: record.groups() for line in lines if (record := _SIX_NUMBERS.fullmatch(line.text))}
    numbers = [line.number for line in found]
    for line in lines:
        among = (numbers and numbers[0] < line.number < numbers[-1]) or len(re.findall(r"\d+", line.text)) > 4
        if line not in found and among and re.search(r"\d", line.text):
            raise InputError(Message("table.bad-record", place=line.place))
    if not found:
        raise InputError(Message("table.no-cells"))
    return np.array([[*map(int, record)] for record in found.values()]), np.array(numbers)


def _by_cell(places: Ints, walls: Mask, numbers: Ints, max_cells: int) -> tuple[Mask, Ints]:
    """The records as 4 × rows × columns sides, and the number of each cell's line."""
    cols, rows = (places.max(0) + 1).tolist()
    if cols * rows != len(places) or len(np.unique(places, axis=0)) != len(places):
        raise InputError(Message("table.missing-cells", cols=cols, rows=rows))
    limits.check_size(2 * cols + 1, 2 * rows + 1, max_cells, "matrix")
    order = np.lexsort(places.T)
    return walls[order].T.reshape(4, rows, cols), numbers[order].reshape(rows, cols)


def _drawing(sides: Mask, numbers: Ints, unit: str, ends: list[Cell], note: str = "") -> Offer:
    """The maze in # and spaces, with cell n at 2n + 1. `ends` are the start and then the goals."""
    north, east, south, west = sides
    differs = np.zeros(numbers.shape, bool)
    differs[:, 1:] |= east[:, :-1] != west[:, 1:]
    differs[1:] |= south[:-1] != north[1:]
    if differs.any():
        place = place_of(unit, numbers[differs].min())
        raise InputError(Message("table.disagrees", place=place))
    if note and not (east[:, -1].any() and south[-1].any() and north[0].any() and west[:, 0].any()):
        raise InputError(_CUT_SHORT)
    walls = np.ones((2 * len(north) + 1, 2 * north.shape[1] + 1), bool)
    walls[1::2, 1::2] = False
    walls[:-1:2, 1::2], walls[-1, 1::2], walls[1::2, :-1:2], walls[1::2, -1] = north, south[-1], west, east[:, -1]
    symbols = np.where(walls, np.uint8(ord("#")), np.uint8(ord(" ")))
    for index, (x, y) in enumerate(ends):
        symbols[2 * y + 1, 2 * x + 1] = ord("E" if index else "S")
    rows = [Line(unit, y, "", row.tobytes().decode()) for y, row in enumerate(symbols, 1)]
    return Offer(rows, wall="#", note_on_ends=note)
