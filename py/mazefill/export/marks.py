"""What is drawn on a maze: its route or a dashed draft, and S and E at its ends."""

import numpy as np

from mazefill.export.colours import END, INK, START, WHITE, on_maze
from mazefill.export.pens import Pen, along, rgb
from mazefill.export.walls import RAIL, Box
from mazefill.matrix.brush import off_leg
from mazefill.matrix.dips import distances_along, route_pieces
from mazefill.model.maze import Floats, Point
from mazefill.solution import Solution

ROUTE_WIDTH = 0.38  # corridor widths: bold, and clear of the walls
THREAD = 0.3  # of that, under a bridge
DRAFT_WIDTH = 0.7  # of the route's
DASH, GAP = 1.4, 1.9  # line widths, measured between the middles of the dashes' round ends
SHORTEST_DASH = 3  # pixels
WIDEST_CORRIDOR = 1 / 12  # of the picture's longer side: an open room does not get a route as broad as itself
LEGIBLE = 0.012  # of the longer side: the radius of a badge that is found at a glance, 2 mm on a printed page
LEGIBLE_PIXELS = 6  # and no less than this
TOLERABLE = 0.6  # of that radius: a badge that fits a corridor may be so much smaller
SMALLEST_LETTERED = 3.5  # pixels of radius
EXACT = 3  # pixels: a picture with narrower corridors is data, of which no badge may cover any
DOOR = 0.9  # of a corridor's width: a badge is made smaller for a narrower door, and fills this much of it
SEATS = np.outer([1.7, 2.6, 4], np.exp(2j * np.pi * np.arange(16) / 16)).reshape(-1, 1).view(float)  # in badge radii

_TOP = np.exp(-1j * np.radians(np.linspace(25, 270, 12))) * [[1], [-1]]  # two arcs, of which one is upside down
_ARCS = (0.29 * _TOP.real + 0.235j * _TOP.imag) + [[-0.235j], [0.235j]]
_S = [np.concatenate([_ARCS[0], _ARCS[1, ::-1]]).reshape(-1, 1).view(float)]
_E = [np.array([[0.28, -0.46], [-0.26, -0.46], [-0.26, 0.46], [0.28, 0.46]]), np.array([[-0.26, 0], [0.2, 0]])]
_SQUARE = np.array([[-1, -1], [1, -1], [1, 1], [-1, 1], [-1, -1]], float)


def corridor_of(solution: Solution) -> float:
    """The width, in picture pixels, that the route and the badges are sized by."""
    corridor = solution.maze.corridor if solution.maze else 1.0
    return max(1.0, min(corridor, WIDEST_CORRIDOR * max(solution.size)))


def route_pens(solution: Solution, colour: str, scale: float = np.inf, width: float | None = None) -> list[Pen]:
    """The route, or else the draft in dashes. Under a bridge it is only a faint thread.

    `scale` is the pixels that a picture pixel gets.
    """
    is_draft = not len(solution.route)
    line, cells = (solution.draft, solution.draft_cells) if is_draft else (solution.route, solution.route_cells)
    if solution.maze is None or len(line) < 2:
        return []
    corridor = corridor_of(solution)
    width = width or (ROUTE_WIDTH * corridor if corridor * scale > 2 else 1 / min(scale, 1))
    above, under = route_pieces(solution.maze, cells, line)
    if under:
        above = _stop_short_of_bridges(above, width / 2 + RAIL * solution.maze.corridor)
    if is_draft:
        width = max(DRAFT_WIDTH * width, min(width, 1 / scale))
        unit = max(width, SHORTEST_DASH / DASH / scale)
        above = [dash for piece in above for dash in dashes(piece, DASH * unit, GAP * unit)]
    faint = "#" + (rgb(colour) // 2 + 128).tobytes().hex()
    thread = [Pen(under if is_draft else [line], THREAD * width, faint)] if under else []
    return [*thread, Pen(above, width, colour)]


def dashes(line: Floats, dash: float, gap: float) -> list[Floats]:
    """`line` cut into dashes of about this length. It begins and ends with one.

    >>> [part.tolist() for part in dashes(np.array([[0, 0], [4, 0], [4, 1]]), 2, 1)]
    [[[0.0, 0.0], [2.0, 0.0]], [[3.0, 0.0], [4.0, 0.0], [4.0, 1.0]]]
    """
    reached = distances_along(line)
    count = max(round((reached[-1] + gap) / (dash + gap)), 1)
    stretch = reached[-1] / (count * (dash + gap) - gap)
    begins = np.arange(count) * (dash + gap) * stretch
    tips = np.column_stack([begins, begins + dash * stretch]).ravel()
    marks = np.unique(np.concatenate([reached, tips]))
    points = np.column_stack([np.interp(marks, reached, axis) for axis in line.T])
    return [points[first : last + 1] for first, last in np.searchsorted(marks, tips).reshape(-1, 2).tolist()]


def shown_ends(solution: Solution) -> tuple[Point | None, Point | None]:
    """The start and the end. If neither is settled, they are the pair that is offered."""
    if solution.start is None and solution.end is None and len(solution.guess) == 2:
        return solution.guess[0], solution.guess[1]
    return solution.start, solution.end


def _stop_short_of_bridges(pieces: list[Floats], short: float) -> list[Floats]:
    """`pieces`, stopping so `short` of the bridges between them that their round ends clear the rails."""
    seen = []
    for number, piece in enumerate(pieces):
        reached = distances_along(piece)
        begin, stop = short * (number > 0), reached[-1] - short * (number < len(pieces) - 1)
        if begin <= stop:
            marks = [begin, *reached[(reached > begin) & (reached < stop)], stop]
            seen.append(np.column_stack([np.interp(marks, reached, axis) for axis in piece.T]))
    return seen


def badges(solution: Solution, frame: Box, scale: float, border: bool = False, beside: bool = True) -> list[Pen]:
    """S and E, each no wider than a corridor. Where that is too small to find, a larger one stands `beside` it.

    Those stay within `frame`, unless it may grow a `border` for them.
    """
    legible = max(LEGIBLE * max(frame[2] - frame[0], frame[3] - frame[1]), LEGIBLE_PIXELS / scale)
    pens: list[Pen] = []
    taken: list[Floats] = []
    for end, letter, colour in zip(shown_ends(solution), "SE", (START, END), strict=True):
        if end is None:
            continue
        point, fitting = np.array(end, float), corridor_of(solution) / 2
        if (room := float(_room(solution, point[None])[0])) < DOOR * fitting:  # as between the posts of a hexagon
            fitting = max(DOOR * room, fitting / 4)
        if beside and fitting < TOLERABLE * legible:
            is_puzzle = bool(solution.maze and solution.maze.lines)  # a new maze, whose every wall must show
            cover = not is_puzzle and (border or 2 * fitting * scale >= EXACT)
            seat = _seat(solution, point, legible, None if border else frame, taken, cover)
            if seat is not None:
                taken.append(seat)
                pens += [Pen([np.array([point, seat])], max(fitting / 2, 1 / scale), colour)]
                pens += badge(letter, seat, legible)
        if fitting * scale >= SMALLEST_LETTERED:
            pens += badge(letter, point, fitting - 0.5 / scale)
        else:
            pens += [Pen([point[None]], 2 * fitting, colour)]
    return pens


def badge(letter: str, middle: Floats, radius: float) -> list[Pen]:
    """As in the page: the start is a disc and the end a square, so that colour is not all that tells them apart."""
    if letter == "S":
        pens = [Pen([np.zeros((1, 2))], 2, WHITE), Pen([np.zeros((1, 2))], 1.84, START), Pen(_S, 0.21, WHITE)]
    else:
        body = Pen([_SQUARE * 0.58, _SQUARE * 0.2], 0.6, END)
        pens = [Pen([_SQUARE * 0.58], 0.76, WHITE), body, Pen(_E, 0.21, INK)]
    return [pen.moved(radius, middle) for pen in pens]


def _room(solution: Solution, points: Floats) -> Floats:
    """How far each of N×2 `points` is from the walls of a maze that is drawn in lines, up to a corridor's width."""
    reach = corridor_of(solution)
    room = np.full(len(points), reach)
    if not (lines := solution.maze and solution.maze.lines):
        return room
    corners = np.concatenate(lines.paths)
    is_last = np.zeros(len(corners), bool)
    is_last[np.cumsum([len(path) for path in lines.paths]) - 1] = True
    legs = np.stack([corners, np.where(is_last[:, None], corners, np.roll(corners, -1, axis=0))], 1)
    near = ((legs.max(1) > points.min(0) - reach) & (legs.min(1) < points.max(0) + reach)).all(1)
    for a, b in legs[near]:
        room = np.minimum(room, off_leg(points[:, 0], points[:, 1], a, b) - lines.width / 2)
    return room


def _seat(
    solution: Solution, end: Floats, radius: float, frame: Box | None, taken: list[Floats], cover: bool
) -> Floats | None:
    """The nearest place for a badge that is off the maze or, if it may `cover` some of that, off the route."""
    seats = end + SEATS * radius
    free = np.ones(len(seats), bool)
    if frame:
        free &= ((seats - radius >= np.array(frame[:2]) - 0.5) & (seats + radius <= np.array(frame[2:]) - 0.5)).all(1)
    for other in taken:
        free &= np.hypot(*(seats - other).T) > 2.4 * radius
    rims = seats[:, None] + SEATS[:16] / 1.7 * 1.3 * radius
    covered = on_maze(solution.maze, rims.reshape(-1, 2)).reshape(len(seats), -1).any(1) if solution.maze else ~free
    leaders = end + np.linspace(0, 1, 24)[:, None, None] * (seats - end)
    room = _room(solution, leaders.reshape(-1, 2)).reshape(-1, len(seats))
    covered |= room.min(0) < 0.5 * room[0]  # the line that leads to it would graze a wall
    if (clear := free & ~covered).any():
        ring = np.flatnonzero(clear[: (clear.argmax() // 16 + 1) * 16])
        return seats[ring[np.hypot(*(seats[ring] - seats[ring].mean(0)).T).argmin()]]  # straight out of the opening
    if not cover or not free.any():
        return None
    line = solution.route if len(solution.route) else solution.draft
    route = along(line, radius / 2) if len(line) else end[None]
    route = np.concatenate([route[np.abs(route - end).max(1) < 6 * radius], end[None]])
    off_route = np.array([np.hypot(*(route - seat).T).min() for seat in seats])
    return seats[np.where(free, np.minimum(off_route, 1.4 * radius), 0).argmax()]
