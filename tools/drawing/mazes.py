"""Drawing a clean maze."""

import cmath
import math
from dataclasses import replace
from itertools import pairwise
from random import Random

import numpy as np
from PIL import Image, ImageDraw

from drawing import marks
from drawing.colours import COLOURS, flat
from drawing.drawn import Colour, Drawn, Floats, Mask
from drawing.paint import Line, Size, Stencil
from drawing.pipes import piped
from drawing.skins import SKINS, Ground
from drawing.warps import WARPS, Move, wobbling
from mazefill.make import carving, tilings
from mazefill.make.carving import PLAIN, CarvingStyle, EndKind, Plan
from mazefill.make.tilings import CURVES, OUTLINES

__all__ = ["CURVES", "ENDS", "LAYOUTS", "OUTLINES", "TILED", "maze"]

TILED = ("tiles", "obstacles")
LAYOUTS = ("square", "round", "hexagonal", "triangular", "weave", "hexagon-tiles", *TILED)
ENDS: dict[str, list[EndKind]] = {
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
    sealed: int = 0,
    pipes: bool = False,
    warp: str | None = None,
    places: list[EndKind] | None = None,
    manner: CarvingStyle = PLAIN,
) -> Drawn:
    """Draw a maze. Without wobble, square and tiled ones are exact to the pixel.

    `layout`, `ends`, `colours` and `outline` are names from LAYOUTS, ENDS, COLOURS and OUTLINES (or CURVES, for a
    round maze); `colours` may also be the floor's and the walls'. `cells` is the number across, or across and down.
    `corridor`, `wall` and `margin` are in pixels, and a tiled layout has walls as wide as its corridors. A `wobble`
    of 1 is a steady hand and 2 a shaky one. `loops` is the share of inner walls knocked out, and `sealed` the number
    put in off the route, in a square maze. With no `outer_wall`, the picture's edge stands for it. With `pipes`, as
    always in a weave, the passages are drawn instead of the walls, and `wall` is the space between two. `warp` is a
    name from WARPS. `places` overrides where the ends lie.
    """
    if layout not in LAYOUTS or (ends == "centre" and layout != "round"):
        raise ValueError(f"There is no {layout} layout with the ends {ends!r}.")
    rng = Random(f"{layout} {seed}")
    size = (cells, cells) if isinstance(cells, int) else cells
    plan = _plan(layout, size, outline, rng, places or ENDS[ends], loops, blocked, manner)
    pipes = pipes or layout == "weave"
    if sealed:
        gates = [(gate, gate - centre) for centre, *gates in plan.forks for gate in gates if gate not in plan.route]
        plan = replace(
            plan, walls=plan.walls + [[at - 1j * way, at + 1j * way] for at, way in rng.choices(gates, k=sealed)]
        )
    wall, pitch = (corridor, corridor) if layout in TILED else (wall, corridor + wall)
    if ends in marks.SIGNS:
        margin = max(margin, math.ceil(marks.ROOM_FOR_SIGNS * corridor))
    if warp:
        plan = _moved(plan, WARPS[warp](rng), pieces=4)
    if wobble:
        plan = _moved(plan, wobbling(wobble, rng), pieces=4)
    plan, size = _placed(plan, pitch, margin + (wall - 1) / 2)

    body = np.asarray(_filled(plan.cells, size))
    if pipes:
        painted, floor = piped(plan, size, corridor, wall, rng)
        walls = ~floor & np.asarray(_filled(plan.cells, size, wall / 2)) & (body | ~_doorways(plan, size, corridor))
    else:
        if layout == "hexagon-tiles":
            cover = _tiles(plan.walls, size)
        elif layout in ("square", *TILED) and not (wobble or warp):
            cover = _blocks(plan.walls, wall, size)
        else:
            cover = _strokes(plan.walls, wall, size, wobble, rng)
        if not isinstance(colours, str):
            painted = flat(cover, *colours)
        elif colours in COLOURS:
            painted = COLOURS[colours](cover, wall, rng)
        else:
            painted = SKINS[colours](Ground(cover, plan, corridor, wall), rng)
        walls = np.asarray(cover) >= (128 if wall > 1 else 80)  # a slanted hairline covers no pixel well
    features = {"wobble": wobble, "loops": loops, "blocked": blocked, "no-outer-wall": not outer_wall}
    recipe = [
        layout,
        outline,
        warp,
        ends,
        "pipes" if pipes else colours,
        *(name for name, used in features.items() if used),
    ]
    drawn = Drawn(
        image=painted.image,
        walls=walls,
        body=walls | body,
        ends=_points(plan.ends),
        route=_points(plan.route),
        corridor=corridor,
        wall=wall,
        floor_colour=painted.floor,
        wall_colour=painted.wall,
        marked=ends != "unmarked",
        seed=seed,
        recipe=tuple(word for word in recipe if isinstance(word, str)),
        outward=tuple(plan.outward),
        crossings=_points([point for crossing in plan.crossings for point in crossing[:2]]).reshape(-1, 2, 2),
    )
    if layout == "hexagon-tiles":
        drawn = replace(drawn, corridor=1.3 * pitch, wall=1.3 * pitch)
    if ends not in ("openings", "centre", "unmarked"):
        image = marks.marked(drawn, ends, plan.outward, rng)
        drawn = replace(drawn, image=image, signed=(ends != "goal", True))
    return drawn if outer_wall else drawn.padded(*[-margin - wall] * 4)


def _plan(
    layout: str,
    size: Size,
    outline: str | None,
    rng: Random,
    places: list[EndKind],
    loops: float,
    blocked: bool,
    manner: CarvingStyle,
) -> Plan:
    cols, rows = size
    if layout in TILED:
        return carving.tile(cols, rows, rng, places, loops, blocked, scatter=layout == "obstacles")
    if layout == "hexagon-tiles":
        return _hexagon_tiles(cols, rows, rng)
    if layout == "round":
        cells = tilings.rings(max(2, cols // 2), room=rng.uniform(1.2 if "room" in places else 0.9, 2))
        plan = carving.carve(cells, rng, places, loops, blocked, True, manner)
        return _moved(plan, lambda z: z * CURVES[outline](cmath.phase(z * 1j))) if outline else plan
    if layout == "triangular":
        cells = tilings.triangles(rows)
    else:
        cells = (tilings.hexagons if layout == "hexagonal" else tilings.squares)(cols, rows)
    if outline:
        cells = tilings.cut(cells, OUTLINES[outline])
    if "room" in places:  # which is the first cell
        hub = tilings.centre([tilings.centre(cell) for cell in cells])
        cells.sort(key=lambda cell: abs(tilings.centre(cell) - hub))
    if layout == "weave" and not manner.weave:
        manner = replace(manner, weave=2)
    return carving.carve(cells, rng, places, loops, blocked, False, manner)


def _hexagon_tiles(cols: int, rows: int, rng: Random) -> Plan:
    """A honeycomb in which each cell is all wall or all floor. Its `walls` are the cells that are wall."""
    cells = tilings.hexagons(cols, rows)
    centres = [tilings.centre(cell) for cell in cells]
    near = [[b for b, other in enumerate(centres) if 0 < abs(other - centre) < 1.5] for centre in centres]
    trail = [rng.randrange(len(cells))]
    dug, longest = set(trail), trail
    while trail:
        ways = [cell for cell in near[trail[-1]] if cell not in dug and len(dug.intersection(near[cell])) == 1]
        trail = [*trail, rng.choice(ways)] if ways else trail[:-1]
        dug.update(trail[-1:])
        longest = max(longest, trail, key=len)
    route = [centres[cell] for cell in longest]
    return Plan([cell for n, cell in enumerate(cells) if n not in dug], cells, [route[0], route[-1]], [0j, 0j], route)


def _moved(plan: Plan, move: Move, pieces: int = 1) -> Plan:
    """The plan with every point moved, after cutting long lines into `pieces` so that they can bend."""

    def moved(line: Line) -> Line:
        cuts = [(a, b, pieces if abs(b - a) > 0.3 else 1) for a, b in pairwise(line)]
        return [move(z) for z in [a + (b - a) * k / count for a, b, count in cuts for k in range(count)] + line[-1:]]

    walls, cells = [moved(line) for line in plan.walls], [moved([*cell, cell[0]]) for cell in plan.cells]
    forks, crossings = ([[move(z) for z in star] for star in stars] for stars in (plan.forks, plan.crossings))
    steps = [(move(end + out / 9) - move(end)) for end, out in zip(plan.ends, plan.outward, strict=True)]
    outward = [step and step / abs(step) for step in steps]
    return Plan(walls, cells, [move(end) for end in plan.ends], outward, moved(plan.route), forks, crossings)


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


def _strokes(lines: list[Line], width: int, size: Size, wobble: float, rng: Random) -> Image.Image:
    stencil = Stencil(size)
    for line in lines:
        stencil.lines([line], max(1, width * (1 + min(wobble, 1) * rng.uniform(-0.2, 0.2))))
    return stencil.mask()


def _tiles(polygons: list[Line], size: Size) -> Image.Image:
    stencil = Stencil(size)
    for polygon in polygons:
        stencil.polygon(polygon)
    return stencil.mask()


def _doorways(plan: Plan, size: Size, corridor: int) -> Mask:
    """The way out from each opening."""
    mask = Image.new("1", size)
    for end, out in zip(plan.ends, plan.outward, strict=True):
        far = end + 3 * corridor * out
        ImageDraw.Draw(mask).line([end.real, end.imag, far.real, far.imag], 255, corridor)
    return np.asarray(mask)


def _filled(polygons: list[Line], size: Size, rim: float = 0) -> Image.Image:
    mask = Image.new("1", size)
    draw = ImageDraw.Draw(mask)
    for polygon in polygons:
        corners = [(round(z.real), round(z.imag)) for z in polygon]
        draw.polygon(corners, 255)
        draw.line(corners, 255, max(round(2 * rim), 1))  # filling alone can leave a crack between two neighbours
    return mask


def _points(line: Line) -> Floats:
    return np.array([(z.real, z.imag) for z in line], float).reshape(-1, 2)
