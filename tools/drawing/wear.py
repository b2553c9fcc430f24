"""What printing, scanning, photographing and sharing do to a picture. An option left out is chosen by the seed."""

import io
import math
from dataclasses import replace
from itertools import pairwise
from random import Random

import numpy as np
from PIL import Image, ImageChops, ImageFilter

from drawing.colours import BLACK, WHITE
from drawing.drawn import Drawn, Floats, Mask, effect
from drawing.paint import Size, Stencil, blend, clouds, coarse_plane, hue, spread, tinted

WALL_COVER = 0.4  # the share of a pixel that a moved wall must cover; under a half, so that thin walls stay whole


@effect
def rescale(drawn: Drawn, factor: float | None = None) -> Drawn:
    """Resize smoothly. Left to itself it keeps walls a pixel wide and corridors four."""
    factor = factor or drawn.rng().uniform(min(1, max(0.5, 1 / drawn.wall, 4 / drawn.corridor)), 1.6)
    size = (round(drawn.image.width * factor), round(drawn.image.height * factor))
    stretch = np.divide(size, drawn.image.size)
    least = 255 * WALL_COVER * min(1, drawn.wall * factor)
    walls, body = (
        np.asarray(_grey(mask).resize(size, Image.Resampling.BILINEAR)) > least for mask in (drawn.walls, drawn.body)
    )
    drawn = drawn.moved(lambda points: (points + 0.5) * stretch - 0.5)
    drawn = replace(drawn, walls=walls, body=body, corridor=drawn.corridor * factor, wall=drawn.wall * factor)
    return drawn.showing(drawn.image.resize(size, Image.Resampling.BICUBIC))


@effect
def enlarge(drawn: Drawn, megapixels: float = 12) -> Drawn:
    """Resize to the pixel count of a camera."""
    return rescale(drawn, math.sqrt(megapixels * 1e6 / drawn.walls.size))


@effect
def tilt(drawn: Drawn, degrees: float | None = None) -> Drawn:
    """Turn the picture clockwise, on more of its own floor."""
    rng = drawn.rng()
    return _viewed(drawn, rng.uniform(-1, 1) * rng.choice([3, 12, 40]) if degrees is None else degrees, 0)


@effect
def perspective(drawn: Drawn, slant: float | None = None) -> Drawn:
    """Look at the picture from an angle. Its far side is about `slant` smaller than its near side."""
    rng = drawn.rng()
    return _viewed(drawn, rng.uniform(-8, 8), rng.uniform(0.1, 0.35) if slant is None else slant)


@effect
def desk(drawn: Drawn) -> Drawn:
    """Make the picture a sheet of paper that lies on a desk, seen from an angle."""
    rng = drawn.rng()
    sheet = drawn.padded(*(round(rng.uniform(0.05, 0.2) * min(drawn.image.size)) for _ in range(4)))
    return _viewed(sheet, rng.uniform(-14, 14), rng.uniform(0.05, 0.25), on_desk=True)


@effect
def curl(drawn: Drawn) -> Drawn:
    """Bend the page as in an open book, or fold it, and shade it where it turns away."""
    rng = drawn.rng()
    rise = rng.uniform(0.02, 0.09) * drawn.image.height
    page = drawn.padded(0, math.ceil(rise), 0, math.ceil(rise))
    (width, height), bend = page.image.size, rng.random()
    xs = np.linspace(0, width, 25).round()
    folded = rng.random() < 0.4
    lifts = rise * (np.abs(xs / width - bend) if folded else np.sin(3 * (xs / width) ** (0.6 + bend)))
    strips = [
        ((int(a), 0, int(b), height), (a, -up, a, height - up, b, height - next_up, b, -next_up))
        for (a, up), (b, next_up) in pairwise(zip(xs, lifts, strict=True))
    ]

    def bent(image: Image.Image, fill: tuple[int, ...] | int = 0) -> Image.Image:
        return image.transform(image.size, Image.Transform.MESH, strips, Image.Resampling.BILINEAR, fillcolor=fill)

    least = 255 * WALL_COVER * min(1, drawn.wall / 2)
    walls, body = (np.asarray(bent(_grey(mask))) > least for mask in (page.walls, page.body))
    page = page.moved(lambda points: points + np.outer(np.interp(points[:, 0], xs, lifts), [0, 1]))
    slope = np.diff(lifts) / np.abs(np.diff(lifts)).max()
    light = 1 - rng.uniform(0.05, 0.25) * (1 + slope.repeat(6)[None])
    return _lit(replace(page, image=bent(page.image, page.floor_colour), walls=walls, body=body), light)


@effect
def dim(drawn: Drawn) -> Drawn:
    """Underexpose, or wash out."""
    rng = drawn.rng()
    gain = rng.uniform(0.35, 0.75)
    lift = rng.choice([0, 0.1, 0.5, 1]) * 255 * (1 - gain)
    return drawn.showing(drawn.image.point(lambda v: round(lift + gain * v)))


@effect
def sharpen(drawn: Drawn) -> Drawn:
    """Give edges the halo of a cheap camera."""
    return drawn.showing(drawn.image.filter(ImageFilter.UnsharpMask(drawn.rng().uniform(1, 3), 150, 0)))


@effect
def shadow(drawn: Drawn, depth: float | None = None) -> Drawn:
    """Cast the shadow of a hand or a phone over one side, taking away `depth` of the light."""
    rng, (x, y) = drawn.rng(), coarse_plane()
    angle = rng.uniform(0, math.tau)
    across, along = x * math.cos(angle) + y * math.sin(angle), y * math.cos(angle) - x * math.sin(angle)
    edge = rng.uniform(-0.2, 0.4) + 0.15 * np.sin(rng.uniform(2, 5) * along)
    shaded = 0.5 + 0.5 * np.tanh((across - edge) / rng.choice([0.03, 0.1, 0.4]))
    return _lit(drawn, 1 - (rng.uniform(0.25, 0.6) if depth is None else depth) * shaded)


@effect
def vignette(drawn: Drawn, depth: float | None = None) -> Drawn:
    """Let the light fall off towards the corners, by `depth` at most."""
    rng, (x, y) = drawn.rng(), coarse_plane()
    squared = (x - rng.uniform(-0.4, 0.4)) ** 2 + (y - rng.uniform(-0.4, 0.4)) ** 2
    return _lit(drawn, 1 - (rng.uniform(0.3, 0.75) if depth is None else depth) * squared / squared.max())


@effect
def lamplight(drawn: Drawn) -> Drawn:
    """Light the picture dimly, unevenly and with a colour cast, so that no black is black and no white white."""
    rng = drawn.rng()
    lamp = hue(rng.choice([0.08, 0.12, 0.6]), rng.uniform(0, 0.22), rng.uniform(0.65, 0.95))
    light = tinted(clouds(drawn.image.size, rng, (3, 3)), blend(lamp, BLACK, 0.2), lamp)
    haze = rng.uniform(0.03, 0.16)
    return drawn.showing(ImageChops.multiply(drawn.image.point(lambda v: round(v + haze * (255 - v))), light))


@effect
def glare(drawn: Drawn) -> Drawn:
    """Wash out a patch, though not so far that its walls vanish."""
    rng, (x, y) = drawn.rng(), coarse_plane()
    distance = np.hypot(x - rng.uniform(-0.5, 0.5), y - rng.uniform(-0.5, 0.5)) / rng.uniform(0.2, 0.5)
    shine = spread(rng.uniform(0.4, 0.65) * np.exp(-(distance**2)), drawn.image.size)
    return drawn.showing(Image.composite(Image.new("RGB", shine.size, WHITE), drawn.image, shine))


@effect
def blur(drawn: Drawn, radius: float | None = None) -> Drawn:
    """Put the picture out of focus. Left to itself it keeps walls and corridors distinct."""
    if radius is None:
        radius = drawn.rng().uniform(0.5, 1) * min(0.45 * drawn.wall, 0.18 * drawn.corridor, 2)
    return drawn.showing(drawn.image.filter(ImageFilter.GaussianBlur(radius)))


@effect
def noise(drawn: Drawn, deviation: float | None = None) -> Drawn:
    """Add a sensor's grain, with a standard `deviation` in grey levels."""
    rng, (width, height) = drawn.rng(), drawn.image.size
    gain = (rng.uniform(2, 9) if deviation is None else deviation) / (256 / math.sqrt(24))
    # The mean of two even noises is near enough to a bell curve, with a deviation of 256 / √24.
    one, another = (Image.frombytes("L", (width, height), rng.randbytes(width * height)) for _ in range(2))
    grain = Image.blend(one, another, 0.5).point(lambda v: round(128 + (v - 127.5) * gain))
    return drawn.showing(ImageChops.add(drawn.image, grain.convert("RGB"), offset=-128))


@effect
def photocopy(drawn: Drawn) -> Drawn:
    """Reduce dark walls to pure black on white, with ragged edges and rounded corners."""
    smudged = noise(blur(drawn, min(0.4 * drawn.wall, 0.2 * drawn.corridor)), 14).image.convert("L")
    copy = smudged.point(lambda grey: 255 * (grey > 150)).convert("RGB")
    return replace(drawn, image=copy, floor_colour=WHITE, wall_colour=BLACK)


@effect
def jpeg(drawn: Drawn, quality: int | None = None) -> Drawn:
    """Save as JPEG and load again."""
    file = drawn.encoded("JPEG", quality=quality or drawn.rng().randint(35 if drawn.corridor > 8 else 70, 92))
    return drawn.showing(Image.open(io.BytesIO(file)).convert("RGB"))


def _grey(mask: Mask) -> Image.Image:
    return Image.fromarray(mask.astype(np.uint8) * np.uint8(255))


def _lit(drawn: Drawn, light: Floats) -> Drawn:
    return drawn.showing(ImageChops.multiply(drawn.image, spread(light, drawn.image.size).convert("RGB")))


def projected(matrix: Floats, points: Floats) -> Floats:
    """N×2 `points` through a 3×3 perspective."""
    moved = np.column_stack([points, np.ones(len(points))]) @ matrix.T
    return moved[:, :2] / moved[:, 2:]


def _viewed(drawn: Drawn, degrees: float, slant: float, on_desk: bool = False) -> Drawn:
    """The picture through a camera that is turned and slanted, and stands back far enough to see all of it."""
    rng, (width, height) = drawn.rng(), drawn.image.size
    cos, sin = math.cos(math.radians(degrees)), math.sin(math.radians(degrees))
    centred = np.array([[1, 0, -width / 2], [0, 1, -height / 2], [0, 0, 1]])
    turned = np.array([[cos, -sin, 0], [sin, cos, 0], [0, 0, 1]])
    lean = slant / max(width, height)
    slanted = np.array([[1, 0, 0], [0, 1 - slant / 2, 0], [rng.uniform(-0.5, 0.5) * lean, -lean, 1]])
    matrix = slanted @ turned @ centred
    corners = projected(matrix, np.array([[0, 0], [width, 0], [width, height], [0, height]], float))
    border = np.ptp(corners, axis=0) * (rng.uniform(0.02, 0.18) if on_desk else 0.01)
    left, top = corners.min(0) - border
    matrix = np.array([[1, 0, -left], [0, 1, -top], [0, 0, 1]]) @ matrix
    across, down = np.ceil(np.ptp(corners, axis=0) + 2 * border).astype(int).tolist()
    size, inverse = (across, down), np.linalg.inv(matrix)
    backwards = (inverse / inverse[2, 2]).ravel()[:8].tolist()

    def seen(image: Image.Image, fill: tuple[int, ...] | int = 0) -> Image.Image:
        return image.transform(size, Image.Transform.PERSPECTIVE, backwards, Image.Resampling.BILINEAR, fillcolor=fill)

    image = seen(drawn.image, drawn.floor_colour)
    if on_desk:
        sheet = Stencil(size).polygon([complex(x - left - 0.5, y - top - 0.5) for x, y in corners]).mask()
        image = Image.composite(image, _desk_top(size, rng), sheet)
    least = 255 * WALL_COVER * min(1, drawn.wall / 2)
    walls, body = (np.asarray(seen(_grey(mask))) > least for mask in (drawn.walls, drawn.body))
    drawn = drawn.moved(lambda points: projected(matrix, points + 0.5) - 0.5)
    return replace(drawn, image=image, walls=walls, body=body)


def _desk_top(size: Size, rng: Random) -> Image.Image:
    wood, cloth = hue(0.075, rng.uniform(0.4, 0.7), rng.uniform(0.4, 0.8)), hue(rng.random(), 0.3, rng.random())
    colour, blobs = rng.choice([(wood, (5, size[1] // 5)), (wood, (size[0] // 7, 4)), (cloth, (200, 200))])
    return tinted(clouds(size, rng, blobs), blend(colour, BLACK, 0.3), colour)
