"""Colours that go together, and surfaces to fill walls, floors and pages with."""

import math
from collections.abc import Callable
from random import Random

import numpy as np
from PIL import Image, ImageChops, ImageDraw

from drawing.colours import BLACK, WHITE
from drawing.drawn import Colour
from drawing.paint import Size, blend, clouds, hue, tinted

APART = 110  # the least distance in RGB between two colours that must be told apart


def any_colour(rng: Random) -> Colour:
    """Black, white, a grey, or a pale, dark or vivid colour."""
    saturation, value = rng.choice(
        [
            (0, rng.choice([0, 1, rng.random()])),
            (rng.uniform(0.05, 0.4), rng.uniform(0.85, 1)),
            (rng.uniform(0.2, 0.9), rng.uniform(0.1, 0.5)),
            (rng.uniform(0.5, 1), rng.uniform(0.55, 1)),
        ]
    )
    return hue(rng.random(), saturation, value)


def unlike(rng: Random, *others: Colour, vivid: bool = False) -> Colour:
    """A colour that stands out from all of `others`."""
    while True:
        turn = rng.choice([0, 1 / 3, 0.62, rng.random(), rng.random()])
        colour = hue(turn, rng.uniform(0.55, 1), rng.uniform(0.5, 1)) if vivid else any_colour(rng)
        if all(math.dist(colour, other) > APART for other in others):
            return colour


def floor_and_wall(rng: Random) -> tuple[Colour, Colour]:
    """Mostly the floor is the lighter one."""
    one = rng.choice([WHITE, BLACK, any_colour(rng), any_colour(rng), any_colour(rng)])
    wall, floor = sorted([one, unlike(rng, one)], key=sum)
    return (floor, wall) if rng.random() < 0.65 else (wall, floor)


def repeated(tile: Image.Image, size: Size, origin: Size = (0, 0)) -> Image.Image:
    """Copies of `tile`, one of which has its corner at `origin`."""
    pixels = np.asarray(tile)
    rows, cols = (np.arange(size[1]) - origin[1]) % tile.height, (np.arange(size[0]) - origin[0]) % tile.width
    return Image.fromarray(pixels[rows][:, cols])


def _noise(across: float, down: float) -> Callable[[Size, float, Random], Image.Image]:
    def pattern(size: Size, unit: float, rng: Random) -> Image.Image:
        grain = unit * rng.uniform(0.6, 1.6)
        return clouds(size, rng, (round(size[0] / max(across * grain, 1)), round(size[1] / max(down * grain, 1))))

    return pattern


def _bricks(size: Size, unit: float, rng: Random) -> Image.Image:
    high = max(round(unit * rng.uniform(0.2, 0.5)), 3)
    tile = Image.new("L", (2 * high, 2 * high), 170)
    for line in (0, 0, 2 * high, 0), (0, high, 2 * high, high), (0, 0, 0, high), (high, high, high, 2 * high):
        ImageDraw.Draw(tile).line(line, 0)
    return repeated(tile if rng.random() < 0.6 else ImageChops.invert(tile), size)


def _stones(size: Size, unit: float, rng: Random) -> Image.Image:
    side = max(round(2.5 * unit), 12)
    tile = Image.new("L", (side, side), rng.choice([0, 128]))
    draw, radius = ImageDraw.Draw(tile), max(unit * rng.uniform(0.08, 0.25), 1.5)
    for _ in range(round(rng.uniform(0.1, 0.5) * (side / radius) ** 2)):
        draw.circle((rng.uniform(0, side), rng.uniform(0, side)), radius, rng.randint(100, 255), 20)
    return repeated(tile, size)


def _stripes(size: Size, unit: float, rng: Random) -> Image.Image:
    x, y = np.ogrid[: size[0], : size[1]]
    along = (x * rng.choice([0, 1]) + y) // max(round(unit * rng.uniform(0.08, 0.3)), 1)
    return Image.fromarray(np.ascontiguousarray((along.T % 2 * 200).astype(np.uint8)))


PATTERNS = [
    _noise(0.1, 0.1),
    _noise(0.2, 0.2),
    _noise(0.07, 0.4),
    _noise(0.6, 0.6),
    _noise(8, 8),
    _bricks,
    _stones,
    _stripes,
]


def surface(size: Size, colour: Colour, unit: float, rng: Random, strength: float) -> Image.Image:
    """A texture in shades of `colour`, with details sized for corridors `unit` wide. `strength` is from 0 to 1."""
    if not strength:
        return Image.new("RGB", size, colour)
    light = blend(WHITE, any_colour(rng), 0.5)
    grey = rng.choice(PATTERNS)(size, unit, rng)
    return tinted(grey, blend(colour, BLACK, 0.7 * strength), blend(colour, light, 0.5 * strength))


def wallpaper(size: Size, unit: float, rng: Random) -> Image.Image:
    """A loud pattern, for the frame of a worksheet or the back of a game."""
    side = max(round(unit * rng.uniform(3, 9)), 24)
    tile = Image.new("RGB", (side, side), any_colour(rng))
    draw, edge = ImageDraw.Draw(tile), rng.choice([None, BLACK])
    for _ in range(rng.randint(3, 25)):
        x, y, radius = rng.uniform(0, side), rng.uniform(0, side), side * rng.uniform(0.04, 0.35)
        if rng.random() < 0.6:
            draw.circle((x, y), radius, any_colour(rng), edge, 2)
        else:
            draw.line([x, y, rng.uniform(0, side), rng.uniform(0, side)], any_colour(rng), round(radius / 3) + 1)
    return repeated(tile, size)
