"""A random mix of pictures, like those that people find, print, draw and photograph.

The limits on sizes and on what goes with what are there to keep every maze beyond doubt for a person.
"""

from dataclasses import replace
from functools import partial
from random import Random
from typing import Any, TypeVar

from drawing import clutter, pages, signs, wear
from drawing.drawn import Drawn, Effect
from drawing.lookalikes import LOOKALIKES
from drawing.mazes import CURVES, OUTLINES, TILED, maze
from drawing.others import OTHERS, other
from drawing.warps import WARPS
from mazefill.make.carving import CarvingStyle, EndKind

T = TypeVar("T")
Choices = dict[str, Any]
Recipe = tuple[Choices, list[Effect]]  # for `maze`, and what is done to it once its ends are shown

NO_MAZE, BLOCKED, UNMARKED = 0.08, 0.06, 0.03  # shares of the mix that have no answer
LONGEST_SIDE = 520  # pixels that the cells of a maze may take, which keeps drawing quick
# Where the ends lie, which of them have a sign, and how many more openings there are.
ENDINGS: dict[tuple[tuple[EndKind, EndKind], tuple[bool, bool], int], float] = {
    (("opening", "opening"), (False, False), 0): 26,
    (("opening", "opening"), (True, True), 0): 24,
    (("opening", "opening"), (True, False), 0): 3,
    (("opening", "opening"), (True, True), 2): 5,
    (("opening", "opening"), (True, True), 5): 2,
    (("opening", "opening"), (False, False), 1): 1.5,
    (("opening", "opening"), (False, False), 2): 1,
    (("opening", "cell"), (False, True), 0): 4,
    (("opening", "corner"), (False, True), 0): 2,
    (("opening", "cell"), (True, True), 0): 3,
    (("opening", "room"), (True, True), 0): 3,
    (("opening", "room"), (False, True), 0): 2,
    (("cell", "cell"), (True, True), 0): 11,
    (("cell", "cell"), (True, True), 2): 1.5,
    (("corner", "corner"), (True, True), 0): 12,
}


def picture(seed: int) -> Drawn:
    """The picture with this number."""
    rng = Random(f"mix {seed}")
    if rng.random() < NO_MAZE:
        drawn = other(rng.choice([*OTHERS, *LOOKALIKES]), seed)
        return drawn.then(*(_camera(rng) if rng.random() < 0.2 else _some(rng, {wear.rescale: 0.3, wear.jpeg: 0.5})))
    sources = {_of_blocks: 15, _from_a_program: 12, _from_the_web: 30, _printed: 10, _drawn_by_hand: 15, _of_pipes: 18}
    choices, effects = _one(rng, sources)(rng)
    layout, cells = choices["layout"], min(choices["cells"])
    places, which, spare = _one(rng, ENDINGS)
    if layout == "round" and rng.random() < 0.45:
        places, spare = ("opening", "room"), 0
        which = _one(rng, {(False, False): 3, (True, True): 2, (True, False): 1})
    if layout in (*TILED, "hexagon-tiles"):
        closed = layout != "tiles" or "room" in places or spare
        places, which = (("cell", "cell"), (True, True)) if closed else (places, which)
    luck = rng.random()
    if luck > 1 - UNMARKED:
        places, which, spare = ("cell", "cell"), (rng.choice([False, True]), False), 0
    roomy = "room" in places or ("corner" in places and rng.random() < 0.4)
    clearing = (
        rng.choice([1.5, 1.5, 2.3, cells / 3.5]) if roomy and cells >= 9 and layout in ("square", "hexagonal") else 0
    )
    clearing *= not choices.get("pipes") and choices["wall"] < choices["corridor"]
    choices["blocked"] = luck < BLOCKED and layout not in ("obstacles", "hexagon-tiles") and cells > 5 and not clearing
    if layout not in TILED and rng.random() < 0.15:
        choices.setdefault("loops", rng.uniform(0.005, 0.15))
    if layout == "square" and cells > 5 and not (choices["blocked"] or choices.get("pipes")) and rng.random() < 0.15:
        choices["sealed"] = rng.randint(1, 6)
    manner = choices.get("manner", CarvingStyle(rng.choice([0, 0, 0, 0.1, 0.5, 1]), rng.choice([1, 1, 1, 4, 0.2, 25])))
    choices["manner"] = replace(
        manner, apart=rng.choice([0.1, 0.2, 0.2, 0.7, 0.999]), spare_openings=spare, clearing=clearing
    )
    fills_its_box = layout in ("square", *TILED) and not (choices.get("outline") or choices.get("warp"))
    choices["outer_wall"] = choices.get("outer_wall", True) or "opening" in places or not fills_its_box

    drawn = maze(seed=seed, ends="unmarked", places=list(places), **choices)
    plain = [place in ("opening", "room") and not spare for place in places]
    drawn = replace(drawn, marked=all(sign or is_plain for sign, is_plain in zip(which, plain, strict=True)))
    drawn = replace(drawn, recipe=(*(word for word in drawn.recipe if word != "unmarked"), "-".join(places)))
    large = drawn.corridor >= 9
    before = _some(rng, {signs.attempt: 0.12 * (large and drawn.solvable), signs.trinkets: 0.07 * large})
    shown: list[Effect] = [partial(signs.signs, which=which, room=clearing * drawn.corridor)] * any(which)
    after = _some(rng, {signs.capped: 0.05 * (places == ("opening", "opening"))})
    if places == ("opening", "opening") and drawn.solvable and not (choices.get("loops") or "pipes" in drawn.recipe):
        after += _some(rng, {signs.smudge: 0.08 * (layout == "square" and choices["wall"] < choices["corridor"])})
    if layout == "square" and fills_its_box and "opening" not in places and not choices.get("pipes"):
        after += _some(rng, {clutter.half_walled: 0.1 * choices["outer_wall"]})
    return drawn.then(*before, *shown, *after, *effects)


def _of_blocks(rng: Random) -> Recipe:
    """Blocks and tiles, as maze solvers, games and consoles show them."""
    layout = _one(rng, {"square": 6, "tiles": 4, "obstacles": 1, "hexagon-tiles": 0.6})
    block = _one(rng, {1: 1, 2: 0.5, 3: 0.5, 5: 1, 8: 2, 10: 2, 12: 2, 16: 3, 22: 2})
    across = rng.randint(8, max(min(45, LONGEST_SIDE // block), 9))
    across = max(across // 2, 4) if layout in ("square", "hexagon-tiles") else across
    choices: Choices = {"layout": layout, "cells": (across, max(round(across * rng.choice([1, 1, 0.7])), 4))}
    choices |= {"corridor": block, "wall": block, "margin": rng.choice([0, 0, 0, 2 * block + 3])}
    large = block >= 8
    choices["colours"] = _one(
        rng,
        {
            "black": 3,
            "any-colours": 2,
            "tiled": 6 * large,
            "console": 1.5 * large,
            "textured": 2 * large,
            "neon": 0.4 * large,
        },
    )
    # With blocks, only the outer wall or the custom of dark walls tells wall from floor.
    choices["outer_wall"] = not (choices["colours"] == "black" and rng.random() < 0.3)
    if layout == "hexagon-tiles":
        choices |= {"corridor": 14, "wall": 2, "colours": rng.choice(["ruled", "textured"]), "outer_wall": True}
    elif layout != "square" and min(choices["cells"]) < 7:
        choices["cells"] = (across, 7)
    shown_in = _one(rng, {(): 5, (clutter.axes,): 0.7, (pages.app,): 3, (pages.mat,): 1})
    worn = _camera(rng) if rng.random() < 0.06 else _some(rng, {wear.rescale: 0.3, wear.jpeg: 0.3})
    return choices, [*shown_in, *worn] if block >= 5 else []


def _from_a_program(rng: Random) -> Recipe:
    """Thin walls in a window, in a game or on a web page."""
    corridor = rng.choice([6, 8, 10, 13, 16, 20, 26])
    choices = _shape(rng, corridor, _one(rng, {0.05: 4, 0.15: 4, 0.3: 2, 0.6: 1}))
    choices["colours"] = _one(rng, {"black": 2, "any-colours": 4, "ruled": 3, "neon": 1.5, "textured": 3})
    choices |= {"margin": rng.choice([0, 0, 3, corridor]), "outer_wall": rng.random() > 0.12}
    shown_in = _one(
        rng, {(): 3, (clutter.axes,): 0.5, (pages.app,): 5, (pages.mat,): 1.5, (pages.scenery, pages.app): 1}
    )
    return choices, [*shown_in, *_some(rng, {wear.rescale: 0.3, wear.jpeg: 0.3})]


def _from_the_web(rng: Random) -> Recipe:
    """Clip art, generators' output and worksheets."""
    corridor = rng.choice([3, 5, 7, 9, 12, 14, 16, 20, 26])
    choices = _shape(rng, corridor, _one(rng, {0.06: 2, 0.15: 4, 0.3: 3, 0.55: 2, 1: 1.3, 1.7: 0.6}))
    wall = choices["wall"]
    bold, roomy = wall >= 4, corridor >= 12
    plain = {"black": 12, "any-colours": 3, "light-on-dark": 0.5, "pale": 0.5, "gradient": 0.5, "many-coloured": 0.7}
    fancy = {"textured": 7 * bold, "raised": bold and roomy, "outlined": 2 * (5 <= wall <= 0.6 * corridor)}
    choices["colours"] = colours = _one(rng, plain | fancy)
    choices["margin"] = rng.choice([0, 2, corridor, 2 * corridor])
    choices["wobble"] = _one(rng, {0: 9, 1: roomy, 2.2: roomy and wall < 0.35 * corridor})
    extras = {
        clutter.bold_rim: 0.12 * (colours == "black"),
        clutter.pinholes: 0.03 * roomy,
        pages.scenery: 0.08,
        pages.thumbnail: 0.03,
        pages.neighbours: 0.08 * (max(choices["cells"]) * (corridor + wall) < 300),
        pages.worksheet: 0.45,
        pages.bordered: 0.22,
        pages.stock_mark: 0.1,
        clutter.dust: 0.03 * roomy,
        pages.app: 0.05,
        wear.photocopy: 0.05 * (colours == "black" and wall >= 3 and corridor >= 7),
    }
    return choices, _some(rng, extras | {wear.rescale: 0.4, wear.blur: 0.1, wear.jpeg: 0.5})


def _printed(rng: Random) -> Recipe:
    """A printed page, scanned or photographed."""
    choices = _shape(rng, rng.randint(9, 20), rng.choice([0.1, 0.14, 0.2, 0.3, 0.5, 1]))
    choices |= {"colours": _one(rng, {"black": 5, "coloured": 1, "textured": 0.7}), "margin": rng.choice([3, 10, 30])}
    extras = {pages.worksheet: 0.4, pages.bordered: 0.15, clutter.show_through: 0.2, clutter.dust: 0.1, pages.mat: 0.15}
    return choices, _some(rng, {pages.cut_out: 0.12} | extras) + _camera(rng)


def _drawn_by_hand(rng: Random) -> Recipe:
    """Pen on paper or a whiteboard, or tape and boards on a floor."""
    corridor, layout = rng.randint(14, 34), _one(rng, {"square": 6, "round": 1})
    across = rng.choice([3, 4, 5, 6, 7, 9, 12, LONGEST_SIDE // corridor // 2 + 4])
    choices: Choices = {"layout": layout, "cells": (across, max(across + rng.randint(-2, 2), 3))}
    choices |= {"corridor": corridor, "wall": max(round(corridor * rng.choice([0.05, 0.08, 0.12, 0.2, 0.35, 0.8])), 1)}
    choices |= {"wobble": rng.uniform(0.2, 2.2), "margin": rng.choice([2, 10, 30, 60])}
    choices |= {"colours": _one(rng, {"sketched": 7, "pen": 1, "black": 1, "textured": 1.5})}
    choices |= {"warp": rng.choice([None, "uneven", "uneven", "stretched"]) if choices["wall"] < corridor / 2 else None}
    choices["loops"] = rng.choice([0, 0, 0.1, 0.3])
    paper = choices["colours"] != "textured"
    extras = {
        pages.worksheet: 0.12,
        pages.notebook: 0.25 * paper,
        clutter.graph_paper: 0.1 * paper,
        clutter.dust: 0.1,
        pages.mat: 0.1,
    }
    return choices, _some(rng, {pages.cut_out: 0.08} | extras) + (_camera(rng) if rng.random() < 0.85 else [])


def _of_pipes(rng: Random) -> Recipe:
    """Pipes and roads, most with bridges."""
    pitch, share = rng.randint(13, 30), rng.choice([0.45, 0.55, 0.62, 0.7, 0.78, 0.86])
    layout = _one(rng, {"weave": 13, "square": 4, "hexagonal": 1.5, "round": 0.7})
    if layout != "weave" and rng.random() < 0.4:  # a road through a landscape
        pitch, share = rng.randint(24, 40), rng.uniform(0.3, 0.5)
    corridor, across = min(round(pitch * share), pitch - 2), rng.randint(5, max(420 // pitch, 6))
    choices: Choices = {"layout": layout, "cells": (across, max(across + rng.randint(-3, 3), 5)), "pipes": True}
    choices |= {"corridor": corridor, "wall": pitch - corridor, "margin": rng.choice([0, 0, 4, pitch])}
    choices["warp"] = _one(rng, {None: 8, "flowing": 1, "squiggly": 3 * (layout != "weave" and share < 0.6)})
    if layout == "weave":
        choices["manner"] = CarvingStyle(rng.choice([0, 0, 0.1]), rng.choice([1, 1, 3]), rng.choice([0.5, 3, 30]))
    extras = _some(
        rng, {pages.planted: 0.6 * (share < 0.51), pages.worksheet: 0.25, pages.bordered: 0.1, pages.app: 0.08}
    )
    return choices, extras + (_camera(rng) if rng.random() < 0.18 else _some(rng, {wear.rescale: 0.4, wear.jpeg: 0.35}))


def _shape(rng: Random, corridor: int, wall_share: float) -> Choices:
    """A layout with its size, and walls about `wall_share` as wide as its corridors."""
    layout = _one(rng, {"square": 12, "round": 5, "hexagonal": 2, "triangular": 1.2})
    if layout != "square":
        corridor, wall_share = max(corridor, 7), min(wall_share, 1 if layout == "round" else 0.3)
    wall = max(1, round(corridor * wall_share))
    outlines = list(CURVES if layout == "round" else OUTLINES)
    outline = rng.choice(outlines) if layout != "triangular" and rng.random() < 0.2 else None
    outline = "notched" if layout == "square" and rng.random() < 0.06 else outline
    fewest = 13 if outline in OUTLINES else 4
    across = rng.randint(fewest, max(fewest, min(40 if layout == "square" else 22, LONGEST_SIDE // (corridor + wall))))
    down = across if outline else max(4, round(across * rng.choice([1, 1, 0.7, 1.25])))
    warp = rng.choice(list(WARPS)) if corridor >= 7 and wall_share < 0.6 and rng.random() < 0.2 else None
    return {
        "layout": layout,
        "outline": outline,
        "cells": (across, down),
        "corridor": corridor,
        "wall": wall,
        "warp": warp,
    }


def _camera(rng: Random) -> list[Effect]:
    if rng.random() < 0.2:  # a scanner
        return [lambda drawn: wear.tilt(drawn, rng.uniform(-3, 3)), wear.noise, wear.jpeg]
    views: dict[Effect, float] = {wear.desk: 3, wear.perspective: 4, wear.tilt: 3}
    light = {
        wear.shadow: 0.35,
        wear.vignette: 0.45,
        wear.glare: 0.15,
        wear.dim: 0.25,
        wear.blur: 0.5,
        wear.sharpen: 0.15,
    }
    return [
        *_some(rng, {wear.curl: 0.25}),
        _one(rng, views),
        wear.lamplight,
        *_some(rng, light),
        wear.noise,
        wear.jpeg,
    ]


def _one(rng: Random, weights: dict[T, Any]) -> T:
    return rng.choices(list(weights), list(weights.values()))[0]


def _some(rng: Random, chances: dict[Any, float]) -> list[Effect]:
    return [effect for effect, chance in chances.items() if rng.random() < chance]
