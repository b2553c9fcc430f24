"""Seeded pictures of mazes with square cells, with the matrix that a reader of grids should find in them."""

from dataclasses import replace
from itertools import product
from random import Random

import numpy as np
from PIL import Image, ImageDraw

from drawing import wear
from drawing.drawn import Drawn, Floats, Mask
from drawing.mazes import maze

MARGIN = 16  # pixels
# The widths and colours of the strokes, one over another, that make a passage; and of those that lie under a bridge.
RIBBONS = {
    "lines": ([(4, "navy")], [(14, "white")]),
    "tubes": ([(16, "#401000"), (12, "#903000"), (8, "#d06020"), (4, "#ffb070")], []),
    "shaded": ([(10, "#60a0e0")], [(20, "#4878a8"), (14, "#203850")]),
    "outlines": ([(16, "black"), (12, "white")], []),
}


def square(seed: int, cells: tuple[int, int], corridor: int, wall: int, **options: object) -> tuple[Drawn, Mask]:
    """A clean maze and its matrix. `options` are those of `maze`."""
    drawn = maze("square", seed, cells=cells, corridor=corridor, wall=wall, margin=MARGIN, **options)  # type: ignore[arg-type]
    cols, rows = (np.arange(2 * count + 1) for count in cells)
    xs, ys = (
        MARGIN + n // 2 * (corridor + wall) + np.where(n % 2, wall + corridor // 2, wall // 2) for n in (cols, rows)
    )
    return drawn, drawn.walls[np.ix_(ys, xs)]


def plain(seed: int) -> tuple[Drawn, Mask]:
    """From 3×3 to a long strip, with thin or thick walls. Some have loops or no route, or are resized or JPEG."""
    rng = Random(f"plain {seed}")
    sizes = (3, 3), (rng.randint(3, 40), rng.randint(3, 40)), (rng.randint(4, 20),) * 2, (rng.randint(30, 90), 4)
    corridor = rng.randint(5, 30)
    wall = rng.choice([1, 2, 3, corridor // 2, corridor])
    loops = rng.choice([0, 0, 0.1])
    drawn, matrix = square(seed, rng.choice(sizes), corridor, wall, blocked=rng.random() < 0.4, loops=loops)
    return drawn.then(*(effect for effect in (wear.rescale, wear.jpeg) if rng.random() < 0.5)), matrix


def photo(seed: int) -> tuple[Drawn, Mask]:
    """A print in poor light, with each corner displaced by up to 15% of a side. Its masks stay as drawn."""
    rng = Random(f"photo {seed}")
    cols = rng.randint(5, 30)
    rows, corridor = round(cols * rng.uniform(0.7, 1.3)), rng.randint(max(12, 300 // cols), 700 // cols)
    wall = max(int(corridor * rng.uniform(0.05, 0.35)), 2)
    drawn, matrix = square(seed, (cols, rows), corridor, wall, blocked=rng.random() < 0.3)
    size = np.array(drawn.image.size)
    corners = size * np.array([[0.0, 0], [1, 0], [1, 1], [0, 1]])
    moved = corners + size * (0.2 + np.array([[rng.uniform(-0.15, 0.15) for _ in "xy"] for _ in corners]))
    width, height = (1.4 * size).astype(int).tolist()
    backwards = _homography(moved, corners).ravel()[:8].tolist()
    image = drawn.image.transform(
        (width, height), Image.Transform.PERSPECTIVE, backwards, Image.Resampling.BICUBIC, fillcolor=drawn.floor_colour
    )
    forwards = _homography(corners, moved)
    drawn = replace(drawn, image=image).moved(lambda points: wear.projected(forwards, points))
    faults = (effect for effect in (wear.shadow, wear.vignette, wear.blur, wear.dim) if rng.random() < 0.4)
    return drawn.then(wear.lamplight, *faults, wear.noise, wear.jpeg), matrix


def weave(seed: int) -> Drawn:
    """Pipes that pass under each other, in any of their styles."""
    rng = Random(f"weave {seed}")
    corridor = rng.randint(8, 26)
    gap, ends = max(int(corridor * rng.uniform(0.25, 0.9)), 4), rng.choice(["openings", "dots", "unmarked"])
    loops = rng.choice([0, 0, 0.05])
    drawn = maze("weave", seed, cells=rng.randint(6, 22), corridor=corridor, wall=gap, ends=ends, loops=loops)
    return drawn.then(*(effect for effect in (wear.rescale, wear.jpeg) if rng.random() < 0.3))


def ribbons(seed: int, look: str, blocked: bool = False) -> Drawn:
    """A weave in one of RIBBONS, which are unlike the pipes that `weave` draws."""
    cells, corridor, pitch = 8, 14, 28
    options = {"wall": pitch - corridor, "margin": MARGIN, "ends": "unmarked", "blocked": blocked}
    drawn = maze("weave", seed, cells=cells, corridor=corridor, **options)  # type: ignore[arg-type]
    first = (drawn.image.width - (cells - 1) * pitch) // 2
    image = Image.new("RGB", drawn.image.size, "white")
    pen = ImageDraw.Draw(image)

    def stroke(start: Floats, stop: Floats, width: int, colour: str) -> None:
        corners = np.minimum(start, stop) - width // 2, np.maximum(start, stop) + width // 2 - 1
        pen.rectangle(np.concatenate(corners).round().tolist(), colour)

    links = []
    for cell, step in product(np.ndindex(cells, cells), np.eye(2, dtype=int) * pitch):
        start = first + pitch * np.array(cell)
        x, y = start + step // 2
        is_crossing = (np.abs(drawn.crossings[:, 0] - (x, y)).sum(1) < 0.6 * pitch).any()  # a rail may lie there
        if (start + step).max() < first + cells * pitch and (is_crossing or not drawn.walls[y, x]):
            links.append((start, start + step))
    passage, bridge = RIBBONS[look]
    for (width, colour), (start, stop) in product(passage, links):
        stroke(start, stop, width, colour)
    for (width, colour), (middle, upper) in product([*bridge, *passage], drawn.crossings):
        half = np.rint((upper - middle) / (pitch / 2)) * ((pitch - width) // 2)
        stroke(middle + 0.5 - half, middle + 0.5 + half, width, colour)
    return drawn.showing(image)


def _homography(corners: Floats, targets: Floats) -> Floats:
    """The perspective that takes four corners to four targets."""

    def from_basis(points: Floats) -> Floats:
        a, b, c, d = np.column_stack([points, np.ones(4)])
        return np.column_stack([a * np.cross(b, c).dot(d), b * np.cross(c, a).dot(d), c * np.cross(a, b).dot(d)])

    source = from_basis(corners).T
    matrix = from_basis(targets) @ np.cross(source[[1, 2, 0]], source[[2, 0, 1]])
    scaled: Floats = matrix / matrix[2, 2]
    return scaled
