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
from mazefill.make.plans import Plan


class Ground(NamedTuple):
    """What a skin is laid on. All is in pixels."""

    cover: Image.Image  # how much of each pixel is wall
    plan: Plan
    corridor: int
    wall: int


def _plain(ground: Ground, dice: Random) -> Painted:
    floor, wall = floor_and_wall(dice)
    return Painted(tinted(ground.cover, floor, wall), floor, wall)


def _sketched(ground: Ground, dice: Random) -> Painted:
    """Pen or pencil: strokes fade, overshoot, fall short of each other and are gone over twice."""
    cover, plan, corridor, width = ground
    ink = dice.choice([(20, 20, 25), (30, 35, 120), (85, 85, 90), (60, 30, 110), (50, 70, 170), (150, 30, 40)])
    paper = hue(dice.choice([0.12, 0.65]), dice.uniform(0, 0.08), 0.97)
    cover = cover.copy()
    draw, careless = ImageDraw.Draw(cover), dice.choice([0, 0.05, 0.2])
    for line in plan.walls:
        tip, way = line[-1], (line[-1] - line[0]) / (abs(line[-1] - line[0]) or 1)
        if dice.random() < careless:
            far = tip + way * corridor * dice.uniform(0.05, 0.25)
            draw.line([tip.real, tip.imag, far.real, far.imag], 255, width)
        elif dice.random() < careless and width < 0.25 * corridor:
            gap = tip - way * (width + 0.05 * corridor)
            draw.circle((gap.real, gap.imag), width / 2 + corridor * dice.uniform(0, 0.05), 0)
        elif dice.random() < careless:
            a, b = (z + way * 1j * dice.uniform(-1, 1) * (width / 2 + 0.07 * corridor) for z in (line[0], tip))
            draw.line([a.real, a.imag, b.real, b.imag], 200, max(width // 2, 1))
    for grain, fade in (corridor, dice.uniform(0.1, 0.7)), (1.5, dice.uniform(0, 0.6)):
        pressure = clouds(cover.size, dice, (round(cover.width / grain), round(cover.height / grain)))
        cover = ImageChops.multiply(cover, pressure.point(lambda v, fade=fade: round(255 - fade * v)))
    sheet = surface(cover.size, paper, 12, dice, dice.choice([0, 0, 0.08]))
    return Painted(Image.composite(Image.new("RGB", cover.size, ink), sheet, cover), paper, blend(ink, paper, 0.2))


def _textured(ground: Ground, dice: Random) -> Painted:
    """Surfaces for wall and floor, perhaps with leafy or rounded edges, an outline, a shadow or a side that shows."""
    cover, _, corridor, width = ground
    floor, wall = floor_and_wall(dice)
    leafy = width >= 4 and dice.random() < 0.35
    if leafy:
        wall = hue(dice.uniform(0.2, 0.38), dice.uniform(0.6, 0.95), dice.uniform(0.35, 0.7))
        floor = dice.choice([WHITE, (225, 205, 160), unlike(dice, wall)])
    if leafy or (width >= 4 and dice.random() < 0.3):
        grain = max(min(width, corridor) * dice.uniform(0.1, 0.3), 1.5)
        rough = np.asarray(clouds(cover.size, dice, (round(cover.width / grain), round(cover.height / grain))))
        soft = np.asarray(cover.filter(ImageFilter.GaussianBlur(0.22 * min(width, corridor))), np.float32)
        cover = Image.fromarray((4 * (soft + leafy * 0.7 * (rough - 128.0) - 128) + 128).clip(0, 255).astype(np.uint8))
    image = surface(cover.size, floor, corridor, dice, dice.choice([0, 0, 0.15, 0.35]))
    drop = max(round(corridor * dice.uniform(0.06, 0.3)), 1)
    step = dice.choice([(1, 1), (0, 1), (-1, 1), (1, 0), (1, -1)])
    if dice.random() < 0.45:
        side = cover
        for k in range(1, drop + 1):
            side = ImageChops.lighter(side, _shifted(cover, k * step[0], k * step[1]))
        side = side.filter(ImageFilter.GaussianBlur(drop / 2)) if dice.random() < 0.5 else side
        image.paste(blend(dice.choice([floor, wall]), BLACK, dice.uniform(0.25, 0.8)), mask=side)
    tops = surface(cover.size, wall, corridor, dice, dice.uniform(0.4, 0.9) if leafy else dice.choice([0, 0.3, 0.7]))
    if width >= 4 and dice.random() < 0.35:
        rim = ImageChops.subtract(cover, cover.filter(ImageFilter.BoxBlur(max(width // 7, 1))), 0.3)
        tops.paste(dice.choice([BLACK, blend(wall, BLACK, 0.5), blend(wall, WHITE, 0.6)]), mask=rim)
    image.paste(tops, mask=cover)
    return Painted(image, floor, wall)


def _neon(ground: Ground, dice: Random) -> Painted:
    floor = hue(dice.random(), dice.uniform(0, 0.7), dice.uniform(0, 0.2))
    wall = unlike(dice, floor, vivid=True)
    cover = ground.cover
    if ground.wall >= 6 and dice.random() < 0.6:  # hollow, as in an arcade game
        cover = ImageChops.subtract(cover, cover.filter(ImageFilter.BoxBlur(max(ground.wall // 7, 1))), 0.25)
    image = tinted(
        cover.filter(ImageFilter.GaussianBlur(ground.corridor / 6)), floor, blend(floor, wall, dice.random())
    )
    image.paste(blend(wall, WHITE, dice.uniform(0, 0.6)), mask=cover)
    return Painted(image, floor, wall)


def _ruled(ground: Ground, dice: Random) -> Painted:
    """The lines between cells show, or the cells differ in colour, as in a program's window."""
    cover, plan, corridor, width = ground
    floor, wall = floor_and_wall(dice)
    image = Image.new("RGB", cover.size, floor)
    draw, tint, share = ImageDraw.Draw(image), any_colour(dice), dice.choice([0, 0, 0.12, 0.3])
    line = dice.choice([blend(floor, wall, dice.uniform(0.1, 0.35))] * 2 + [None]) if corridor > 6 else None
    for cell in plan.cells:
        draw.polygon(
            [(z.real, z.imag) for z in cell], blend(floor, tint, share * dice.choice([0, 1, dice.random()])), line
        )
    if width > corridor:  # whole cells are wall
        seams = Image.new("RGB", cover.size, wall)
        for cell in plan.cells:
            ImageDraw.Draw(seams).polygon([(z.real, z.imag) for z in cell], None, blend(wall, BLACK, 0.5))
        image.paste(seams, mask=cover)
    else:
        image.paste(wall, mask=cover)
    return Painted(image, floor, wall)


def _tiled(ground: Ground, dice: Random) -> Painted:
    """One tile for wall and one for floor. For mazes of blocks."""
    cover, _, side, _ = ground
    floor, wall = floor_and_wall(dice)
    seam = dice.choice([None, BLACK, WHITE, (128, 128, 128), floor, wall, blend(floor, wall, 0.5)])
    seam_width = max(round(side * dice.choice([0.03, 0.06, 0.1, 0.2])), 1) if seam and side >= 6 else 0

    def tile(colour: Colour, strength: float, bevel: bool) -> Image.Image:
        image = surface((side, side), colour, side, dice, strength)
        draw = ImageDraw.Draw(image)
        if bevel:
            draw.line([0, side - 1, side - 1, side - 1, side - 1, 0], blend(colour, BLACK, 0.5), side // 5 + 1)
            draw.line([0, side - 1, 0, 0, side - 1, 0], blend(colour, WHITE, 0.5), side // 5 + 1)
        if seam_width:
            draw.rectangle([0, 0, side, seam_width - 1], seam)
            draw.rectangle([0, 0, seam_width - 1, side], seam)
        return ImageChops.offset(image, -(seam_width // 2))

    floor_tile = tile(floor, dice.choice([0, 0, 0.15, 0.35]), False)
    wall_tile = tile(wall, dice.choice([0, 0, 0.4, 0.8]), dice.random() < 0.2)
    if side >= 10 and dice.random() < 0.2:
        sprite = art.emoji(dice.choice(art.BLOCKS)).resize((side, side), Image.Resampling.BILINEAR)
        floor = unlike(dice, wall := _usual_colour(sprite))
        floor_tile = tile(floor, dice.choice([0, 0.2]), False)
        wall_tile = floor_tile.copy()
        wall_tile.paste(sprite, mask=sprite)
    if side >= 8 and dice.random() < 0.1:  # pellets
        ImageDraw.Draw(floor_tile).circle((side / 2, side / 2), side / 9, unlike(dice, floor))
    return _of_tiles(cover, wall_tile, floor_tile, floor, wall)


def _console(ground: Ground, dice: Random) -> Painted:
    """Walls of characters. For mazes of blocks."""
    cover, _, side, _ = ground
    floor = dice.choice([BLACK, (30, 30, 30), (45, 10, 35), (0, 35, 85), WHITE])
    wall = dice.choice([blend(BLACK if floor == WHITE else WHITE, floor, 0.15), unlike(dice, floor)])
    face, glyph, across = art.font_files("DejaVuSansMono*.ttf"), dice.choice("###█████▓▒X@*■"), dice.choice([1, 2])
    sprite = art.words(glyph, 24, wall, dice.choice(face))
    gap = dice.choice([0, 1, side // 6]) if glyph in "█▓▒" else side // 5
    sprite = sprite.resize((max(side // across - (gap > 1), 1), max(side - gap, 1)), Image.Resampling.BILINEAR)
    floor_tile = Image.new("RGB", (side, side), floor)
    wall_tile = floor_tile.copy()
    for k in range(across):
        wall_tile.paste(sprite, (k * side // across, gap // 2), sprite)
    if dice.random() < 0.2:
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
