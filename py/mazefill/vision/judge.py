"""The one judge, which turns named measures into chances. `tools/training` fits it on drawn pictures.

It answers three questions, each by a small network: whether a layout is a maze, which pair of its places are the ends,
and whether the way between two ends is read rightly. An answer is right if the last two are.
"""

import json
from functools import cache
from importlib.resources import files
from typing import NamedTuple

import numpy as np

from mazefill.model.maze import Floats
from mazefill.vision.layout import Brief, Measures
from mazefill.vision.pairs import Pair, of_ends, of_way, pairs_of, peers_of

SHORTLIST = 4  # pairs of a layout that get a ruling


class Ruling(NamedTuple):
    """One layout with one pair of ends, or none, and what the judge makes of that."""

    right: float  # the chance that these are the ends, and that the way between them, or its lack, is read rightly
    maze: float  # the chance that the layout is a maze, all of it, with wall and floor the right way round
    brief: Brief
    pair: Pair


class Hearing:
    """The layouts of one site so far. Each bears on the others, so their rulings change as more are heard."""

    def __init__(self) -> None:
        self._maze: dict[Brief, float] = {}
        self._ends: dict[Brief, dict[Pair, float]] = {}

    def hear(self, brief: Brief) -> None:
        self._maze[brief] = _chance("maze", brief.measures)
        if brief.given is not None:
            self._ends[brief] = {brief.given: 1}
        else:
            pairs = pairs_of(brief)
            odds = np.exp(_scores("ends", [of_ends(brief, pair) for pair in pairs]))
            self._ends[brief] = dict(zip(pairs, (odds / odds.sum()).tolist(), strict=True))

    def rulings(self) -> list[Ruling]:
        return [
            Ruling(self._right(brief, pair) if pair else 0, self._maze[brief], brief, pair)
            for brief, ends in self._ends.items()
            for pair in sorted(ends, key=ends.__getitem__, reverse=True)[:SHORTLIST]
        ]

    def _right(self, brief: Brief, pair: Pair) -> float:
        """Layouts vote on the ends, so that one which overlooks a rival cannot win by that."""
        peers = peers_of(brief, pair, list(self._ends))
        votes = [self._ends[peer].get(ends, 0) * bool(ends) for peer, ends in [(brief, pair), *peers]]
        weights = [self._maze[peer] * (1 - self._ends[peer].get((), 0)) + 1e-9 for peer, _ in [(brief, pair), *peers]]
        ends = 1 if brief.given else (votes[0] + np.average(votes, weights=weights)) / 2
        return float(ends * _chance("way", of_way(brief, pair, peers)))


def _chance(question: str, measures: Measures) -> float:
    return float(0.5 + 0.5 * np.tanh(_scores(question, [measures])[0] / 2))


def _scores(question: str, cases: list[Measures]) -> Floats:
    names, (hidden, hidden_bias, out, out_bias) = _fitted()[question]
    return np.tanh(np.array([[case[name] for name in names] for case in cases]) @ hidden + hidden_bias) @ out + out_bias


@cache
def _fitted() -> dict[str, tuple[list[str], list[Floats]]]:
    stored = json.loads((files(__package__) / "judge.json").read_text(encoding="utf-8"))
    return {
        question: (list(measures), [np.array(layer) for layer in (list(measures.values()), *rest)])
        for question, (measures, *rest) in stored.items()
    }
