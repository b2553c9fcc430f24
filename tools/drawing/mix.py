"""A random mix of pictures, like those that people find, print, draw and photograph.

The limits on sizes and on what goes with what are there to keep every maze beyond doubt for a person.
"""

from random import Random
from typing import Any, TypeVar

from drawing import clutter, wear
from drawing.drawn import Drawn, Effect
from drawing.marks import SIGNS
from drawing.mazes import CURVES, ENDS, OUTLINES, TILED, maze
from drawing.others import OTHERS, other

T = TypeVar("T")
Choices = dict[str, Any]

NO_MAZE, BLOCKED, UNMARKED = 0.05, 0.035, 0.015  # shares of the mix that have no answer
LONGEST_SIDE = 1000  # pixels that the cells of a maze may take, which keeps drawing quick
TOLD_BY_SHADE = (clutter.solved, clutter.watermark, clutter.graph_paper, clutter.backdrop)  # in black they mislead


def picture(seed: int) -> Drawn:
    """The picture with this number."""
    dice = Random(f"mix {seed}")
    if dice.random() < NO_MAZE:
        return other(dice.choice(list(OTHERS)), seed).then(*_some(dice, {wear.rescale: 0.3, wear.jpeg: 0.5}))
    source = _one(dice, {_from_a_program: 20, _from_the_web: 52, _printed: 16, _drawn_by_hand: 12})
    choices, effects = source(dice)
    luck = dice.random()
    if luck < BLOCKED and choices["layout"] != "obstacles":
        choices["blocked"] = True
    elif luck > 1 - UNMARKED:
        choices["ends"] = "unmarked"
    if choices["layout"] not in TILED and dice.random() < 0.2:
        choices["loops"] = dice.uniform(0.02, 0.12)
    if choices.get("blocked") or choices["ends"] not in ("openings", "centre", *SIGNS):
        effects = [effect for effect in effects if effect is not clutter.solved]  # it would hide the marks
    if wear.photocopy in effects:
        effects = [effect for effect in effects if effect not in TOLD_BY_SHADE]
    return maze(seed=seed, **choices).then(*effects)


def _from_a_program(dice: Random) -> tuple[Choices, list[Effect]]:
    """Blocks and tiles, as maze solvers and path-finding demos save them."""
    layout = _one(dice, {"square": 5, "tiles": 4, "obstacles": 1})
    block = _one(dice, {1: 4, 2: 1, 3: 1, 5: 1, 8: 2, 10: 2, 16: 2, 24: 1})
    most = min(70, LONGEST_SIDE // block // (2 if layout == "square" else 1))
    across = dice.randint(8 if layout == "square" else 14, most)
    ends = _one(dice, {"openings": 5 * (layout != "obstacles"), "squares": 4, "plugs": 1, "dots": block >= 8})
    down = max(8, round(across * dice.choice([1, 1, 0.7])))
    choices: Choices = {"layout": layout, "cells": (across, down), "ends": ends}
    choices |= {"corridor": block, "wall": block, "margin": dice.choice([0, 0, 0, 2 * block + 3])}
    # With blocks, only the outer wall or the custom of dark walls tells wall from floor.
    choices["outer_wall"] = not (ends == "squares" and dice.random() < 0.25)
    choices["colours"] = _one(dice, {"black": 7, "coloured": 2, "light-on-dark": choices["outer_wall"]})
    shown_in = _one(dice, {(): 7, (clutter.axes,): 1.5, (clutter.window,): 1})
    lines, worn = {clutter.graph_paper: 0.15 * (block >= 16)}, {wear.rescale: 0.25, wear.jpeg: 0.2}
    return choices, [*_some(dice, lines), *shown_in, *_some(dice, worn)] if block >= 5 else []


def _from_the_web(dice: Random) -> tuple[Choices, list[Effect]]:
    """Clip art, generators' output and pages of puzzle books."""
    corridor = dice.choice([5, 7, 9, 12, 14, 16, 20, 26, 36])
    choices = _shape(dice, corridor, _one(dice, {0.06: 2, 0.15: 4, 0.3: 3, 0.55: 2, 1: 1, 1.5: 0.5}))
    wall = choices["wall"]
    bold, roomy = wall >= 4, corridor >= 12
    plain = {"black": 10, "coloured": 3, "light-on-dark": 2, "pale": 1, "gradient": 1, "many-coloured": 1}
    fancy = {"hue-only": bold, "hedge": bold, "raised": bold and roomy, "outlined": 2 * (5 <= wall <= 0.6 * corridor)}
    choices["colours"] = colours = _one(dice, plain | fancy)
    choices["margin"] = dice.choice([0, 2, corridor, 2 * corridor, 60]) + (corridor if wall > 0.6 * corridor else 0)
    choices["wobble"] = _one(dice, {0: 9, 1: roomy, 2.2: roomy and wall < 0.35 * corridor})
    strong = colours in ("black", "coloured")
    closed, square = "opening" not in ENDS[choices["ends"]], choices["layout"] == "square"
    extras = {
        clutter.bold_rim: 0.12 * (strong and square),
        clutter.solid_ground: 0.3 * (strong and square and closed and wall >= 0.5 * corridor),
        clutter.backdrop: 0.08 * strong,
        clutter.solved: 0.06 * (strong and corridor >= 9),
        clutter.title: 0.2,
        clutter.decoys: 0.07,
        clutter.frame: 0.08,
        clutter.watermark: 0.08 * (strong and roomy),
        clutter.graph_paper: 0.05 * (strong and roomy and wall >= 2),
        clutter.dust: 0.04 * roomy,
        clutter.pinholes: 0.04 * (roomy and strong),
        clutter.window: 0.03,
        wear.photocopy: 0.12 * (colours == "black" and wall >= 3 and choices["ends"] in ("openings", "centre")),
    }
    return choices, _some(dice, extras | {wear.rescale: 0.4, wear.blur: 0.1, wear.jpeg: 0.45})


def _printed(dice: Random) -> tuple[Choices, list[Effect]]:
    """A printed page, scanned or photographed."""
    choices = _shape(dice, dice.randint(14, 30), dice.choice([0.14, 0.2, 0.3, 0.5]))
    choices |= {"colours": _one(dice, {"black": 5, "coloured": 1}), "margin": dice.randint(25, 90)}
    extras = {clutter.solved: 0.04, clutter.title: 0.4, clutter.decoys: 0.1, clutter.frame: 0.1}
    return choices, _some(dice, extras | {clutter.show_through: 0.15, clutter.dust: 0.15}) + _camera(dice)


def _drawn_by_hand(dice: Random) -> tuple[Choices, list[Effect]]:
    """Pen on paper, scanned or photographed."""
    corridor = dice.randint(22, 48)
    layout = _one(dice, {"square": 5, "round": 1})
    choices: Choices = {"layout": layout, "cells": (dice.randint(6, 14), dice.randint(6, 14))}
    choices |= {"corridor": corridor, "wall": dice.randint(3, corridor // 5), "margin": dice.randint(30, 90)}
    choices |= {"wobble": dice.uniform(0.6, 1.8), "colours": "pen", "ends": _ends(dice, layout, corridor)}
    extras = {clutter.title: 0.15, clutter.graph_paper: 0.35, clutter.dust: 0.15, clutter.pinholes: 0.2}
    return choices, _some(dice, extras) + _camera(dice)


def _shape(dice: Random, corridor: int, wall_share: float) -> Choices:
    """A layout with its size and ends, and walls about `wall_share` as wide as its corridors."""
    layout = _one(dice, {"square": 11, "round": 4, "hexagonal": 2, "triangular": 1.3})
    if layout != "square":
        corridor, wall_share = max(corridor, 9), min(wall_share, 0.55 if layout == "round" else 0.3)
    wall = max(1, round(corridor * wall_share))
    outlines = list(CURVES if layout == "round" else OUTLINES)
    outline = dice.choice(outlines) if layout != "triangular" and dice.random() < 0.2 else None
    fewest = 16 if outline in OUTLINES else 8
    across = dice.randint(fewest, max(fewest, min(45 if layout == "square" else 26, LONGEST_SIDE // (corridor + wall))))
    down = across if outline else max(8, round(across * dice.choice([1, 1, 0.7, 1.25])))
    sizes = {"cells": (across, down), "corridor": corridor, "wall": wall}
    return {"layout": layout, "outline": outline, "ends": _ends(dice, layout, corridor), **sizes}


def _ends(dice: Random, layout: str, corridor: int) -> str:
    roomy = corridor >= 12
    signs = {"arrows": 3, "words": 1.5 * roomy, "figures": 1.5 * roomy}
    signs["letters"] = 1.2 * (corridor >= 16 and layout != "triangular")
    marks = {"dots": 2.5, "squares": 1.5 * (layout == "square"), "plugs": 1, "goal": 0.7 * (corridor >= 9)}
    return _one(dice, {"openings": 10, "centre": 9 * (layout == "round"), **signs, **marks})


def _camera(dice: Random) -> list[Effect]:
    if dice.random() < 0.2:  # a scanner
        return [lambda drawn: wear.tilt(drawn, dice.uniform(-3, 3)), wear.noise, wear.jpeg]
    views: dict[Effect, float] = {wear.desk: 4, wear.perspective: 4, wear.tilt: 2}
    light = _some(dice, {wear.shadow: 0.45, wear.vignette: 0.45, wear.glare: 0.15, wear.blur: 0.5})
    return [_one(dice, views), wear.lamplight, *light, *_some(dice, {wear.enlarge: 0.04}), wear.noise, wear.jpeg]


def _one(dice: Random, weights: dict[T, Any]) -> T:
    return dice.choices(list(weights), list(weights.values()))[0]


def _some(dice: Random, chances: dict[Any, float]) -> list[Effect]:
    return [effect for effect, chance in chances.items() if dice.random() < chance]
