"""More pictures that are no maze, made with fonts and clip art: other puzzles, colouring pages, windows, patterns."""

import cmath
import math
from collections.abc import Callable
from random import Random

from PIL import Image, ImageDraw

from drawing import art, pages
from drawing.colours import BLACK
from drawing.materials import any_colour, surface, wallpaper


def _letter_grid(page: Image.Image, dice: Random) -> Image.Image:
    """A sudoku, a word search or a calendar."""
    count, face, draw = dice.randint(5, 16), art.typeface(dice), ImageDraw.Draw(page)
    step, alphabet = (min(page.size) - 40) / count, dice.choice(["123456789       ", "ETAOINSHRLUC"])
    for k in range(count + 1) if dice.random() < 0.7 else ():
        at, far, width = 20 + k * step, 20 + count * step, 3 if k % 3 == 0 else 1
        draw.line([20, at, far, at], BLACK, width)
        draw.line([at, 20, at, far], BLACK, width)
    for k in range(count**2):
        spot = complex(k % count + 0.5, k // count + 0.5) * step + 20 + 20j
        art.stamp(page, art.words(dice.choice(alphabet), step / 2, BLACK, face), spot)
    return page


def _dartboard(page: Image.Image, dice: Random) -> Image.Image:
    draw, rings, middle = ImageDraw.Draw(page), dice.randint(4, 12), complex(*page.size) / 2
    step, spokes, width = (min(page.size) / 2 - 10) / rings, dice.choice([0, 6, 12]), dice.randint(1, 4)
    for ring in range(1, rings + 1):
        draw.circle((middle.real, middle.imag), ring * step, None, BLACK, width)
        for k in range(count := spokes * 2 ** int(math.log2(ring)) * (ring < rings)):
            a, b = (middle + cmath.rect(r * step, math.tau * k / count) for r in (ring, ring + 1))
            draw.line([a.real, a.imag, b.real, b.imag], BLACK, width)
    return page


def _channel(page: Image.Image, dice: Random) -> Image.Image:
    """One corridor with a few bends and no choice in it, as in a logo."""
    width, stroke, heading = dice.randint(20, 50), dice.randint(2, 10), 1j ** dice.randrange(4)
    line = [complex(*page.size) / 2]
    for _ in range(dice.randint(2, 4)):
        heading *= dice.choice([1j, -1j])
        line.append(line[-1] + heading * width * dice.uniform(2, 5))
    opened = [line[0] + (line[0] - line[1]) / 20, *line[1:-1], line[-1] + (line[-1] - line[-2]) / 20]
    for points, colour, thickness in (line, "black", width + 2 * stroke), (opened, "white", width):
        ImageDraw.Draw(page).line([(z.real, z.imag) for z in points], colour, thickness, "curve")
    return page


def _clip_art(page: Image.Image, dice: Random) -> Image.Image:
    count, line_art = dice.choice([1, 3, 12, 40]), dice.choice([BLACK, None])
    for _ in range(count):
        spot = complex(page.width * dice.uniform(0.2, 0.8), page.height * dice.uniform(0.2, 0.8))
        art.stamp(page, art.figure(dice, 450 / count**0.5, line_art), spot)
    return page


def _document(page: Image.Image, dice: Random) -> Image.Image:
    face, height = art.typeface(dice), dice.choice([7, 12, 20, 45, 80])
    for y in range(30, page.height - 20, round(height * dice.uniform(1.2, 2))):
        art.stamp(
            page, art.words(art.sentence(dice, page.width // height), height, BLACK, face), complex(page.width / 2, y)
        )
    return page


def _window(page: Image.Image, dice: Random) -> Image.Image:
    page.paste(back := any_colour(dice), (0, 0, *page.size))
    for left in range(0, page.width, wide := page.width // dice.randint(1, 4)):
        pages.controls(page, (left, 0, left + wide, page.height), dice.randint(14, 34), back, dice)
    return page


LOOKALIKES: dict[str, Callable[[Image.Image, Random], Image.Image]] = {
    "letter-grid": _letter_grid,
    "dartboard": _dartboard,
    "channel": _channel,
    "clip-art": _clip_art,
    "document": _document,
    "controls": _window,
    "wallpaper": lambda page, dice: wallpaper(page.size, dice.uniform(8, 60), dice),
    "texture": lambda page, dice: surface(page.size, any_colour(dice), dice.uniform(10, 120), dice, 1),
}
