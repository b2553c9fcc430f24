"""A browser, and something for it to open, for the tests and the tools."""

import contextlib
import shutil
import subprocess
import sys
import threading
from collections.abc import Iterator, Mapping
from pathlib import Path

from playwright.sync_api import Browser, BrowserType, sync_playwright

from mazefill.site import server

CHROMIUM_NAMES = ("chromium", "chromium-browser", "google-chrome", "chrome")


def flags(*names: str) -> list[str]:
    """Chromium's arguments. It resolves `names` to this computer, and no other name at all."""
    rules = [*(f"MAP {name} 127.0.0.1" for name in names), "MAP * ~NOTFOUND", "EXCLUDE 127.0.0.1", "EXCLUDE localhost"]
    # A GPU emulated in software starves Python of the processor.
    return ["--disable-gpu", "--disable-quic", f"--host-resolver-rules={', '.join(rules)}"]


def chromium_path(browser_type: BrowserType) -> str:
    """The Chromium on the PATH, or else Playwright's own, which is installed if need be."""
    path = next(filter(None, map(shutil.which, CHROMIUM_NAMES)), browser_type.executable_path)
    if not Path(path).exists():
        subprocess.run([sys.executable, "-m", "playwright", "install", "--no-shell", "chromium"], check=True)
    return path


@contextlib.contextmanager
def chromium() -> Iterator[Browser]:
    with sync_playwright() as playwright:
        path = chromium_path(playwright.chromium)
        with contextlib.closing(playwright.chromium.launch(executable_path=path, args=flags())) as browser:
            yield browser


@contextlib.contextmanager
def serving(files: Mapping[str, bytes]) -> Iterator[str]:
    """The loopback address at which `files` are served."""
    with server.Server(0) as host:
        host.files = files
        threading.Thread(target=host.serve_forever, daemon=True).start()
        try:
            yield host.url
        finally:
            host.shutdown()
