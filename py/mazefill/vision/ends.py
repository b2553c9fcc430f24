"""Which two places are the ends: openings, marks, or an opening and the room in the middle."""

from math import dist
from typing import NamedTuple

import numpy as np

from mazefill.geometry.border import doubt_about
from mazefill.geometry.morphology import bounds, distance
from mazefill.geometry.outline import Layout, real_openings
from mazefill.maze import Mask, Point
from mazefill.vision.marks import Mark

AT_OPENING = 2.0  # corridors: a mark this near an opening only points it out
SMUDGE = 0.15  # times the area of the second largest mark: anything smaller is dirt
KNOT = 0.4  # the same for blots, since a pen leaves knots where walls meet
SPECK = 0.15  # corridors: the radius of a mark that is too small to outweigh a room
ROOM = 1.75  # corridors: the least width of a room; a crossing of two corridors measures 1.41
TORN = "I found an opening, a mark and a room."


class Ends(NamedTuple):
    pair: tuple[Point, ...]  # both ends, or none
    candidates: tuple[Point, ...]
    doubt: str = ""
    kind: str = ""  # what the ends rest on: "openings", "marks", "blots" or "room"


def choose_ends(layout: Layout, walls: Mask, marks: list[Mark], blots: list[Mark], corridor: float) -> Ends:
    """Pick the ends if the signs agree on them. `marks` are coloured; `blots` are not, and count for less."""
    openings = real_openings(layout, corridor)
    doors: list[Point] = [opening.cell for opening in openings]
    pointed, inner = _sort_marks(marks, doors, layout, corridor, SMUDGE)
    if len(inner) == 2 and not any(opening.region == layout.main for opening in openings):
        doors, pointed = [], []  # they lead into something beside the maze
    _, dark_inner = _sort_marks(blots, doors, layout, corridor, KNOT)
    candidates = (*doors, *inner, *(dark_inner if len(dark_inner) <= 4 else ()))

    def clear(kind: str, *pair: Point) -> Ends:
        ordered = sorted(pair, key=lambda end: (end not in doors, sum(end)))  # in by an opening, or from the top left
        return Ends(tuple(ordered), tuple(dict.fromkeys((*ordered, *candidates))), "", kind)

    if len(doors) == 2 and ((len(inner) != 2 and (len(inner), len(pointed)) != (1, 1)) or len(pointed) == 2):
        return clear("openings", *doors)
    if len(pointed) + len(inner) == 2 and len(doors) != 2:
        return clear("marks", *pointed, *inner)
    if len(doors) + len(inner) == 2:
        speck = max((mark.radius for mark in marks), default=0) < SPECK * corridor
        if len(doors) == 1 and speck and central_room(layout, walls, corridor):
            return Ends((), candidates, TORN)
        return clear("marks", *doors, *inner)
    if narrow := [opening.cell for opening in layout.main_openings if not opening.roomy]:  # any of them may be an end
        return Ends((), (*candidates, *narrow[:4]), doubt_about(len(doors), len(inner)))
    room = central_room(layout, walls, corridor) if len(doors) == 1 and not inner else None
    if len(doors) + len(inner) + len(dark_inner) == 2:
        if room is None or dist(room, dark_inner[0]) < 3 * corridor:
            return clear("blots", *doors, *inner, *dark_inner)
        return Ends((), (*candidates, room), TORN)
    if room:
        return clear("room", doors[0], room)
    return Ends((), candidates, doubt_about(len(doors), len(inner)))


def _sort_marks(
    marks: list[Mark], doors: list[Point], layout: Layout, corridor: float, least: float
) -> tuple[list[Point], list[Point]]:
    """The openings that marks point out, and the marks that stand alone inside the maze. The rest are decoys."""
    pointed: list[Point] = []
    inner: list[Point] = []
    areas: list[float] = []
    for x, y, radius, area in marks:
        if len(areas) >= 2 and area < least * areas[1]:
            break
        door = min(doors, key=lambda door: dist(door, (x, y)), default=None)
        at_door = door is not None and dist(door, (x, y)) <= AT_OPENING * corridor + radius
        if door is not None and at_door and door not in pointed:
            pointed.append(door)
        elif at_door or any(dist(other, (x, y)) < 0.7 * corridor for other in inner):
            continue  # another part of the same mark
        elif layout.region_near((x, y), radius + 2, 2 * corridor) and layout.holds((x, y), radius):
            inner.append((x, y))
        else:
            continue
        areas.append(area)
    return pointed, inner


def central_room(layout: Layout, walls: Mask, corridor: float) -> Point | None:
    """The middle of the one room near the maze's centre. The hub of a round maze need not be large to count."""
    box = bounds(~layout.outside)
    body, floor = ~layout.outside[box], layout.region[box] > 0
    rows, cols = np.nonzero(body)
    x, y = np.meshgrid(np.arange(body.shape[1]) - cols.mean(), np.arange(body.shape[0]) - rows.mean())
    # Measured in the body's own spread, a disc seen from any angle ends at 2, and a square's corners lie at 2.45.
    (xx, xy), (_, yy) = np.linalg.pinv(np.cov(cols, rows))
    off_centre = np.sqrt(np.abs(xx * x * x + 2 * xy * x * y + yy * y * y))
    is_round = np.mean(off_centre[body] > 2.06) < 0.004
    clearance = distance(walls[box], 4 * corridor) * floor
    near = np.hypot(x, y) <= max(corridor, 0.08 * max(body.shape))
    row, col = np.unravel_index(np.argmax(clearance * near - 0.01 * np.hypot(x, y)), body.shape)
    width, elsewhere = (
        2 * clearance[row, col] - 1,
        2 * clearance[np.hypot(x, y) > 0.25 * max(body.shape)].max(initial=0),
    )
    if width >= max(ROOM * corridor, 1.1 * elsewhere) or (is_round and width >= 1.3 * corridor):
        return int(col) + box[1].start, int(row) + box[0].start
    if is_round and floor[hub := (round(rows.mean()), round(cols.mean()))]:
        return hub[1] + box[1].start, hub[0] + box[0].start
    return None
