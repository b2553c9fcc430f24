"""The licence notices of all that the site bundles, taken from the packages themselves."""

import json
import re
import sys
import sysconfig
import zipfile
from collections.abc import Iterable, Iterator
from pathlib import Path

NOTICE = re.compile(r"\.dist-info/(licenses/.*[^/]|(LICEN[CS]E|COPYING)[^/]*)$")
OTHER_BUILDS = re.compile(r"BUILD_LICENSES/(android|cibw_musl|v8_xfa)/")  # of PDFium, whose wheels all list them

INTRODUCTION = """\
mazefill bundles the software below, each under its own licence.
The Python packages are compiled to bytecode, without their documentation and the modules that the page does not use.
"""

# Pyodide's npm package holds no licence text.
PYODIDE = """\
Pyodide is under the Mozilla Public License 2.0: https://mozilla.org/MPL/2.0/
Its source, and the recipes and licences of the libraries linked into it, are at
https://github.com/pyodide/pyodide/tree/{version}

It is built with Emscripten (MIT or University of Illinois/NCSA licence), which includes musl (MIT licence):
https://github.com/emscripten-core/emscripten/blob/main/LICENSE

In this site its modules pyodide.webloop and pyodide._package_loader are replaced by a few lines that do nothing."""

PYTHON = """\
Copyright (c) 2001 Python Software Foundation. All Rights Reserved.
Its licence, and those of the software that it incorporates: https://docs.python.org/3/license.html
In this site some modules of the standard library are left out, and some are compiled to bytecode."""


def notices(modules: Path, packages: Iterable[str], wheels: Iterable[Path]) -> str:
    """One text for Pyodide, Python, the npm `packages` in `modules`, and the wheels."""
    sections = [*_runtime(modules / "pyodide")]
    for package in packages:
        version = json.loads((modules / package / "package.json").read_bytes())["version"]
        sections += [(f"{package} {version}", path.read_text("utf-8")) for path in (modules / package).glob("LICEN*")]
    for wheel in wheels:
        with zipfile.ZipFile(wheel) as archive:
            names = (name for name in archive.namelist() if NOTICE.search(name) and not OTHER_BUILDS.search(name))
            sections += [(name, archive.read(name).decode(errors="replace")) for name in names]
    rule = "=" * 79
    texts = (f"{rule}\n{title}\n{rule}\n\n{text.strip()}\n" for title, text in sections)
    return "\n".join([INTRODUCTION, *texts])


def _runtime(pyodide: Path) -> Iterator[tuple[str, str]]:
    version = json.loads((pyodide / "package.json").read_bytes())["version"]
    yield f"Pyodide {version}", PYODIDE.format(version=version)
    python = json.loads((pyodide / "pyodide-lock.json").read_bytes())["info"]["python"]
    # The Python that runs this build has the same licence, and keeps its text in one of these places.
    places = (Path(folder, "LICENSE.txt") for folder in (sysconfig.get_path("stdlib"), sys.base_prefix))
    texts = [path.read_text("utf-8") for path in places if path.is_file()]
    yield f"Python {python}", "\n\n".join([PYTHON, *texts[:1]])
