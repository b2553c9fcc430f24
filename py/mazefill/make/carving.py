"""Carve a maze out of the cells of a tiling, and choose its ends. Points and units are those of `tilings`."""

import cmath
from collections import defaultdict
from collections.abc import Container
from dataclasses import dataclass, field
from itertools import pairwise
from random import Random
from typing import Literal

from mazefill.make import tilings
from mazefill.make.route_first import RouteChoice
from mazefill.make.tilings import Polygon
from mazefill.make.trees import Links, dig, flood, spanning_tree, way_between

EndKind = Literal["opening", "room", "cell", "corner"]  # where an end lies; the room is the first cell
Side = tuple[complex, complex]

ARC_STEPS = 6  # straight pieces in one curved side
CLEAR_VIEW = (1, 2, 3)  # units out from an opening at which no cell may lie, to leave room for an arrow


@dataclass(frozen=True)
class Plan:
    """A maze as lines, before it has pixels."""

    walls: list[list[complex]]
    cells: list[Polygon]
    ends: list[complex]
    outward: list[complex]  # for each end, the unit step out of the maze, or 0 if it is no opening
    route: list[complex]  # empty if the maze is blocked
    # The passages, for drawing them as pipes: a cell's centre, then the middle of each side that is open.
    forks: list[list[complex]] = field(default_factory=list)
    # Where passages cross: the centre, then the two sides by which the upper one leaves. `walls` leaves these out.
    crossings: list[list[complex]] = field(default_factory=list)


@dataclass(frozen=True)
class CarvingStyle:
    """How a maze is carved. What is None is left to chance."""

    bushiness: float | None = None  # the chance of branching off anywhere, rather than going on from the newest cell
    grain: float | None = None  # how much likelier a step along a row or ring is than one across
    weave: float = 0  # how much likelier a tunnel is than a plain step; for square cells
    apart: float = 1 / 6  # the share of places, the farthest from the start first, among which the end is chosen
    spare_openings: int = 0  # besides the ends
    clearing: float = 0  # units: walls this near an end that is no opening are left out
    course: RouteChoice | None = None  # settles the ends and the route first, in place of `places`


PLAIN = CarvingStyle()


def carve(
    cells: list[Polygon],
    rng: Random,
    places: list[EndKind],
    loops: float,
    blocked: bool,
    curved: bool,
    manner: CarvingStyle = PLAIN,
) -> Plan:
    """A maze whose walls are sides of `cells`. If `curved`, they bend round the origin."""
    line = _arc if curved else lambda a, b: [a, b]
    centres = [_sector_centre(cell) if curved else tilings.centre(cell) for cell in cells]
    shared, rim = _sides(cells)

    def middle(side: Side) -> complex:
        return _arc(*side)[ARC_STEPS // 2] if curved else sum(side) / 2

    def along_grain(a: int, b: int) -> bool:
        climb = abs(centres[a]) - abs(centres[b]) if curved else (centres[a] - centres[b]).imag
        return abs(climb) < 0.4  # the same ring or row

    hub = tilings.centre(centres)
    trunk, ends = [min(shared, key=lambda cell: abs(centres[cell] - hub))], None
    if manner.course:
        joined = flood(shared, trunk[0])
        ends = manner.course.ends([(cell, middle(side)) for cell, side in rim if cell in joined], centres[0])
        trunk = manner.course.route(shared, ends[0][0], ends[1][0], rng)
    links, tunnels = spanning_tree(
        shared, centres, trunk, along_grain, manner.bushiness, manner.grain, manner.weave, rng
    )
    crossed = {cell for under in tunnels.values() for cell in under}
    for a in list(links):
        for b in shared[a]:
            if a < b and rng.random() < loops and not {a, b} & crossed:
                links[a].add(b)
                links[b].add(a)

    # A cell that the outline cut off from the rest stays out of the maze.
    rim = [(cell, side) for cell, side in rim if cell in links]
    gaps = [(cell, middle(side)) for cell, side in rim]
    ends = ends or _choose_ends(places, links, centres, gaps, rng, manner.apart, crossed)
    (first, start), (last, end) = ends
    doors = [(cell, point) for cell, point in ends if point != centres[cell]]
    for cell, point in rng.sample(gaps, manner.spare_openings):
        if all(abs(point - door) > 2.5 for _, door in doors):
            doors.append((cell, point))
    for point in (point for cell, point in ends if manner.clearing and point == centres[cell]):
        cleared = {cell for cell in links if abs(centres[cell] - point) <= manner.clearing} - crossed
        for cell in cleared:
            links[cell] |= cleared & set(shared[cell])
    path = way_between(links, first, last)
    while blocked and path:
        a, b = path[len(path) // 2 - 1 : len(path) // 2 + 1]
        links[a].remove(b)
        links[b].remove(a)
        path = way_between(links, first, last)

    stops = [start, centres[first]]
    for a, b in pairwise(path):
        stops += [middle(shared[a][b]), centres[b]] if b in shared[a] else [centres[b]]
    route = [point for a, b in pairwise([*stops, end]) for point in line(a, b)[:-1]] + [end] if path else []
    dug = {(a, b) for a in links for b in links[a]}
    for (a, b), under in tunnels.items():
        if b in links[a]:
            dug |= {step for x, y in pairwise([a, *under, b]) for step in ((x, y), (y, x))}
    standing = [side for a in links for b, side in shared[a].items() if a < b and (a, b) not in dug]
    standing += [side for cell, side in rim if (cell, middle(side)) not in doors]
    forks = {a: [centres[a], *(middle(side) for b, side in shared[a].items() if (a, b) in dug)] for a in links}
    for cell, point in doors:
        forks[cell].append(point)
    crossings = []
    for centre, gate, *others in (forks[cell] for cell in sorted(crossed) if len(forks[cell]) == 5):
        upper = rng.choice([gate, *others])
        crossings.append([centre, upper, 2 * centre - upper])
    outward = [_unit(point - centres[cell]) for cell, point in ends]
    body = [[z for side in pairwise([*cells[cell], cells[cell][0]]) for z in line(*side)[:-1]] for cell in links]
    return Plan([line(*side) for side in standing], body, [start, end], outward, route, [*forks.values()], crossings)


def tile(cols: int, rows: int, rng: Random, places: list[EndKind], loops: float, blocked: bool, scatter: bool) -> Plan:
    """A maze in which each square is all wall or all floor: dug at will, or with walls scattered at random."""
    inner = {x + y * cols for y in range(1, rows - 1) for x in range(1, cols - 1)}
    centres = [complex(x, y) for y in range(rows) for x in range(cols)]
    steps = (1, -1, cols, -cols)
    if scatter:
        floor = {cell for cell in sorted(inner) if rng.random() > 0.3}
    else:
        floor = dig(inner, steps, rng) | {cell for cell in sorted(inner) if rng.random() < loops}

    def linked(cells: set[int]) -> dict[int, list[int]]:
        return {cell: [cell + step for step in steps if cell + step in cells] for cell in sorted(cells)}

    links = linked(floor)
    largest = max((flood(links, cell) for cell in rng.choices(list(links), k=8)), key=len)
    links = linked(set(largest))
    rim = [(cell, centres[cell + step]) for cell in links for step in steps if cell + step not in inner]
    ends = _choose_ends(places, links, centres, rim, rng)
    (first, start), (last, end) = ends
    path = way_between(links, first, last)
    while blocked and path:
        floor.remove(path[len(path) // 2])
        path = way_between(linked(floor), first, last)
    walls = [[point, point] for cell, point in enumerate(centres) if cell not in floor and point not in (start, end)]
    route = [start, *(centres[cell] for cell in path), end] if path else []
    body = [0j, centres[cols - 1], centres[-1], centres[-cols]]
    return Plan(walls, [body], [start, end], [_unit(point - centres[cell]) for cell, point in ends], route)


def _sides(cells: list[Polygon]) -> tuple[dict[int, dict[int, Side]], list[tuple[int, Side]]]:
    """The side that each cell shares with each neighbour, and the sides that no two cells share."""
    shared: dict[int, dict[int, Side]] = defaultdict(dict)
    single: dict[tuple[float, float], tuple[int, Side]] = {}
    for cell, corners in enumerate(cells):
        for a, b in pairwise([*corners, corners[0]]):
            key = (round((a + b).real, 4), round((a + b).imag, 4))
            if key in single:
                other, side = single.pop(key)
                shared[cell][other] = shared[other][cell] = side
            else:
                single[key] = (cell, (a, b))
    return shared, list(single.values())


def _choose_ends(
    places: list[EndKind],
    links: Links,
    centres: list[complex],
    rim: list[tuple[int, complex]],
    rng: Random,
    apart: float = PLAIN.apart,
    crossed: Container[int] = (),
) -> list[tuple[int, complex]]:
    """A cell and a point for each end, well apart both as the crow flies and through the maze."""

    def in_the_open(cell: int, point: complex) -> bool:
        ahead = [point + reach * _unit(point - centres[cell]) for reach in CLEAR_VIEW]
        return all(abs(spot - centres[other]) > 0.9 for other, _ in rim for spot in ahead)

    def options(place: EndKind) -> list[tuple[int, complex]]:
        if place == "opening":
            return [end for end in rng.sample(rim, min(len(rim), 40)) if in_the_open(*end)]
        cells = [0] if place == "room" else [cell for cell in links if cell not in crossed]
        if place == "corner":
            cells = [max(cells, key=lambda cell: (centres[cell] * (1 + 1j) * 1j**k).real) for k in range(4)]
        return [(cell, centres[cell]) for cell in cells]

    first, start = rng.choice(options(places[0]))
    order = {cell: rank for rank, cell in enumerate(flood(links, first))}
    others = [end for end in options(places[1]) if end[0] != first]
    ranked = sorted(others, key=lambda end: -abs(end[1] - start) * order[end[0]])
    return [(first, start), rng.choice(ranked[: int(len(ranked) * apart) + 1])]


def _arc(a: complex, b: complex) -> list[complex]:
    """From a to b with radius and angle changing evenly: an arc, a spoke or a bit of a spiral."""
    shares = [k / ARC_STEPS for k in range(ARC_STEPS + 1)]
    if a == 0 or b == 0:
        return [a + (b - a) * share for share in shares]
    angle, turn = cmath.phase(a), cmath.phase(b / a)
    return [cmath.rect(abs(a) + (abs(b) - abs(a)) * share, angle + turn * share) for share in shares]


def _sector_centre(cell: Polygon) -> complex:
    mean, radii = tilings.centre(cell), [abs(corner) for corner in cell]
    return 0j if abs(mean) < 1e-6 else _unit(mean) * (min(radii) + max(radii)) / 2


def _unit(step: complex) -> complex:
    return step / abs(step) if step else 0j
