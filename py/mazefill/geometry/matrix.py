"""From a reading to the matrix that solvers take: by its lattice if it has one, or else by thinning."""

import math
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from mazefill.geometry.border import WALLED, border_share, openings, rim_of, with_openings
from mazefill.geometry.bridges import dug_in_corridors, dug_in_lattice, floor_regions
from mazefill.geometry.elements import PINHOLE, element_walls, share_in
from mazefill.geometry.fine import cuts, index_of, on_grid, to_elements, to_pixels
from mazefill.geometry.labels import regions
from mazefill.geometry.lattice import BLOT, Lattice, crisp_lattice, fit_lattice
from mazefill.geometry.morphology import beside, bounds, distance, grown, pooled, spread
from mazefill.geometry.scale import lengths_by_width, usual_width
from mazefill.geometry.snap import snap
from mazefill.geometry.thinning import thin, without_leaks, without_spurs
from mazefill.geometry.tunnels import tunnels
from mazefill.maze import Crossing, Floats, Ints, Mask, Maze, Point, Reading

CELLS_ACROSS = 9  # a thinned maze's grid is coarsened as long as a corridor stays this many cells wide
DECK_CELLS = 7  # and refined until it is this many, if a bridge's doors and posts must fit into it
POCKET = 0.25  # square corridors: a sealed bit of floor smaller than this is a hole in the ink
STRIP = 0.3  # corridors: floor along the outline that is no wider than this lies outside the outer wall
SPUR = 0.6  # corridors past a junction: a corner reaches 0.25, a notch of a hexagon 0.45, a dead end 0.75
DOOR = 0.8  # walls' widths: a gap as wide as this is a door, however wide the rooms


def maze_of(reading: Reading) -> Maze:
    """The matrix of what was read."""
    lattice = _lattice_maze(reading)
    if lattice and not _may_shut_a_door(lattice, reading):
        return lattice
    thinned = thinned_reading(reading)
    lattices = (lattice, _with_gaps_open(lattice, reading)) if lattice else ()
    return next((maze for maze in lattices if maze and _joined(maze, thinned).max(initial=0) <= 1), thinned)


def crisp_maze(ink: Mask) -> Maze | None:
    """The maze in a crisp picture's `ink`, if it is walled all round and its bands are wall and corridor in turn.

    This takes no longer than a few passes over the pixels, however many there are.
    """
    if not ink.any():
        return None
    rows, cols = bounds(ink)
    lattice = crisp_lattice(ink[rows, cols])
    if lattice is None or border_share(lattice.walls) < 0.8:
        return None
    walls, xs, ys = lattice
    corridor = float(np.sort(np.diff(xs)[1::2])[(len(xs) - 1) // 4])
    edges = xs + cols.start - 0.5, ys + rows.start - 0.5
    return with_openings(Maze(walls, "lattice", (ink.shape[1], ink.shape[0]), *edges, corridor, walls))


def thinned_reading(reading: Reading, meant: Mask | None = None) -> Maze:
    """The maze of `reading` by thinning. Gaps in its elements `meant` are no flaws, however narrow."""
    width = reading.corridor / reading.step
    grain, finer = _grain(reading), math.ceil(DECK_CELLS / width) if reading.crossings else 1
    rows, cols = bounds(pooled(~reading.outside, grain))

    def cells(mask: Mask) -> Mask:
        return pooled(mask, grain)[rows, cols].repeat(finer, 0).repeat(finer, 1)

    step, outside = grain * reading.step / finer, ~cells(~reading.outside)
    xs, ys = (
        np.arange(span.start * finer, span.stop * finer + 1) * step + at
        for span, at in zip((cols, rows), reading.corner, strict=True)
    )
    crossings = on_grid(reading.crossings, (xs[0], ys[0]), step)
    walls = cells(reading.walls)
    outside |= _strips(~walls & ~outside, outside, int(STRIP * reading.corridor / step))
    drawn = without_pockets(walls, outside, reading.corridor / step, crossings)
    spared = None if meant is None else cells(meant)
    lines, bridges = _middle_lines(drawn, outside, reading.corridor / step, crossings, spared)
    maze = Maze(~lines, "thinned", reading.size, xs, ys, reading.corridor, drawn, outside, bridges=bridges)
    return _with_findings(maze, reading)


def _grain(reading: Reading) -> int:
    """How many elements go to the side of a cell: fewer than the corridors allow, if that would shut a narrow door."""
    width, solid = reading.corridor / reading.step, reading.walls | reading.outside
    if (grain := int(width / CELLS_ACROSS)) <= 1 or not reading.walls.any():
        return 1

    def parts(mask: Mask, grain: int) -> int:
        return int(np.count_nonzero(regions(~pooled(mask, grain)).areas() * grain**2 >= POCKET * width**2))

    if (coarse := parts(solid, grain)) > 1:
        wall = usual_width(lengths_by_width(reading.walls & ~reading.outside))
        fine = parts(grown(solid, max(int(DOOR * wall / 2), 1)), 1)
        while grain > 1 and coarse > fine:
            grain //= 2
            coarse = parts(solid, grain)
    return grain


def thinned_maze(
    drawn: Mask, outside: Mask, xs: Floats, ys: Floats, size: tuple[int, int], corridor: float, ends: tuple[Point, ...]
) -> Maze:
    """The maze whose floor is the middle lines of the corridors between the `drawn` walls."""
    lines, _ = _middle_lines(drawn, outside, corridor / float(xs[1] - xs[0]), (), None)
    return Maze(~lines, "thinned", size, xs, ys, corridor, drawn, outside, ends, ends)


def without_pockets(walls: Mask, outside: Mask, width: float, crossings: Sequence[Crossing] = ()) -> Mask:
    """`walls` with their holes filled, but for the glimpses of lower passages between bridges."""
    floors = regions(~walls & ~outside)
    kept = floors.areas() >= POCKET * width**2
    if crossings:
        left, top, right, bottom = floors.boxes().T
        for x, y, _ in crossings:
            kept |= np.hypot((left + right - 1) / 2 - x, (top + bottom - 1) / 2 - y) < 1.2 * width
    return ~outside & ~floors.mask(kept)


def _strips(floor: Mask, outside: Mask, width: int) -> Mask:
    """The floor that an inexact outline leaves along the outside of the outer wall, by which a route could go round."""
    if not width:
        return np.zeros_like(floor)
    shallow = spread(rim_of(outside) & floor, floor, width - 1)
    return shallow & ~spread(floor & ~shallow, floor, 2 * width)


def _middle_lines(
    drawn: Mask, outside: Mask, width: float, crossings: Sequence[Crossing], meant: Mask | None
) -> tuple[Mask, Ints]:
    """The floor of the matrix, and its bridges."""
    floor = ~drawn & ~outside
    to_wall = distance(drawn, 3 * width)
    clearance = distance(np.pad(~floor, 1, constant_values=True), 3 * width)[1:-1, 1:-1]
    floor, dug, bridges = dug_in_corridors(floor, tunnels(drawn, outside, crossings, width))
    if crossings:
        floors = regions(floor)
        floor = floors.mask(floors.areas() >= POCKET * width**2) | dug
    keep = dug.copy()
    for col, row in openings(drawn, outside, to_wall):
        keep[row, col] = True
    lines = thin(floor, clearance, keep, 0.3 * width)
    if width >= 5 and (lines & ~dug).any():
        # Doorways that are narrow throughout, as between hexagons, are meant.
        narrowest = np.sort(to_wall[lines & ~dug])[np.count_nonzero(lines & ~dug) // 12]
        narrow = min(PINHOLE * width / 2 + 0.6, 0.75 * narrowest)
        # Where the outline sags into an opening it pushes the line against a wall, which is no leak.
        spared = grown(outside | keep if meant is None else outside | keep | meant, int(narrow) + 1)
        lines = without_leaks(lines, np.where(spared, np.inf, to_wall), narrow, bridges)
    return without_spurs(lines, to_wall, keep, SPUR * width), bridges


def _lattice_maze(reading: Reading) -> Maze | None:
    ink, corridor = reading.walls & ~reading.outside, reading.corridor / reading.step
    if not ink.any():
        return None
    box = bounds(~reading.outside)
    lattice = fit_lattice(ink[box], corridor)
    if lattice is None:
        return None
    drawn, xs, ys = _without_strips(lattice, corridor)
    outside = (share_in(reading.outside[box], xs, ys) > 0.9) & ~drawn
    # The outline sags into each opening, but the element between the two doorposts belongs to the maze.
    around = np.pad(drawn, 1)
    between_posts = (around[1:-1, :-2] & around[1:-1, 2:]) | (around[:-2, 1:-1] & around[2:, 1:-1])
    outside &= ~(between_posts & beside(~drawn & ~outside))
    (left, top), step = reading.corner, reading.step
    edges = (xs + box[1].start) * step + left, (ys + box[0].start) * step + top
    maze = Maze(drawn, "lattice", reading.size, *edges, reading.corridor, drawn, outside if outside.any() else None)
    bridged = with_bridges(maze, reading)
    return bridged and _with_findings(bridged, reading)


def _without_strips(lattice: Lattice, corridor: float) -> Lattice:
    """`lattice` without the narrow bands of floor that an inexact outline leaves outside its outer wall."""

    def kept(walls: Mask, edges: Ints) -> tuple[int, int]:
        strips = [
            edges[n + 1] - edges[n] < 2 * STRIP * corridor and not walls[n].any() and walls[inner].mean() > WALLED
            for n, inner in ((0, 1), (len(walls) - 1, -2))
        ]
        return int(strips[0]), len(walls) - int(strips[1])

    walls, xs, ys = lattice
    if min(walls.shape) < 5:
        return lattice
    (top, bottom), (left, right) = kept(walls, ys), kept(walls.T, xs)
    return Lattice(np.ascontiguousarray(walls[top:bottom, left:right]), xs[left : right + 1], ys[top : bottom + 1])


def _with_gaps_open(lattice: Maze, reading: Reading) -> Maze | None:
    """`lattice` with the narrow ways past a blot open, unless there are too many for that."""
    xs, ys = cuts(lattice, reading)
    ink = (reading.walls & ~reading.outside)[ys[0] : ys[-1], xs[0] : xs[-1]]
    drawn, whole = element_walls(ink, xs - xs[0], ys - ys[0], reading.corridor / reading.step, np.ones_like(ink))
    few = np.count_nonzero(drawn != lattice.drawn) <= BLOT
    return with_bridges(replace(lattice, drawn=drawn), reading) if whole and few else None


def with_bridges(lattice: Maze, reading: Reading) -> Maze | None:
    """`lattice` with the matrix that its drawn walls and the crossings of `reading` make, if it can hold them."""
    walls = lattice.drawn if lattice.outside is None else lattice.drawn | lattice.outside
    if not reading.crossings:
        return replace(lattice, walls=walls, bridges=lattice.bridges[:0])
    crossings = on_grid(reading.crossings, reading.corner, reading.step)
    found = tunnels(reading.walls, reading.outside, crossings, reading.corridor / reading.step)
    places = [to_pixels(reading, tunnel) for tunnel in found]
    dug = dug_in_lattice(walls, [np.array([lattice.cell_at(point) for point in points]) for points in places])
    return dug and replace(lattice, walls=dug[0], bridges=dug[1])


def _with_findings(maze: Maze, reading: Reading) -> Maze:
    """`maze` with all that `reading` says besides its walls."""
    outside = np.zeros_like(maze.walls) if maze.outside is None else maze.outside
    doorways = rim_of(outside) & ~maze.walls if maze.kind == "lattice" else None

    def placed(points: tuple[Point, ...]) -> tuple[Point, ...]:
        return points if doorways is None else tuple(_doorway(maze, doorways, point) for point in points)

    return replace(
        maze,
        ends=placed(reading.ends),
        candidates=placed(reading.candidates),
        guess=placed(reading.guess),
        doubt=reading.doubt,
        confidence=reading.confidence,
        doubts=reading.doubts,
        ink=reading.ink,
        reading=reading,
    )


def _doorway(maze: Maze, doorways: Mask, point: Point) -> Point:
    """The middle of the element of `doorways` at or beside `point`, or else `point`."""
    (col, row), (rows, cols) = maze.cell_at(point), doorways.shape
    for x, y in () if maze.walls[row, col] else np.add((col, row), ((0, 0), (1, 0), (-1, 0), (0, 1), (0, -1))):
        if 0 <= x < cols and 0 <= y < rows and doorways[y, x]:
            return tuple(maze.centres((x, y))[0].tolist())
    return point


def _may_shut_a_door(lattice: Maze, reading: Reading) -> bool:
    """Whether parts of the floor that the lattice keeps apart are joined in the reading, by a gap in some wall.

    If its ends are joined as it is, the gap is taken for a pinhole.
    """
    region = floor_regions(lattice.walls, lattice.bridges)
    leads = [snap(lattice, end) for end in lattice.ends]
    reached = [region[lead[-1, 1], lead[-1, 0]] for lead in leads if lead is not None]
    if len(reached) == 2 and reached[0] == reached[1]:
        return False
    rows, cols = np.nonzero(region * ~lattice.drawn)
    if len(np.unique(region[rows, cols])) < 2:
        return False
    middles = to_elements(reading, lattice.centres(np.column_stack([cols, rows])))
    seen = regions(~reading.walls & ~reading.outside).image()[index_of(middles, reading.walls.shape)]
    return bool(_partners(seen, region[rows, cols]).max(initial=0) > 1)


def _joined(lattice: Maze, thinned: Maze) -> Ints:
    """For each system of the thinned maze's corridors, how many of the lattice's regions it runs through."""
    system = floor_regions(thinned.walls, thinned.bridges)
    rows, cols = np.nonzero(system * ~thinned.drawn)
    x, y = thinned.centres(np.column_stack([cols, rows])).T
    under = np.searchsorted(lattice.ys[1:-1], y), np.searchsorted(lattice.xs[1:-1], x)
    return _partners(system[rows, cols], floor_regions(lattice.walls, lattice.bridges)[under])


def _partners(ours: Ints, theirs: Ints) -> Ints:
    """For each of our numbers, how many different ones of theirs stand beside it. Zeros do not count."""
    pairs = np.unique((ours.astype(np.int64) << 32 | theirs)[(ours > 0) & (theirs > 0)])
    return np.bincount((pairs >> 32).astype(np.intp))
