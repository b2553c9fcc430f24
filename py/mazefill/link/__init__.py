"""A maze as text that fits in an address: VERSION.LENGTH.PAYLOAD followed by a checksum."""

import base64
import re
import zlib
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

import numpy as np

from mazefill import limits
from mazefill.errors import InputError
from mazefill.geometry.matrix import thinned_maze
from mazefill.link import payload
from mazefill.link.coder import Overflow
from mazefill.link.sketch import sketches
from mazefill.maze import Maze, Point

__all__ = ["TooLong", "decode", "encode"]

VERSION = 1
ADDRESS_CHARS = 100  # left free for the page's address, which counts towards the limits too

_CHECK_CHARS = 8
_FRAME_CHARS = len("1.9999.") + _CHECK_CHARS
_CUT_SHORT = "This link has been cut short. Copy all of it, or ask for it to be sent again."


class TooLong(InputError):
    """The maze does not fit in a link."""


def encode(maze: Maze, ends: Sequence[Point], puzzle: bool) -> str:
    """The text of a link to `maze` between `ends`. A puzzle opens with its route hidden.

    A thinned maze goes on a coarser grid if that brings it under one of the two limits and leaves it the same maze.
    """
    both = tuple(ends) if len(ends) == 2 else ()
    maze = replace(maze, ends=both, candidates=both or maze.candidates)
    fitting = None
    for version in sketches(maze):
        if payload.fits(*version.drawn.shape):
            longest = limits.SAFE_LINK_CHARS if fitting else limits.MAX_LINK_CHARS
            with suppress(Overflow):
                fitting = sealed(payload.pack(version, puzzle, (longest - ADDRESS_CHARS - _FRAME_CHARS) * 3 // 4))
                if len(fitting) <= limits.SAFE_LINK_CHARS - ADDRESS_CHARS:
                    break
    if fitting is None:
        raise TooLong(
            f"This maze is too big for a link, which can hold {limits.MAX_LINK_CHARS:,} characters. Send the file."
        )
    return fitting


def decode(text: str) -> tuple[Maze, bool]:
    """The maze in a link's text, with its ends, and whether it is a puzzle."""
    maze, puzzle = payload.unpack(_unsealed(text.strip()))
    if maze.kind == "thinned":
        outside = np.zeros_like(maze.drawn) if maze.outside is None else maze.outside
        thinned = thinned_maze(maze.drawn, outside, maze.xs, maze.ys, maze.size, maze.corridor, maze.ends)
        maze = replace(thinned, candidates=maze.candidates)
    return maze, puzzle


def sealed(data: bytes) -> str:
    """`data` between a version and a length in front, and a checksum behind."""
    body = base64.urlsafe_b64encode(data).decode().rstrip("=")
    return _with_checksum(f"{VERSION}.{len(body)}.{body}")


def _with_checksum(text: str) -> str:
    return f"{text}{zlib.crc32(text.encode()):08x}"  # hex: chat programs drop a - or _ from the end of an address


def _unsealed(text: str) -> bytes:
    version = re.match(r"([0-9]{1,4})\.", text)
    if version and int(version[1]) > VERSION:
        raise InputError("This link was made by a later version of mazefill. Reload the page to update it.")
    if len(text) > limits.MAX_LINK_CHARS:
        raise InputError(f"This link is past the limit of {limits.MAX_LINK_CHARS:,} characters. Ask for the file.")
    if re.fullmatch(r"(1(\.[0-9]{0,4})?)?", text):
        raise InputError(_CUT_SHORT)
    # Punctuation after the link belongs to the sentence that it was pasted in.
    parts = re.fullmatch(r"(1\.([0-9]{1,4})\.([\w-]*))[.,;:!?)\]>…]*", text, re.ASCII)
    if not parts:
        raise InputError(payload.DAMAGED)
    link, length, rest = parts[1], int(parts[2]), parts[3]
    if len(rest) < length + _CHECK_CHARS:
        raise InputError(_CUT_SHORT)
    if link != _with_checksum(link[:-_CHECK_CHARS]) or len(rest) != length + _CHECK_CHARS or length % 4 == 1:
        raise InputError(payload.DAMAGED)
    return base64.urlsafe_b64decode(rest[:length] + "==")
