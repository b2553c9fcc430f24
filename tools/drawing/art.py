"""Words and clip art, from fonts that the system has installed. Each comes as a sprite: a small RGBA image."""

import cmath
import math
from functools import cache
from pathlib import Path
from random import Random

from PIL import Image, ImageDraw, ImageFilter, ImageFont, ImageOps

from drawing.drawn import Colour
from drawing.paint import Stencil, prose

FONT_FOLDER = Path("/usr/share/fonts")
PACKAGES = "fonts-noto-color-emoji fonts-symbola fonts-dejavu-core fonts-liberation fonts-comic-neue fonts-freefont-ttf"
TEXT_FONTS = ("DejaVuSans.ttf", "DejaVuSans-Bold.ttf", "Liberation*.ttf", "ComicNeue*.?tf", "FreeSerif*.ttf")
FIGURES = [
    *range(0x1F330, 0x1F394), *range(0x1F3A0, 0x1F3C5), *range(0x1F3E0, 0x1F3F1), *range(0x1F400, 0x1F43F),
    *range(0x1F451, 0x1F48F), *range(0x1F600, 0x1F640), *range(0x1F680, 0x1F6A9), *range(0x1F980, 0x1F992),
    *[0x1F6A9, 0x1F3C1, 0x2B50, 0x1F3C6, 0x1F511, 0x1F6AA, 0x1F6B6, 0x1F3C3] * 6,
]  # fmt: skip
BLOCKS = [0x1F332, 0x1F333, 0x1F335, 0x1F9F1, 0x1FAA8, 0x1F4E6, 0x2B1B, 0x1F7EB, 0x1F7E6, 0x1F525, 0x1F33F]
EMOJI_SIZE = 109  # the one size that the colour font has


@cache
def font_files(pattern: str) -> list[Path]:
    """The installed fonts with such a name."""
    return sorted(FONT_FOLDER.rglob(pattern))


def installed() -> bool:
    """Whether all the fonts are there."""
    return all(map(font_files, (*TEXT_FONTS, "NotoColorEmoji.ttf", "Symbola*.ttf")))


@cache
def _font(path: Path, size: int) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(path, size, layout_engine=ImageFont.Layout.BASIC)


def typeface(rng: Random) -> Path:
    """A font for text."""
    if not installed():
        raise SystemExit(f"Drawing this needs Debian's {PACKAGES}.")
    return rng.choice(font_files(rng.choice(TEXT_FONTS)))


def coloured(cover: Image.Image, colour: Colour) -> Image.Image:
    """A sprite of one colour."""
    sprite = Image.new("RGBA", cover.size, colour)
    sprite.putalpha(cover)
    return sprite


def words(text: str, height: float, colour: Colour, face: Path) -> Image.Image:
    """`text` with letters about `height` high."""
    font = _font(face, max(round(1.3 * height), 5))
    left, top, right, bottom = font.getbbox(text)
    cover = Image.new("L", (int(right - left) + 2, int(bottom - top) + 2))
    ImageDraw.Draw(cover).text((1 - left, 1 - top), text, 255, font)
    return coloured(cover, colour)


def sentence(rng: Random, length: int) -> str:
    """Something that looks like text."""
    text = prose(rng, max(length, 1)).strip() or "A"
    return text if rng.random() < 0.2 else text.capitalize()


@cache
def emoji(code: int) -> Image.Image:
    """A coloured picture."""
    sprite = Image.new("RGBA", (136, 128))
    font = _font(font_files("NotoColorEmoji.ttf")[0], EMOJI_SIZE)
    ImageDraw.Draw(sprite).text((0, 0), chr(code), font=font, embedded_color=True)
    return sprite.crop(sprite.getbbox())


def figure(rng: Random, side: float, line_art: Colour | None = None) -> Image.Image:
    """A piece of clip art that fits in a square: in colours, or as a line drawing in the colour `line_art`."""
    code = rng.choice(FIGURES)
    sprite = words(chr(code), 90, line_art, font_files("Symbola*.ttf")[0]) if line_art else emoji(code)
    if line_art and rng.random() < 0.4:  # with a thick pen
        sprite.putalpha(sprite.getchannel("A").filter(ImageFilter.BoxBlur(1)).point(lambda cover: min(3 * cover, 255)))
    scale = side / max(sprite.size)
    size = max(round(scale * sprite.width), 2), max(round(scale * sprite.height), 2)
    sprite = sprite.resize(size, Image.Resampling.BILINEAR)
    return ImageOps.mirror(sprite) if rng.random() < 0.5 else sprite


def symbol(kind: str, side: float, colour: Colour, rng: Random, heading: complex = 1) -> Image.Image:
    """A dot, ring, square, diamond, star, cross, triangle or arrow that fits in a square, or a blot made by a pen."""
    extent = math.ceil(1.5 * side) + 2
    middle, radius = (extent - 1) / 2 * (1 + 1j), side / 2

    def at(*points: complex) -> list[complex]:
        return [middle + radius * heading * point for point in points]

    def star(count: int, dent: float, rough: float = 0) -> list[complex]:
        reaches = [(dent if k % 2 else 1) - rough * rng.random() for k in range(count)]
        return at(*(cmath.rect(reach, math.tau * k / count) for k, reach in enumerate(reaches)))

    stencil, pen = Stencil((extent, extent)), max(side * rng.uniform(0.06, 0.2), 1)
    shaft, barb = rng.uniform(0.05, 0.3), rng.uniform(0.35, 0.7)
    outlines = {
        "dot": star(24, 1),
        "blot": star(11, 1, 0.35),
        "square": at(1 + 1j, 1 - 1j, -1 - 1j, -1 + 1j),
        "diamond": star(4, 1),
        "star": star(10, 0.45),
        "triangle": at(1, -0.7 + 0.8j, -0.7 - 0.8j),
        "arrow": at(
            1, 0.1 + barb * 1j, 0.1 + shaft * 1j, -1 + shaft * 1j, -1 - shaft * 1j, 0.1 - shaft * 1j, 0.1 - barb * 1j
        ),
    }
    strokes = {
        "ring": [(ring := star(24, 1)) + ring[:1]],
        "cross": [at(-0.8 - 0.8j, 0.8 + 0.8j), at(-0.8 + 0.8j, 0.8 - 0.8j)],
        "line-arrow": [at(-1, 1), at(0.3 + barb * 1j, 1, 0.3 - barb * 1j)],
    }
    if kind in strokes:
        return coloured(stencil.lines(strokes[kind], pen * (0.6 if kind == "line-arrow" else 1)).mask(), colour)
    sprite = coloured(stencil.polygon(outlines[kind]).mask(), colour)
    if side > 9 and rng.random() < 0.2:
        edge = Stencil(sprite.size).lines([outlines[kind] + outlines[kind][:1]], max(side / 16, 1))
        sprite.alpha_composite(coloured(edge.mask(), (0, 0, 0)))
    return sprite


def stamp(image: Image.Image, sprite: Image.Image, middle: complex) -> None:
    """Paste `sprite` on to `image`."""
    image.paste(
        sprite, (round(middle.real - (sprite.width - 1) / 2), round(middle.imag - (sprite.height - 1) / 2)), sprite
    )
