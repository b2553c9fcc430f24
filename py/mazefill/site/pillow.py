"""Find a Pillow wheel for the page. The page works without one, on the browser's decoder."""

import hashlib
import http.client
import json
import os
import ssl
import urllib.request
import zipfile
from pathlib import Path

import certifi

from mazefill.site import cache, programs
from mazefill.site.errors import SiteError

DISTRIBUTION = "https://cdn.jsdelivr.net/pyodide/v{version}/full/"
TIMEOUT = 3  # seconds of silence before the download is given up: a machine with no network must not wait
TIMEOUT_IF_REQUIRED = 120
TAG = "cp314-cp314-pyemscripten_2026_0_wasm32"
SOURCE_BUILD = "pillow-built"  # the cache's folder that tools/pillow_wasm fills


def find_wheel(download: bool = True) -> Path | None:
    """The wheel that MAZEFILL_PILLOW names, else one in the cache, else Pyodide's own if `download`, else None.

    The value `required` names no wheel, and makes it an error to find none.
    """
    named = os.environ.get("MAZEFILL_PILLOW", "")
    required = named.lower() == "required"
    if named and not required:
        return None if named.lower() == "none" else _check_wheel(Path(named))
    if (wheel := cached_wheel()) or not download:
        return wheel
    try:
        return _download(programs.node_modules() / "pyodide", TIMEOUT_IF_REQUIRED if required else TIMEOUT)
    except (OSError, http.client.HTTPException) as error:
        if required:
            raise SiteError(f"Pillow for the page is required, and could not be downloaded: {error}.") from error
        programs.announce(
            f"No Pillow for the page ({error}), so the browser will decode pictures, and not TIFF or PNM; "
            "`make pillow` in a checkout builds it from source."
        )
        return None


def cached_wheel() -> Path | None:
    return max(cache.root().glob(f"pillow-*/pillow-*-{TAG}.whl"), default=None)


def tls_context() -> ssl.SSLContext:
    """Trusts the system's certificates and certifi's, since python.org's Python for macOS comes with none."""
    context = ssl.create_default_context()
    context.load_verify_locations(certifi.where())
    return context


def _check_wheel(wheel: Path) -> Path:
    if zipfile.is_zipfile(wheel):
        with zipfile.ZipFile(wheel) as archive:
            if "PIL/_imaging.cpython-314-wasm32-emscripten.so" in archive.namelist():
                return wheel
    raise SiteError(
        f"MAZEFILL_PILLOW names {wheel}, which is not a Pillow wheel for {TAG}. "
        "Name one, or set it to `none` to do without."
    )


def _download(pyodide: Path, timeout: float) -> Path:
    version = json.loads((pyodide / "package.json").read_bytes())["version"]
    locked = json.loads((pyodide / "pyodide-lock.json").read_bytes())["packages"]["pillow"]
    name: str = locked["file_name"]

    def fill(folder: Path) -> None:
        url = DISTRIBUTION.format(version=version) + name
        with urllib.request.urlopen(url, timeout=timeout, context=tls_context()) as response:
            content = response.read()
        if hashlib.sha256(content).hexdigest() != locked["sha256"]:
            raise OSError("the download does not match Pyodide's lock file")
        (folder / name).write_bytes(content)

    return cache.cached(f"pillow-pyodide-{version}", fill) / name
