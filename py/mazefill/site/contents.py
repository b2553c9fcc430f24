"""The parts that the site is made of. They are built with Node.js, unless this package came with them."""

import json
import zipfile
from dataclasses import dataclass
from pathlib import Path

from mazefill.site import icons, licences, pillow, programs, runtime, sources
from mazefill.site.bundle import ANY_BROWSER, bundle

Files = dict[str, bytes]


@dataclass(frozen=True)
class SiteContents:
    """What both forms of the site are made of, each file by its name."""

    code: Files  # early.js, main.js, style.css, pyodide.js and service-worker.js, which each form places in its own way
    plain: Files  # the worker, the samples, the licences and the favicon
    gzipped: Files  # the parts of Python

    def save(self, path: Path) -> None:
        """Write the zip that `load` reads."""
        with zipfile.ZipFile(path, "w") as archive:
            for group, files in vars(self).items():
                for name, content in files.items():
                    archive.writestr(zipfile.ZipInfo(f"{group}/{name}"), content)

    @classmethod
    def load(cls, path: Path) -> "SiteContents":
        """Read the zip that `save` wrote."""
        groups: dict[str, Files] = {}
        with zipfile.ZipFile(path) as archive:
            for member in archive.namelist():
                group, _, name = member.partition("/")
                groups.setdefault(group, {})[name] = archive.read(member)
        return cls(**groups)


def gather() -> SiteContents:
    """The contents that came in a release's wheel, or else those built from the sources."""
    return SiteContents.load(sources.PREBUILT) if sources.PREBUILT.is_file() else _build()


def _build() -> SiteContents:
    programs.node()  # Without Node, say so before anything is downloaded.
    modules = programs.node_modules()
    wheels = {"numpy": runtime.numpy_wheel(), "pypdfium2": runtime.pdfium_wheel()}
    if wheel := pillow.find_wheel():
        wheels["pillow"] = wheel
    lock = json.loads((modules / "pyodide" / "pyodide-lock.json").read_bytes())
    bundled = bundle(
        ["main.js", "style.css", "worker.js", "host/service-worker.js"],
        {"PYODIDE_LOCK": {"info": lock["info"], "packages": {}}},
    )
    code = bundled.files | bundle(["host/early.js"], {}, ANY_BROWSER).files
    code["pyodide.js"] = (modules / "pyodide" / "pyodide.asm.mjs").read_bytes()
    samples = sorted((sources.ROOT / "static" / "samples").glob("[!.]*.*"))
    plain = {f"samples/{path.name}": path.read_bytes() for path in samples} | {
        "worker.js": code.pop("worker.js"),
        "favicon.png": icons.draw("favicon.png"),
        # The byte-order mark tells the encoding, which not every host does.
        "licences.txt": licences.notices(modules, bundled.packages, wheels.values()).encode("utf-8-sig"),
    }
    return SiteContents(code, plain, runtime.parts(modules / "pyodide", wheels))
