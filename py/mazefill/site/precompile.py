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
    | (_pyrepl|pydoc|pydoc_data|pdb|doctest|unittest|xmlrpc|wsgiref|mailbox|imaplib|smtplib|ftplib|poplib)\b
    """,
    re.VERBOSE,
)

# What mazefill imports, beyond what these import themselves. A module missing here only starts more slowly.
IMPORTED = ("base64", "contextvars", "dataclasses", "encodings.utf_8_sig", "html", "json", "random", "textwrap", "zlib")
IMPORTED_FROM = {"numpy": ("numpy", "numpy.ma", "numpy.typing"), "pillow": ("PIL.Image", "PIL.ImageOps")}

UNCHECKED_HASH_HEADER = importlib.util.MAGIC_NUMBER + (1).to_bytes(4, "little") + bytes(8)  # see PEP 552


def import_as_the_page_does(wheels: list[Path]) -> None:
    for wheel in wheels:
        with zipfile.ZipFile(wheel) as archive:
            archive.extractall(site.getsitepackages()[0])
    importlib.invalidate_caches()
    for name in (*IMPORTED, *(name for wheel in wheels for name in IMPORTED_FROM[wheel.stem])):
        importlib.import_module(name)
    if "PIL.Image" in sys.modules:
        sys.modules["PIL.Image"].init()


def repack(source: Path, target: Path, is_imported: Callable[[str], bool]) -> None:
    """Copy an archive. It is left uncompressed: gzip does better on the whole, and static/host/unpack.js needs that."""
    with zipfile.ZipFile(source) as archive, zipfile.ZipFile(target, "w") as packed:
        for name in sorted(archive.namelist()):
            if name.endswith("/") or UNUSED.match(name):
                continue
            content = archive.read(name)
            if name.endswith(".py") and is_imported(name):
                code = compile(content, name, "exec", dont_inherit=True, optimize=2)
                name, content = f"{name}c", UNCHECKED_HASH_HEADER + marshal.dumps(code)
            packed.writestr(zipfile.ZipInfo(name), content)


def repack_python(work: Path) -> None:
    """The standard library, and each wheel in `work`."""
    wheels = sorted(work.glob("*.whl"))
    import_as_the_page_does(wheels)
    imported = {getattr(module, "__file__", None) for module in list(sys.modules.values())}
    stdlib = next(path for path in sys.path if path.endswith(".zip"))
    repack(Path(stdlib), work / "stdlib.zip", lambda name: f"{stdlib}/{name}" in imported)
    for wheel in wheels:
        repack(wheel, wheel.with_suffix(".zip"), lambda name: f"{site.getsitepackages()[0]}/{name}" in imported)


if __name__ == "__main__":
    scratch = Path("/scratch")
    if (scratch / "source.zip").exists():  # mazefill itself, all of which is imported
        repack(scratch / "source.zip", scratch / "bytecode.zip", lambda _: True)
    else:
        repack_python(scratch)
