"""A book's title, in any script. A PDF viewer is only sure to have Helvetica, so other letters are drawn as shapes."""

import re
import unicodedata
from typing import NamedTuple

import numpy as np

from mazefill.export.colours import BLACK
from mazefill.export.pdf import ENCODING
from mazefill.export.scene import Label
from mazefill.masks.morphology import bounds
from mazefill.model.errors import InputError
from mazefill.model.maze import Mask, Maze
from mazefill.model.messages import Message

LONGEST = 100  # characters, which at that are 9 points high
LETTERED_SIZE = 160  # pixels: the size of the font in a lettering, which prints at nearly 600 to the inch
FONTS = (  # which Linux, macOS and Windows come with, the bold ones first
    "DejaVuSans-Bold.ttf", "Arial Bold.ttf", "arialbd.ttf", "FreeSansBold.ttf", "NotoSansCJK-Bold.ttc",
    "msyhbd.ttc", "YuGothB.ttc", "malgunbd.ttf", "NirmalaB.ttf", "LeelaUIb.ttf",
    "Arial Unicode.ttf", "NotoSansCJK-Regular.ttc", "wqy-zenhei.ttc", "DejaVuSans.ttf", "FreeSerif.ttf",
)  # fmt: skip
_WAYS = {"L": "L", "R": "R", "AL": "R", "EN": "N", "AN": "N", "CS": ".", "ES": "."}  # by Unicode's classes
_NARROW, _WIDE = " .,:;!'|()[]-fijltIíìîïÍÌÎÏ", "MWmw@%…—‰™ÆŒæœ¼½¾"


class Title(NamedTuple):
    """The words, and their shapes unless Helvetica has them."""

    text: str
    lettering: Mask | None

    def placed(self, x: float, y: float, size: float, room: float) -> tuple[Label, list[Maze]]:
        """The text and its shapes as blocks, with the baseline from (x, y), and smaller than `size` if need be."""
        if self.lettering is None:
            return Label(self.text, x, y, min(size, room / width_of(self.text or " ")), BLACK), []
        rows, cols = self.lettering.shape
        pixel = min(size / LETTERED_SIZE, room / cols, 1.5 * size / rows)
        xs, ys = x + np.arange(cols + 1) * pixel, y - 0.35 * size + (np.arange(rows + 1) - rows / 2) * pixel
        shapes = Maze(self.lettering, "lattice", (cols, rows), xs, ys, 1, self.lettering)
        as_seen = _left_to_right(self.text)
        return Label(as_seen, x, y, min(2 * cols * pixel / len(as_seen), 1.5 * size), BLACK, shown=False), [shapes]


def title_of(text: str, lettering: Mask | None = None) -> Title:
    """`text` as a title. `lettering` is a picture of it, for a computer on which Python can reach no fonts."""
    text = " ".join(unicodedata.normalize("NFC", text).split())
    if len(text) > LONGEST:
        raise InputError(Message("book.long-title", length=len(text), limit=LONGEST))
    if odd := [letter for letter in text if unicodedata.category(letter) in ("Cc", "Cs")]:
        raise InputError(Message("book.odd-title", code=f"U+{ord(odd[0]):04X}"))
    if text.encode(ENCODING, "ignore").decode(ENCODING) == text:
        return Title(text, None)
    ink = _lettered(text) if lettering is None else np.asarray(lettering, bool)
    if not ink.any():
        raise InputError(Message("book.blank-title"))
    return Title(text, ink[bounds(ink)])


def _left_to_right(text: str) -> str:
    """The characters of a title in the order in which they stand on the page, which is how a PDF holds them.

    Numbers and Latin words run from left to right within a script that runs the other way.

    >>> _left_to_right("\\u05d0\\u05d1 12") == "12 \\u05d1\\u05d0"
    True
    """
    ways = "".join(_WAYS.get(unicodedata.bidirectional(letter), "-") for letter in text)
    leftward = (
        [(0, len(text))] if re.match("[^L]*R", ways) else [run.span() for run in re.finditer("R([^L]*[RN])?", ways)]
    )
    letters = list(text)
    for begin, stop in leftward:
        for run in re.compile(r"L([^R]*[LN])?|N+(\.N+)*").finditer(ways, begin, stop):
            letters[run.start() : run.end()] = reversed(letters[run.start() : run.end()])
        letters[begin:stop] = reversed(letters[begin:stop])
    return "".join(letters)


def width_of(text: str) -> float:
    """No less than the width of `text` in Helvetica Bold of size 1."""
    return sum(0.34 if one in _NARROW else 1 if one in _WIDE else 0.78 if one.isupper() else 0.62 for one in text)


def _lettered(text: str) -> Mask:
    """`text` in the first of this computer's fonts that has all its letters."""
    needed = {letter for letter in text if unicodedata.category(letter) not in ("Zs", "Cf")}
    lacking = [letter for letter in text if letter in needed and not letter.encode(ENCODING, "ignore")]
    joined = any(unicodedata.bidirectional(one) in ("R", "AL") or unicodedata.category(one)[0] == "M" for one in text)
    for name in FONTS:
        try:
            from PIL import Image, ImageDraw, ImageFont

            font = ImageFont.truetype(name, LETTERED_SIZE)
        except (ImportError, OSError):
            continue
        if joined and font.layout_engine != ImageFont.Layout.RAQM:
            raise InputError(
                "The title's script needs its letters joined, which Pillow does only with FriBiDi installed."
            )
        plain = font.font_variant(layout_engine=ImageFont.Layout.BASIC)
        blank = bytes(plain.getmask("\U0010fffd"))  # what the font draws for a letter that it lacks
        if missing := [letter for letter in text if letter in needed and bytes(plain.getmask(letter)) == blank]:
            lacking = min(missing, lacking, key=len)
            continue
        left, top, right, bottom = (round(side) for side in font.getbbox(text))
        image = Image.new("L", (right - left + 1, bottom - top + 1))
        ImageDraw.Draw(image).text((-left, -top), text, 255, font)
        return np.asarray(image) > 127
    raise InputError(
        f"The title cannot be set: I find no font here with “{(lacking or text)[0]}” and its other letters. "
        "Change it, or make the book in the page, which uses the browser's fonts."
    )
