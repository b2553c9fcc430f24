"""Survey the readings of a picture, the most promising first, and settle on one."""

from collections.abc import Iterator
from dataclasses import replace
from math import dist

from mazefill.adjustments import Adjustments
from mazefill.maze import Ints, Pixels, Point
from mazefill.vision.ends import Ends
from mazefill.vision.ink import evenly_lit, readings
from mazefill.vision.lattice import is_blocky
from mazefill.vision.marks import chroma_bins, colourings
from mazefill.vision.morphology import without_lines
from mazefill.vision.scale import glance
from mazefill.vision.survey import Survey, survey

MOST_SURVEYS = 9  # bounds the time that a hopeless picture takes
NO_MAZE = 0.25  # likeness: below this there is no maze to speak of
SURE = 0.45  # likeness: below this the ends must come from the user
FEWEST_STEPS = 9  # a shorter run of corridor may well be a letter or a logo
MISJUDGED = 0.72  # times the width at a glance: corridors that turn out narrower are surveyed again
RIVAL = 0.85  # times the best score: a reading this good has a say
THIN_LINES = (0.2, 0.35, 0.6)  # wall widths: lines thinner than these may be graph paper or pencil guides


def best_survey(planes: Pixels, hints: list[Point], adjust: Adjustments) -> Survey | None:
    """The survey that is most like a maze. If good ones disagree on the ends, it names none."""
    surveys = list(_surveys(planes, hints, adjust))
    if not surveys:
        return None
    surveys.sort(key=lambda survey: -survey.score)
    if not surveys[0].joined and adjust.threshold is None:
        surveys += [bold for survey in surveys[:2] if (bold := _without_thin_lines(survey, hints))]
    best = max(surveys, key=lambda survey: survey.score)
    best = max((best, *(other for other in surveys if _mends(other, best))), key=lambda survey: survey.likeness)
    if best.steps < 3 or (best.likeness < (NO_MAZE if len(hints) < 2 else NO_MAZE / 2) and not _is_game_map(best)):
        return None
    if len(hints) < 2 and not _is_surely_a_maze(best):
        return _unsure(best, "I am not sure that this is a maze.")
    if len(hints) < 2 and best.ends.kind in ("blots", "room") and any(_sees_no_ends(s, best) for s in surveys):
        return _unsure(best, "I am not sure of the ends.")
    if not best.joined:
        return best
    rivals = [survey for survey in surveys if survey.joined and survey.score >= RIVAL * best.score]
    agreed = [survey for survey in rivals if len(hints) == 2 or _same_ends(best, survey, 3)]
    if len(agreed) < len(rivals):
        return _unsure(best, "I can read this picture in more than one way.")
    # A wall that one reading misses makes a loop, and perhaps a false short cut.
    alike = [
        survey
        for survey in agreed
        if survey.reading.light_walls == best.reading.light_walls
        and survey.share >= best.share - 0.03
        and (len(hints) == 2 or _same_ends(best, survey, 1))
    ]
    return min(alike, key=lambda survey: (survey.loops, -survey.score))


def _is_surely_a_maze(best: Survey) -> bool:
    # Walls drawn in outline seal off much floor, but nothing else has so long a run of even corridor.
    long_run = best.steps > 15 * FEWEST_STEPS and best.share > 0.35 and best.likeness > 0.7 * best.share
    return (best.likeness >= SURE and best.steps >= FEWEST_STEPS) or long_run or _is_game_map(best)


def _is_game_map(best: Survey) -> bool:
    """Whether this is a field of square blocks with two marks on it: no corridors, but a way to find all the same."""
    marked = best.ends.kind == "marks" and len(best.marks) == 2 and best.share > 0.7 and best.steps > 4 * FEWEST_STEPS
    return marked and is_blocky(best.ink[best.box])


def _sees_no_ends(other: Survey, best: Survey) -> bool:
    """Whether a reading that is more like a maze has no sign of what `best` takes for its ends."""
    if other.likeness < 1.03 * best.likeness or not _same_maze(other, best):
        return False
    signs, near = other.in_pixels(other.ends.candidates), 2 * best.corridor * best.grain
    return any(all(dist(end, sign) > near for sign in signs) for end in best.in_pixels(best.ends.pair))


def _same_maze(a: Survey, b: Survey) -> bool:
    return a.reading.light_walls == b.reading.light_walls and 0.8 < a.area / b.area < 1.35


def _mends(whole: Survey, leaky: Survey) -> bool:
    """Whether `whole` is the same maze with walls that `leaky` misses, whose gaps could pass for doors or passages."""
    same = _same_maze(whole, leaky)
    fewer_loops = whole.loops + 2 <= 0.7 * leaky.loops
    return same and fewer_loops and whole.share >= leaky.share - 0.02 and whole.likeness > leaky.likeness


def _unsure(best: Survey, doubt: str) -> Survey:
    return replace(best, ends=Ends((), best.ends.candidates, doubt))


def _surveys(planes: Pixels, hints: list[Point], adjust: Adjustments) -> Iterator[Survey]:
    views: dict[bool, tuple[Pixels, Ints | None]] = {}  # the colours as they are, and with the shade taken out
    glanced = sorted(((glance(r.ink), r) for r in readings(planes, adjust)), key=lambda pair: -pair[0].promise)
    enough = {False: 0.0, True: 0.0}  # the promise that a reading needs, with dark walls and with light, to be tried
    for scale, reading in glanced[:MOST_SURVEYS]:
        if scale.promise <= enough[reading.light_walls]:
            continue
        if (shaded := reading.sign < 0 and not reading.manual) not in views:
            colours = evenly_lit(planes, reading.floor) if shaded else planes
            views[shaded] = colours, chroma_bins(colours)
        for strokes_erased, (erased, marks) in enumerate(colourings(*views[shaded], reading.ink, scale)):
            ink = reading.ink if erased is None else reading.ink & ~erased
            corridor, trust = (glance(ink).corridor, 0.9) if strokes_erased else (scale.corridor, 1.0)
            found = survey(reading, ink, corridor, marks, hints, trust)
            if found and found.steps > FEWEST_STEPS and found.measured < MISJUDGED * corridor:
                found = survey(reading, ink, found.measured, marks, hints, trust)
            if found:
                yield found
                enough = {light: max(bar, 0.8 * found.score) for light, bar in enough.items()}
                if found.joined and not found.loops and found.share > 0.97 and found.even > 0.7:  # flawless
                    enough[reading.light_walls] = max(enough[reading.light_walls], 1.4 * found.worth)


def _without_thin_lines(plain: Survey, hints: list[Point]) -> Survey | None:
    """The survey that joins the ends by rubbing out the fewest thin lines. It wins only over one that is stuck."""
    widths = {max(round(share * plain.wall * plain.grain), 2) for share in THIN_LINES}
    for width in sorted(width for width in widths if width <= 0.7 * plain.wall * plain.grain):
        ink = without_lines(plain.ink, width)
        bold = survey(plain.reading, ink, glance(ink).corridor, plain.marks, hints, trust=0.72)
        if bold and bold.joined:
            return bold
    return None


def _same_ends(a: Survey, b: Survey, corridors: float) -> bool:
    near = corridors * a.corridor * a.grain
    return all(any(dist(p, q) <= near for q in b.in_pixels(b.ends.pair)) for p in a.in_pixels(a.ends.pair))
