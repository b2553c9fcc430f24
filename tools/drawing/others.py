"""Pictures that are no maze, though many have lines, cells and coloured dots."""

import cmath
import math
from collections.abc import Callable
from itertools import accumulate, pairwise
from random import Random

import numpy as np
from PIL import Image, ImageDraw, ImageFilter

from drawing.colours import BLACK, WHITE
from drawing.drawn import Drawn
from drawing.lookalikes import LOOKALIKES
from drawing.marks import arrow
from drawing.paint import Line, Size, Stencil, blend, box, clouds, coarse_plane, hue, prose, spread, tinted


def other(kind: str, seed: int = 0) -> Drawn:
    """Draw one of OTHERS or LOOKALIKES."""
    rng = Random(f"{kind} {seed}")
    image = (OTHERS | LOOKALIKES)[kind](Image.new("RGB", (rng.randint(480, 800), rng.randint(420, 640)), WHITE), rng)
    nowhere, no_points = np.zeros((image.height, image.width), bool), np.empty((0, 2))
    # The widths tell wear how much the picture can take.
    return Drawn(image, nowhere, nowhere, no_points, no_points, 14, 2, WHITE, BLACK, False, seed, (kind,))


def _ruled(xs: list[float], ys: list[float]) -> list[Line]:
    upright = [[complex(x, ys[0]), complex(x, ys[-1])] for x in xs]
    return upright + [[complex(xs[0], y), complex(xs[-1], y)] for y in ys]


def _even(first: float, last: float, gaps: int) -> list[float]:
    return np.linspace(first, last, gaps + 1).tolist()


def _chart(page: Image.Image, rng: Random) -> Image.Image:
    xs, ys = _even(60, page.width - 30, rng.randint(5, 10)), _even(50, page.height - 50, 6)
    page = Stencil(page.size).lines(_ruled(xs, ys), 1).onto(page, BLACK, rng.choice([0, 0.3]))
    bars = rng.random() < 0.4
    for _ in range(1 if bars else rng.randint(2, 4)):
        points, series = [complex(x, rng.uniform(ys[0], ys[-2])) for x in xs], Stencil(page.size)
        for a, b in pairwise(points):
            if bars:
                series.polygon(box(a + 8, complex(b.real - 8, ys[-1])))
            else:
                series.lines([[a, b]], 2).disc(b, 5)
        page = series.onto(page, hue(rng.random(), 0.85, 0.8))
    axes = Stencil(page.size).lines([box(complex(xs[0], ys[0]), complex(xs[-1], ys[-1]))], 1.5)
    for label in [complex(x, ys[-1] + 18) for x in xs] + [complex(35, y) for y in ys]:
        axes.text("".join(rng.choices("12457", k=2)), label, 10)
    return axes.text(prose(rng, 18), complex(page.width / 2, 25), 14).onto(page, BLACK)


def _logo(page: Image.Image, rng: Random) -> Image.Image:
    middle, radius, stencil = complex(page.width / 2, page.height * 0.4), page.height * 0.3, Stencil(page.size)
    corners, turn = rng.choice([3, 4, 6, 48]), rng.uniform(0, math.tau)
    for share in (1, 0.72)[: rng.randint(1, 2)]:
        ring = [middle + cmath.rect(share * radius, turn + math.tau * k / corners) for k in range(corners + 1)]
        stencil.lines([ring], radius / 12)
    stencil.text(rng.choice("SEGMAZ"), middle, radius / 2)
    stencil.text(prose(rng, 7), complex(page.width / 2, page.height * 0.86), page.width / 12)
    return stencil.onto(page, hue(rng.random(), 0.9, rng.uniform(0, 0.8)))


def _text(page: Image.Image, rng: Random) -> Image.Image:
    height, stencil = rng.uniform(9, 22), Stencil(page.size)
    for y in np.arange(40, page.height - 30, height * 1.6):
        stencil.text(prose(rng, int((page.width - 60) / height)), complex(page.width / 2, y), height)
    return stencil.onto(page, BLACK)


def _table(page: Image.Image, rng: Random) -> Image.Image:
    widths = list(accumulate([0] + [rng.uniform(1, 2) for _ in range(rng.randint(3, 7))]))
    xs, ys = [20 + (page.width - 40) * w / widths[-1] for w in widths], _even(20, page.height - 20, rng.randint(7, 15))
    stencil = Stencil(page.size).lines(_ruled(xs, ys), rng.choice([1, 2]))
    for left, right in pairwise(xs):
        for top, bottom in pairwise(ys):
            stencil.text(prose(rng, int((right - left) / 14)), complex(left + right, top + bottom) / 2, 10)
    return stencil.onto(page, BLACK)


def _crossword(page: Image.Image, rng: Random) -> Image.Image:
    edges = _even(20, min(page.size) - 20, rng.choice([9, 13, 15]))
    stencil, step = Stencil(page.size).lines(_ruled(edges, edges), 1.5), edges[1] - edges[0]
    for corner in (complex(x, y) for x in edges[:-1] for y in edges[:-1]):
        if (luck := rng.random()) < 0.2:
            stencil.polygon(box(corner, corner + step * (1 + 1j)))
        elif luck < 0.4:
            stencil.text(rng.choice("12457"), corner + step * (0.25 + 0.3j), step / 4)
    return stencil.onto(page, BLACK)


def _code(page: Image.Image, rng: Random) -> Image.Image:
    side, scale = rng.choice([21, 29, 41]), rng.randint(4, 12)
    code = Image.new("L", (side + 8, side + 8), 255)
    code.paste(Image.frombytes("L", (side, side), bytes(rng.choices([0, 255], k=side**2))), (4, 4))
    for x, y in ((7, 7), (side, 7), (7, side)):
        for reach, shade in ((4, 255), (3, 0), (2, 255), (1, 0)):
            ImageDraw.Draw(code).rectangle((x - reach, y - reach, x + reach, y + reach), shade)
    return code.resize((code.width * scale, code.height * scale), Image.Resampling.NEAREST).convert("RGB")


def _flowchart(page: Image.Image, rng: Random) -> Image.Image:
    stencil, half = Stencil(page.size), complex(52, 22)
    for y in _even(50, page.height - 50, 3):
        row = [complex(x, y) for x in _even(80, page.width - 80, 2)]
        for middle in row:
            stencil.lines([box(middle - half, middle + half)], 2).text(prose(rng, 7), middle, 11)
        for a, b in pairwise(row):
            arrow(stencil, b - half.real - 30, b - half.real).lines([[a + half.real, b - half.real]], 2)
    return stencil.onto(page, hue(rng.random(), 0.8, 0.4))


def _bricks(page: Image.Image, rng: Random) -> Image.Image:
    course, mortar = rng.randint(18, 40), Stencil(page.size)
    for row, y in enumerate(range(0, page.height, course)):
        joints = [[complex(x, y), complex(x, y + course)] for x in range(row % 2 * course, page.width, 2 * course)]
        mortar.lines([[complex(0, y), complex(page.width, y)], *joints], course / 7)
    return mortar.onto(tinted(_rough(page.size, rng), (110, 45, 30), (200, 110, 75)), (215, 210, 200))


def _scene(page: Image.Image, rng: Random) -> Image.Image:
    size, (_, y) = page.size, coarse_plane()
    image = tinted(spread(0.8 + 0.8 * y, size), hue(0.6, 0.6, 0.85), hue(rng.choice([0.08, 0.55]), 0.25, 1))
    image.paste(WHITE, mask=_rough(size, rng).point(lambda v: 3 * max(0, v - 135)))
    image = Stencil(size).disc(complex(rng.uniform(0, size[0]), size[1] / 6), 25).onto(image, (255, 240, 170))
    for level in (0.4, 0.55, 0.75):
        heights = accumulate([level * size[1]] + [rng.uniform(-14, 14) for _ in range(40)])
        ridge = [complex(x, height) for x, height in zip(_even(0, size[0], 40), heights, strict=True)]
        colour = hue(rng.uniform(0.1, 0.55), rng.uniform(0.3, 0.7), rng.uniform(0.5, 0.9))
        land = tinted(_rough(size, rng), blend(colour, BLACK, 0.85), colour)
        image.paste(land, mask=Stencil(size).polygon([*ridge, complex(*size), size[1] * 1j]).mask())
    for _ in range(rng.randint(0, 3)):
        feet = complex(rng.uniform(0, size[0]), size[1] * rng.uniform(0.8, 0.95))
        person = Stencil(size).lines([[feet, feet - 40j]], 20).disc(feet - 60j, 9)
        image = person.onto(image, hue(rng.random(), 0.9, 0.9))
    return image.filter(ImageFilter.GaussianBlur(0.7))


def _rough(size: Size, rng: Random) -> Image.Image:
    """Grey noise with detail at every scale, like rock or foliage."""
    texture = clouds(size, rng, (200, 150))
    for blobs in (60, 20, 6):
        texture = Image.blend(texture, clouds(size, rng, (blobs, blobs)), 0.4)
    return texture


OTHERS: dict[str, Callable[[Image.Image, Random], Image.Image]] = {
    "chart": _chart,
    "logo": _logo,
    "text": _text,
    "table": _table,
    "crossword": _crossword,
    "code": _code,
    "flowchart": _flowchart,
    "bricks": _bricks,
    "scene": _scene,
}
