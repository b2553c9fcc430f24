"""The stored weights belong to today's readers and measures."""

import json

import pytest

from mazefill.vision.fit import fitted
from training.probes import STORED, probes

pytestmark = pytest.mark.native
REFIT = "A reader or a measure has changed. Fit the decision again: see docs/reading.md."


def test_the_fit_is_not_stale():
    stored, now = json.loads(STORED.read_text(encoding="utf-8")), probes()
    assert now.keys() == stored.keys(), REFIT
    for name, measures in now.items():
        assert measures == pytest.approx(stored[name], abs=0.05), f"{name}. {REFIT}"
    weighed = {name for weights in fitted().values() for name in weights}
    assert all(measures.keys() <= weighed for measures in now.values()), REFIT
