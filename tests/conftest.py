"""Settings for the whole suite. This file also runs inside Pyodide."""

import os

import pytest
from hypothesis import HealthCheck, settings

# The same examples on every run, and no test that depends on the clock.
settings.register_profile(
    "mazefill",
    derandomize=True,
    max_examples=60,
    deadline=None,
    database=None,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("mazefill")


# Workers take a file at a time. With the longest first, they finish together.
LONGEST = ("tests/site/test_in_pyodide", "tests/browser", "tests/site", "tests/vision", "tests/tools", "")


def pytest_collection_modifyitems(items):
    items.sort(key=lambda item: next(rank for rank, path in enumerate(LONGEST) if item.nodeid.startswith(path)))


def pytest_addoption(parser):
    parser.addoption("--no-skips", action="store_true", help="fail the run if any test is skipped")


@pytest.fixture(scope="session")
def pillow_wheel():
    """The Pillow wheel for the page, or None. Every build of the run is told the answer, so none downloads one."""
    from mazefill.site import pillow

    wheel = pillow.find_wheel(download=False)
    os.environ["MAZEFILL_PILLOW"] = str(wheel or "none")
    return wheel


@pytest.fixture(autouse=True)
def _skip_without_pillow(request):
    if request.node.get_closest_marker("pillow") and request.getfixturevalue("pillow_wheel") is None:
        pytest.skip("no Pillow wheel for the page; `make serve` downloads one, and `make pillow` builds one")


def pytest_sessionfinish(session):
    reporter = session.config.pluginmanager.get_plugin("terminalreporter")
    if session.config.getoption("--no-skips") and reporter and reporter.stats.get("skipped"):
        reporter.write_line("\nTests were skipped, and --no-skips forbids that.", red=True)
        session.exitstatus = session.exitstatus or pytest.ExitCode.TESTS_FAILED
