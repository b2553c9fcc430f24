"""Readings of weave mazes, drawn without a picture, and the plain search that knows their answers."""

import cmath
import math
from itertools import pairwise
from random import Random

import numpy as np

from mazefill.model.maze import Crossing, Reading

WAYS = 1, 1j, -1, -1j


def carve(size, rng):
    """A perfect weave maze: each cell's parent, and the cells that are passed under, with the upper passage's way."""
    cells = {complex(x, y) for x in range(size) for y in range(size)}
    parent, ways, under, trail = {0j: None}, {0j: set()}, {}, [0j]
    while trail:
        here, moves = trail[-1], []
        for way in () if here in under else WAYS:
            to = here + way
            while ways.get(to) == {way * 1j, way * -1j} and to not in under:
                to += way
            if to in cells and to not in parent:
                moves += [(way, to)] * (1 if to == here + way else 20)
        if not moves:
            trail.pop()
            continue
        way, to = rng.choice(moves)
        under |= {here + way * n: way * 1j for n in range(1, round(abs(to - here)))}
        parent[to], ways[to] = here, {-way}
        ways[here].add(way)
        trail.append(to)
    return parent, under


def weave(seed, size=8, corridor=9, rail=2, gap=3, degrees=0, gaps="wall", step=1.0, sloppy=0.0):
    """A Reading, and its route in picture pixels. Lengths are in elements. With a `gap` of -`rail`, pipes share rails.

    `gaps` says whether what lies between pipes is "wall" or "outside". Crossings are up to `sloppy` corridors off, and
    as many radians.
    """
    rng = Random(seed)
    parent, under = carve(size, rng)
    pitch, turn = corridor + 2 * rail + gap, cmath.rect(1, math.radians(degrees))
    side = int(pitch * (size + 1) * (abs(turn.real) + abs(turn.imag))) | 1
    middle, shift = (size - 1) / 2 * (1 + 1j), (0.25 if degrees else (corridor + pitch * (size - 1) + 1) % 2 / 2)
    y, x = np.mgrid[:side, :side] - side // 2 - shift
    plane = (x + 1j * y) / turn + middle * pitch

    def box(a, b, half_x, half_y):
        off = plane - (a + b) / 2 * pitch
        reach = (b - a) / 2 * pitch
        return (abs(off.real) < abs(reach.real) + half_x) & (abs(off.imag) < abs(reach.imag) + half_y)

    floor, body, half = np.zeros(plane.shape, bool), np.zeros(plane.shape, bool), corridor / 2
    for cell, before in parent.items():
        if before is not None:
            floor |= box(cell, before, half, half)
            body |= box(cell, before, half + rail, half + rail)
    for cell, way in under.items():
        wide, high = (half, half + rail) if way.real else (half + rail, half)
        floor &= ~box(cell, cell, wide, high) | box(cell, cell, half, half)
    outside = ~body if gaps == "outside" else ~box(0, middle * 2, half + rail, half + rail)
    walls = ~floor & ~outside

    def pixels(cell):
        z = ((cell - middle) * pitch * turn + (side // 2 + shift + 0.5) * (1 + 1j)) * step + (19.5 + 9.5j)
        return z.real, z.imag

    def off():
        return rng.uniform(-sloppy, sloppy)

    crossings = tuple(
        Crossing(*pixels(cell + complex(off(), off()) * corridor / pitch), cmath.phase(way * turn) + off())
        for cell, way in under.items()
    )
    route = [max(parent, key=lambda cell: (cell not in under, cell.real + cell.imag, cell.real))]
    while parent[route[-1]] is not None:
        route.append(parent[route[-1]])
    line = np.array([pixels(cell) for cell in route[::-1]])
    ends = tuple(map(tuple, line[[0, -1]].tolist()))
    extent = (int(side * step) + 20, int(side * step) + 10)
    reading = Reading(walls, outside, (19.5, 9.5), step, extent, corridor * step, crossings, ends)
    return reading, line, sum(round(abs(a - b)) - 1 for a, b in pairwise(route))


def strays(line, truth):
    """How far the farthest point of either polyline is from the other."""
    a, b = (
        np.concatenate([np.linspace(p, q, 2 + int(math.dist(p, q) / 2)) for p, q in pairwise(points)])
        for points in (line, truth)
    )
    apart = np.abs((a @ (1, 1j))[:, None] - b @ (1, 1j))
    return max(apart.min(0).max(), apart.min(1).max())
