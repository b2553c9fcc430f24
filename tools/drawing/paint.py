"""Brushes: smooth strokes, block letters and textures. A point is a complex number, in pixels."""

import colorsys
import math
from collections.abc import Iterable
from random import Random

import numpy as np
from PIL import Image, ImageDraw

from drawing.drawn import Colour, Floats

Line = list[complex]
Size = tuple[int, int]

# Each word is one stroke, and each pair of digits a point on a grid 4 wide and 6 high.
GLYPHS = {
    "A": "062046 1434", "B": "06003041423303 3344453606", "C": "4130100105163645", "D": "00304145360600",
    "E": "40000646 0333", "F": "400006 0333", "G": "41301001051636454323", "H": "0006 4046 0343",
    "I": "1030 2026 1636", "K": "0006 400346", "L": "000646", "M": "0600234046", "N": "06004640",
    "O": "100105163645413010", "P": "06003041423303", "R": "06003041423303 2346", "S": "413010010213334445361605",
    "T": "0040 2026", "U": "000516364540", "V": "002640", "W": "0016233640", "Y": "002340 2326", "Z": "00400646",
    "1": "112026 1636", "2": "01103041420646", "4": "36300444", "5": "400002324345361605", "7": "004016", " ": "",
}  # fmt: skip
ADVANCE = 0.95  # from one letter to the next, in letter heights


def lettering(text: str, middle: complex, height: float) -> list[Line]:
    """The strokes of `text`, centred on `middle`."""
    first = middle - (len(text) - 1) * ADVANCE * height / 2
    return [
        [
            first + height * (place * ADVANCE + complex(int(x) - 2, int(y) - 3) / 6)
            for x, y in zip(stroke[::2], stroke[1::2], strict=True)
        ]
        for place, letter in enumerate(text)
        for stroke in GLYPHS[letter].split()
    ]


def prose(rng: Random, length: int) -> str:
    """Letters and spaces that look like words from afar."""
    return "".join(rng.choices("EEETTAAOOINSHRDLUCMWFGYPB      ", k=length))


class Stencil:
    """A mask with smooth edges, made by drawing it finer than it is used."""

    def __init__(self, size: Size) -> None:
        self._fineness = 3 if size[0] * size[1] < 1e6 else 2
        self._image = Image.new("L", (size[0] * self._fineness, size[1] * self._fineness))
        self._draw = ImageDraw.Draw(self._image)

    def lines(self, lines: Iterable[Line], width: float) -> "Stencil":
        """Add strokes with round ends and corners."""
        for line in lines:
            self._draw.line([self._fine(point) for point in line], 255, max(1, round(width * self._fineness)))
            for point in line if width > 1.5 else ():
                self.disc(point, width / 2)
        return self

    def band(self, line: Line, width: float) -> "Stencil":
        """Add a stroke with flat ends."""
        ways = [b - a for a, b in zip([line[0], *line[:-1]], [*line[1:], line[-1]], strict=True)]
        units = [way / (abs(way) or 1) for way in ways]
        line = [line[0] - 0.4 * units[0], *line[1:-1], line[-1] + 0.4 * units[-1]]  # so that two overlap
        left, right = ([z + side * unit * width / 2 for z, unit in zip(line, units, strict=True)] for side in (1j, -1j))
        return self.polygon(left + right[::-1])

    def disc(self, middle: complex, radius: float) -> "Stencil":
        """Add a filled circle."""
        self._draw.circle(self._fine(middle), max(0, radius * self._fineness - 0.5), 255)
        return self

    def polygon(self, corners: Line) -> "Stencil":
        """Add a filled polygon."""
        self._draw.polygon([self._fine(point) for point in corners], 255)
        return self

    def text(self, text: str, middle: complex, height: float) -> "Stencil":
        """Add block letters."""
        return self.lines(lettering(text, middle, height), max(1, height / 7))

    def mask(self) -> Image.Image:
        """How much of each pixel is covered, from 0 to 255."""
        return self._image.reduce(self._fineness)

    def onto(self, image: Image.Image, colour: Colour, opacity: float = 1) -> Image.Image:
        """A copy of `image` painted through the stencil."""
        painted = image.copy()
        painted.paste(colour, mask=self.mask().point(lambda cover: round(cover * opacity)))
        return painted

    def _fine(self, point: complex) -> tuple[int, int]:
        return math.floor((point.real + 0.5) * self._fineness), math.floor((point.imag + 0.5) * self._fineness)


def box(corner: complex, opposite: complex) -> Line:
    """A closed line round a rectangle."""
    return [corner, complex(opposite.real, corner.imag), opposite, complex(corner.real, opposite.imag), corner]


def hue(turn: float, saturation: float, value: float) -> Colour:
    """The colour at `turn` round the colour wheel, with all three from 0 to 1."""
    red, green, blue = colorsys.hsv_to_rgb(turn % 1, saturation, value)
    return round(255 * red), round(255 * green), round(255 * blue)


def blend(a: Colour, b: Colour, share: float) -> Colour:
    """The colour `share` of the way from a to b."""
    red, green, blue = (round(x + (y - x) * share) for x, y in zip(a, b, strict=True))
    return red, green, blue


def clouds(size: Size, rng: Random, blobs: Size) -> Image.Image:
    """Smooth grey noise with about `blobs` blobs across and down."""
    blobs = (max(2, blobs[0]), max(2, blobs[1]))
    return Image.frombytes("L", blobs, rng.randbytes(blobs[0] * blobs[1])).resize(size, Image.Resampling.BICUBIC)


def tinted(grey: Image.Image, dark: Colour, light: Colour) -> Image.Image:
    """A grey image in the shades between two colours."""
    return Image.composite(Image.new("RGB", grey.size, light), Image.new("RGB", grey.size, dark), grey)


def coarse_plane() -> tuple[Floats, Floats]:
    """Coarse x and y from -1 to 1, on which to work out a smooth field for `spread`."""
    x, y = np.meshgrid(np.linspace(-1, 1, 160), np.linspace(-1, 1, 160))
    return x, y


def spread(field: Floats, size: Size) -> Image.Image:
    """A field with values from 0 to 1, as a grey image of `size`."""
    return Image.fromarray((255 * field.clip(0, 1)).round().astype(np.uint8)).resize(size, Image.Resampling.BILINEAR)
