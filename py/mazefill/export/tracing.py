"""Walls on a coarse grid, drawn again as smooth lines of one width. A link carries a photographed maze so."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import combinations, pairwise

import numpy as np
from numpy.typing import NDArray

from mazefill.masks.labels import regions
from mazefill.masks.morphology import dilate_by_sides, distance
from mazefill.masks.thinning import RING, SIMPLE
from mazefill.model.maze import Floats, Lines, Mask, Maze

THINNEST = 0.13  # corridor widths: thinner walls are hard to follow
SWELLING = 1.0  # cells by which walls thicken when they are put on the grid, since any ink makes a cell wall
SLACK = 0.75  # cells that a point may move to smooth its line, if the corridors leave room
CORNER = 0.62  # the cosine of the gentlest bend that stays sharp: a little under a honeycomb's 60°
STRAIGHT = 0.8  # the cosine of the sharpest bend at which a wall counts as running on through a junction
FINE = 5  # cells to a corridor, from which a gap of two is a flaw, and below which a cut corner shows
THICK = 0.35  # the share of their cells that lie inside walls of more than three cells
ROUNDS = 24  # of smoothing, which so reaches about five cells each way

Chain = list[int]  # the numbers of a line's cells, in order
Links = dict[int, list[int]]  # the cells that each one joins


def trace_walls(maze: Maze) -> Lines:
    """The walls of a thinned maze. Nothing moves by a whole cell, so what was shut stays shut."""
    step = float(maze.xs[1] - maze.xs[0])
    corridor = maze.corridor / step
    walls = maze.drawn | _pinholes(maze) if corridor >= FINE else maze.drawn
    walls = _hollow_thick_walls(walls, corridor) if len(maze.bridges) else walls
    depth = distance(np.pad(~walls, 1, constant_values=True), 2 * corridor)[1:-1, 1:-1]
    middles = _skeleton(walls) if corridor >= FINE else _with_corners(_skeleton(walls), walls)
    thickness = min(int(walls.sum()) / max(int(middles.sum()), 1), 1.5 * corridor)
    width = max(thickness - SWELLING, THINNEST * corridor)

    cells = np.argwhere(middles)[:, ::-1].astype(float)
    chains = list(_chains(_without_spurs(_neighbours(middles), thickness)))
    points = _smooth_chains(cells, chains, corridor)
    paths = [points[chain] for chain in chains]
    paths += _hatching(depth > thickness / 2 + 1.5, width)  # figures and other solid parts stay solid
    corner = np.array([maze.xs[0], maze.ys[0]]) + step / 2
    return Lines([path * step + corner for path in paths], width * step)


def _hollow_thick_walls(walls: Mask, corridor: float) -> Mask:
    """Only its thin rails tell a bridge from a thick wall. So in a weave those are drawn in outline, as pipes are."""
    cores = regions(~dilate_by_sides(np.pad(~walls, 1, constant_values=True))[1:-1, 1:-1])
    hollow = cores.mask(cores.areas() >= corridor)
    return walls & ~hollow if hollow.sum() > THICK * walls.sum() else walls


def _pinholes(maze: Maze) -> Mask:
    """Gaps of a cell or two that the matrix takes for shut, and that so must not look open."""
    squeezed = np.zeros_like(maze.drawn)
    rows, cols = maze.drawn.shape
    around = np.pad(maze.drawn, 2)
    for row, col in RING[::2]:
        ahead, behind, further = (around[2 + k * row :, 2 + k * col :][:rows, :cols] for k in (1, -1, -2))
        squeezed |= ahead & (behind | further)
    gaps = regions(squeezed & ~maze.drawn)
    walked = np.bincount(gaps.image()[~maze.walls], minlength=gaps.total + 1) > 0
    return gaps.mask(~walked)


def _with_corners(lines: Mask, walls: Mask) -> Mask:
    """Peeling cuts the corner off a right angle, and the middle out of a T. Put them back."""
    rows, cols = lines.shape
    around = np.pad(lines, 2)
    up, right, down, left = (
        around[2 + row :, 2 + col :][:rows, :cols] & around[2 + 2 * row :, 2 + 2 * col :][:rows, :cols]
        for row, col in RING[::2]
    )
    return lines | (walls & (up | down) & (left | right))


def _skeleton(walls: Mask) -> Mask:
    """Peel `walls` to lines of one cell, from each side in turn, without shortening or parting them."""
    floor = np.pad(~walls, 1, constant_values=True)
    flat = floor.ravel().view(np.uint8)
    offsets = [row * floor.shape[1] + col for row, col in RING]
    spare = SIMPLE & (np.bitwise_count(np.arange(256)) < 7)
    cells, before = np.flatnonzero(~floor), -1
    while len(cells) != before:
        before = len(cells)
        for side in (0, 4, 2, 6):
            exposed = cells[flat[cells + offsets[side]] > 0]
            ring = sum(flat[exposed + offset] << bit for bit, offset in enumerate(offsets))
            flat[exposed[spare[ring]]] = 1
            cells = cells[flat[cells] == 0]
    return ~floor[1:-1, 1:-1]


def _neighbours(lines: Mask) -> Links:
    """For each cell in reading order, those that it joins. A diagonal counts only if no way leads round it."""
    number = np.pad(np.where(lines, lines.cumsum().reshape(lines.shape) - 1, -1), 1, constant_values=-1)
    rows, cols = np.nonzero(number >= 0)
    around = np.column_stack([number[rows + row, cols + col] for row, col in RING])
    sides = around[:, ::2] >= 0
    around[:, 1::2][sides | np.roll(sides, -1, 1)] = -1
    return {cell: [other for other in others if other >= 0] for cell, others in enumerate(around.tolist())}


def _chains(links: Links) -> Iterator[Chain]:
    """Each line from a tip or junction to the next, then each ring. A lone post is a line of one cell."""
    walked: set[tuple[int, int]] = set()
    for first in sorted(links, key=lambda cell: len(links[cell]) == 2):
        if not links[first]:
            yield [first]
        for second in links[first]:
            if (first, second) not in walked:
                chain = [first, second]
                while chain[-1] != first and len(onward := links[chain[-1]]) == 2:
                    chain.append(sum(onward) - chain[-2])
                walked.update(pairwise(chain), pairwise(chain[::-1]))
                yield chain


def _without_spurs(links: Links, longest: float) -> Links:
    """Less the stubs that a bump in a wall leaves."""
    for chain in list(_chains(links)):
        tip_first = chain if len(links[chain[0]]) == 1 else chain[::-1]
        if len(chain) - 1 < longest and len(links[tip_first[0]]) == 1 and len(links[tip_first[-1]]) > 2:
            links[tip_first[-1]].remove(tip_first[-2])
            for cell in tip_first[:-1]:
                del links[cell]
    return links


def _smooth_chains(cells: Floats, chains: list[Chain], corridor: float) -> Floats:
    """Pull each point between the two beside it. Tips and corners stay put, and no line pulls at one that it meets."""
    reach, slack = max(round(0.45 * corridor), 3), min(SLACK, 0.16 * corridor)
    places = cells[:, 0] + 1j * cells[:, 1]
    neighbours = np.tile(np.arange(len(cells))[:, None], 2)
    arms: dict[int, list[tuple[int, complex]]] = defaultdict(list)
    for chain in (chain for chain in chains if len(chain) > 1):
        neighbours[chain[1:-1], 0], neighbours[chain[1:-1], 1] = chain[:-2], chain[2:]
        for corner in _corners(places[chain], reach):
            neighbours[chain[corner]] = chain[corner]
        for way in (chain, chain[::-1]):
            heading = places[way[min(reach + 1, len(way) - 1)]] - places[way[0]]
            arms[way[0]].append((way[1], heading / max(abs(heading), 1)))
    for cell, ways in arms.items():
        pairs = [((a * b.conjugate()).real, first, second) for (first, a), (second, b) in combinations(ways, 2)]
        if pairs and min(pairs)[0] < -STRAIGHT:
            neighbours[cell] = min(pairs)[1:]

    points = places
    for _ in range(ROUNDS):
        shift = (points + points[neighbours].sum(1)) / 3 - places
        points = places + shift * slack / np.maximum(np.abs(shift), slack)
    return np.column_stack([points.real, points.imag])


def _corners(line: NDArray[np.complex128], reach: int) -> list[int]:
    """Where `line` turns sharply, as seen from `reach` points before and after."""
    inner = np.arange(1, len(line) - 1)
    before = line[inner] - line.take(inner - reach, mode="clip")
    after = line.take(inner + reach, mode="clip") - line[inner]
    straightness = np.cos(np.angle(after * before.conj()))
    found: list[int] = []
    for place in np.argsort(straightness, kind="stable")[: np.count_nonzero(straightness < CORNER)].tolist():
        if all(abs(place + 1 - other) > reach for other in (0, len(line) - 1, *found)):
            found.append(place + 1)
    return found


def _hatching(solid: Mask, width: float) -> list[Floats]:
    """Lines along the rows of `solid`, close enough for a pen of `width` to fill it."""
    row, col = np.nonzero(np.diff(solid, axis=1, prepend=False, append=False))
    runs = np.column_stack([col[::2], row[::2], col[1::2] - 1, row[::2]]).reshape(-1, 2, 2)
    return [run + np.array([0, down]) for down in np.arange(-0.5, 0.51, min(0.7 * width, 1)) for run in runs]
