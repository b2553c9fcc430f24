"""The route over the picture or the walls, as SVG that needs no browser: no script, style sheet or outside file."""

import base64
from collections.abc import Iterator

import numpy as np

from mazefill.export import look, png
from mazefill.load.pixels import strips
from mazefill.maze import Floats, Maze, Pixels
from mazefill.solution import Solution

MOST_RECTANGLES = 100_000  # walls that take more are embedded as a picture, which is smaller and renders sooner
POINTS_PER_PATH = 20_000
BAND_PIXELS = 1 << 20  # XML parsers refuse an attribute past 10 MB, so a picture goes in as bands


def to_svg(solution: Solution, picture: Pixels | None = None) -> str:
    """The route and its ends over `picture`, or over the walls if there is no picture. A unit is a picture pixel."""
    width, height = solution.size
    if picture is None:
        maze = look.maze_of(solution)
        scale, ground = look.enlargement(maze), _walls(maze)
    else:
        scale, ground = 1, _images(picture)
    corridor = look.corridor(solution)
    lines = [
        '<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink" '
        f'width="{width * scale}" height="{height * scale}" viewBox="0 0 {width} {height}">',
        f'<rect width="{width}" height="{height}" fill="#fff"/>',
        *ground,
        *_route(solution.route + 0.5, look.ROUTE_WIDTH * corridor if corridor * scale > 2 else 1),
        *(
            f'<circle cx="{x + 0.5:.7g}" cy="{y + 0.5:.7g}" r="{look.MARK_RADIUS * corridor:.3g}" fill="{colour}"/>'
            for (x, y), colour in look.marks(solution)
        ),
        "</svg>\n",
    ]
    return "\n".join(lines)


def _route(route: Floats, width: float) -> Iterator[str]:
    points = look.corners(route).round(2)
    for first in range(0, len(points) - 1, POINTS_PER_PATH):
        listed = " ".join(f"{x:.8g},{y:.8g}" for x, y in points[first : first + POINTS_PER_PATH + 1].tolist())
        yield (
            f'<polyline fill="none" stroke="{look.ROUTE}" stroke-width="{width:.3g}" '
            f'stroke-linecap="round" stroke-linejoin="round" points="{listed}"/>'
        )


def _walls(maze: Maze) -> Iterator[str]:
    """One rectangle for each horizontal run of wall."""
    changes = np.diff(maze.drawn, axis=1, prepend=False, append=False)
    if np.count_nonzero(changes) > 2 * MOST_RECTANGLES:
        yield from _images(look.plain_picture(maze))
        return
    row, col = np.nonzero(changes)
    xs, ys = (maze.xs + 0.5).round(2), (maze.ys + 0.5).round(2)
    boxes = np.column_stack([xs[col[::2]], ys[row[::2]], xs[col[1::2]], ys[row[::2] + 1]])
    outline = "".join(f"M{x0:.8g} {y0:.8g}H{x1:.8g}V{y1:.8g}H{x0:.8g}z" for x0, y0, x1, y1 in boxes.tolist())
    yield f'<path shape-rendering="crispEdges" d="{outline}"/>'


def _images(picture: Pixels) -> Iterator[str]:
    height, width = picture.shape[:2]
    for top, bottom in strips(width, height, BAND_PIXELS):
        band = picture[top : bottom + 1]  # a row of overlap, or a seam would show when the drawing is scaled
        data = base64.b64encode(png.encode(band)).decode()
        yield (
            f'<image y="{top}" width="{width}" height="{len(band)}" image-rendering="optimizeSpeed" '
            f'xlink:href="data:image/png;base64,{data}"/>'
        )
