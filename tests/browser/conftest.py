"""The built site, and Chromium to open it in."""

import contextlib
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from browser.harness import PATIENCE_MS, StaticHost, guarded_page
from playwright.sync_api import expect, sync_playwright

from mazefill import site

CHROMIUM_NAMES = ("chromium", "chromium-browser", "google-chrome", "chrome")


@pytest.fixture(scope="session")
def browser():
    """The Chromium on the PATH, or else Playwright's own, which is installed if need be."""
    expect.set_options(timeout=PATIENCE_MS)
    with sync_playwright() as playwright:
        path = next(filter(None, map(shutil.which, CHROMIUM_NAMES)), playwright.chromium.executable_path)
        if not Path(path).exists():
            subprocess.run([sys.executable, "-m", "playwright", "install", "--no-shell", "chromium"], check=True)
        with contextlib.closing(playwright.chromium.launch(executable_path=path, args=["--disable-quic"])) as chromium:
            yield chromium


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
