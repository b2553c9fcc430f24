"""Put a Pillow wheel for the page in the cache, unless one is there. Needs Debian 12 and micromamba."""

import shutil
import sys
import tempfile
from pathlib import Path

from mazefill.site import SiteError, cache, pillow
from pillow_wasm import compiler, fetch, wheel

NEEDED = ("apt-get", "cmake", "dpkg-source", "make", "micromamba")


def build(destination: Path) -> None:
    if missing := [program for program in NEEDED if not shutil.which(program)]:
        raise SiteError(f"Building Pillow needs these on the PATH: {', '.join(missing)}.")
    with tempfile.TemporaryDirectory(prefix="pillow-wasm-") as scratch:
        work = Path(scratch)
        source = fetch.pillow(work)
        jpeg, tiff = fetch.debian_libraries(work)
        emscripten = compiler.Emscripten(fetch.toolchain(work), work / "prefix")
        emscripten.install_headers()
        emscripten.install_library(jpeg, compiler.JPEG)
        emscripten.install_library(tiff, compiler.TIFF)
        emscripten.build_pillow(source)
        wheel.write(destination, source, libraries=(jpeg, tiff))


if __name__ == "__main__":
    try:
        if not pillow.cached_wheel():
            cache.cached(pillow.SOURCE_BUILD, build)
    except SiteError as error:
        sys.exit(str(error))
    print(pillow.cached_wheel())
