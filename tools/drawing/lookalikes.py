"""More pictures that are no maze, made with fonts and clip art: other puzzles, colouring pages, windows, patterns."""

import cmath
import math
from collections.abc import Callable
from itertools import product
from random import Random

from PIL import Image, ImageDraw

from drawing import art, pages
from drawing.colours import BLACK
from drawing.materials import any_colour, surface, wallpaper


def _letter_grid(page: Image.Image, rng: Random) -> Image.Image:
    """A sudoku, a word search or a calendar."""
    count, face, draw = rng.randint(5, 16), art.typeface(rng), ImageDraw.Draw(page)
    step, alphabet = (min(page.size) - 40) / count, rng.choice(["123456789       ", "ETAOINSHRLUC"])
    for k in range(count + 1) if rng.random() < 0.7 else ():
        at, far, width = 20 + k * step, 20 + count * step, 3 if k % 3 == 0 else 1
        draw.line([20, at, far, at], BLACK, width)
        draw.line([at, 20, at, far], BLACK, width)
    for k in range(count**2):
        spot = complex(k % count + 0.5, k // count + 0.5) * step + 20 + 20j
        art.stamp(page, art.words(rng.choice(alphabet), step / 2, BLACK, face), spot)
    return page


def _dartboard(page: Image.Image, rng: Random) -> Image.Image:
    draw, rings, middle = ImageDraw.Draw(page), rng.randint(4, 12), complex(*page.size) / 2
    step, spokes, width = (min(page.size) / 2 - 10) / rings, rng.choice([0, 6, 12]), rng.randint(1, 4)
    for ring in range(1, rings + 1):
        draw.circle((middle.real, middle.imag), ring * step, None, BLACK, width)
        for k in range(count := spokes * 2 ** int(math.log2(ring)) * (ring < rings)):
            a, b = (middle + cmath.rect(r * step, math.tau * k / count) for r in (ring, ring + 1))
            draw.line([a.real, a.imag, b.real, b.imag], BLACK, width)
    return page


def _channel(page: Image.Image, rng: Random) -> Image.Image:
    """One corridor with a few bends and no choice in it, as in a logo."""
    width, stroke, heading = rng.randint(20, 50), rng.randint(2, 10), 1j ** rng.randrange(4)
    line = [complex(*page.size) / 2]
    for _ in range(rng.randint(2, 4)):
        heading *= rng.choice([1j, -1j])
        line.append(line[-1] + heading * width * rng.uniform(2, 5))
    opened = [line[0] + (line[0] - line[1]) / 20, *line[1:-1], line[-1] + (line[-1] - line[-2]) / 20]
    for points, colour, thickness in (line, "black", width + 2 * stroke), (opened, "white", width):
        ImageDraw.Draw(page).line([(z.real, z.imag) for z in points], colour, thickness, "curve")
    return page


def _pegboard(page: Image.Image, rng: Random) -> Image.Image:
    """Rows of dots or squares, with floor all round each."""
    draw, step = ImageDraw.Draw(page), rng.randint(14, 50)
    size, shape = round(step * rng.uniform(0.25, 0.6)), rng.choice([draw.rectangle, draw.ellipse])
    for x, y in product(*(range(30, side - 30 - size, step) for side in page.size)):
        shape((x, y, x + size, y + size), BLACK)
    if rng.random() < 0.5:
        draw.rectangle((30 + size - step, 30 + size - step, x + step, y + step), None, BLACK, 3)
    return page


def _clip_art(page: Image.Image, rng: Random) -> Image.Image:
    count, line_art = rng.choice([1, 3, 12, 40]), rng.choice([BLACK, None])
    for _ in range(count):
        spot = complex(page.width * rng.uniform(0.2, 0.8), page.height * rng.uniform(0.2, 0.8))
        art.stamp(page, art.figure(rng, 450 / count**0.5, line_art), spot)
    return page


def _document(page: Image.Image, rng: Random) -> Image.Image:
    face, height = art.typeface(rng), rng.choice([7, 12, 20, 45, 80])
    for y in range(30, page.height - 20, round(height * rng.uniform(1.2, 2))):
        art.stamp(
            page, art.words(art.sentence(rng, page.width // height), height, BLACK, face), complex(page.width / 2, y)
        )
    return page


def _window(page: Image.Image, rng: Random) -> Image.Image:
    page.paste(back := any_colour(rng), (0, 0, *page.size))
    for left in range(0, page.width, wide := page.width // rng.randint(1, 4)):
        pages.controls(page, (left, 0, left + wide, page.height), rng.randint(14, 34), back, rng)
    return page


LOOKALIKES: dict[str, Callable[[Image.Image, Random], Image.Image]] = {
    "letter-grid": _letter_grid,
    "dartboard": _dartboard,
    "channel": _channel,
    "pegboard": _pegboard,
    "clip-art": _clip_art,
    "document": _document,
    "controls": _window,
    "wallpaper": lambda page, rng: wallpaper(page.size, rng.uniform(8, 60), rng),
    "texture": lambda page, rng: surface(page.size, any_colour(rng), rng.uniform(10, 120), rng, 1),
}
