"""Python takes seconds to start, so most tests share one loaded page."""

import pytest

from browser import mazes
from browser.harness import guarded_page
from browser.visitor import Visitor

DESKTOP = {
    "viewport": {"width": 1100, "height": 700},
    "reduced_motion": "reduce",
    "permissions": ["clipboard-read", "clipboard-write"],
}
PHONE = {
    "viewport": {"width": 360, "height": 700},
    "has_touch": True,
    "is_mobile": True,
    "device_scale_factor": 2,
    "permissions": DESKTOP["permissions"],
}
USUAL_BRUSH = """() => {
  const size = document.getElementById("brush-size");
  Object.assign(size, { value: size.defaultValue }).dispatchEvent(new Event("input"));
}"""


@pytest.fixture(scope="session")
def _desktop(browser, site_url, tmp_path_factory):
    with guarded_page(browser, **DESKTOP) as page:
        yield Visitor(page, tmp_path_factory.mktemp("drops")).visit(site_url)


@pytest.fixture(scope="module")
def _phone(browser, site_url, tmp_path_factory):
    with guarded_page(browser, **PHONE) as page:
        yield Visitor(page, tmp_path_factory.mktemp("drops")).visit(site_url)


def _with_the_maze(visitor):
    visitor.page.emulate_media(reduced_motion="reduce")
    visitor.key("Escape", "Escape")
    visitor.page.evaluate(USUAL_BRUSH)
    visitor.blur()
    assert visitor.drop(mazes.picture()) == "solved"
    return visitor


@pytest.fixture
def user(_desktop):
    """The shared page, with its panels closed and the known maze just dropped."""
    return _with_the_maze(_desktop)


@pytest.fixture
def phone(_phone):
    return _with_the_maze(_phone)


@pytest.fixture
def newcomer(new_page, tmp_path):
    """A fresh profile that has visited nothing yet."""
    return Visitor(new_page(**DESKTOP), tmp_path)
