"""Firefox, and WebKit as in Safari. Playwright drives only its own patched builds of them, so these use WebDriver."""

import contextlib
import os
import shutil
import subprocess
from pathlib import Path

import pytest
from selenium import webdriver
from selenium.webdriver.webkitgtk.service import Service

FIREFOX_PREFERENCES = {
    "browser.cache.disk.enable": False,  # With no HTTP cache, only our own can work offline.
    "browser.cache.memory.enable": False,
    "browser.download.folderList": 2,  # the folder that is named
    "network.dns.disabled": True,  # Firefox's own services stay on this computer.
    "network.trr.mode": 5,  # no DNS over HTTPS either
}


def firefox(downloads):
    program, driver = shutil.which("firefox-esr") or shutil.which("firefox"), shutil.which("geckodriver")
    if not (program and driver):
        pytest.skip("Firefox or geckodriver is not on the PATH")
    options = webdriver.FirefoxOptions()
    options.binary_location = program
    options.add_argument("--headless")
    for name, value in (FIREFOX_PREFERENCES | {"browser.download.dir": str(downloads)}).items():
        options.set_preference(name, value)
    return webdriver.Firefox(options, webdriver.FirefoxService(driver))


@contextlib.contextmanager
def webkit(downloads):
    program, driver = next(Path("/usr/lib").glob("*/webkit2gtk-4.*/MiniBrowser"), None), shutil.which("WebKitWebDriver")
    if not (program and driver and shutil.which("Xvfb")):
        pytest.skip("webkit2gtk-driver or xvfb is not installed")
    options = webdriver.WebKitGTKOptions()
    options.binary_location = str(program)
    options.add_argument("--automation")
    home = downloads.parent
    (home / "user-dirs.dirs").write_text(f'XDG_DOWNLOAD_DIR="{downloads}"\n')
    with _screen() as display:
        environment = os.environ | {f"XDG_{kind}_HOME": str(home) for kind in ("CACHE", "CONFIG", "DATA")}
        environment |= {"DISPLAY": display, "WEBKIT_DISABLE_COMPOSITING_MODE": "1"}  # There is no GPU.
        with webdriver.WebKitGTK(options, Service(driver, env=environment)) as browser:
            yield browser


@contextlib.contextmanager
def _screen():
    """A display that nobody sees, since WebKitGTK has no headless mode."""
    command = ["Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-screen", "0", "1280x900x24"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            yield f":{server.stdout.readline().strip()}"
        finally:
            server.terminate()
