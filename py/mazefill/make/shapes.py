"""Each shape's cells and ends, and the carving that makes it easy or hard."""

from dataclasses import replace
from random import Random

from mazefill.make import carving, tilings
from mazefill.make.carving import CarvingStyle, Plan
from mazefill.make.recipe import Recipe
from mazefill.make.route_first import RouteChoice
from mazefill.make.tilings import Polygon

ROOM = 1.15  # cells: the radius of the middle of a round maze
WEAVE = 8  # how much likelier a tunnel is than a plain step
WEAVE_TRIES = 50  # a small weave may come out with no bridge

# Difficulty counts the floor off the route, less the tips of dead ends (see analysis/difficulty.py). So an easy maze
# has a long route with many short dead ends, and a hard one a shorter route with a few deep ones.
WINDING = {"easy": 0.9, "medium": 0.65, "hard": 0.35, None: 0.5}
BUSHINESS = {"easy": 1.0, "medium": 0.45, "hard": 0.03, None: 0.05}

# Where the openings are looked for, from -1 to 1 over the maze with y downwards.
END_PLACES: dict[str, tuple[complex, complex | None]] = {
    "round": (-2j, None),
    "triangular": (-0.01 - 2j, 2j),
    "heart": (-0.5 - 2j, 2j),
}
CORNERS = -1 - 2j, 1 + 2j


def plan_of(recipe: Recipe) -> Plan:
    """The maze as lines."""
    course = RouteChoice(*END_PLACES.get(recipe.shape, CORNERS), WINDING[recipe.difficulty])
    manner = CarvingStyle(BUSHINESS[recipe.difficulty], grain=1, course=course)
    cells, rng = _cells(recipe), Random(recipe.seed)
    if recipe.shape != "weave":
        return carving.carve(cells, rng, [], recipe.loops, False, recipe.shape == "round", manner)
    for _ in range(WEAVE_TRIES):
        if (plan := carving.carve(cells, rng, [], recipe.loops, False, False, replace(manner, weave=WEAVE))).crossings:
            break
    return plan


def extent_of(shape: str) -> tuple[float, float]:
    """How much width each column of a maze adds, and how much height each row, in sides of a square cell."""
    if shape == "hexagonal":
        return 3**0.5 * tilings.HEXAGON_SIDE, 1.5 * tilings.HEXAGON_SIDE
    return (tilings.TRIANGLE_SIDE, 1) if shape == "triangular" else (1, 1)


def _cells(recipe: Recipe) -> list[Polygon]:
    cols, rows = recipe.cols, recipe.rows
    if recipe.shape == "round":
        return tilings.rings(max(min(cols, rows) // 2 - 1, 2), ROOM)
    if recipe.shape == "triangular":
        return tilings.triangles(min(cols, rows))
    if recipe.shape == "hexagonal":
        return tilings.hexagons(cols, rows)
    squares = tilings.squares(cols, rows)
    return tilings.cut(squares, tilings.OUTLINES["heart"]) if recipe.shape == "heart" else squares
