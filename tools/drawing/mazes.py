"""Drawing a clean maze."""

import cmath
import math
from collections.abc import Callable
from dataclasses import replace
from itertools import pairwise
from random import Random

import numpy as np
from PIL import Image, ImageDraw

from drawing import marks
from drawing.colours import COLOURS, flat
from drawing.drawn import Colour, Drawn, Floats
from drawing.paint import Line, Size, Stencil
from mazefill.make import grids, plans
from mazefill.make.grids import CURVES, OUTLINES
from mazefill.make.plans import Place, Plan

__all__ = ["CURVES", "ENDS", "LAYOUTS", "OUTLINES", "TILED", "maze"]

TILED = ("tiles", "obstacles")
LAYOUTS = ("square", "round", "hexagonal", "triangular", *TILED)
ENDS: dict[str, list[Place]] = {
    "openings": ["opening", "opening"],
    "arrows": ["opening", "opening"],
    "words": ["opening", "opening"],
    "figures": ["opening", "opening"],
    "plugs": ["opening", "opening"],
    "centre": ["opening", "room"],  # for round mazes
    "goal": ["opening", "cell"],  # one opening and one dot
    "dots": ["cell", "cell"],
    "squares": ["cell", "cell"],
    "letters": ["cell", "cell"],
    "unmarked": ["cell", "cell"],  # a closed maze that does not show its ends
}
WAVES = ((14, 0.4), (5, 0.09), (1.7, 0.035))  # length and height, in cells, of the bends in a wobble of 1


def maze(
    layout: str = "square",
    seed: int = 0,
    *,
    cells: int | tuple[int, int] = 12,
    corridor: int = 14,
    wall: int = 2,
    margin: int = 16,
    ends: str = "openings",
    colours: str | tuple[Colour, Colour] = "black",
    outline: str | None = None,
    wobble: float = 0,
    loops: float = 0,
    blocked: bool = False,
    outer_wall: bool = True,
) -> Drawn:
    """Draw a maze. Without wobble, square and tiled ones are exact to the pixel.

    `layout`, `ends`, `colours` and `outline` are names from LAYOUTS, ENDS, COLOURS and OUTLINES (or CURVES, for a
    round maze); `colours` may also be the floor's and the walls'. `cells` is the number across, or across and down.
    `corridor`, `wall` and `margin` are in pixels, and a tiled layout has walls as wide as its corridors. A `wobble`
    of 1 is a steady hand and 2 a shaky one. `loops` is the share of inner walls knocked out. With no `outer_wall`,
    the picture's edge stands for it.
    """
    if layout not in LAYOUTS or (ends == "centre" and layout != "round"):
        raise ValueError(f"There is no {layout} layout with the ends {ends!r}.")
    dice = Random(f"{layout} {seed}")
    plan = _plan(layout, (cells, cells) if isinstance(cells, int) else cells, outline, dice, ends, loops, blocked)
    wall, pitch = (corridor, corridor) if layout in TILED else (wall, corridor + wall)
    if ends in marks.SIGNS:
        margin = max(margin, math.ceil(marks.ROOM_FOR_SIGNS * corridor))
    if wobble:
        plan = _moved(plan, _wobbling(wobble, dice), pieces=4)
    plan, size = _placed(plan, pitch, margin + (wall - 1) / 2)

    crisp = layout in ("square", *TILED) and not wobble
    cover = _blocks(plan.walls, wall, size) if crisp else _strokes(plan.walls, wall, size, wobble, dice)
    painted = COLOURS[colours](cover, wall, dice) if isinstance(colours, str) else flat(cover, *colours)
    walls = np.asarray(cover) >= (128 if wall > 1 else 80)  # a slanted hairline covers no pixel well
    features = {"wobble": wobble, "loops": loops, "blocked": blocked, "no-outer-wall": not outer_wall}
    recipe = [layout, outline, ends, colours, *(name for name, used in features.items() if used)]
    drawn = Drawn(
        image=painted.image,
        walls=walls,
        body=walls | np.asarray(_filled(plan.cells, size)),
        ends=_points(plan.ends),
        route=_points(plan.route),
        corridor=corridor,
        wall=wall,
        floor_colour=painted.floor,
        wall_colour=painted.wall,
        marked=ends != "unmarked",
        seed=seed,
        recipe=tuple(word for word in recipe if isinstance(word, str)),
    )
    if ends not in ("openings", "centre", "unmarked"):
        drawn = drawn.showing(marks.marked(drawn, ends, plan.outward, dice))
    return drawn if outer_wall else drawn.padded(*[-margin - wall] * 4)


def _plan(layout: str, size: Size, outline: str | None, dice: Random, ends: str, loops: float, blocked: bool) -> Plan:
    cols, rows = size
    if layout in TILED:
        return plans.tile(cols, rows, dice, ENDS[ends], loops, blocked, scatter=layout == "obstacles")
    if layout == "round":
        cells = grids.rings(max(2, cols // 2), room=dice.uniform(1.2 if ends == "centre" else 0.9, 2))
        plan = plans.carve(cells, dice, ENDS[ends], loops, blocked, curved=True)
        return _moved(plan, lambda z: z * CURVES[outline](cmath.phase(z * 1j))) if outline else plan
    if layout == "triangular":
        cells = grids.triangles(rows)
    else:
        cells = (grids.hexagons if layout == "hexagonal" else grids.squares)(cols, rows)
    if outline:
        cells = grids.cut(cells, OUTLINES[outline])
    return plans.carve(cells, dice, ENDS[ends], loops, blocked, curved=False)


def _wobbling(amount: float, dice: Random) -> Callable[[complex], complex]:
    """A smooth bending of the plane: two waves of each length, each pushing across its own direction."""
    waves = [
        (cmath.rect(1, angle + quarter), math.tau / length, amount * height / 2, dice.uniform(0, math.tau))
        for length, height in WAVES
        for angle in [dice.uniform(0, math.tau)]
        for quarter in (0, math.pi / 2)
    ]
    return lambda z: z + sum(1j * way * high * math.sin((z / way).real * rate + lag) for way, rate, high, lag in waves)


def _moved(plan: Plan, move: Callable[[complex], complex], pieces: int = 1) -> Plan:
    """The plan with every point moved, after cutting long lines into `pieces` so that they can bend."""

    def moved(line: Line) -> Line:
        cuts = [(a, b, pieces if abs(b - a) > 0.3 else 1) for a, b in pairwise(line)]
        return [move(z) for z in [a + (b - a) * k / count for a, b, count in cuts for k in range(count)] + line[-1:]]

    walls, cells = [moved(line) for line in plan.walls], [moved([*cell, cell[0]]) for cell in plan.cells]
    return replace(plan, walls=walls, cells=cells, ends=[move(end) for end in plan.ends], route=moved(plan.route))


def _placed(plan: Plan, pitch: int, inset: float) -> tuple[Plan, Size]:
    """The plan in pixels, with its outermost lines `inset` from the outermost pixels, and the picture's size."""
    points = _points([point for line in plan.walls + plan.cells for point in line])
    corner = complex(*points.min(0))
    width, height = np.ceil(np.ptp(points, axis=0) * pitch + 2 * inset + 1).astype(int).tolist()
    return _moved(plan, lambda z: (z - corner) * pitch + complex(inset, inset)), (width, height)


def _blocks(lines: list[Line], width: int, size: Size) -> Image.Image:
    cover = Image.new("L", size)
    draw, reach = ImageDraw.Draw(cover), (width - 1) / 2
    for a, b in lines:
        (left, right), (top, bottom) = sorted([a.real, b.real]), sorted([a.imag, b.imag])
        draw.rectangle((left - reach, top - reach, right + reach, bottom + reach), 255)
    return cover


def _strokes(lines: list[Line], width: int, size: Size, wobble: float, dice: Random) -> Image.Image:
    stencil = Stencil(size)
    for line in lines:
        stencil.lines([line], max(1, width * (1 + min(wobble, 1) * dice.uniform(-0.2, 0.2))))
    return stencil.mask()


def _filled(polygons: list[Line], size: Size) -> Image.Image:
    mask = Image.new("1", size)
    draw = ImageDraw.Draw(mask)
    for polygon in polygons:
        corners = [(round(z.real), round(z.imag)) for z in polygon]
        draw.polygon(corners, 255)
        draw.line(corners, 255)  # filling alone can leave a crack between two neighbours
    return mask


def _points(line: Line) -> Floats:
    return np.array([(z.real, z.imag) for z in line], float).reshape(-1, 2)
