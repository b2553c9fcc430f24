"""What a maze stands in: a worksheet, a program's window, a mat, a page of several. Apply these before any wear."""

from dataclasses import replace
from functools import partial
from random import Random

import numpy as np
from PIL import Image, ImageChops, ImageDraw, ImageFilter, ImageOps

from drawing import art, clutter, wear
from drawing.colours import BLACK, WHITE
from drawing.drawn import Colour, Drawn, Floats, effect
from drawing.materials import any_colour, surface, unlike, wallpaper
from drawing.paint import blend, hue, tinted

Box = tuple[int, int, int, int]


@effect
def worksheet(drawn: Drawn) -> Drawn:
    """Add a title, instructions, a line for a name, small print and clip art."""
    rng, side = drawn.rng(), max(drawn.image.size)
    left, top, bottom = (round(side * rng.uniform(0.02, most)) for most in (0.15, 0.35, 0.3))
    page = drawn.padded(left, top, left, bottom)
    image, face = page.image.copy(), art.typeface(rng)
    ink = rng.choice([drawn.wall_colour, unlike(rng, drawn.floor_colour)])
    taken = page.body | (np.asarray(image) != drawn.floor_colour).any(2)
    for x, y in page.ends.astype(int):  # what stands by an end would be a sign
        reach = round(3 * drawn.corridor)
        taken[max(y - reach, 0) : y + reach, max(x - reach, 0) : x + reach] = True

    def place(sprite: Image.Image, x: float, y: float) -> None:
        box = np.s_[
            max(int(y - sprite.height / 2) - 2, 0) : int(y + sprite.height / 2) + 2,
            max(int(x - sprite.width / 2) - 2, 0) : int(x + sprite.width / 2) + 2,
        ]
        if not taken[box].any():
            art.stamp(image, sprite, complex(x, y))
            taken[box] = True

    height = min(top / 2.5, side / 14)
    place(art.words(art.sentence(rng, rng.randint(5, 18)), height, ink, face), image.width / 2, top * 0.35)
    for y in top * 0.8, image.height - bottom * 0.4:
        text = rng.choice([art.sentence(rng, 45), "Name: ______________   Date: ______"])
        place(art.words(text, side / rng.uniform(35, 70), ink, face), image.width * rng.uniform(0.4, 0.6), y)
    line_art = drawn.wall_colour if rng.random() < 0.4 else None
    for _ in range(rng.choice([0, 6, 25])):
        sprite = art.figure(rng, side * rng.uniform(0.05, 0.3), line_art)
        place(sprite, rng.uniform(0, image.width), rng.uniform(0, image.height))
    return page.showing(image)


@effect
def bordered(drawn: Drawn) -> Drawn:
    """Put a ruled or patterned frame round the page, or a picture library's banner under it."""
    rng, unit = drawn.rng(), drawn.corridor + drawn.wall
    page = drawn.padded(*[round(unit * rng.uniform(0.5, 2))] * 4)
    width = max(round(max(page.image.size) * rng.choice([0.004, 0.01, 0.04, 0.08])), 1)
    colour = rng.choice([drawn.wall_colour, unlike(rng, drawn.floor_colour)])
    if rng.random() < 0.2:
        page = replace(page, floor_colour=colour).padded(0, 0, 0, high := page.image.height // 10 + 6)
        label = art.words(art.sentence(rng, 12), high / 3, drawn.floor_colour, art.typeface(rng))
        art.stamp(page.image, label, complex(page.image.width / 4, page.image.height - high / 2))
    else:
        size = page.image.width + 2 * width, page.image.height + 2 * width
        ground = wallpaper(size, unit, rng) if width > 8 else Image.new("RGB", size, colour)
        page = _on(page, ground, width, width)
    return replace(page, floor_colour=drawn.floor_colour).padded(*[rng.choice([0, 0, round(unit)])] * 4)


@effect
def scenery(drawn: Drawn) -> Drawn:
    """Show another colour or a texture wherever the page is blank beyond the maze."""
    rng = drawn.rng()
    blank = ~drawn.body & (np.asarray(drawn.image) == drawn.floor_colour).all(2)
    colour = unlike(rng, drawn.wall_colour) if rng.random() < 0.8 else any_colour(rng)
    ground = surface(drawn.image.size, colour, drawn.corridor, rng, rng.choice([0, 0, 0.4]))
    return replace(drawn, image=Image.composite(ground, drawn.image, Image.fromarray(blank)), floor_colour=colour)


@effect
def cut_out(drawn: Drawn) -> Drawn:
    """Trim the paper close to the maze, and lay it on something that may be as dark as the walls."""
    rng = drawn.rng()
    page = drawn.padded(*[round(2 * drawn.corridor)] * 4)
    kept = page.body | (np.abs(np.asarray(page.image, np.int16) - page.floor_colour).max(2) > 60)
    rim = ImageFilter.BoxBlur(drawn.corridor * rng.uniform(0.1, 0.8))
    paper = Image.fromarray(kept).convert("L").filter(rim).point(lambda cover: min(30 * cover, 255))
    colour = blend(any_colour(rng), BLACK, rng.choice([0, 0.7, 0.9]))
    ground = surface(page.image.size, colour, drawn.corridor, rng, rng.choice([0, 0.3]))
    return replace(page, image=Image.composite(page.image, ground, paper), floor_colour=colour)


@effect
def planted(drawn: Drawn) -> Drawn:
    """Put trees, houses and animals between the roads."""
    rng, image = drawn.rng(), drawn.image.copy()
    sprites = [art.figure(rng, drawn.wall * rng.uniform(0.5, 1.1)) for _ in range(5)]
    deep = np.asarray(Image.fromarray(drawn.walls).convert("L").filter(ImageFilter.BoxBlur(0.3 * drawn.wall))) > 250
    for y, x in rng.sample(spots := np.argwhere(deep).tolist(), min(len(spots), rng.randint(5, 40))):
        art.stamp(image, rng.choice(sprites), complex(x, y))
    return drawn.showing(Image.composite(image, drawn.image, Image.fromarray(drawn.walls)))


@effect
def mat(drawn: Drawn) -> Drawn:
    """Lay the picture on something else, with other things about: a table, a mat, the back of a game."""
    rng, (width, height) = drawn.rng(), drawn.image.size
    left, top, right, bottom = (round(max(width, height) * rng.uniform(0.03, 0.4)) for _ in range(4))
    size, unit = (left + width + right, top + height + bottom), drawn.corridor + drawn.wall
    colour = rng.choice([any_colour(rng), blend(any_colour(rng), BLACK, 0.8)])
    ground = (
        wallpaper(size, 4 * unit, rng) if rng.random() < 0.25 else surface(size, colour, unit, rng, rng.random() / 2)
    )
    for _ in range(rng.randint(0, 6)):
        text = art.words(art.sentence(rng, 7), unit, unlike(rng, colour), art.typeface(rng))
        sprite = rng.choice([text, art.figure(rng, size[0] * rng.uniform(0.1, 0.4))])
        art.stamp(ground, sprite, complex(rng.uniform(0, size[0]), rng.uniform(0, size[1])))
    return replace(_on(drawn, ground, left, top), floor_colour=colour)


@effect
def app(drawn: Drawn) -> Drawn:
    """Show the picture in a program or on a phone, light or dark, among panels, text and buttons."""
    rng, (width, height) = drawn.rng(), drawn.image.size
    row = round(max(width, height, 200) / rng.uniform(14, 34))
    beside = [rng.choice([2, row, round(width * rng.uniform(0.25, 0.8))]) for _ in "lr"]
    above, below = rng.choice([row, 2 * row, 4 * row]) + 2, rng.choice([2, row, 5 * row])
    size = sum(beside) + width, above + height + below
    back = rng.choice([(240, 240, 240), WHITE, (32, 33, 36), BLACK, drawn.floor_colour, any_colour(rng)])
    ground = Image.new("RGB", size, back)
    panels = [(0, above, beside[0], size[1]), (beside[0] + width, above, *size), (0, above + height, *size)]
    for panel in *panels, (0, row, size[0], above):
        controls(ground, panel, row, back, rng)
    draw = ImageDraw.Draw(ground)
    draw.rectangle([0, 0, size[0], row], bar := rng.choice([any_colour(rng), blend(back, (128, 128, 128), 0.3)]))
    art.stamp(
        ground,
        art.words(art.sentence(rng, 12), row / 2.2, unlike(rng, bar), art.typeface(rng)),
        size[0] / 2 + row * 0.5j,
    )
    for k in range(rng.choice([0, 3])):
        draw.circle((row * (0.6 + 0.8 * k), row / 2), row / 4, hue(k / 6, 0.7, 0.95))
    if rng.random() < 0.4:
        edge = rng.choice([1, row // 2])
        draw.rectangle(
            [beside[0] - edge, above - edge, beside[0] + width + edge, above + height + edge], None, unlike(rng, back)
        )
    return replace(_on(drawn, ground, beside[0], above), floor_colour=back)


def controls(image: Image.Image, box: Box, row: int, back: Colour, rng: Random) -> None:
    """Fill `box` with rows of labels, fields and buttons."""
    left, top, right, bottom = box
    draw, face, ink = ImageDraw.Draw(image), art.typeface(rng), WHITE if sum(back) < 380 else BLACK
    for y in range(top + row // 3, bottom - row, round(1.4 * row)) if right - left > 3 * row else ():
        long = min(right - left - row, row * rng.randint(3, 12))
        if rng.random() < 0.4:
            fill = rng.choice([back, any_colour(rng)])
            draw.rounded_rectangle(
                [left + row / 2, y, left + row / 2 + long, y + row], rng.choice([0, 4]), fill, blend(ink, back, 0.5)
            )
        if rng.random() < 0.8:
            label = art.words(art.sentence(rng, int(2.2 * long / row)), row / 2.2, ink, face)
            art.stamp(image, label, complex(left + row + label.width / 2, y + row / 2))


@effect
def thumbnail(drawn: Drawn) -> Drawn:
    """Print the answer small, below the maze."""
    rng = drawn.rng()
    small = wear.rescale(clutter.solved(drawn), rng.uniform(0.18, 0.3)).image
    page = drawn.padded(0, 0, 0, small.height + round(2 * drawn.corridor))
    page.image.paste(
        small.rotate(rng.choice([0, 180])),
        (rng.choice([0, page.image.width - small.width]), page.image.height - small.height),
    )
    return page


@effect
def neighbours(drawn: Drawn) -> Drawn:
    """Put one or three more mazes on the page: this one in a mirror."""
    rng = drawn.rng()
    page = drawn.padded(*[round(drawn.corridor * rng.uniform(0.6, 3))] * 4)
    for axis in rng.choice([[0], [1], [0, 1], [0, 1]]):
        size = page.image.size[1 - axis]
        pixels, walls, body = (
            np.concatenate([a, np.flip(a, axis)], axis) for a in (np.asarray(page.image), page.walls, page.body)
        )
        twin = page.moved(partial(_mirrored, axis=1 - axis, size=size))
        page = replace(
            page,
            image=Image.fromarray(pixels),
            walls=walls,
            body=body,
            crossings=np.concatenate([page.crossings, twin.crossings]),
            more_ends=np.concatenate([page.more_ends, twin.ends, twin.more_ends]),
        )
    return page


@effect
def stock_mark(drawn: Drawn) -> Drawn:
    """Lay a picture library's name over everything, light or dark."""
    rng, image = drawn.rng(), drawn.image.copy()
    colour = rng.choice([WHITE, (128, 128, 128), (128, 128, 128), any_colour(rng)])
    sprite = art.words(art.sentence(rng, 9), image.width / rng.uniform(7, 25), colour, art.typeface(rng))
    opacity = rng.uniform(0.2, 0.55)
    sprite.putalpha(sprite.getchannel("A").point(lambda v: round(v * opacity)))
    sprite = sprite.rotate(rng.choice([0, 30]), Image.Resampling.BILINEAR, expand=True)
    for _ in range(rng.choice([1, 4, 9])):
        art.stamp(image, sprite, complex(rng.uniform(0, image.width), rng.uniform(0, image.height)))
    return drawn.showing(image)


@effect
def notebook(drawn: Drawn) -> Drawn:
    """Rule the paper with lines or squares that take no notice of the maze, and may be nearly as strong as the pen."""
    rng, (width, height) = drawn.rng(), drawn.image.size
    step = max((drawn.corridor + drawn.wall) * rng.uniform(0.4, 1.3), 6)
    lines = Image.new("L", (width, height))
    draw = ImageDraw.Draw(lines)
    for at in np.arange(rng.random() * step, max(width, height), step):
        draw.line([0, at, width, at], 255)
    if (kind := rng.random()) < 0.7:
        turned = ImageOps.fit(lines.transpose(Image.Transpose.TRANSPOSE), lines.size)
        lines = turned if kind < 0.2 else ImageChops.lighter(lines, turned)
    colour = blend(rng.choice([(90, 150, 210), (130, 130, 130), (90, 180, 170)]), WHITE, rng.uniform(0.2, 0.7))
    return drawn.showing(ImageChops.multiply(drawn.image, tinted(lines, WHITE, colour)))


def _on(drawn: Drawn, ground: Image.Image, left: int, top: int) -> Drawn:
    ground.paste(drawn.image, (left, top))
    right, bottom = ground.width - drawn.image.width - left, ground.height - drawn.image.height - top
    return drawn.padded(left, top, right, bottom).showing(ground)


def _mirrored(points: Floats, axis: int, size: int) -> Floats:
    return np.where(np.arange(2) == axis, 2 * size - 1 - points, points)
