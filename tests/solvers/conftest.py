import pytest

from mazefill.solvers import corridors, fill, grid, rounds, wavefront


@pytest.fixture(params=["as tuned", "as if large", "as if full of loops"])
def any_size(request, monkeypatch):
    """Run a test three times, so that small matrices also take the paths that are meant for large ones."""
    if request.param != "as tuned":
        for module in grid, fill, corridors:
            monkeypatch.setattr(module, "BAND", 100)
        monkeypatch.setattr(wavefront, "NARROW", 3)
        monkeypatch.setattr(corridors, "CROWD", 20)
        for module in fill, rounds:
            monkeypatch.setattr(module, "FEW_TIPS", 2)
    if request.param == "as if full of loops":
        monkeypatch.setattr(fill, "_is_mostly_loops", lambda _: True)
