"""Where the lower passages of a weave maze run: from a crossing, under both of its rails, to the floor beyond.

Points and lengths are in elements of the mask, and a point is a complex number until it is handed over.
"""

import cmath
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from mazefill.model.maze import Crossing, Floats, Ints, Mask

# All in corridors.
DECK = 1.8  # the widest that an upper passage can be
RAIL = 1.5  # the thickest that a rail can be
RAGGED = 0.25  # by how much a rail's thickness varies; where it is thicker, a side wall stands behind it
MOUTH = 0.25  # the narrowest that a lower passage can be where it comes out
STUB = 0.5  # floor shorter than this between two bridges has no room for a turning
SAME = 0.6  # crossings closer than this are one
ARM = 0.5  # pitches: how far from a crossing each of its four passages must be seen to go on


class Span(NamedTuple):
    """One bridge, with the two sides of its lower passage."""

    centre: complex
    ways: tuple[complex, complex]  # the direction of each side
    rails: tuple[float, float]  # how far off each rail ends
    mouths: tuple[complex, complex]  # the floor behind each


class Rays(NamedTuple):
    """How far each of a row of parallel rays goes until it meets a wall, leaves it, and meets the next."""

    enters: Floats
    leaves: Floats
    stops: Floats


def tunnels(walls: Mask, outside: Mask, crossings: Sequence[Crossing], corridor: float, likely: int = 0) -> list[Ints]:
    """Each tunnel as K×2 elements: the floor at one mouth, the bridges that it runs under, and the floor at the other.

    A crossing that has no rail on each side, with floor behind it, is dropped. The first `likely` crossings are also
    dug without the rest, since a false bridge between two true ones would make one tunnel of the three.

    >>> walls = np.array([[1, 1, 0, 1, 1], [0, 1, 0, 1, 0], [1, 1, 0, 1, 1]], bool)
    >>> tunnels(walls, np.zeros_like(walls), [Crossing(2, 1, np.pi / 2)], 1)[0].tolist()
    [[0, 1], [2, 1], [4, 1]]
    """
    if not crossings:
        return []
    solid = np.pad(walls | outside, 1, constant_values=True)
    spans: list[Span] = []
    centres = np.full(len(crossings), np.inf, complex)
    dropped, first = [], 0
    for number, (x, y, angle) in enumerate(crossings):
        span = _span(solid, complex(x, y), cmath.rect(1, angle), corridor)
        if span is None:
            dropped.append((complex(x, y), cmath.rect(1, angle)))
        elif np.abs(centres - span.centre).min() > SAME * corridor:
            centres[len(spans)] = span.centre
            spans.append(span)
            first += number < likely

    def sound(row: Sequence[complex]) -> bool:
        """A mouth on the deck of a dropped crossing would lead into the side of its upper passage."""
        way = (row[-1] - row[0]) / abs(row[-1] - row[0])
        decks = [place for place, along in dropped if abs((along / way).real) < 0.5]
        return all(abs(mouth - place) > SAME * corridor for mouth in (row[0], row[-1]) for place in decks)

    tries = (_rows(spans[:count], centres[:count], corridor) for count in dict.fromkeys((len(spans), first)))
    rows = filter(sound, dict.fromkeys(tuple(row) for each in tries for row in each))
    return [np.floor(np.array([(z.real, z.imag) for z in row]) + 0.5).astype(np.intp) for row in rows]


def cover_of(walls: Mask, tunnel: Ints) -> float:
    """How thick the thickest of the walls is that a tunnel runs under."""
    legs = (np.linspace(a, b, 2 * int(np.hypot(*(b - a))) + 2).round().astype(np.intp) for a, b in pairwise(tunnel))
    covers = [np.count_nonzero(walls[leg[:, 1], leg[:, 0]]) / 2 for leg in legs]
    return max(covers[0], covers[-1])


def rails(walls: Mask, crossings: Sequence[Crossing], corridor: float, pitch: float) -> Mask:
    """Rails for those of `crossings` where four passages meet, and `walls` leave the lower one open to the upper."""
    solid, drawn = np.pad(walls, 1, constant_values=True), np.zeros_like(walls)
    offsets, reach = np.linspace(-corridor, corridor, 9) / 3, ARM * pitch
    beside = (corridor + pitch) / 4 + np.arange(0, max(pitch / 10, 1), 0.5) - pitch / 20
    pair = np.add.outer(np.arange(-pitch, pitch + 1) / 2, 1j * np.concatenate([beside, -beside]))
    for x, y, angle in crossings:
        centre, along = complex(x, y), cmath.rect(1, angle)
        arms = [_rays(solid, centre + offsets * along * way * 1j, along * way, reach) for way in (1, -1, 1j, -1j)]
        clear = [(rays.enters > reach).any() for rays in arms]
        passages = all(((rays.enters > reach) | (rays.leaves <= reach)).any() for rays in arms)
        if passages and all(clear[:2]) and any(clear[2:]):
            points = centre + along * pair
            rows, cols = (np.floor(axis + 0.5).astype(np.intp) for axis in (points.imag, points.real))
            drawn[rows.clip(0, len(drawn) - 1), cols.clip(0, drawn.shape[1] - 1)] = True
    return drawn


def _rows(spans: list[Span], centres: np.ndarray, corridor: float) -> list[list[complex]]:
    """The mouths and centres of each row of bridges that have no room between them."""

    def after(number: int, side: int) -> tuple[int, int] | None:
        """The next bridge on that side, and its far side."""
        span = spans[number]
        seen = (centres - span.centre) / span.ways[side]
        ahead = np.where((seen.real > 0) & (np.abs(seen.imag) < SAME * corridor), seen.real, np.inf)
        other = spans[nearest := int(np.argmin(ahead))]
        facing = [(way / span.ways[side]).real for way in other.ways]
        near = int(np.argmin(facing))
        between = ahead[nearest] - span.rails[side] - other.rails[near]
        return (nearest, 1 - near) if facing[near] < -0.7 and between < STUB * corridor else None

    following = {(number, side): after(number, side) for number in range(len(spans)) for side in (0, 1)}
    rows, used = [], set()
    for (number, side), before in following.items():
        if before or number in used:
            continue
        row, step = [spans[number].mouths[side]], (number, 1 - side)
        while step[0] not in used:
            used.add(step[0])
            row.append(spans[step[0]].centre)
            if not (onward := following[step]):
                rows.append([*row, spans[step[0]].mouths[step[1]]])
            step = onward or step
    return rows


def _span(solid: Mask, centre: complex, along: complex, corridor: float) -> Span | None:
    """The bridge at about `centre`, whose upper passage runs about `along`."""
    offsets = np.linspace(-corridor, corridor, 33)
    middle = np.abs(offsets) <= 0.5 * corridor

    def cast() -> list[Rays]:
        return [_rays(solid, centre + offsets * along, along * turn, (DECK + RAIL) * corridor) for turn in (1j, -1j)]

    # The rails tell the upper passage's middle line better than the crossing does.
    left, right = (rays.enters for rays in cast())
    railed = middle & (left > 0) & (left + right <= DECK * corridor + 0.5)
    if railed.sum() < 0.4 * middle.sum():
        return None
    at, aside = offsets[railed], (left[railed] - right[railed]) / 2
    slope = np.clip(np.dot(at - at.mean(), aside) / np.dot(at - at.mean(), at - at.mean()), -0.5, 0.5)
    centre += along * 1j * (aside.mean() - slope * at.mean())
    along *= cmath.rect(1, np.arctan(slope))

    sides = cast()
    through = (sides[0].enters > 0) & (sides[0].enters + sides[1].enters <= DECK * corridor + 0.5)
    for rays in sides:
        thickness = rays.leaves - rays.enters
        rail = np.sort(thickness[middle])[middle.sum() // 3]
        through &= (thickness <= min(rail + RAGGED * corridor, RAIL * corridor + 0.5)) & (rays.stops > rays.leaves)

    runs = np.flatnonzero(np.diff(through, prepend=False, append=False)).reshape(-1, 2)
    first, stop = max(runs.tolist(), key=lambda run: middle[run[0] : run[1]].sum(), default=(0, 0))
    if middle[first:stop].sum() < MOUTH * middle.sum():
        return None
    margin = min((stop - first - 1) // 2, middle.sum() // 2)  # keep half a corridor from the side walls
    ray = int(np.clip(len(offsets) // 2, first + margin, stop - 1 - margin))
    centre += along * offsets[ray]
    ways = along * 1j, along * -1j
    a, b = (
        centre + way * (rays.leaves[ray] + min((rays.stops[ray] - rays.leaves[ray] - 0.5) / 2, MOUTH * corridor))
        for way, rays in zip(ways, sides, strict=True)
    )
    return Span(centre, ways, (sides[0].leaves[ray], sides[1].leaves[ray]), (a, b))


def _rays(solid: Mask, origins: np.ndarray, way: complex, reach: float) -> Rays:
    """`solid` has a border of one element. What a ray does not come to is put at the end of its `reach`."""
    steps = np.arange(0, reach + 1, 0.5)
    points = origins[:, None] + (way * steps + (1.5 + 1.5j))
    x, y = (
        np.minimum(np.maximum(axis, 0), size - 1).astype(np.intp)
        for axis, size in ((points.real, solid.shape[1]), (points.imag, solid.shape[0]))
    )
    hit = solid[y, x]
    hit[:, 1:] |= solid[y[:, :-1], x[:, 1:]] & solid[y[:, 1:], x[:, :-1]]  # walls that touch at a corner
    hit[:, 1:] ^= hit[:, :-1]
    return Rays(*0.5 * (hit.cumsum(1) < np.arange(1, 4)[:, None, None]).sum(2))
