"""Whether a route solves a drawn maze."""

import numpy as np
from numpy.typing import ArrayLike, NDArray
from PIL import Image, ImageDraw

from drawing.drawn import Drawn, Floats

END_SLACK = 2  # corridor widths by which a route may miss an end, since an opening or a room is no single point
GRAZE_DEPTH = 0.4  # corridor widths by which a route may cut the corner of a wall
GRAZE_LENGTH = 2  # corridor widths for which it may run on a wall


def fault(drawn: Drawn, route: ArrayLike) -> str | None:
    """Why `route` (N×2, in either direction) does not solve the maze, or None if it does."""
    points = np.asarray(route, float).reshape(-1, 2)
    if not drawn.solvable:
        return "there is no route to find"
    if len(points) < 2:
        return "the route is empty"
    slack = END_SLACK * drawn.corridor + drawn.wall / 2
    tips = points[[0, -1]]
    if min(np.hypot(*(tips - ends).T).max() for ends in (drawn.ends, drawn.ends[::-1])) > slack:
        return f"joins {tips.round().tolist()}, but the ends are {drawn.ends.round().tolist()}"

    pixels = _pixels(points).clip(0, np.array(drawn.image.size) - 1)
    x, y = pixels.T
    on_floor = np.flatnonzero(~drawn.walls[y, x])
    # A route may begin or finish on a wall beside its end, but no more than that.
    if not len(on_floor) or max(on_floor[0], len(pixels) - 1 - on_floor[-1]) > 2 * slack:
        return "runs along a wall"
    for gap in np.flatnonzero(np.diff(on_floor) > 1):
        stretch = pixels[on_floor[gap] : on_floor[gap + 1] + 1]
        if not (_grazes(drawn, stretch) or _is_a_rail(drawn, stretch)):
            return f"crosses a wall at {stretch[1].tolist()}"
    for centre, upper in drawn.crossings:
        away = (pixels - centre) @ [1, 1j] / ((upper - centre) @ [1, 1j])  # in half cells, with the upper way along x
        near = np.flatnonzero(np.maximum(abs(away.real), abs(away.imag)) < 0.9)
        for visit in np.split(near, np.flatnonzero(np.diff(near) > 1) + 1) if len(near) else ():
            way_in, way_out = (abs(z.real) > abs(z.imag) for z in away[visit[[0, -1]]])
            if way_in != way_out and abs(away[visit]).min() < 0.5:
                return f"turns on the bridge at {centre.round().tolist()}"
    to_an_end = np.linalg.norm(pixels[:, None] - drawn.ends, axis=2).min(1)
    astray = pixels[~drawn.body[y, x] & (to_an_end > slack)]
    return f"goes round the outside at {astray[0].tolist()}" if len(astray) else None


def _pixels(points: Floats) -> NDArray[np.intp]:
    """The pixels under a line, in steps along one axis at a time, so that no slanted wall can slip between two."""
    travelled = np.concatenate([[0], np.abs(np.diff(points, axis=0)).sum(1).cumsum()])
    stops = np.append(np.arange(0, travelled[-1], 0.5), travelled[-1])
    x, y = (np.floor(np.interp(stops, travelled, axis) + 0.5).astype(np.intp) for axis in points.T)
    stairs = np.column_stack([x.repeat(2)[1:], y.repeat(2)[:-1]])
    return stairs[np.append(True, np.diff(stairs, axis=0).any(1))]


def _grazes(drawn: Drawn, stretch: NDArray[np.intp]) -> bool:
    """Whether a short way over floor joins the two ends of a stretch that lies on a wall."""
    if np.ptp(stretch, axis=0).max() > GRAZE_LENGTH * drawn.corridor:
        return False
    reach = int(GRAZE_DEPTH * drawn.corridor)
    corner = np.maximum(stretch.min(0) - reach, 0)
    (left, top), (right, bottom) = corner, stretch.max(0) + reach + 1
    window = Image.fromarray(drawn.walls[top:bottom, left:right]).convert("L")
    before, after = (stretch[[0, -1]] - corner).tolist()
    ImageDraw.floodfill(window, tuple(before), 1)
    return window.getpixel(tuple(after)) == 1


def _is_a_rail(drawn: Drawn, stretch: NDArray[np.intp]) -> bool:
    """Whether a stretch that lies on a wall is all on the lower way of some crossing."""
    centres, uppers = (drawn.crossings @ [1, 1j]).T
    away = ((stretch @ [1, 1j])[:, None] - centres) / (uppers - centres)
    return bool(((abs(away.real) < 0.7) & (abs(away.imag) < 1.5)).any(1).all())
