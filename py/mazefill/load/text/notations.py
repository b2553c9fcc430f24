"""The notations that write a maze cell by cell. Each offers its rows, with a character for each cell, or nothing."""

import re
from collections import Counter
from functools import lru_cache
from typing import NamedTuple

from mazefill.load.text.alignment import aligned
from mazefill.load.text.block import UPRIGHT, find_block, has_few_symbols
from mazefill.load.text.lines import Line, Names, sample_of
from mazefill.load.text.unfolding import is_wide
from mazefill.model.errors import InputError
from mazefill.model.messages import Message

_NUMBER = re.compile(r"[+-]?\d{1,9}(?:[.,]\d*+)?(?:[eE][+-]?\d{1,2})?")
_WORDS = {"": " ", "true": "1", "false": "0", "start": "S", "end": "E", "goal": "E", "exit": "E", "finish": "E"}
_RULE = re.compile(r"[|+: ]*+-[-|+: ]*+")  # between the rows of a table with bars
_TAB_STOPS = 8, 4, 2  # columns


class Offer(NamedTuple):
    """A text's rows as one notation reads them."""

    rows: list[Line]  # all of one width
    between: str = ""  # what stands between the cells
    numeric: bool = False  # written in 0 and 1, among which another character may well be a slip
    wall: str = ""  # if the notation says what is wall
    note_on_ends: str = ""  # if it supplies ends that the text does not mark


def separated(lines: list[Line], names: Names, wall: str, max_cells: int) -> Offer | None:
    """Cells with semicolons, tabs, commas, bars or spaces between them."""

    @lru_cache(1000)
    def symbol(field: str) -> str:
        cell = field.strip(" \t\"'`[]{}();,")
        cell = _WORDS.get(cell.lower(), cell)
        if _NUMBER.fullmatch(cell) and not cell.isdigit() and (number := float(cell.replace(",", "."))).is_integer():
            cell = str(int(number))
        return cell if len(cell) == 1 else names[cell]

    def cells(text: str, separator: str) -> str:
        for gap in separator, separator + " ":  # single letters or digits at even steps are many times as quick
            if (plain := text[:: len(gap) + 1]).isalnum() and gap.join(plain) == text:
                return plain
        if separator == "|" and _RULE.fullmatch(text):
            return ""
        return "".join(map(symbol, text.strip(" []{}();,").split() if separator == " " else text.split(separator)))

    sample = sample_of([line.text for line in lines])
    for separator in ";\t,| ":
        if separator not in wall and _is_table(sample, [cells(text, separator) for text in sample], separator, names):
            split = [line._replace(cells=cells(line.text, separator)) for line in lines]
            block = find_block([line for line in split if line.cells.strip()], names, wall, is_table=True)
            padding = " " if separator != " " and separator + " " in block.rows[0].text else ""
            return Offer(aligned(block, max_cells)[0], separator + padding, block.numeric)
    return None


def _is_table(sample: list[str], rows: list[str], separator: str, names: Names) -> bool:
    """Whether most of the lines that could be rows of a maze give `rows` of cells when split at `separator`."""
    written = names.written()
    tally = Counter("".join(row.strip() for row in rows if len(row.strip()) > 1))
    usual = [cell for cell, _ in tally.most_common(2)]
    fitting, others = [], 0
    for text, row in zip(sample, map(str.strip, rows), strict=True):
        if len(row) > 1 and sum(cell in usual or cell not in written for cell in row) >= 0.6 * len(row):
            fitting.append(row)
        elif row and has_few_symbols(text):
            others += 1
    if len(fitting) <= others or separator in ";,":
        return len(fitting) > others
    # Tabs, bars and spaces are parts of drawings too. The pieces of those are runs of wall, or have floor in them.
    pieces = [set(written.get(cell, cell)) for cell in usual]
    if (len(pieces) == 2 and pieces[0] == pieces[1]) or any(" " in piece and len(piece) > 1 for piece in pieces):
        return False
    if separator == "\t":
        return not any(re.fullmatch(r"(\D)\1+", written.get(cell, "")) for cell in usual)
    if len(usual) < 2 or 10 * tally[usual[1]] < tally[usual[0]] or set(UPRIGHT + ":_") & set.union(*pieces):
        return False
    regular, cells = max(Counter(map(len, fitting)).values()), "".join(fitting)
    return 2 * regular > len(fitting) and sum(map(cells.count, usual)) >= 0.7 * len(cells)


def drawn(lines: list[Line], names: Names, wall: str, max_cells: int) -> Offer:
    """A character for each cell. Tabs stand for spaces, up to whichever stops make the most rows line up."""
    texts = _with_square_floor([line.text for line in lines])
    versions = [texts]
    if any("\t" in text for text in texts):
        indent = min(len(text) - len(text.lstrip(" ")) for text in texts if "\t" in text)  # which may have come later
        versions = [[t[:x] + t[x:].expandtabs(stop) for t in texts] for x in sorted({0, indent}) for stop in _TAB_STOPS]
        versions.append([text.replace("\t", "    ") for text in texts])
        lined_up = [max(Counter(len(t.rstrip()) for t in version if t.strip()).values()) for version in versions]
        best = [version for version, count in zip(versions, lined_up, strict=True) if count == max(lined_up)]
        tabbed = {len(line.rstrip()) for text, line in zip(texts, best[0], strict=True) if "\t" in text.strip()}
        if 2 * max(lined_up) > len(texts) or len(tabbed) == 1:  # or else there is no outer wall to line up
            versions = best
    offers, refusals = [], []
    for version in versions:
        try:
            block = find_block([line._replace(cells=t) for line, t in zip(lines, version, strict=True)], names, wall)
            offers.append(Offer(*aligned(block, max_cells), block.numeric))
        except InputError as refusal:
            refusals.append(refusal)
    if not offers:
        raise refusals[0]
    if len({tuple(row.cells for row in offer.rows) for offer in offers}) > 1:
        place = next(line.place for line in offers[0].rows + lines if "\t" in line.text)
        raise InputError(Message("text.tab", place=place))
    return offers[0]


def _with_square_floor(texts: list[str]) -> list[str]:
    """With one space for each cell of floor, if that is typed as two to be as wide as the wall's emoji."""
    ink = "".join(symbol for symbol, _ in Counter("".join(sample_of(texts)).replace(" ", "")).most_common(1))
    if not (ink and is_wide(ink)) or any(" " in text.strip().replace("  ", "") for text in texts if ink in text):
        return texts
    return [text.replace("  ", " ") for text in texts]
