"""Weaves in styles that are kept apart from tuning, to measure the readers on what they have not seen.

A style says which colour a passage has at each distance from its middle line, and how much of the ground it hides.
"""

from collections.abc import Callable
from dataclasses import replace
from itertools import count
from random import Random
from typing import NamedTuple

import numpy as np
from PIL import Image, ImageDraw

from drawing import wear
from drawing.drawn import Drawn, Floats, Mask
from drawing.mazes import maze

MARGIN = 20  # pixels
FINER = 3  # samples along the side of a pixel
ARMS = (1, 0), (0, 1), (-1, 0), (0, -1)


class Palette(NamedTuple):
    """Colours that are plainly unlike each other, as red, green and blue."""

    dark: Floats
    light: Floats
    vivid: Floats  # for each sample, since it may change across the picture


Layer = tuple[Floats, Floats]  # a colour, and how much it covers at each sample
# From the distance to the middle line, in halves of a corridor, to the ground and the layers that lie on it.
Style = Callable[[Floats, Palette], tuple[Floats, list[Layer]]]


def _within(away: Floats, reach: float) -> Floats:
    return (away < reach).astype(float)


def _fading(away: Floats, reach: float) -> Floats:
    return ((reach - away) / (reach - 1)).clip(0, 1)


STYLES: dict[str, Style] = {
    "ink": lambda d, p: (p.light, [(p.dark, _within(d, 1.16)), (p.light, _within(d, 1))]),
    "chalk": lambda d, p: (p.dark, [(p.light, _within(d, 1.2)), (p.dark, _within(d, 1))]),
    "cast shadow": lambda d, p: (p.light, [(p.dark, 0.8 * _fading(d, 1.45)), (p.vivid, _within(d, 1))]),
    "tube": lambda d, p: (
        p.light,
        [(p.dark, _within(d, 1.1)), (p.vivid, (1 - d**4).clip(0)), (p.light, (0.6 - d).clip(0))],
    ),
    "neon": lambda d, p: (
        p.dark,
        [(p.vivid, _fading(d, 1.4)), (p.light, _within(d, 1.05)), (p.dark, _within(d, 0.85))],
    ),
    "kerbs": lambda d, p: (p.vivid, [(p.dark, _within(d, 1.35)), (p.light, _within(d, 1.22)), (p.dark, _within(d, 1))]),
    "metro": lambda d, p: (p.light, [(p.light, _within(d, 1.3)), (p.vivid, _within(d, 0.7))]),
    "sticker": lambda d, p: (p.dark, [(p.light, _within(d, 1.25)), (p.vivid, _within(d, 1))]),
    "cut paper": lambda d, p: (p.dark, [(p.dark, _within(d, 1.35)), (p.light, _within(d, 1))]),
    "hedges": lambda d, p: (p.light, [(p.vivid * 0.6, _within(d, 1.4)), (p.light * 0.9, _within(d, 1))]),
}


def unseen_weave(seed: int) -> Drawn:
    """A weave in one of STYLES, with square, bevelled or round corners, perhaps resized or saved as a JPEG."""
    rng = Random(f"ribbons {seed}")
    name, cells, corridor = [*STYLES][seed % len(STYLES)], rng.randint(6, 20), rng.randint(10, 24)
    gap, ends = round(corridor * rng.uniform(0.5, 1)), rng.choice(["openings", "unmarked"])
    tries = (
        maze("weave", rng.randrange(10**6), cells=cells, corridor=corridor, wall=gap, margin=MARGIN, ends=ends)
        for _ in count()
    )
    drawn = next(each for each in tries if len(each.crossings))
    pitch, first = corridor + gap, MARGIN + (gap - 1) / 2

    # Where each sample lies, in cells, and how far from the middle of its own.
    along = ((np.arange(FINER * drawn.image.width) + 0.5) / FINER - 0.5 - first) / pitch
    cell = np.floor(along).astype(int).clip(0, cells - 1)
    y, x = np.meshgrid(along - cell - 0.5, along - cell - 0.5, indexing="ij")
    arms, is_bridge, is_upright = (each[..., cell[:, None], cell] for each in _shapes(drawn, cells, first))
    norm = rng.choice([1.4, 2, 40])
    reaches = [
        np.where(arm, ((-dx * x - dy * y).clip(0) ** norm + abs(dy * x + dx * y) ** norm) ** (1 / norm), 1)
        for arm, (dx, dy) in zip(arms, ARMS, strict=True)
    ]
    lower = np.where(is_bridge, np.where(is_upright, abs(y), abs(x)), np.min(reaches, 0))
    upper = np.where(is_bridge, np.where(is_upright, abs(x), abs(y)), 1)

    palette = _palette(rng, np.add.outer(along, along) / (2 * cells))
    ground, layers = STYLES[name](2 * pitch / corridor * lower, palette)
    for colour, cover in *layers, *STYLES[name](2 * pitch / corridor * upper, palette)[1]:
        ground = ground + (colour - ground) * cover[..., None]
    image = Image.fromarray(ground.round().astype(np.uint8)).reduce(FINER)
    if ends == "unmarked" and rng.random() < 0.6:
        for (at_x, at_y), paint in zip(drawn.ends.tolist(), ("#0c3", "#e11"), strict=True):
            ImageDraw.Draw(image).circle((at_x, at_y), corridor / 3, paint)
    drawn = replace(drawn, image=image, recipe=("weave", name))
    return drawn.then(*(effect for effect in (wear.rescale, wear.jpeg) if rng.random() < 0.3))


def _shapes(drawn: Drawn, cells: int, first: float) -> tuple[Mask, Mask, Mask]:
    """For each cell, which of ARMS it has, whether it is a bridge, and whether its upper way runs up and down."""
    pitch = drawn.corridor + drawn.wall
    middles = first + (np.arange(cells) + 0.5) * pitch
    floor = np.array(
        [
            ~drawn.walls[np.ix_(*(np.round(middles + step * pitch / 2).astype(int) for step in (dy, dx)))]
            for dx, dy in ARMS
        ]
    )
    is_bridge, is_upright = np.zeros((2, cells, cells), bool)
    for centre, upper in drawn.crossings:
        col, row = ((centre - first) // pitch).astype(int)
        is_bridge[row, col], is_upright[row, col] = True, abs(upper[0] - centre[0]) < 1
        for number, (dx, dy) in enumerate(ARMS):  # its rails may lie on the sides of its cell
            floor[number, row, col] = floor[(number + 2) % 4, row + dy, col + dx] = True
    return floor, is_bridge, is_upright


def _palette(rng: Random, progress: Floats) -> Palette:
    """The vivid colour is one hue, or goes through several as `progress` goes from 0 to 1."""
    dark, light = (np.array([rng.uniform(*span) for _ in "rgb"]) for span in ((0, 45), (225, 255)))
    hue = rng.random() + rng.choice([0, 0, 0.6]) * progress[..., None]
    return Palette(dark, light, 135 + 85 * np.cos(2 * np.pi * (hue + np.arange(3) / 3)))
