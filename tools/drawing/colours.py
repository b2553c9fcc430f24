"""Ways to colour walls and floor. Each takes the walls' cover and their width in pixels."""

from collections.abc import Callable
from random import Random
from typing import NamedTuple

from PIL import Image, ImageChops, ImageFilter

from drawing.drawn import Colour
from drawing.paint import blend, clouds, coarse_plane, hue, spread, tinted

BLACK, WHITE = (0, 0, 0), (255, 255, 255)


class Painted(NamedTuple):
    """A coloured maze, with the colours typical of its floor and walls."""

    image: Image.Image
    floor: Colour
    wall: Colour


def flat(cover: Image.Image, floor: Colour, wall: Colour) -> Painted:
    """Walls of one colour on a floor of another."""
    return Painted(tinted(cover, floor, wall), floor, wall)


def _over(walls: Image.Image, cover: Image.Image, floor: Colour, wall: Colour) -> Painted:
    return Painted(Image.composite(walls, Image.new("RGB", cover.size, floor), cover), floor, wall)


def _black(cover: Image.Image, width: float, rng: Random) -> Painted:
    return flat(cover, WHITE, BLACK)


def _pen(cover: Image.Image, width: float, rng: Random) -> Painted:
    ink = rng.choice([(25, 25, 30), (30, 35, 120), (70, 70, 75), (45, 25, 90)])
    paper = hue(0.12, rng.uniform(0, 0.08), 0.97)
    pressure = clouds(cover.size, rng, (cover.width // 14, cover.height // 14))
    return _over(tinted(pressure, ink, blend(ink, paper, 0.35)), cover, paper, ink)


def _light_on_dark(cover: Image.Image, width: float, rng: Random) -> Painted:
    floor = rng.choice([BLACK, hue(rng.random(), 0.5, rng.uniform(0.1, 0.35))])
    return flat(cover, floor, rng.choice([WHITE, hue(rng.random(), rng.uniform(0.2, 0.8), 1)]))


def _pale(cover: Image.Image, width: float, rng: Random) -> Painted:
    return flat(cover, WHITE, hue(rng.random(), rng.uniform(0, 0.3), rng.uniform(0.7, 0.82)))


def _coloured(cover: Image.Image, width: float, rng: Random) -> Painted:
    floor = rng.choice([WHITE, hue(rng.random(), rng.uniform(0.05, 0.3), rng.uniform(0.9, 1))])
    return flat(cover, floor, hue(rng.random(), rng.uniform(0.7, 1), rng.uniform(0.4, 0.8)))


def _gradient(cover: Image.Image, width: float, rng: Random) -> Painted:
    turn, (x, y) = rng.random(), coarse_plane()
    one, another = hue(turn, 0.9, 0.75), hue(turn + 0.3, 0.9, 0.75)
    walls = tinted(spread(0.5 + 0.35 * x + 0.15 * y, cover.size), one, another)
    return _over(walls, cover, WHITE, blend(one, another, 0.5))


def _many_coloured(cover: Image.Image, width: float, rng: Random) -> Painted:
    side = rng.choice([4, 9, 20])
    patches = Image.new("RGB", (side, side))
    patches.putdata([hue(rng.random(), rng.uniform(0.7, 1), rng.uniform(0.55, 0.9)) for _ in range(side**2)])
    return _over(patches.resize(cover.size, Image.Resampling.NEAREST), cover, (250, 250, 248), (110, 110, 110))


def _hue_only(cover: Image.Image, width: float, rng: Random) -> Painted:
    equally_bright = [((110, 200, 120), (250, 125, 135)), ((235, 170, 60), (120, 190, 255))]
    return flat(cover, *rng.sample(rng.choice(equally_bright), 2))


def _hedge(cover: Image.Image, width: float, rng: Random) -> Painted:
    grains = (cover.width // 3, cover.height // 3)
    leaves = tinted(clouds(cover.size, rng, grains), (30, 85, 30), (105, 165, 65))
    gravel = tinted(clouds(cover.size, rng, grains), (205, 185, 140), (235, 220, 180))
    return Painted(Image.composite(leaves, gravel, cover), (220, 202, 160), (68, 125, 48))


def _outlined(cover: Image.Image, width: float, rng: Random) -> Painted:
    fill = rng.choice([WHITE, hue(rng.random(), 0.45, 0.95), hue(rng.random(), 0.7, 0.85)])
    core = cover.filter(ImageFilter.MinFilter(3 if width < 9 else 5))
    return _over(tinted(core, BLACK, fill), cover, WHITE, BLACK)


def _raised(cover: Image.Image, width: float, rng: Random) -> Painted:
    floor, wall = hue(rng.random(), 0.12, 0.95), hue(rng.random(), 0.65, 0.6)
    drop = max(1, round(width / 3))
    shifted = cover.crop((-drop, -drop, cover.width - drop, cover.height - drop))
    ground = tinted(shifted.filter(ImageFilter.GaussianBlur(drop / 2)), floor, blend(floor, BLACK, 0.35))
    tops = tinted(ImageChops.subtract(cover, shifted), wall, blend(wall, WHITE, 0.35))
    return Painted(Image.composite(tops, ground, cover), floor, wall)


COLOURS: dict[str, Callable[[Image.Image, float, Random], Painted]] = {
    "black": _black,
    "pen": _pen,
    "light-on-dark": _light_on_dark,
    "pale": _pale,
    "coloured": _coloured,
    "gradient": _gradient,
    "many-coloured": _many_coloured,
    "hue-only": _hue_only,
    "hedge": _hedge,
    "outlined": _outlined,
    "raised": _raised,
}
