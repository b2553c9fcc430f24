"""The few weights that turn named measures into chances. `tools/training/decision.py` fits them."""

import json
import math
from functools import cache
from importlib.resources import files

Measures = dict[str, float]


def log_odds(question: str, measures: Measures) -> float:
    """The weighted sum of `measures`, by the weights that were fitted for `question`."""
    weights = fitted()[question]
    return sum(weights[name] * value for name, value in measures.items())


def chance(question: str, measures: Measures) -> float:
    """The chance that the answer to `question` is yes (logistic regression)."""
    return 0.5 + 0.5 * math.tanh(log_odds(question, measures) / 2)


@cache
def fitted() -> dict[str, Measures]:
    """For each question, the weight of each measure."""
    return json.loads((files(__package__) / "fit.json").read_text(encoding="utf-8"))
