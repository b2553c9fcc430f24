"""What is on the page besides the maze. Apply these before any wear."""

import cmath
import math
from dataclasses import replace
from random import Random

import numpy as np
from PIL import Image, ImageChops, ImageFilter

from drawing.colours import BLACK, WHITE
from drawing.drawn import Drawn, Mask, effect
from drawing.marks import standing_out
from drawing.paint import Stencil, box, hue, prose, tinted

TITLES = ["MAZE 42", "FIND THE WAY OUT", "PUZZLE 17", "HELP THE MOUSE", "LABYRINTH", "LEVEL 5"]


@effect
def bold_rim(drawn: Drawn) -> Drawn:
    """Thicken the outer wall outwards."""
    extra = max(1, round(drawn.corridor * drawn.rng().uniform(0.1, 0.7)))
    page = drawn.padded(extra, extra, extra, extra)
    near_a_wall = np.asarray(Image.fromarray(page.walls).convert("L").filter(ImageFilter.BoxBlur(extra))) > 0
    ways_out = Stencil(page.image.size)
    for (x, y), out in zip(page.ends, page.outward, strict=True):
        ways_out.band([complex(x, y), complex(x, y) + out * (drawn.wall + 2 * extra)], drawn.corridor)
    return _walled(page, near_a_wall & ~page.body & (np.asarray(ways_out.mask()) < 128))


@effect
def half_walled(drawn: Drawn) -> Drawn:
    """Cut off the outer wall on the right and below, as a program does that draws two sides of each cell."""
    rows, cols = np.nonzero(drawn.body)
    right, bottom = drawn.image.width - cols.max() - 1, drawn.image.height - rows.max() - 1
    return drawn.padded(-cols.min(), -rows.min(), -right - round(drawn.wall), -bottom - round(drawn.wall))


@effect
def solid_ground(drawn: Drawn) -> Drawn:
    """Make all the outside wall, so that a maze without openings looks dug out of the page."""
    return _walled(drawn, ~drawn.body)


@effect
def backdrop(drawn: Drawn) -> Drawn:
    """Tint the page round the maze, but not its floor."""
    rng = drawn.rng()
    tint = tinted(Image.fromarray(drawn.body).convert("L"), hue(rng.random(), rng.uniform(0.2, 0.5), 0.95), WHITE)
    return drawn.showing(ImageChops.multiply(drawn.image, tint))


@effect
def axes(drawn: Drawn) -> Drawn:
    """Show the picture as a plotting library would: on white, tightly boxed, with ticks and numbers."""
    width, height = drawn.image.size
    page = replace(drawn, floor_colour=WHITE).padded(50, 20, 25, 40)
    corner, far = complex(49, 19), complex(50 + width, 20 + height)
    stencil = Stencil(page.image.size).lines([box(corner, far)], 1)
    for x in range(52, 50 + width, max(40, width // 6)):
        stencil.lines([[complex(x, far.imag), complex(x, far.imag + 4)]], 1).text("25", complex(x, far.imag + 14), 9)
    for y in range(22, 20 + height, max(40, height // 6)):
        stencil.lines([[complex(45, y), complex(49, y)]], 1).text("17", complex(32, y), 9)
    return page.showing(stencil.onto(page.image, BLACK))


@effect
def window(drawn: Drawn) -> Drawn:
    """Show the picture as a screenshot of a window, whose title bar has three coloured buttons."""
    chrome, text = drawn.rng().sample([(226, 226, 228), (48, 48, 52)], 2)
    page = replace(drawn, floor_colour=chrome).padded(2, 28, 2, 2)
    image = Stencil(page.image.size).text("MAZE", complex(page.image.width / 2 + 30, 14), 9).onto(page.image, text)
    for place, colour in enumerate([(250, 95, 85), (250, 190, 45), (40, 200, 65)]):
        image = Stencil(image.size).disc(complex(15 + 20 * place, 14), 6).onto(image, colour)
    return page.showing(image)


@effect
def title(drawn: Drawn) -> Drawn:
    """Add a heading above and small print below."""
    rng, width = drawn.rng(), drawn.image.width
    height = width / rng.uniform(17, 28)
    above, below = round(height * rng.uniform(2.5, 5)), round(height * rng.uniform(2, 6))
    page = drawn.padded(0, above, 0, below)
    stencil = Stencil(page.image.size).text(rng.choice(TITLES), complex(width / 2, above / 2), height)
    stencil.text(prose(rng, 30), complex(width / 2, page.image.height - below / 2), height / 2.2)
    return page.showing(stencil.onto(page.image, rng.choice([drawn.wall_colour, standing_out(drawn, rng)[0]])))


@effect
def frame(drawn: Drawn) -> Drawn:
    """Rule a border round the page, well clear of the maze."""
    rng = drawn.rng()
    gap = round(max(drawn.corridor, drawn.wall) * rng.uniform(2.5, 4)) + 10
    page = drawn.padded(gap, gap, gap, gap)
    inset = rng.choice([0, 6]) * (1 + 1j)
    border = box(inset, complex(*page.image.size) - (1 + 1j) - inset)
    stencil = Stencil(page.image.size).lines([border], rng.uniform(1.5, 6))
    return page.showing(stencil.onto(page.image, drawn.wall_colour))


@effect
def decoys(drawn: Drawn) -> Drawn:
    """Put coloured shapes in the corners of the page, where they are plainly no ends."""
    rng = drawn.rng()
    radius = max(4, drawn.corridor * rng.uniform(0.4, 1.3))
    gap = round(4 * radius)
    page = drawn.padded(gap, gap, gap, gap)
    image, inset = page.image, 1.6 * radius * (1 + 1j)
    corners = rng.sample(box(inset, complex(*image.size) - inset)[:4], rng.randint(2, 4))
    for corner, colour in zip(corners, standing_out(drawn, rng), strict=False):
        points, dent = rng.choice([(8, 0.71), (10, 0.45), (24, 1)])  # a square, a star or a disc
        shape = [corner + cmath.rect(radius * (dent if k % 2 else 1), math.tau * k / points) for k in range(points)]
        image = Stencil(image.size).polygon(shape).onto(image, colour)
    return page.showing(image)


@effect
def watermark(drawn: Drawn) -> Drawn:
    """Lay faint grey words across everything, as a picture library does."""
    rng, (width, height) = drawn.rng(), drawn.image.size
    stencil, (rows, text) = Stencil((width, height)), rng.choice([(1, "SAMPLE"), (4, "STOCK  STOCK  STOCK")])
    for row in range(rows):
        stencil.text(text, complex(width / 2, height * (row + 0.5) / rows), width / (len(text) + 1))
    opacity = rng.uniform(0.15, 0.35)
    words = stencil.mask().rotate(rng.choice([0, 30]), Image.Resampling.BILINEAR).point(lambda v: round(v * opacity))
    return drawn.showing(Image.composite(Image.new("RGB", words.size, (128, 128, 128)), drawn.image, words))


@effect
def graph_paper(drawn: Drawn) -> Drawn:
    """Rule faint lines under the maze."""
    rng, (width, height) = drawn.rng(), drawn.image.size
    step = max(8, (drawn.corridor + drawn.wall) * rng.choice([1, 1, 0.5, 0.8]))
    rows, cols = np.nonzero(drawn.walls)
    lines = [[complex(0, y), complex(width, y)] for y in np.arange((rows.min() + drawn.wall / 2) % step, height, step)]
    if rng.random() < 0.8:  # otherwise it is lined paper
        lines += [[x, complex(x, height)] for x in np.arange((cols.min() + drawn.wall / 2) % step, width, step)]
    colour = rng.choice([(175, 205, 235), (200, 200, 200), (185, 220, 195)])
    paper = tinted(Stencil((width, height)).lines(lines, 1).mask(), WHITE, colour)
    return drawn.showing(ImageChops.multiply(drawn.image, paper))


@effect
def show_through(drawn: Drawn) -> Drawn:
    """Let the print on the back of the sheet show faintly."""
    back = Image.fromarray(drawn.walls[::-1, ::-1]).convert("L").filter(ImageFilter.GaussianBlur(1.2))
    back = ImageChops.offset(back, round(drawn.corridor / 2), round(drawn.corridor / 3))
    return drawn.showing(ImageChops.multiply(drawn.image, tinted(back, WHITE, (215, 215, 215))))


@effect
def dust(drawn: Drawn) -> Drawn:
    """Scatter specks, each far smaller than a corridor."""
    rng, stencil = drawn.rng(), Stencil(drawn.image.size)
    for point in _spots(~drawn.walls, rng.randint(30, 300), rng):
        stencil.disc(point, rng.uniform(0.5, max(0.6, drawn.corridor / 11)))
    return drawn.showing(stencil.onto(drawn.image, drawn.wall_colour, 0.85))


@effect
def pinholes(drawn: Drawn) -> Drawn:
    """Prick holes in the walls, each far too small to be taken for a passage."""
    rng, stencil = drawn.rng(), Stencil(drawn.image.size)
    for point in _spots(drawn.walls, rng.randint(10, 80), rng):
        stencil.disc(point, rng.uniform(0.6, max(0.7, drawn.corridor / 14)))
    return drawn.showing(stencil.onto(drawn.image, drawn.floor_colour))


@effect
def solved(drawn: Drawn) -> Drawn:
    """Draw the route in, as on a page of answers."""
    rng = drawn.rng()
    line = [complex(x, y) for x, y in drawn.route]
    stencil = Stencil(drawn.image.size).lines([line] if line else [], max(1, drawn.corridor * rng.uniform(0.1, 0.35)))
    return drawn.showing(stencil.onto(drawn.image, standing_out(drawn, rng)[0]))


def _walled(drawn: Drawn, more: Mask) -> Drawn:
    image = drawn.image.copy()
    image.paste(drawn.wall_colour, mask=Image.fromarray(more & ~drawn.walls))
    return replace(drawn, image=image, walls=drawn.walls | more, body=drawn.body | more)


def _spots(mask: Mask, count: int, rng: Random) -> list[complex]:
    rows, cols = np.nonzero(mask)
    return [complex(cols[index], rows[index]) for index in rng.choices(range(len(rows)), k=count)]
