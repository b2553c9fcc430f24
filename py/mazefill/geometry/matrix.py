"""From a reading to the matrix that solvers take: by its lattice if it has one, or else by thinning."""

from dataclasses import replace

import numpy as np

from mazefill.geometry.labels import regions
from mazefill.geometry.lattice import fit_lattice, is_blocky, share_in
from mazefill.geometry.morphology import beside, bounds, distance, grown, pooled
from mazefill.geometry.outline import PINHOLE, rim_of
from mazefill.geometry.scale import lengths_by_width, usual_width
from mazefill.geometry.snap import snap
from mazefill.geometry.thinning import thin, without_leaks
from mazefill.maze import Floats, Mask, Maze, Point, Reading

CELLS_ACROSS = 9  # a thinned maze's grid is coarsened as long as a corridor stays this many cells wide
POCKET = 0.25  # square corridors: a sealed bit of floor smaller than this is a hole in the ink


def maze_of(reading: Reading) -> Maze:
    """The matrix of what was read."""
    lattice = _lattice_maze(reading)
    if lattice and not _parts_its_ends(lattice := _with_ends(lattice, reading)):
        return lattice
    thinned = _with_ends(_thinned_maze(reading), reading)
    return lattice if lattice and _parts_its_ends(thinned) else thinned


def _thinned_maze(reading: Reading) -> Maze:
    grain = max(int(reading.corridor / reading.step / CELLS_ACROSS), 1)
    step, outside = grain * reading.step, ~pooled(~reading.outside, grain)
    rows, cols = bounds(~outside)
    xs, ys = (np.arange(s.start, s.stop + 1) * step + at for s, at in zip((cols, rows), reading.corner, strict=True))
    outside = outside[rows, cols]
    floors = regions(~pooled(reading.walls, grain)[rows, cols] & ~outside)
    drawn = ~outside & ~floors.mask(floors.areas() >= POCKET * (reading.corridor / step) ** 2)
    return thinned_maze(drawn, outside, xs, ys, reading.size, reading.corridor, ())


def _with_ends(maze: Maze, reading: Reading) -> Maze:
    def placed(points: tuple[Point, ...]) -> tuple[Point, ...]:
        return tuple(_doorway(maze, point) for point in points) if maze.kind == "lattice" else points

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


def _parts_its_ends(maze: Maze) -> bool:
    region = regions(~maze.walls).image()
    leads = (snap(maze, end) for end in maze.ends)
    return len({0 if lead is None else region[lead[-1, 1], lead[-1, 0]] for lead in leads}) > 1


def _doorway(maze: Maze, point: Point) -> Point:
    """The middle of the element at or beside `point` that lies on a lattice's outline, or else `point`."""
    col, row = maze.cell_at(point)
    floor = np.pad(~maze.walls, 1)
    rim = np.pad(rim_of(np.zeros_like(maze.walls) if maze.outside is None else maze.outside), 1)
    for dx, dy in ((0, 0), (1, 0), (-1, 0), (0, 1), (0, -1)) if floor[row + 1, col + 1] else ():
        if floor[(at := (row + 1 + dy, col + 1 + dx))] and rim[at]:
            x, y = maze.centres((col + dx, row + dy))[0].tolist()
            return x, y
    return point


def _lattice_maze(reading: Reading) -> Maze | None:
    ink, corridor = reading.walls & ~reading.outside, reading.corridor / reading.step
    if not ink.any():
        return None
    walled = (rim_of(reading.outside) & ink).sum() > 0.7 * rim_of(reading.outside).sum()
    box = bounds(ink if walled and corridor >= 2 * CELLS_ACROSS else ~reading.outside)
    ink, beyond = ink[box], reading.outside[box]
    wall = usual_width(lengths_by_width(ink))
    lattice = fit_lattice(ink, corridor, wall)
    if (
        lattice is None and 4 * wall >= corridor and is_blocky(ink)
    ):  # tiles, of which a wall or a room may be several wide
        lattice = fit_lattice(ink, tile := min(corridor, wall), tile)
    if lattice is None:
        return None
    drawn, xs, ys = lattice
    outside = (share_in(beyond, xs, ys) > 0.9) & ~drawn
    # The outline sags into each opening, but the element between the two doorposts belongs to the maze.
    around = np.pad(drawn, 1)
    between_posts = (around[1:-1, :-2] & around[1:-1, 2:]) | (around[:-2, 1:-1] & around[2:, 1:-1])
    outside &= ~(between_posts & beside(~drawn & ~outside))
    (left, top), step = reading.corner, reading.step
    edges = (xs + box[1].start) * step + left, (ys + box[0].start) * step + top
    return Maze(
        drawn | outside, "lattice", reading.size, *edges, reading.corridor, drawn, outside if outside.any() else None
    )


def thinned_maze(
    drawn: Mask, outside: Mask, xs: Floats, ys: Floats, size: tuple[int, int], corridor: float, ends: tuple[Point, ...]
) -> Maze:
    """The maze whose floor is the middle lines of the corridors between the `drawn` walls."""
    width = corridor / float(xs[1] - xs[0])
    floor = ~drawn & ~outside
    to_wall = distance(drawn, 3 * width)
    clearance = distance(np.pad(~floor, 1, constant_values=True), 3 * width)[1:-1, 1:-1]
    lines = thin(floor, clearance, _mouth_middles(floor & rim_of(outside), to_wall), 0.3 * width)
    if width >= 5 and lines.any():
        # Doorways that are narrow throughout, as between hexagons, are meant.
        narrowest = np.sort(to_wall[lines])[np.count_nonzero(lines) // 12]
        narrow = min(PINHOLE * width / 2 + 0.6, 0.75 * narrowest)
        # Where the outline sags into an opening it pushes the line against a wall, which is no leak.
        lines = without_leaks(lines, np.where(grown(outside, int(narrow) + 1), np.inf, to_wall), narrow)
    return Maze(~lines, "thinned", size, xs, ys, corridor, drawn, outside, ends, ends)


def _mouth_middles(mouths: Mask, to_wall: Floats) -> Mask:
    """The cell of each mouth that is farthest from its doorposts."""
    cells = np.flatnonzero(mouths)
    cells = cells[np.argsort(-to_wall.ravel()[cells], kind="stable")]
    _, first = np.unique(regions(mouths, diagonal=True).image().ravel()[cells], return_index=True)
    middles = np.zeros(mouths.size, bool)
    middles[cells[first]] = True
    return middles.reshape(mouths.shape)
