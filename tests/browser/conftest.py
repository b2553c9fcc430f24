"""The built site, and Chromium to open it in."""

import contextlib

import pytest
from playwright.sync_api import expect

from browser.harness import PATIENCE_MS, StaticHost, guarded_page
from browsing import chromium
from mazefill import site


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
