"""The judge's three questions, put to trials whose answers are known."""

from collections.abc import Iterator
from dataclasses import replace
from random import Random

from mazefill.vision.ends import Clues
from mazefill.vision.layout import Brief, Measures
from mazefill.vision.pairs import Pair, joined, of_ends, of_way, pairs_of, peers_of
from training.trials import Trial

Choice = tuple[list[Measures], list[bool]]  # options, and which of them are right
Sites = list[list[Trial]]


def _maze(sites: Sites) -> Iterator[Choice]:
    return (([trial.brief.measures], [trial.maze]) for site in sites for trial in site)


def _ends(sites: Sites) -> Iterator[Choice]:
    dice = Random(0)
    for site in sites:
        mazes = [trial for trial in site if trial.maze and trial.brief.places]
        for trial in dice.sample(mazes, min(len(mazes), 3)):
            for brief, answers in (trial.brief, trial.answers), _disguised(trial, dice):
                pairs = pairs_of(brief)
                yield [of_ends(brief, pair) for pair in pairs], [pair in (answers or [()]) for pair in pairs]


def _disguised(trial: Trial, dice: Random) -> tuple[Brief, list[Pair]]:
    """The same question with other clues, such as a kind of picture that is never drawn might give.

    The heat map is less reliable. And ends that plainly have signs are the ends still if they are seen as shut or as
    open, and among any number of bare openings.
    """
    ends = trial.answers[0] if trial.answers else ()
    signed = bool(ends) and all(max(end.clues.sign, end.clues.odd / 2) > 0.5 for end in ends)
    places = {}
    for place in trial.brief.places:
        clues = place.clues
        if not signed or clues.odd > 1:
            dimmed, false = dice.random() ** 0.7, dice.random() ** 2 * (dice.random() < 0.1)
            clues = clues._replace(heat=max(clues.heat * dimmed, false), sign=max(clues.sign * dimmed, false**2))
        if signed and place in ends and clues.outer > 0.5 and dice.random() < 0.4:
            clues = clues._replace(opening=dice.choice([0, clues.room]), room=clues.room * dice.uniform(0.4, 1.5))
        places[place] = place._replace(clues=clues)
    decoys = []
    for _ in range(dice.choice([0, 1, 2, 2, 5]) if signed else 0):
        width, heat, (x, y) = dice.uniform(0.7, 2), dice.uniform(0, 0.9), dice.choice(ends).point
        clues = Clues(heat, heat * dice.uniform(0, 0.25), opening=width, room=width, outer=1, reach=ends[0].clues.reach)
        decoys.append(ends[0]._replace(point=(x + dice.uniform(0.2, 0.7) * trial.brief.span, y), clues=clues))
    answers = [tuple(places[end] for end in pair) for pair in trial.answers]
    return replace(trial.brief, places=[*places.values(), *decoys]), answers


def _way(sites: Sites) -> Iterator[Choice]:
    for site in sites:
        given, unaided = [trial.brief for trial in site], [replace(trial.brief, given=None) for trial in site]
        for trial, brief in zip(site, unaided, strict=True):
            if pair := trial.brief.given:
                yield [of_way(trial.brief, pair, peers_of(trial.brief, pair, given))], [trial.way]
            elif not trial.maze and (pairs := [pair for pair in pairs_of(brief) if joined(pair)]):
                pair = max(pairs, key=lambda pair: sum(end.clues.heat + end.clues.opening for end in pair))
                yield [of_way(brief, pair, peers_of(brief, pair, unaided))], [False]


QUESTIONS = {"maze": _maze, "ends": _ends, "way": _way}
