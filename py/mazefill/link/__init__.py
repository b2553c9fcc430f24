"""A maze as text that fits in an address: VERSION.LENGTH.PAYLOAD followed by a checksum."""

import base64
import re
import zlib
from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple

from mazefill.link import payload
from mazefill.link.coder import Overflow
from mazefill.link.opening import open_contents
from mazefill.link.sending import Box, as_sent, forms
from mazefill.model import limits
from mazefill.model.errors import InputError
from mazefill.model.maze import Maze, Point
from mazefill.model.messages import Message

__all__ = ["Link", "Refused", "TooLong", "decode", "share"]

VERSION = 2  # of the links that are made; those of version 1 are still opened
ADDRESS_CHARS = 100  # left free for the page's address, which counts towards the limits too

_CHECK_CHARS = 8
_FRAME_CHARS = len("1.9999.") + _CHECK_CHARS
_CUT_SHORT = Message("link.cut-short")


class Refused(InputError):
    """There can be no link to the maze."""


class TooLong(Refused):
    """The maze does not fit in a link."""


class Link(NamedTuple):
    text: str
    coarsened: bool  # whether the walls had to go on a coarser grid


def share(maze: Maze, ends: Sequence[Point], puzzle: bool, crop: Box | None = None) -> Link:
    """A link to `maze` between `ends`, whose picture is the part within `crop`. A puzzle opens with its route hidden.

    A thinned maze goes on a coarser grid if that brings it under one of the two limits and leaves it the same maze.
    """
    if not maze.confirmed:
        raise Refused(Message("link.unsure"))
    fitting = None
    for contents, coarsened in forms(as_sent(maze, ends, crop), puzzle):
        longest = limits.SAFE_LINK_CHARS if fitting else limits.MAX_LINK_CHARS
        with suppress(Overflow):
            data = payload.pack(contents, (longest - ADDRESS_CHARS - _FRAME_CHARS) * 3 // 4)
            fitting = Link(seal(data), coarsened)
            if len(fitting.text) <= limits.SAFE_LINK_CHARS - ADDRESS_CHARS:
                break
    if fitting is None:
        raise TooLong(Message("link.too-big", limit=limits.MAX_LINK_CHARS))
    return fitting


def decode(text: str) -> tuple[Maze, bool]:
    """The maze in a link's text, with its ends, and whether it is a puzzle."""
    contents = payload.unpack(*_unseal(text.strip()))
    return open_contents(contents), contents.puzzle


def seal(data: bytes, version: int = VERSION) -> str:
    """`data` between a version and a length in front, and a checksum behind."""
    body = base64.urlsafe_b64encode(data).decode().rstrip("=")
    return _with_checksum(f"{version}.{len(body)}.{body}")


def _with_checksum(text: str) -> str:
    return f"{text}{zlib.crc32(text.encode()):08x}"  # hex: chat programs drop a - or _ from the end of an address


def _unseal(text: str) -> tuple[bytes, int]:
    version = re.match(r"([0-9]{1,4})\.", text)
    if version and int(version[1]) > VERSION:
        raise InputError(Message("link.later"))
    if len(text) > limits.MAX_LINK_CHARS:
        raise InputError(Message("link.too-long", limit=limits.MAX_LINK_CHARS))
    if re.fullmatch(r"([12](\.[0-9]{0,4})?)?", text):
        raise InputError(_CUT_SHORT)
    # What follows the link's own characters belongs to the sentence that it was pasted in.
    parts = re.match(r"([12])\.([0-9]{1,4})\.([\w-]*)", text, re.ASCII)
    if not parts:
        raise InputError(payload.DAMAGED)
    length, rest, after = int(parts[2]), parts[3], text[parts.end() :]
    if len(rest) < length + _CHECK_CHARS:
        raise InputError(_CUT_SHORT if re.fullmatch(r"([^\w%]|%[0-9A-F]{2})*", after) else payload.DAMAGED)
    link = parts[0].rstrip("_-")
    if link != _with_checksum(text[: parts.start(3) + length]) or length % 4 == 1:
        raise InputError(payload.DAMAGED)
    return base64.urlsafe_b64decode(rest[:length] + "=="), int(parts[1])
