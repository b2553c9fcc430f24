"""Reasons not to trust the best survey. A false route is worse than a question."""

from math import dist

import numpy as np

from mazefill.geometry.lattice import is_blocky
from mazefill.geometry.morphology import bounds
from mazefill.vision.survey import Survey

NO_MAZE = 0.25  # likeness: below this there is no maze to speak of
MESH = 0.4  # loops to a step: more is a texture
ORNAMENT = 0.15  # loops to a step: with more, a closed and curved figure may well be a line drawing
SURE = 0.38  # likeness: below this the ends of even a large maze must come from the user
CHANCE = 4.5  # steps: a logo or a chart has a few that look like corridors, so a small maze must be all the clearer
LONG_RUN = 120  # steps: nothing but a maze has so much even corridor
WHOLE = 0.85  # share of the floor: if less can be reached, something may have been taken for walls
TINY = 100  # pixels: in a map no wider than this, a block may be a single pixel
ACROSS = 3.2  # steps: the least width of a maze that is found unaided
GAPS = 0.125  # share of the outline: two openings make up less


def is_no_maze(best: Survey, ends_given: bool) -> bool:
    """Whether there is nothing to solve, even with help."""
    unlike = best.likeness < NO_MAZE / 2 if ends_given else best.likeness < NO_MAZE or best.loops > MESH * best.steps
    return best.steps < 3 or (unlike and not _is_game_map(best))


def doubt_in(best: Survey, surveys: list[Survey], rivals: list[Survey]) -> str:
    """Why the ends of `best` should not be taken for granted, or nothing. `rivals` are about as good as it."""
    if not _is_surely_a_maze(best):
        return "I am not sure that this is a maze."
    guessed = best.ends.kind in ("blots", "room")
    if guessed and ((best.share < WHOLE and best.steps < LONG_RUN) or any(_sees_no_ends(s, best) for s in surveys)):
        return "I am not sure of the ends."
    if best.ends.pair and dist(*best.ends.pair) < 0.9 * best.corridor:
        return "I found only one end."
    if best.joined and not all(same_ends(best, rival, 3) for rival in rivals):
        return "I can read this picture in more than one way."
    return ""


def same_maze(a: Survey, b: Survey) -> bool:
    """Whether two surveys take much the same thing for the maze."""
    return a.reading.light_walls == b.reading.light_walls and 0.8 < a.area / b.area < 1.35


def same_ends(a: Survey, b: Survey, corridors: float) -> bool:
    """Whether the ends of `a` and `b` pair off, each within so many corridor widths."""
    near = corridors * a.corridor * a.grain
    ours, theirs = a.in_pixels(a.ends.pair), b.in_pixels(b.ends.pair)
    return any(max(map(dist, ours, order), default=0) <= near for order in (theirs, theirs[::-1]))


def _is_surely_a_maze(best: Survey) -> bool:
    loopy = best.loops - best.specks > ORNAMENT * best.steps
    if loopy and best.ends.kind != "openings" and best.corridor > 2 and not is_blocky(best.ink[best.box]):
        return False
    if best.steps > LONG_RUN and best.share > 0.35 and best.likeness > 0.7 * best.share:
        return True  # even if walls drawn in outline seal off half the floor
    walled = best.gaps <= GAPS or best.ends.kind == "marks" or best.steps > LONG_RUN
    clear = best.likeness * (0.6 + 0.4 * best.even_walls) >= SURE + CHANCE / best.steps
    flawless = best.likeness > 0.6 and best.even_walls > 0.85 and best.share > 0.98 and not best.loops
    flawless = flawless and best.steps >= 2 * CHANCE and is_blocky(best.ink[best.box], 12)
    breadth = min(side.stop - side.start for side in bounds(best.layout.region > 0))
    broad = breadth + 2 * best.wall >= ACROSS * (best.corridor + best.wall)
    return (walled and broad and (clear or flawless)) or _is_game_map(best)


def _is_game_map(best: Survey) -> bool:
    """Whether this is a field of tiles, two of them marked: no corridors, but a way to find all the same."""
    ends, ink, tile = best.in_pixels(best.ends.pair), best.ink[best.box], best.wall * best.grain
    if not len(best.marks) == len(ends) == 2 or best.share < 0.7 or best.steps < 2 * CHANCE:
        return False
    on_ends = all(min(dist(end, mark[:2]) for mark in best.marks) < best.corridor * best.grain for end in ends)
    tile_sized = all(
        0.25 * tile <= mark.area**0.5 <= 1.5 * tile and mark.area > 2.4 * mark.radius**2 for mark in best.marks
    )
    nothing_else = np.count_nonzero(ink) + sum(mark.area for mark in best.marks) > 0.9 * np.count_nonzero(
        best.reading.ink[best.box]
    )
    tiled = is_blocky(ink) or (max(ink.shape) <= TINY and tile <= 2)
    return bool(on_ends and tile_sized and nothing_else and tiled)


def _sees_no_ends(other: Survey, best: Survey) -> bool:
    """Whether a reading that is more like a maze has no sign of what `best` takes for its ends."""
    if other.likeness < 1.03 * best.likeness or not same_maze(other, best):
        return False
    signs, near = other.in_pixels(other.ends.candidates), 2 * best.corridor * best.grain
    return any(all(dist(end, sign) > near for sign in signs) for end in best.in_pixels(best.ends.pair))
