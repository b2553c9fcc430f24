"""Runs inside Pyodide: repack the archives in /scratch to start quickly.

Compiling Python is most of a stock start-up. So the modules that the page imports are replaced by their
bytecode, and the rest stay as source, which is smaller. Docstrings go, and so does what the page never uses.
"""

import importlib
import importlib.util
import marshal
import re
import site
import sys
import zipfile
from collections.abc import Callable
from pathlib import Path

UNUSED = re.compile(
    r"""
    .*(\.dist-info/|/tests/|_tests\.|/include/|/conftest\.py$|\.(pyi|pxd|h|c|a|pc|ini|typed)$)
    | numpy/(f2py|fft|polynomial|random|testing|typing/mypy_plugin|_pyinstaller)\b
    | numpy/(_core/lib|_core/_simd|linalg/lapack_lite)\b
    | PIL/_(imagingft|imagingcms|imagingtk|imagingmorph|avif)\.
    | pypdfium2_cli/
    # For terminals and development
    | (_pyrepl|bdb|cProfile|cmd|compileall|difflib|doctest|modulefinder|optparse|pdb|pickletools|profile)\b
    | (pstats|pydoc|pydoc_data|timeit|trace|unittest|pyodide/console)\b
    # For networks and other processes
    | (_ssl|asyncio|concurrent|email|ftplib|http|imaplib|ipaddress|mailbox|multiprocessing|poplib|smtplib|socket)\b
    | (socketserver|ssl|urllib/request|wsgiref|xmlrpc|pyodide/http)\b
    # For formats that hold no maze
    | (_pyio|configparser|plistlib|sqlite3|tarfile|tomllib|wave|xml|zoneinfo)\b
    | encodings/(?!__init__|aliases|ascii|charmap|cp437|cp125|latin_1|mac_roman|raw_unicode|unicode_escape|utf_)
    """,
    re.VERBOSE,
)

# Modules that are slow to import and do nothing for the page, with the least source that can stand in for each.
# site/licences.py declares these changes.
REPLACED = {
    "stdlib": {
        # The page's Python awaits nothing, and setting up the event loop is a quarter of the interpreter's start.
        "pyodide/webloop.py": b"def _initialize_event_loop(): pass",
        "asyncio.py": b"get_event_loop = None",
        # static/host/python.js unpacks the packages, and Pyodide's own loader imports every archive format.
        "pyodide/_package_loader.py": b"import pathlib, site\n"
        b"SITE_PACKAGES, DSO_DIR = pathlib.Path(site.getsitepackages()[0]), pathlib.Path('/usr/lib')\n"
        b"def init_loaded_packages(): pass",
        # Importing makes many objects and no garbage. static/host/python.js turns the collector on again.
        "sitecustomize.py": b"import gc; gc.disable()",
    },
    "numpy": {"numpy/_core/_add_newdocs.py": b"", "numpy/_core/_add_newdocs_scalars.py": b""},  # only docstrings
}

# What mazefill imports, beyond what these import themselves. A module missing here only starts more slowly.
IMPORTED = """
    base64 contextvars dataclasses encodings.utf_8_sig html json random secrets textwrap
    importlib.readers importlib.resources importlib.resources._adapters
"""
IMPORTED_FROM = {"numpy": "numpy numpy.ma numpy.typing", "pillow": "PIL.Image PIL.ImageOps", "pypdfium2": "pypdfium2"}
PICTURE_READERS = ("Bmp", "Gif", "Jpeg", "Mpo", "Png", "Ppm", "Tiff", "WebP")

SHOWN = "mazefill/solvers/definitions.py"  # The page shows this one's text.

UNCHECKED_HASH_HEADER = importlib.util.MAGIC_NUMBER + (1).to_bytes(4, "little") + bytes(8)  # see PEP 552


def import_as_the_page_does(wheels: list[Path]) -> None:
    for wheel in wheels:
        with zipfile.ZipFile(wheel) as archive:
            archive.extractall(site.getsitepackages()[0])
    importlib.invalidate_caches()
    for name in " ".join([IMPORTED, *(IMPORTED_FROM[wheel.stem] for wheel in wheels)]).split():
        importlib.import_module(name)
    if "PIL" in sys.modules:
        for reader in PICTURE_READERS:
            importlib.import_module(f"PIL.{reader}ImagePlugin")


def repack(source: Path, target: Path, is_imported: Callable[[str], bool], replaced: dict[str, bytes]) -> None:
    """Copy an archive. It is left uncompressed, since gzip does better on the whole."""
    with zipfile.ZipFile(source) as archive:
        used = (name for name in archive.namelist() if not (name.endswith("/") or UNUSED.match(name)))
        files = {name: archive.read(name) for name in used} | replaced
    with zipfile.ZipFile(target, "w") as packed:
        for name, content in sorted(files.items()):
            if name.endswith(".py") and (name in replaced or is_imported(name)):
                code = compile(content, name, "exec", dont_inherit=True, optimize=2)
                name, content = f"{name}c", UNCHECKED_HASH_HEADER + marshal.dumps(code)
            packed.writestr(zipfile.ZipInfo(name), content)


def repack_python(work: Path) -> None:
    """The standard library, and each wheel in `work`."""
    wheels = sorted(work.glob("*.whl"))
    import_as_the_page_does(wheels)
    imported = {getattr(module, "__file__", None) for module in list(sys.modules.values())}
    stdlib, packages = next(path for path in sys.path if path.endswith(".zip")), site.getsitepackages()[0]
    repack(Path(stdlib), work / "stdlib.zip", lambda name: f"{stdlib}/{name}" in imported, REPLACED["stdlib"])
    for wheel in wheels:
        replaced = REPLACED.get(wheel.stem, {})
        repack(wheel, wheel.with_suffix(".zip"), lambda name: f"{packages}/{name}" in imported, replaced)


if __name__ == "__main__":
    scratch = Path("/scratch")
    if (scratch / "source.zip").exists():  # mazefill itself
        repack(scratch / "source.zip", scratch / "bytecode.zip", lambda name: name != SHOWN, {})
    else:
        repack_python(scratch)
