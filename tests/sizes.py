"""A fixture for the tests of solvers and of their analysis."""

import pytest

from mazefill.analysis import rounds
from mazefill.solvers import corridors, fill, grid, straights, wavefront


@pytest.fixture(params=["as tuned", "as if large", "as if full of loops", "as if straight"])
def any_size(request, monkeypatch):
    """Run a test four times, so that small matrices also take the paths that are meant for large ones."""
    if request.param != "as tuned":
        for module in grid, fill, corridors, straights:
            monkeypatch.setattr(module, "BAND", 100)
        monkeypatch.setattr(wavefront, "NARROW", 3)
        monkeypatch.setattr(corridors, "BATCH", 20)
        monkeypatch.setattr(fill, "FEW_TIPS", 2)
        monkeypatch.setattr(rounds, "FEW_TIPS_TO_REPLAY", 2)
        monkeypatch.setattr(
            straights, "CELLS_PER_NODE", 0 if request.param == "as if straight" else straights.SAMPLED_CELLS
        )
    if request.param == "as if full of loops":
        monkeypatch.setattr(fill, "_is_mostly_loops", lambda _: True)
