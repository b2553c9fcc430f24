"""Ways to show the ends of a maze."""

import cmath
import math
from random import Random

from PIL import Image, ImageDraw

from drawing.colours import BLACK
from drawing.drawn import Colour, Drawn
from drawing.paint import ADVANCE, Stencil, blend

GREEN, RED, BLUE = (0, 190, 40), (235, 20, 20), (20, 60, 240)
UNUSUAL = [(255, 140, 0), (170, 30, 200), (0, 190, 220), (250, 205, 0), (255, 90, 180), (130, 20, 20), (120, 230, 130)]
CONTRAST = 140  # the least distance in RGB at which a mark stands out from walls and floor
ROOM_FOR_SIGNS = 4.5  # corridor widths beyond an opening that an arrow, a word or a figure takes
SIGNS = ("arrows", "words", "figures")  # the marks that stand outside an opening


def standing_out(drawn: Drawn, rng: Random) -> list[Colour]:
    """Colours for marks, those unlike both walls and floor first, and of them usually the customary ones."""
    choices = rng.sample([GREEN, RED, BLUE], 3) + UNUSUAL
    if rng.random() < 0.3:
        rng.shuffle(choices)

    def contrast(colour: Colour) -> float:
        return min(CONTRAST, math.dist(colour, drawn.floor_colour), math.dist(colour, drawn.wall_colour))

    return sorted(choices, key=contrast, reverse=True)


def marked(drawn: Drawn, kind: str, outward: list[complex], rng: Random) -> Image.Image:
    """The picture with both ends shown by `kind` of mark."""
    colours = standing_out(drawn, rng)
    if kind in ("arrows", "words", "letters") and rng.random() < 0.5:
        colours = [drawn.wall_colour] * 2
    elif kind in ("arrows", "dots") and rng.random() < 0.2:
        colours = colours[:1] * 2
    letters = rng.choice(["SE", "SF", "SG", "AB"])
    words = rng.choice([("START", "END"), ("IN", "OUT"), ("START", "GOAL")])
    share, gap, image = rng.uniform(0.45, 0.8), rng.uniform(0.1, 0.6), drawn.image.copy()
    width = drawn.corridor
    for index, ((x, y), out, colour) in enumerate(zip(drawn.ends, outward, colours, strict=False)):
        point, stencil = complex(x, y), Stencil(image.size)
        beyond = point + out * (drawn.wall / 2 + gap * width)
        if kind == "squares" or (kind in ("dots", "plugs") and width < 5):
            reach = (width - 1) / 2
            ImageDraw.Draw(image).rectangle([round(v) for v in (x - reach, y - reach, x + reach, y + reach)], colour)
        elif kind == "dots" or (kind == "goal" and not out):
            stencil.disc(point, share * width / 2)
        elif kind == "plugs":
            stencil.disc(point, 0.55 * width)
        elif kind == "letters":
            stencil.text(letters[index], point, 0.55 * width)
        elif kind == "arrows":
            far = beyond + out * 2.2 * width
            arrow(stencil, *((beyond, far) if index else (far, beyond)))
        elif kind == "words":
            height = 0.7 * width
            clearance = abs(out.real) * len(words[index]) * ADVANCE * height / 2 + abs(out.imag) * height
            stencil.text(words[index], beyond + out * clearance, height)
        elif kind == "figures":
            image = _animal(image, beyond + out * 2 * width, 1.1 * width, blend(colour, drawn.floor_colour, 0.4))
        image = stencil.onto(image, colour)
    return Image.composite(drawn.image, image, Image.fromarray(drawn.walls))  # no mark may hide a wall


def arrow(stencil: Stencil, tail: complex, tip: complex) -> Stencil:
    """Add an arrow to `stencil`."""
    step = tip - tail
    stencil.lines([[tail, tail + 0.65 * step]], abs(step) / 8)
    return stencil.polygon([tip, tail + step * (0.58 + 0.2j), tail + step * (0.58 - 0.2j)])


def _animal(image: Image.Image, middle: complex, radius: float, fur: Colour) -> Image.Image:
    """A cartoon face with round ears and a black outline, as on a child's worksheet."""
    pen = max(1, radius / 10)
    for inset, colour in ((0, BLACK), (pen, fur)):
        head = Stencil(image.size).disc(middle, radius - inset)
        for ear in (-0.7 - 0.8j, 0.7 - 0.8j):
            head.disc(middle + ear * radius, radius / 2 - inset)
        image = head.onto(image, colour)
    smile = [middle + cmath.rect(0.6 * radius, step / 2) for step in range(1, 6)]
    face = Stencil(image.size).lines([smile], pen)
    for eye in (-0.35 - 0.2j, 0.35 - 0.2j):
        face.disc(middle + eye * radius, radius / 8)
    return face.onto(image, BLACK)
