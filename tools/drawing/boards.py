"""Seeded boards of tiles as games, editors and course projects show them, each with its matrix."""

from dataclasses import replace
from random import Random

import numpy as np
from PIL import Image, ImageDraw

from drawing import clutter, pages, wear
from drawing.colours import BLACK, WHITE
from drawing.drawn import Colour, Drawn, Mask
from drawing.materials import any_colour, surface, unlike
from drawing.mazes import maze
from drawing.paint import blend


def board(seed: int) -> tuple[Drawn, Mask]:
    """Flat, rounded or textured tiles, with or without lines between them, in a window or on a page."""
    rng = Random(f"board {seed}")
    layout = rng.choice(["tiles", "obstacles"])
    cols = rng.randint(9, 32)
    cells, side = (cols, max(round(cols * rng.uniform(0.6, 1.1)), 7)), rng.randint(12, 700 // cols)
    drawn = maze(layout, seed, cells=cells, corridor=side, margin=0, ends="unmarked", outer_wall=rng.random() < 0.6)
    matrix = drawn.walls[side // 2 :: side, side // 2 :: side]

    floor = rng.choice([WHITE, WHITE, BLACK, any_colour(rng)])
    wall = rng.choice([BLACK if sum(floor) > 380 else WHITE, unlike(rng, floor)])
    image = _tiles(matrix, side, floor, wall, rng)
    pen, shape = ImageDraw.Draw(image), rng.choice(["tile", "tile", "disc", "square"])
    for x, y in drawn.ends.tolist():
        reach = side / 2 - 0.5 if shape == "tile" else 0.33 * side
        draw = pen.ellipse if shape == "disc" else pen.rectangle
        draw((x - reach, y - reach, x + reach, y + reach), unlike(rng, floor, wall, vivid=True))
    if line := rng.choice([None, None, wall, blend(floor, wall, 0.3), (128, 128, 128), any_colour(rng)]):
        _rule(image, side, line, rng.choice([1, 1, 2, max(side // 8, 1)]))

    drawn = replace(drawn, image=image, floor_colour=floor, wall_colour=wall, marked=True, signed=(True, True))
    drawn = drawn.padded(*[rng.choice([0, 0, 3, side])] * 4)
    around = rng.choice([[], [clutter.window], [clutter.window], [pages.app], [clutter.title], [clutter.axes]])
    return drawn.then(*around, *(effect for effect in (wear.rescale, wear.jpeg) if rng.random() < 0.35)), matrix


def _tiles(matrix: Mask, side: int, floor: Colour, wall: Colour, rng: Random) -> Image.Image:
    """Every wall is the same sprite. The floor is plain, textured or chequered."""
    look = rng.choice(["flat"] * 4 + ["rounded", "textured", "bevelled"])
    sprite = surface((side, side), wall, side, rng, 0.5 * (look == "textured"))
    if look == "rounded":
        sprite = Image.new("RGB", (side, side), floor)
        ImageDraw.Draw(sprite).rounded_rectangle((1, 1, side - 2, side - 2), side / 6, wall)
    elif look == "bevelled":
        pen, far, width = ImageDraw.Draw(sprite), side - 1, max(side // 5, 2)
        pen.line([(0, far), (0, 0), (far, 0)], blend(wall, WHITE, 0.4), width)
        pen.line([(0, far), (far, far), (far, 0)], blend(wall, BLACK, 0.4), width)
    ground = rng.choice(["plain"] * 4 + ["textured", "chequered"])
    image = surface((side * matrix.shape[1], side * len(matrix)), floor, side, rng, 0.25 * (ground == "textured"))
    for row, col in np.ndindex(matrix.shape):
        if matrix[row, col]:
            image.paste(sprite, (side * col, side * row))
        elif ground == "chequered" and (row + col) % 2:
            image.paste(blend(floor, wall, 0.1), (side * col, side * row, side * (col + 1), side * (row + 1)))
    return image


def _rule(image: Image.Image, side: int, colour: Colour, width: int) -> None:
    for x in range(0, image.width + 1, side):
        image.paste(colour, (x - width // 2, 0, x + width - width // 2, image.height))
    for y in range(0, image.height + 1, side):
        image.paste(colour, (0, y - width // 2, image.width, y + width - width // 2))
