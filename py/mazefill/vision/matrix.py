"""From a survey to the matrix that solvers take: by its lattice if it has one, or else by thinning."""

from dataclasses import replace

import numpy as np

from mazefill.labels import regions
from mazefill.maze import Floats, Mask, Maze, Point
from mazefill.vision.lattice import fit_lattice, is_blocky, share_in
from mazefill.vision.morphology import beside, bounds, distance, enlarged, grown
from mazefill.vision.outline import PINHOLE, rim_of
from mazefill.vision.scale import lengths_by_width, usual_width
from mazefill.vision.snap import snap
from mazefill.vision.survey import Survey, rescaled
from mazefill.vision.thinning import thin, without_leaks

POCKET = 0.25  # square corridors: a sealed bit of floor smaller than this is a hole in the ink


def maze_of(survey: Survey, factor: int, size: tuple[int, int]) -> Maze:
    """The surveyed maze, in a picture of `size` that was reduced by `factor` before it was read."""
    step = survey.grain * factor
    if lattice := _lattice_maze(survey, factor, size):
        lattice = _with_ends(lattice, survey, step)
        if not (survey.joined and _parts_its_ends(lattice)):
            return lattice
    rows, cols = bounds(~survey.layout.outside)
    xs, ys = (np.arange(side.start, side.stop + 1) * step - 0.5 for side in (cols, rows))
    outside = survey.layout.outside[rows, cols]
    floors = regions(~survey.walls[rows, cols] & ~outside)
    drawn = ~outside & ~floors.mask(floors.areas() >= POCKET * survey.corridor**2)
    return _with_ends(thinned_maze(drawn, outside, xs, ys, size, survey.corridor * step, ()), survey, step)


def _with_ends(maze: Maze, survey: Survey, step: int) -> Maze:
    doors = {opening.cell for opening in survey.layout.openings} if maze.kind == "lattice" else set()

    def in_picture(point: Point) -> Point:
        x, y = (float(min(at, side - 1)) for at, side in zip(rescaled(point, step), maze.size, strict=True))
        return _doorway(maze, (x, y)) if point in doors else (x, y)

    pair, candidates, doubt, _ = survey.ends
    return replace(maze, ends=(*map(in_picture, pair),), candidates=(*map(in_picture, candidates),), doubt=doubt)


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


def _lattice_maze(survey: Survey, factor: int, size: tuple[int, int]) -> Maze | None:
    grain = survey.grain
    beyond = enlarged(survey.layout.outside, grain, survey.ink.shape)
    ink = survey.ink & ~beyond
    if not ink.any():
        return None
    box = bounds(~beyond if grain == 1 or not survey.layout.openings else ink)
    ink, beyond = ink[box], beyond[box]
    corridor = survey.corridor * grain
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
    edges_x, edges_y = (xs + box[1].start) * factor - 0.5, (ys + box[0].start) * factor - 0.5
    return Maze(
        drawn | outside, "lattice", size, edges_x, edges_y, corridor * factor, drawn, outside if outside.any() else None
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
