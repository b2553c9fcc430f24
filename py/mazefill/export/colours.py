"""The colours of a maze's walls and floor, and one for its route that stands out from both."""

from collections.abc import Sequence

import numpy as np

from mazefill.export.pens import along, rgb
from mazefill.model.edits import Stroke
from mazefill.model.maze import Floats, Mask, Maze, Pixels

BLACK, WHITE, INK = "#000000", "#ffffff", "#1d1f27"
START, END = "#0072b2", "#f0a000"  # told apart with any kind of colour vision
ROUTE = "#d81b60"
ROUTES = ROUTE, "#009fb7", "#7c3aed", "#ffe600", "#00e5ff"  # the first that stands out is taken

FROM_FLOOR, FROM_WALLS = 0.28, 0.2  # distances in Oklab, where black to white is 1: enough to be seen at a glance
SAMPLES = 300  # pixels from which a usual colour is chosen
NEAR = 2.5  # corridor widths: a stroke takes its colour from so near, since light and ink vary over a picture

# From linear light to the eye's three cones, and from their cube roots to Oklab (Björn Ottosson, 2020).
_CONES = np.array([[0.4122, 0.5363, 0.0514], [0.2119, 0.6807, 0.1074], [0.0883, 0.2817, 0.63]])
_OKLAB = np.array([[0.2105, 0.7936, -0.0041], [1.978, -2.4286, 0.4506], [0.0259, 0.7828, -0.8087]])


def tones(pixels: Pixels | None, maze: Maze | None) -> tuple[str, str]:
    """The usual colours of wall and of floor."""
    return (BLACK, WHITE) if pixels is None else _tones(pixels, maze)


def route_colour(pixels: Pixels | None, maze: Maze | None) -> str:
    """A colour that stands out from both the walls and the floor."""
    wall, floor = (_oklab(colour) for colour in tones(pixels, maze))

    def contrast(colour: str) -> float:
        seen = _oklab(colour)
        return min(float(np.linalg.norm(seen - floor)) / FROM_FLOOR, float(np.linalg.norm(seen - wall)) / FROM_WALLS, 1)

    return max(ROUTES, key=contrast)


def stroke_colours(pixels: Pixels | None, maze: Maze | None, strokes: Sequence[Stroke]) -> list[str]:
    """The colour of each stroke: that of the walls or the floor near it, or of the ground round an erased title."""
    if pixels is None or maze is None:
        wall, floor = tones(pixels, maze)
        return [wall if stroke.wall else floor for stroke in strokes]
    return [_stroke_colour(pixels, maze, stroke) for stroke in strokes]


def _stroke_colour(pixels: Pixels, maze: Maze, stroke: Stroke) -> str:
    points = along(np.array(stroke.points, float), max(stroke.radius, maze.corridor))
    if not stroke.wall and on_maze(maze, points).mean() < 0.5:
        ring = np.exp(2j * np.pi * np.arange(16) / 16).view(float).reshape(-1, 1, 2) * (stroke.radius + 2)
        return _hex(_usual(_at(pixels, maze.size, (points + ring).reshape(-1, 2))))
    reach = stroke.radius + NEAR * maze.corridor
    (left, top), (right, bottom) = maze.cell_at(points.min(0) - reach), maze.cell_at(points.max(0) + reach)
    near = np.s_[top : bottom + 1, left : right + 1]
    known = maze.drawn[near].any() and not maze.walls[near].all()
    return _tones(pixels, maze, near if known else np.s_[0:, 0:])[0 if stroke.wall else 1]


def on_maze(maze: Maze, points: Floats) -> Mask:
    """Whether each of N×2 `points` lies within the maze's outline."""
    x, y = points.T
    within = (x > maze.xs[0]) & (x < maze.xs[-1]) & (y > maze.ys[0]) & (y < maze.ys[-1])
    if maze.outside is None:
        return within
    return within & ~maze.outside[np.searchsorted(maze.ys[1:-1], y), np.searchsorted(maze.xs[1:-1], x)]


def _tones(pixels: Pixels, maze: Maze | None, near: tuple[slice, slice] = np.s_[0:, 0:]) -> tuple[str, str]:
    walls = floors = pixels[:: len(pixels) // 100 | 1, :: pixels.shape[1] // 100 | 1].reshape(-1, *pixels.shape[2:])
    share = 0.02  # with no maze to go by, the ink is what differs most from the paper
    if maze is not None:
        step = max(maze.walls[near].shape) // 100 | 1  # odd, so that it meets both kinds of row and column
        rows, cols = (slice(span.start, span.stop, step) for span in near)
        middles = [
            maze.centres(np.argwhere(cells)[:, ::-1] * step + [cols.start, rows.start])
            for cells in (maze.drawn[rows, cols], ~maze.walls[rows, cols])
        ]
        if all(len(points) for points in middles):
            walls, floors = (_at(pixels, maze.size, points) for points in middles)
            share = 0.35 if maze.kind == "thinned" else 0.8  # a fine grid's walls include their blurred edges
    floor = _usual(floors)
    contrast = np.abs(walls.reshape(len(walls), -1) - floor).sum(1)
    wall = _usual(walls[contrast >= np.sort(contrast)[int((1 - share) * (len(walls) - 1))]])
    if (wall == floor).all():
        return BLACK if floor.mean() > 127 else WHITE, _hex(floor)
    return _hex(wall), _hex(floor)


def _at(pixels: Pixels, size: tuple[int, int], points: Floats) -> Pixels:
    """The pixels under `points` of a picture of `size`, which may have been decoded smaller."""
    extent = np.array(pixels.shape[1::-1])
    x, y = ((points + 0.5) * extent / size).clip(0, extent - 1).astype(np.intp).T
    return pixels[y, x]


def _usual(colours: Pixels) -> Floats:
    """The colour that is nearest to all the others. It is one of them: the mean of a rainbow is none of its colours."""
    some = colours[:: len(colours) // SAMPLES + 1].astype(np.float32)
    some = some.reshape(len(some), -1)
    return some[np.sqrt(np.abs(some[:, None] - some).sum(2)).sum(1).argmin()]


def _hex(colour: Floats) -> str:
    return "#" + np.broadcast_to(colour, 3).astype(np.uint8).tobytes().hex()


def _oklab(colour: str) -> Floats:
    return _OKLAB @ np.cbrt(_CONES @ (rgb(colour) / 255) ** 2.2)
