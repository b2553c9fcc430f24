"""The walls of a maze that has no picture: as blocks, or as lines."""

import cmath
from collections.abc import Iterator, Sequence

import numpy as np

from mazefill.export.colours import BLACK
from mazefill.export.pens import Pen
from mazefill.export.tracing import trace_walls
from mazefill.matrix.dips import crossings_of, distances_along
from mazefill.matrix.upright import has_thin_walls
from mazefill.model.maze import Floats, Ints, Lines, Mask, Maze, Pixels

Box = tuple[int, int, int, int]  # left, top, right and bottom in picture pixels; the last two exclusive

PIPE_GAP = 1 / 4  # cells: between the middles of the lines of two pipes of a weave
PIPE_LINE = 3 / 32  # cells: the width of those lines
RAIL = 0.2  # corridor widths: the line along each side of a bridge
OUTLINED = 1.25  # length of wall to length of passage: about 1 if passages share their walls, and 2 for pipes
PARAPET = np.array([-0.5 + 0.55j, -0.3 + 0.33j, 0.3 + 0.33j, 0.5 + 0.55j])  # corridor widths along and across it
MOST_RECTANGLES = 100_000  # walls that take more are embedded as a picture, which is smaller and renders sooner


def wall_lines(maze: Maze) -> Lines | None:
    """The walls as smooth lines of one width, or None if they are the matrix's own blocks."""
    if maze.lines:
        return maze.lines
    if maze.kind != "thinned" and len(maze.bridges) and has_thin_walls(maze):
        return _as_pipes(maze)
    if maze.kind != "thinned":
        return None
    paths, width = trace_walls(maze)
    return Lines([*paths, *_signs(maze, paths)] if len(maze.bridges) else paths, width)


def _as_pipes(maze: Maze) -> Lines:
    """A weave as the outlines of its passages, with a gap between them in which one is seen to dive under another."""
    pitch = float(min(np.median(edges[2:] - edges[:-2]) for edges in (maze.xs, maze.ys)))

    def with_gaps(edges: Floats) -> Floats:
        lack = PIPE_GAP * pitch - np.diff(edges)[::2]
        return edges + np.outer(lack, (-0.5, 0.5)).ravel()

    return Lines(pipe_lines(maze.walls, maze.bridges, with_gaps(maze.xs), with_gaps(maze.ys)), PIPE_LINE * pitch)


def pipe_lines(walls: Mask, bridges: Ints, xs: Floats, ys: Floats) -> list[Floats]:
    """The outlines of the passages, open at the ends. That of an upper passage runs on over its bridge."""
    across, down = walls[1:] != walls[:-1], walls[:, 1:] != walls[:, :-1]
    for col, row, upright in bridges.tolist():
        (down[row, col - 1 : col + 1] if upright else across[row - 1 : row + 1, col])[:] = True
    return [*straight_runs(across, xs, ys[1:]), *straight_runs(down.T, ys, xs[1:])[..., ::-1]]


def straight_runs(pieces: Mask, xs: Floats, ys: Floats) -> Floats:
    """N×2×2: the ends of each horizontal run. Piece [j, i] lies at ys[j], from xs[i] to xs[i + 1]."""
    row, col = np.nonzero(np.diff(pieces, axis=1, prepend=False, append=False))
    return np.column_stack([xs[col], ys[row]]).reshape(-1, 2, 2)


def _signs(maze: Maze, walls: Sequence[Floats]) -> Iterator[Floats]:
    """Between single lines a rail looks like any other wall, so there a bridge gets the sign that it has on a map."""
    passages = np.count_nonzero(~maze.walls) * (maze.xs[1] - maze.xs[0])
    if sum(distances_along(wall)[-1] for wall in walls) < OUTLINED * passages:
        for x, y, angle in crossings_of(maze):
            sides = complex(x, y) + np.stack([PARAPET, -PARAPET]) * cmath.rect(maze.corridor, angle)
            yield from sides.view(float).reshape(2, -1, 2)


def wall_pen(maze: Maze) -> tuple[Pen, bool]:
    """What is drawn of the walls with a pen, and whether the blocks are drawn too."""
    lines = wall_lines(maze)
    paths, width = lines or Lines(rails(maze), RAIL * maze.corridor)
    return Pen(paths, width, BLACK), lines is None


def rails(maze: Maze) -> list[Floats]:
    """A line along each side of every bridge, which shuts the lower passage to the eye."""
    lines = []
    for col, row, upright in maze.bridges.tolist():
        xs, ys = maze.xs[col : col + 2], maze.ys[row : row + 2]
        clear = np.array([-0.5, 0.5]) * RAIL * maze.corridor
        lines += [np.column_stack([[x, x], ys]) for x in xs + clear if upright]
        lines += [np.column_stack([xs, [y, y]]) for y in ys + clear if not upright]
    return lines


def blocks(maze: Maze, box: Box, scale: int = 1) -> Pixels:
    """The part `box` of the walls in black on white, enlarged `scale` times."""

    def cells_under(edges: Floats, first: int, stop: int) -> np.ndarray:
        return np.searchsorted(edges, (np.arange(first * scale, stop * scale) + 0.5) / scale - 0.5, "right")

    greys = np.pad(~maze.drawn, 1, constant_values=True).view(np.uint8)  # white beyond the matrix
    greys *= 255
    return greys.take(cells_under(maze.xs, box[0], box[2]), axis=1)[cells_under(maze.ys, box[1], box[3])]


def rectangles(maze: Maze) -> Floats | None:
    """Left, top, right and bottom of each horizontal run of wall, or None if there are too many."""
    changes = np.diff(maze.drawn, axis=1, prepend=False, append=False)
    if np.count_nonzero(changes) > 2 * MOST_RECTANGLES:
        return None
    row, col = np.nonzero(changes)
    return np.column_stack([maze.xs[col[::2]], maze.ys[row[::2]], maze.xs[col[1::2]], maze.ys[row[::2] + 1]])
