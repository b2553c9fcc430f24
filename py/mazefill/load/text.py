"""Read a matrix from text, as people type it, paste it from code or save it from a spreadsheet."""

import re
from dataclasses import replace
from itertools import pairwise
from math import dist

import numpy as np

from mazefill import limits
from mazefill.errors import InputError
from mazefill.geometry.border import with_openings, without_margin
from mazefill.load.notation import STRAY_DIGITS, Line, cell_lines
from mazefill.maze import Maze, Point

MATRIX_TITLE = "mazefill matrix"
MATRIX_VERSION = 1

_LETTERS = {"start": "S", "end": "E"}
_ROW = re.compile(r"[01SE]+")
_STRAY = re.compile(r"[^01SE]")
_LONE_DIGIT = re.compile(r"\b[01]\b")
_HOW = "Write rows of 1 and 0, of # and spaces or dots, or of 田 and 口. S and E may mark the ends."
_HEADER_CHARS = 1000
_MOSTLY = 0.75  # the share of a line that makes it a row with a slip in it, or of a row that makes it an outer wall


def from_text(text: str, max_cells: int = limits.MAX_PIXELS) -> Maze:
    """The maze in `text`, with its ends if S and E or an exported header state them.

    >>> maze = from_text("My maze\\n#####\\nS   E\\n#####")
    >>> maze.walls.astype(int).tolist(), maze.ends
    ([[1, 1, 1, 1, 1], [0, 0, 0, 0, 0], [1, 1, 1, 1, 1]], ((0, 1), (4, 1)))
    """
    if not text or text.isspace():
        raise InputError("The text is empty.")
    if "\r" in text:
        text = text.replace("\r\n", "\n").replace("\r", "\n")
    if text.count("\n") > limits.MAX_TEXT_LINES:
        raise InputError(f"This text is past the limit of {limits.MAX_TEXT_LINES:,} lines. Save the maze as a PNG.")
    stated = _header(text[:_HEADER_CHARS])
    rows = _only_maze(_rows(cell_lines(text, max_cells)))
    width, height = len(rows[0].cells), len(rows)
    limits.check_size(width, height, max_cells, "matrix")
    if "size" in stated and stated["size"] != (width, height):
        raise InputError(
            "The header says {}×{}, but the matrix is {}×{}. ".format(*stated["size"], width, height)
            + "Export it again if it was cut short, or correct the size line."
        )
    cells = "".join(row.cells for row in rows)
    walls = np.frombuffer(cells.encode(), np.uint8).reshape(height, width) == ord("1")
    maze = Maze.of_matrix(walls)
    ends = _marked(cells, width) or {name: stated[name] for name in _LETTERS if name in stated}
    if any(x >= width or y >= height for x, y in ends.values()):
        raise InputError(f"The header puts an end outside the {width}×{height} matrix. Correct or remove that line.")
    if len(ends) == 1 and (other := _nearest_other_opening(maze, *ends.values())):
        ends = dict.fromkeys(_LETTERS, other) | ends
    points = tuple(ends.values())
    return replace(maze, ends=points if len(points) == 2 else (), candidates=points)


def _nearest_other_opening(maze: Maze, end: Point) -> Point | None:
    others = (point for point in with_openings(without_margin(maze)).candidates if dist(point, end) > 1.5)
    return min(others, key=lambda point: dist(point, end), default=None)


def _header(head: str) -> dict[str, tuple[int, int]]:
    """The size, start and end that an exported matrix states above its rows."""
    title = re.search(rf"{MATRIX_TITLE} (\d+)", head, re.IGNORECASE)
    if not title:
        return {}
    if int(title[1]) > MATRIX_VERSION:
        raise InputError(f"This matrix is in format {title[1]}, from a later mazefill. Update mazefill to read it.")
    fields = re.findall(r"#\s*(size|start|end)\W+?(\d+)[\sx,;]+(\d+)", head.lower())
    return {name: (int(x), int(y)) for name, x, y in fields}


def _rows(lines: list[Line]) -> list[Line]:
    """The lines that make up the matrix, without the titles and notes above and below it."""
    whole = [i for i, line in enumerate(lines) if _ROW.fullmatch(line.cells) and line.cells.strip("SE")]
    if not whole:
        if lines and _cell_share(longest := max(lines, key=lambda line: len(line.cells))) >= 0.5:
            raise _stray(longest)
        raise InputError(f"This is not a picture, and its text holds no maze. {_HOW}")
    width = sorted(len(lines[i].cells) for i in whole)[len(whole) // 2]
    size = sorted([width, len(whole) - 1])
    if sorted(map(int, re.findall(r"\d{1,9}", lines[whole[0]].text[:40]))) == size and size[0] > 1:
        del whole[0]  # a line such as "11 11" that gives the size
    first, last = whole[0], whole[-1]
    for line in lines[max(first - 1, 0) : first] + lines[last + 1 : last + 2]:
        if _is_spoiled_row(line, width):
            raise _stray(line)
    rows = lines[first : last + 1]
    for row in rows:
        if not _ROW.fullmatch(row.cells):
            raise _stray(row)
        if len(row.cells) != width:
            raise InputError(
                f"{row.place} has {len(row.cells)} cell{'s' * (len(row.cells) > 1)} where the others have {width}. "
                "Make all rows the same length."
            )
    return rows


def _is_spoiled_row(line: Line, width: int) -> bool:
    """Whether a line next to the matrix is a row with a slip in it, rather than a title or a note."""
    if len(_LONE_DIGIT.findall(line.text.partition("# ")[0])) >= max(_MOSTLY * width, 3):
        return True
    if width >= 5 and any(len(run) == width and {"0", "1"} <= set(run) for run in _ROW.findall(line.cells)):
        return True  # a whole row, with words before or after it
    share = _cell_share(line)
    slipped = share >= _MOSTLY or (share >= 0.5 and len(line.cells) == width)
    title = re.search(r"[^\W\d]{3}", line.text) and (share < _MOSTLY or "#" in line.text)  # as in ## Maze ##
    return slipped and share < 1 and not title


def _cell_share(line: Line) -> float:
    return sum(map(line.cells.count, "01SE")) / len(line.cells)


def _stray(line: Line) -> InputError:
    character = _STRAY.search(line.cells)
    found = f"holds {character[0].translate(STRAY_DIGITS)!r}, which is" if character else "is"
    return InputError(f"{line.place} {found} neither wall nor floor. {_HOW}")


def _only_maze(rows: list[Line]) -> list[Line]:
    """Empty lines between rows mean nothing, unless they part two mazes."""
    gaps = [i for i, (above, below) in enumerate(pairwise(rows), 1) if below.number > above.number + 1]
    if 2 * len(gaps) >= len(rows):  # double spacing
        return rows
    for gap in gaps:
        upper, lower = [row.cells for row in rows[:gap]], [row.cells for row in rows[gap:]]
        if upper == lower and gap > 2:  # the map, then the route, as mazefill prints them
            return rows[:gap]
        outer_walls = all(cells.count("1") >= _MOSTLY * len(cells) for cells in (upper[-1], lower[0]))
        if outer_walls and min(len(upper), len(lower)) > 2:
            raise InputError(
                f"{rows[gap].place} seems to begin a second maze. Keep one maze to a file, or remove the empty line."
            )
    return rows


def _marked(cells: str, width: int) -> dict[str, Point]:
    """Where S and E stand."""
    for letter in _LETTERS.values():
        if (count := cells.count(letter)) > 1:
            raise InputError(f"The maze holds {letter} {count} times. Mark one start with S and one end with E.")
    places = {name: cells.find(letter) for name, letter in _LETTERS.items()}
    return {name: (at % width, at // width) for name, at in places.items() if at >= 0}
