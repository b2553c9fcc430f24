"""The lines above a matrix that mazefill exported."""

import re
from typing import NamedTuple

from mazefill.model.errors import InputError
from mazefill.model.maze import Cell
from mazefill.model.messages import Message
from mazefill.model.symbols import BRIDGED_VERSION, MATRIX_TITLE, UNKNOWN

_HEADER_CHARS = 1000


class Header(NamedTuple):
    version: int = 0  # 0 if there is no header
    size: tuple[int, int] | None = None
    start: Cell | None = None
    end: Cell | None = None
    asks: bool = False  # an end was chosen that is not in the matrix, so no other may take its place
    puzzle: bool = False

    def check(self, width: int, height: int) -> None:
        """Raise InputError unless the header fits a matrix of this size."""
        if self.size and self.size != (width, height):
            said, found = "×".join(map(str, self.size)), f"{width}×{height}"
            raise InputError(Message("text.wrong-size", said=said, found=found))
        if any(cell and (cell[0] >= width or cell[1] >= height) for cell in (self.start, self.end)):
            raise InputError(Message("text.header-end-outside", width=width, height=height))


def read_header(text: str) -> Header:
    head = text[:_HEADER_CHARS].lower()
    title = re.search(rf"{MATRIX_TITLE} (\d+)", head)
    if not title:
        return Header()
    if int(title[1]) > BRIDGED_VERSION:
        raise InputError(Message("text.later-format", version=title[1]))
    pairs = {name: (int(x), int(y)) for name, x, y in re.findall(r"#\s*(size|start|end)\W+?(\d+)[\sx,;]+(\d+)", head)}
    asks, puzzle = (bool(re.search(rf"#\s*{words}", head)) for words in (rf"(?:start|end)\W+{UNKNOWN}", r"puzzle\b"))
    return Header(int(title[1]), pairs.get("size"), pairs.get("start"), pairs.get("end"), asks, puzzle)
