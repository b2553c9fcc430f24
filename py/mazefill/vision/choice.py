"""Survey the readings of a picture, the most promising first, and settle on one."""

from collections.abc import Iterator
from dataclasses import replace

from mazefill.adjustments import Adjustments
from mazefill.geometry.scale import glance
from mazefill.maze import Ints, Pixels, Point
from mazefill.vision.doubt import WHOLE, doubt_in, is_no_maze, same_ends, same_maze
from mazefill.vision.ends import Ends
from mazefill.vision.ink import evenly_lit, readings
from mazefill.vision.marks import chroma_bins, colourings
from mazefill.vision.retouch import filled_in, is_cracked, rubbed_out
from mazefill.vision.survey import Survey, survey

MOST_SURVEYS = {
    False: 7,
    True: 3,
}  # of readings with dark walls and with light: bounds the time that a hopeless picture takes
MISJUDGED = 0.72  # times the width at a glance: corridors that turn out narrower are surveyed again
RIVAL = 0.85  # times the best score: a reading this good has a say


def best_survey(planes: Pixels, hints: list[Point], adjust: Adjustments) -> Survey | None:
    """The survey that is most like a maze. If good ones disagree on the ends, it names none."""
    surveys = list(_surveys(planes, hints, adjust))
    if not surveys:
        return None
    surveys.sort(key=lambda survey: -survey.score)
    if adjust.threshold is None:
        surveys += _retouched(surveys, hints)
    best = max(surveys, key=lambda survey: survey.score)
    best = max((other for other in surveys if _mends(other, best)), key=lambda survey: survey.likeness, default=best)
    if is_no_maze(best, ends_given := len(hints) == 2):
        return None
    rivals = [survey for survey in surveys if survey.joined and survey.score >= RIVAL * best.score]
    if not ends_given and (doubt := doubt_in(best, surveys, rivals)):
        return replace(best, ends=Ends((), best.ends.candidates, doubt))
    if not best.joined:
        return best
    # A wall that one reading misses makes a loop, and perhaps a false short cut.
    alike = [
        survey
        for survey in rivals
        if same_maze(survey, best) and survey.share >= best.share - 0.03 and (ends_given or same_ends(best, survey, 1))
    ]
    return min(alike, key=lambda survey: (survey.loops, -survey.score))


def _retouched(ranked: list[Survey], hints: list[Point]) -> list[Survey]:
    """Second tries at the best surveys, and at the plainest, if the very best leaves something to be desired."""
    best = ranked[0]
    if best.joined and best.share > WHOLE and not is_cracked(best):
        return []
    plainest = [survey for survey in ranked if survey.reading.sign == 0 and not survey.reading.light_walls]
    stuck = dict.fromkeys(ranked[:2] + plainest[:1])
    return [found for survey in stuck for retouch in (rubbed_out, filled_in) if (found := retouch(survey, hints))]


def _mends(whole: Survey, leaky: Survey) -> bool:
    """Whether `whole` is the same maze with walls that `leaky` misses, whose gaps could pass for doors or passages."""
    if not same_maze(whole, leaky):
        return False
    if whole.loops + 4 <= 0.2 * (leaky.loops - leaky.specks):
        return whole.share >= leaky.share - 0.1 and whole.likeness > 0.85 * leaky.likeness
    no_worse = whole.share >= leaky.share - 0.02 and whole.likeness > leaky.likeness
    return no_worse and whole.loops + 2 <= 0.7 * leaky.loops


def _surveys(planes: Pixels, hints: list[Point], adjust: Adjustments) -> Iterator[Survey]:
    views: dict[bool, tuple[Pixels, Ints | None]] = {}  # the colours as they are, and with the shade taken out
    glanced = sorted(((glance(r.ink), r) for r in readings(planes, adjust)), key=lambda pair: -pair[0].promise)
    enough = {False: 0.0, True: 0.0}  # the promise that a reading needs, with dark walls and with light, to be tried
    left = dict(MOST_SURVEYS)
    for scale, reading in glanced:
        if scale.promise <= enough[reading.light_walls] or not left[reading.light_walls]:
            continue
        left[reading.light_walls] -= 1
        if (shaded := reading.sign < 0 and not reading.manual) not in views:
            colours = evenly_lit(planes, reading.floor) if shaded else planes
            views[shaded] = colours, chroma_bins(colours)
        for strokes_erased, (erased, marks) in enumerate(colourings(*views[shaded], reading.ink, scale)):
            ink = reading.ink if erased is None else reading.ink & ~erased
            corridor, trust = (glance(ink).corridor, 0.9) if strokes_erased else (scale.corridor, 1.0)
            found = survey(reading, ink, corridor, marks, hints, trust)
            if found and found.steps > 9 and found.measured < MISJUDGED * corridor:
                found = survey(reading, ink, found.measured, marks, hints, trust)
            if found:
                yield found
                enough = {light: max(bar, (0.6 if found.loops else 0.8) * found.score) for light, bar in enough.items()}
                if found.joined and not found.loops and found.share > 0.97 and found.even > 0.7:  # flawless
                    enough[reading.light_walls] = max(enough[reading.light_walls], 1.4 * found.worth)
