"""Each shape's cells and ends, and the carving that makes it easy or hard."""

from dataclasses import replace
from random import Random

from mazefill.make import grids, plans
from mazefill.make.courses import Course
from mazefill.make.grids import Polygon
from mazefill.make.plans import Manner, Plan
from mazefill.make.recipe import Recipe

ROOM = 1.15  # cells: the radius of the middle of a round maze
WEAVE = 8  # how much likelier a tunnel is than a plain step
WEAVE_TRIES = 50  # a small weave may come out with no bridge

# The walk in vain is what lies off the route, less the tips of dead ends. So an easy maze has a long route with stubs,
# and a hard one a shorter route with few and deep decoys.
WINDING = {"easy": 0.9, "medium": 0.65, "hard": 0.35, None: 0.5}
BUSHINESS = {"easy": 1.0, "medium": 0.45, "hard": 0.03, None: 0.05}

# Where the openings are looked for, from -1 to 1 over the maze with y downwards.
DOORS: dict[str, tuple[complex, complex | None]] = {
    "round": (-2j, None),
    "triangular": (-0.01 - 2j, 2j),
    "heart": (-0.5 - 2j, 2j),
}
CORNERS = -1 - 2j, 1 + 2j


def plan_of(recipe: Recipe) -> Plan:
    """The maze as lines."""
    course = Course(*DOORS.get(recipe.shape, CORNERS), WINDING[recipe.difficulty])
    manner = Manner(BUSHINESS[recipe.difficulty], grain=1, course=course)
    cells, dice = _cells(recipe), Random(recipe.seed)
    if recipe.shape != "weave":
        return plans.carve(cells, dice, [], recipe.loops, False, recipe.shape == "round", manner)
    for _ in range(WEAVE_TRIES):
        if (plan := plans.carve(cells, dice, [], recipe.loops, False, False, replace(manner, weave=WEAVE))).crossings:
            break
    return plan


def _cells(recipe: Recipe) -> list[Polygon]:
    cols, rows = recipe.cols, recipe.rows
    if recipe.shape == "round":
        return grids.rings(max(min(cols, rows) // 2 - 1, 2), ROOM)
    if recipe.shape == "triangular":
        return grids.triangles(min(cols, rows))
    if recipe.shape == "hexagonal":
        return grids.hexagons(cols, rows)
    squares = grids.squares(cols, rows)
    return grids.cut(squares, grids.OUTLINES["heart"]) if recipe.shape == "heart" else squares
