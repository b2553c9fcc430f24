"""Tilings of the plane into cells. A point is a complex number, and a cell is about one unit across."""

import cmath
import math
from collections.abc import Callable

Polygon = list[complex]
Outline = Callable[[float, float], bool]  # whether (x, y), each from -1 to 1 with y downwards, is inside

HEXAGON_SIDE = 0.8  # units; a passage is one side wide, so this makes it nearly as wide as a square cell's
TRIANGLE_SIDE = 2 / math.sqrt(3)  # units; makes a row of triangles one unit high


def squares(cols: int, rows: int) -> list[Polygon]:
    """Squares with their corners on whole numbers."""
    return [[complex(x, y) + step for step in (0, 1, 1 + 1j, 1j)] for y in range(rows) for x in range(cols)]


def hexagons(cols: int, rows: int) -> list[Polygon]:
    """A honeycomb."""
    corners = [cmath.rect(HEXAGON_SIDE, math.tau * (k + 0.5) / 6) for k in range(6)]
    centres = (complex(math.sqrt(3) * (x + y % 2 / 2), 1.5 * y) for y in range(rows) for x in range(cols))
    return [[HEXAGON_SIDE * centre + corner for corner in corners] for centre in centres]


def triangles(rows: int) -> list[Polygon]:
    """Triangles that make up one big triangle."""
    half = TRIANGLE_SIDE / 2
    upright, inverted = (0, half + 1j, -half + 1j), (-half, half, 1j)
    return [
        [complex((k - y) * half, y) + corner for corner in (inverted if k % 2 else upright)]
        for y in range(rows)
        for k in range(2 * y + 1)
    ]


def rings(count: int, room: float) -> list[Polygon]:
    """A central room of radius `room`, which comes first, and rings of cells that double in number outwards."""
    sectors = [int(math.tau * room / 1.1)]
    for ring in range(1, count + 1):
        roomy = math.tau * (room + ring) / sectors[-1] >= 2.1
        sectors.append(sectors[-1] * (2 if roomy else 1))
    cells = [[cmath.rect(room, math.tau * k / sectors[0]) for k in range(sectors[0])]]
    for ring in range(count):
        inner, outer = sectors[ring], sectors[min(ring + 1, count - 1)]
        split = outer // inner
        for k in range(inner):
            far = [cmath.rect(room + ring + 1, math.tau * (k * split + j) / outer) for j in range(split + 1)]
            cells.append(far + [cmath.rect(room + ring, math.tau * j / inner) for j in (k + 1, k)])
    return cells


def centre(cell: Polygon) -> complex:
    """The mean of a cell's corners."""
    return sum(cell) / len(cell)


def cut(cells: list[Polygon], inside: Outline) -> list[Polygon]:
    """The cells whose centres lie in an outline that is stretched over them all."""
    xs, ys = [corner.real for cell in cells for corner in cell], [corner.imag for cell in cells for corner in cell]
    middle = complex(max(xs) + min(xs), max(ys) + min(ys)) / 2
    half_width, half_height = max(xs) - middle.real, max(ys) - middle.imag
    offsets = (centre(cell) - middle for cell in cells)
    return [cell for cell, z in zip(cells, offsets, strict=True) if inside(z.real / half_width, z.imag / half_height)]


def _heart(x: float, y: float) -> bool:
    in_lobe = math.hypot(abs(x) - 0.48, y + 0.46) < 0.53
    return in_lobe or (y > -0.3 and abs(x) < min(0.9, (1.04 - y) * 0.8))


def _cat(x: float, y: float) -> bool:
    in_ear = y < 0.1 and abs(abs(x) - 0.6) < (y + 1.1) * 0.36
    return in_ear or math.hypot(x, (y - 0.25) / 0.75) < 1


OUTLINES: dict[str, Outline] = {
    "heart": _heart,
    "cat": _cat,
    "star": lambda x, y: math.hypot(x, y) < 0.78 + 0.24 * math.cos(5 * math.atan2(x, -y)),
    "cross": lambda x, y: min(abs(x), abs(y)) < 0.45,
    "horseshoe": lambda x, y: abs(x) > 0.28 or y > 0.1,
    "notched": lambda x, y: max(x, y) > -0.7 and min(x, y) < 0.7,
    "diamond": lambda x, y: abs(x) + abs(y) < 1.05,
    "disc": lambda x, y: math.hypot(x, y) < 1,
}

# Smooth outlines for round mazes: how far to stretch the circle at each angle, measured from straight up.
CURVES: dict[str, Callable[[float], float]] = {
    "apple": lambda angle: 1.3 - 0.3 * math.exp(-((angle / 0.45) ** 2)) - 0.08 * math.cos(2 * angle),
    "flower": lambda angle: 1.25 + 0.11 * math.cos(5 * angle),
}
