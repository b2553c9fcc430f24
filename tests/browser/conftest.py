"""The built site, and Chromium to open it in. Python takes seconds to start, so most tests share a loaded page."""

import contextlib

import pytest
from playwright.sync_api import expect

from browser import mazes
from browser.harness import DESKTOP, PATIENCE_MS, PHONE, StaticHost, guarded_page
from browser.visitor import Visitor
from browsing import chromium
from mazefill import site

USUAL_BRUSH = """() => {
  const size = document.getElementById("brush-size");
  Object.assign(size, { value: size.defaultValue }).dispatchEvent(new Event("input"));
}"""


@pytest.fixture(scope="session")
def browser():
    expect.set_options(timeout=PATIENCE_MS)
    with chromium() as launched:
        yield launched


@pytest.fixture
def new_page(browser):
    """Opens a guarded page in a fresh profile. Takes the options of Playwright's `new_context`."""
    with contextlib.ExitStack() as pages:
        yield lambda **options: pages.enter_context(guarded_page(browser, **options))


@pytest.fixture
def page(new_page):
    return new_page()


@pytest.fixture(scope="session")
def site_folder(tmp_path_factory, pillow_wheel):
    """The built site, with Pillow if there is a wheel."""
    folder = tmp_path_factory.mktemp("site")
    site.build(folder)
    return folder


@pytest.fixture(scope="session")
def site_url(site_folder):
    with StaticHost(site_folder) as host:
        yield host.url


@pytest.fixture(scope="session")
def site_url_without_pillow(tmp_path_factory):
    folder = tmp_path_factory.mktemp("site-without-pillow")
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("MAZEFILL_PILLOW", "none")
        site.build(folder)
    with StaticHost(folder) as host:
        yield host.url


@pytest.fixture(scope="session")
def single_file_url(tmp_path_factory, pillow_wheel):
    folder = tmp_path_factory.mktemp("single-file")
    site.build(folder, single_file=True)
    return (folder / "index.html").as_uri()


@pytest.fixture(scope="session")
def axe_source(pytestconfig):
    return (pytestconfig.rootpath / "node_modules" / "axe-core" / "axe.min.js").read_text("utf-8")


@pytest.fixture(scope="session")
def _desktop(browser, site_url, tmp_path_factory):
    with guarded_page(browser, **DESKTOP) as page:
        yield Visitor(page, tmp_path_factory.mktemp("drops")).visit(site_url)


@pytest.fixture(scope="session")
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
