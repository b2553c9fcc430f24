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
from drawing.paint import Stencil, blend, box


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


def worksheet(seed: int, blocked: bool = False) -> Drawn:
    """A ruled board of a few large tiles, with words at its ends, and arrows or pieces on its floor."""
    rng = Random(f"worksheet {seed}")
    cells, side = (rng.randint(6, 10), rng.randint(6, 10)), rng.randint(40, 90)  # with an outer wall, which is cut off
    options = {"margin": 0, "ends": "unmarked", "outer_wall": False, "blocked": blocked}
    drawn = maze("obstacles", seed, cells=cells, corridor=side, **options)  # type: ignore[arg-type]
    floor = rng.choice([WHITE, WHITE, blend(WHITE, any_colour(rng), 0.2)])
    wall = rng.choice([BLACK, unlike(rng, floor)])
    image = Image.new("RGB", drawn.image.size, floor)
    image.paste(wall, mask=Image.fromarray(drawn.walls))
    ink, line, width = rng.choice([BLACK, wall]), rng.choice([BLACK, wall, (128, 128, 128)]), rng.randint(1, 3)
    _rule(image, side, line, width)

    writing, ends = Stencil(image.size), (drawn.ends @ [1, 1j]).tolist()
    for word, end in zip(rng.choice([("START", "END"), ("IN", "OUT"), ("A", "B")]), ends, strict=True):
        writing.text(word, end, side * min(0.75 / len(word), 0.4))
    rows, cols = np.nonzero(~drawn.walls[side // 2 :: side, side // 2 :: side])
    tiles = (side * (cols + 1j * rows) + (side - 1) / 2 * (1 + 1j)).tolist()
    spare = [tile for tile in tiles if min(abs(tile - end) for end in ends) > side / 2]
    for tile in rng.sample(spare, min(rng.randint(1, 3), len(spare) // 3)):
        kind, way = rng.choice(["arrow", "arrow", "word", "piece"]), rng.choice([1, -1, 1j, -1j]) * 0.35 * side
        if kind == "arrow":
            head = [tile + way * corner for corner in (0.5 + 0.4j, 1, 0.5 - 0.4j)]
            writing.lines([[tile - way, tile + way], head], side / 25)
        elif kind == "word":
            writing.text("STOP", tile, 0.18 * side)
        else:
            image = Stencil(image.size).disc(tile, 0.25 * side).onto(image, unlike(rng, floor, wall, vivid=True))

    drawn = replace(drawn, image=writing.onto(image, ink), floor_colour=WHITE, wall_colour=wall, marked=True)
    margin = rng.randint(10, 2 * side)
    drawn = replace(drawn, signed=(True, True)).padded(*[margin] * 4)
    frame = box(margin * (1 + 1j), margin * (1 + 1j) + complex(*image.size))
    drawn = drawn.showing(Stencil(drawn.image.size).lines([frame], width).onto(drawn.image, line))
    return drawn.then(*(effect for effect in (wear.rescale, wear.jpeg) if rng.random() < 0.35))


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
