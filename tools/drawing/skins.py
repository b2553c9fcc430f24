"""Richer looks for walls and floor than `colours` has: pens, hedges, tiles, consoles and games."""

from collections.abc import Callable
from random import Random
from typing import NamedTuple

import numpy as np
from PIL import Image, ImageChops, ImageDraw, ImageFilter

from drawing import art
from drawing.colours import BLACK, WHITE, Painted
from drawing.drawn import Colour
from drawing.materials import any_colour, floor_and_wall, repeated, surface, unlike
from drawing.paint import blend, clouds, hue, tinted
from mazefill.make.carving import Plan


class Ground(NamedTuple):
    """What a skin is laid on. All is in pixels."""

    cover: Image.Image  # how much of each pixel is wall
    plan: Plan
    corridor: int
    wall: int


def _plain(ground: Ground, rng: Random) -> Painted:
    floor, wall = floor_and_wall(rng)
    return Painted(tinted(ground.cover, floor, wall), floor, wall)


def _sketched(ground: Ground, rng: Random) -> Painted:
    """Pen or pencil: strokes fade, overshoot, fall short of each other and are gone over twice."""
    cover, plan, corridor, width = ground
    ink = rng.choice([(20, 20, 25), (30, 35, 120), (85, 85, 90), (60, 30, 110), (50, 70, 170), (150, 30, 40)])
    paper = hue(rng.choice([0.12, 0.65]), rng.uniform(0, 0.08), 0.97)
    cover = cover.copy()
    draw, careless = ImageDraw.Draw(cover), rng.choice([0, 0.05, 0.2])
    for line in plan.walls:
        tip, way = line[-1], (line[-1] - line[0]) / (abs(line[-1] - line[0]) or 1)
        if rng.random() < careless:
            far = tip + way * corridor * rng.uniform(0.05, 0.25)
            draw.line([tip.real, tip.imag, far.real, far.imag], 255, width)
        elif rng.random() < careless and width < 0.25 * corridor:
            gap = tip - way * (width + 0.05 * corridor)
            draw.circle((gap.real, gap.imag), width / 2 + corridor * rng.uniform(0, 0.05), 0)
        elif rng.random() < careless:
            a, b = (z + way * 1j * rng.uniform(-1, 1) * (width / 2 + 0.07 * corridor) for z in (line[0], tip))
            draw.line([a.real, a.imag, b.real, b.imag], 200, max(width // 2, 1))
    for grain, fade in (corridor, rng.uniform(0.1, 0.7)), (1.5, rng.uniform(0, 0.6)):
        pressure = clouds(cover.size, rng, (round(cover.width / grain), round(cover.height / grain)))
        cover = ImageChops.multiply(cover, pressure.point(lambda v, fade=fade: round(255 - fade * v)))
    sheet = surface(cover.size, paper, 12, rng, rng.choice([0, 0, 0.08]))
    return Painted(Image.composite(Image.new("RGB", cover.size, ink), sheet, cover), paper, blend(ink, paper, 0.2))


def _textured(ground: Ground, rng: Random) -> Painted:
    """Surfaces for wall and floor, perhaps with leafy or rounded edges, an outline, a shadow or a side that shows."""
    cover, _, corridor, width = ground
    floor, wall = floor_and_wall(rng)
    leafy = width >= 4 and rng.random() < 0.35
    if leafy:
        wall = hue(rng.uniform(0.2, 0.38), rng.uniform(0.6, 0.95), rng.uniform(0.35, 0.7))
        floor = rng.choice([WHITE, (225, 205, 160), unlike(rng, wall)])
    if leafy or (width >= 4 and rng.random() < 0.3):
        grain = max(min(width, corridor) * rng.uniform(0.1, 0.3), 1.5)
        rough = np.asarray(clouds(cover.size, rng, (round(cover.width / grain), round(cover.height / grain))))
        soft = np.asarray(cover.filter(ImageFilter.GaussianBlur(0.22 * min(width, corridor))), np.float32)
        cover = Image.fromarray((4 * (soft + leafy * 0.7 * (rough - 128.0) - 128) + 128).clip(0, 255).astype(np.uint8))
    image = surface(cover.size, floor, corridor, rng, rng.choice([0, 0, 0.15, 0.35]))
    drop = max(round(corridor * rng.uniform(0.06, 0.3)), 1)
    step = rng.choice([(1, 1), (0, 1), (-1, 1), (1, 0), (1, -1)])
    if rng.random() < 0.45:
        side = cover
        for k in range(1, drop + 1):
            side = ImageChops.lighter(side, _shifted(cover, k * step[0], k * step[1]))
        side = side.filter(ImageFilter.GaussianBlur(drop / 2)) if rng.random() < 0.5 else side
        image.paste(blend(rng.choice([floor, wall]), BLACK, rng.uniform(0.25, 0.8)), mask=side)
    tops = surface(cover.size, wall, corridor, rng, rng.uniform(0.4, 0.9) if leafy else rng.choice([0, 0.3, 0.7]))
    if width >= 4 and rng.random() < 0.35:
        rim = ImageChops.subtract(cover, cover.filter(ImageFilter.BoxBlur(max(width // 7, 1))), 0.3)
        tops.paste(rng.choice([BLACK, blend(wall, BLACK, 0.5), blend(wall, WHITE, 0.6)]), mask=rim)
    image.paste(tops, mask=cover)
    return Painted(image, floor, wall)


def _neon(ground: Ground, rng: Random) -> Painted:
    floor = hue(rng.random(), rng.uniform(0, 0.7), rng.uniform(0, 0.2))
    wall = unlike(rng, floor, vivid=True)
    cover = ground.cover
    if ground.wall >= 6 and rng.random() < 0.6:  # hollow, as in an arcade game
        cover = ImageChops.subtract(cover, cover.filter(ImageFilter.BoxBlur(max(ground.wall // 7, 1))), 0.25)
    image = tinted(cover.filter(ImageFilter.GaussianBlur(ground.corridor / 6)), floor, blend(floor, wall, rng.random()))
    image.paste(blend(wall, WHITE, rng.uniform(0, 0.6)), mask=cover)
    return Painted(image, floor, wall)


def _ruled(ground: Ground, rng: Random) -> Painted:
    """The lines between cells show, or the cells differ in colour, as in a program's window."""
    cover, plan, corridor, width = ground
    floor, wall = floor_and_wall(rng)
    image = Image.new("RGB", cover.size, floor)
    draw, tint, share = ImageDraw.Draw(image), any_colour(rng), rng.choice([0, 0, 0.12, 0.3])
    line = rng.choice([blend(floor, wall, rng.uniform(0.1, 0.35))] * 2 + [None]) if corridor > 6 else None
    for cell in plan.cells:
        draw.polygon(
            [(z.real, z.imag) for z in cell], blend(floor, tint, share * rng.choice([0, 1, rng.random()])), line
        )
    if width > corridor:  # whole cells are wall
        seams = Image.new("RGB", cover.size, wall)
        for cell in plan.cells:
            ImageDraw.Draw(seams).polygon([(z.real, z.imag) for z in cell], None, blend(wall, BLACK, 0.5))
        image.paste(seams, mask=cover)
    else:
        image.paste(wall, mask=cover)
    return Painted(image, floor, wall)


def _tiled(ground: Ground, rng: Random) -> Painted:
    """One tile for wall and one for floor. For mazes of blocks."""
    cover, _, side, _ = ground
    floor, wall = floor_and_wall(rng)
    seam = rng.choice([None, BLACK, WHITE, (128, 128, 128), floor, wall, blend(floor, wall, 0.5)])
    seam_width = max(round(side * rng.choice([0.03, 0.06, 0.1, 0.2])), 1) if seam and side >= 6 else 0

    def tile(colour: Colour, strength: float, bevel: bool) -> Image.Image:
        image = surface((side, side), colour, side, rng, strength)
        draw = ImageDraw.Draw(image)
        if bevel:
            draw.line([0, side - 1, side - 1, side - 1, side - 1, 0], blend(colour, BLACK, 0.5), side // 5 + 1)
            draw.line([0, side - 1, 0, 0, side - 1, 0], blend(colour, WHITE, 0.5), side // 5 + 1)
        if seam_width:
            draw.rectangle([0, 0, side, seam_width - 1], seam)
            draw.rectangle([0, 0, seam_width - 1, side], seam)
        return ImageChops.offset(image, -(seam_width // 2))

    floor_tile = tile(floor, rng.choice([0, 0, 0.15, 0.35]), False)
    wall_tile = tile(wall, rng.choice([0, 0, 0.4, 0.8]), rng.random() < 0.2)
    if side >= 10 and rng.random() < 0.2:
        sprite = art.emoji(rng.choice(art.BLOCKS)).resize((side, side), Image.Resampling.BILINEAR)
        floor = unlike(rng, wall := _usual_colour(sprite))
        floor_tile = tile(floor, rng.choice([0, 0.2]), False)
        wall_tile = floor_tile.copy()
        wall_tile.paste(sprite, mask=sprite)
    if side >= 8 and rng.random() < 0.1:  # pellets
        ImageDraw.Draw(floor_tile).circle((side / 2, side / 2), side / 9, unlike(rng, floor))
    return _of_tiles(cover, wall_tile, floor_tile, floor, wall)


def _console(ground: Ground, rng: Random) -> Painted:
    """Walls of characters. For mazes of blocks."""
    cover, _, side, _ = ground
    floor = rng.choice([BLACK, (30, 30, 30), (45, 10, 35), (0, 35, 85), WHITE])
    wall = rng.choice([blend(BLACK if floor == WHITE else WHITE, floor, 0.15), unlike(rng, floor)])
    face, glyph, across = art.font_files("DejaVuSansMono*.ttf"), rng.choice("###█████▓▒X@*■"), rng.choice([1, 2])
    sprite = art.words(glyph, 24, wall, rng.choice(face))
    gap = rng.choice([0, 1, side // 6]) if glyph in "█▓▒" else side // 5
    sprite = sprite.resize((max(side // across - (gap > 1), 1), max(side - gap, 1)), Image.Resampling.BILINEAR)
    floor_tile = Image.new("RGB", (side, side), floor)
    wall_tile = floor_tile.copy()
    for k in range(across):
        wall_tile.paste(sprite, (k * side // across, gap // 2), sprite)
    if rng.random() < 0.2:
        ImageDraw.Draw(floor_tile).circle((side / 2, 0.7 * side), side / 14, wall)
    return _of_tiles(cover, wall_tile, floor_tile, floor, wall)


def _of_tiles(
    cover: Image.Image, wall_tile: Image.Image, floor_tile: Image.Image, floor: Colour, wall: Colour
) -> Painted:
    box = cover.getbbox() or (0, 0, *cover.size)
    tops, ground = (repeated(tile, cover.size, box[:2]) for tile in (wall_tile, floor_tile))
    image = Image.new("RGB", cover.size, floor)
    image.paste(Image.composite(tops, ground, cover).crop(box), box)
    return Painted(image, floor, wall)


def _shifted(image: Image.Image, right: int, down: int) -> Image.Image:
    return image.crop((-right, -down, image.width - right, image.height - down))


def _usual_colour(sprite: Image.Image) -> Colour:
    red, green, blue, _ = np.asarray(sprite.resize((1, 1), Image.Resampling.BOX))[0, 0].tolist()
    return red, green, blue


SKINS: dict[str, Callable[[Ground, Random], Painted]] = {
    "any-colours": _plain,
    "sketched": _sketched,
    "textured": _textured,
    "neon": _neon,
    "ruled": _ruled,
    "tiled": _tiled,
    "console": _console,
}
