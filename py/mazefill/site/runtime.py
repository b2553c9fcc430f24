"""Python for the page, in gzipped parts: Pyodide, its standard library, numpy, Pillow, PDFium and mazefill."""

import gzip
import io
import shutil
import tempfile
import zipfile
from pathlib import Path

from mazefill.site import cache, programs, sources

NUMPY_VERSION = "numpy==2.6.0rc1"
NUMPY_SHA256 = "e716de8a724cf127b8a0accf200d13cc1f985021dfa99894085ea60c16755da8"
PDFIUM_VERSION = "pypdfium2==5.16.0"
PDFIUM_SHA256 = "e330a6681cb0720e765df376dd734e5840e29d84af826cfae19384c089e68fa6"
ON_DEMAND = {"pypdfium2"}  # fetched when Python first imports it
FOR_PYODIDE = ("--only-binary=:all:", "--platform=pyemscripten_2026_0_wasm32", "--python-version=3.14")
NOT_FOR_THE_PAGE = {"site", "cli", "__main__.py"}
PRECOMPILE = Path(__file__).with_name("precompile.mjs")


def numpy_wheel() -> Path:
    return programs.pip_download(NUMPY_VERSION, NUMPY_SHA256, *FOR_PYODIDE)


def pdfium_wheel() -> Path:
    return programs.pip_download(PDFIUM_VERSION, PDFIUM_SHA256, *FOR_PYODIDE)


def parts(pyodide: Path, wheels: dict[str, Path]) -> dict[str, bytes]:
    """Each part by the name that static/host/python.js knows it by."""
    python = _python(pyodide, wheels)
    return python | {
        "packages/mazefill.zip": _mazefill(pyodide, python["stdlib.zip"]),
        "convolution.wasm": gzipped(convolution().read_bytes()),
    }


def convolution() -> Path:
    """The network's convolution in WebAssembly, assembled from its text."""
    source = sources.ROOT / "static" / "host" / "convolution.wat"
    wabt = programs.node_modules() / "wabt"

    def assemble(folder: Path) -> None:
        programs.run(f"assemble {source.name}", programs.node(), wabt / "bin" / "wat2wasm", source, cwd=folder)

    key = cache.digest(source.read_bytes(), (wabt / "package.json").read_bytes())
    return cache.cached(f"convolution-{key}", assemble) / "convolution.wasm"


def _python(pyodide: Path, wheels: dict[str, Path]) -> dict[str, bytes]:
    def pack(folder: Path) -> None:
        programs.announce("Packing Python for the page, this once.")
        with tempfile.TemporaryDirectory() as work:
            for name, wheel in wheels.items():
                shutil.copy(wheel, Path(work, f"{name}.whl"))
            _precompile(pyodide, work)
            unpacked = {
                "pyodide.wasm": pyodide / "pyodide.asm.wasm",
                "stdlib.zip": Path(work, "stdlib.zip"),
                **{
                    f"{'on-demand' if name in ON_DEMAND else 'packages'}/{name}.zip": Path(work, f"{name}.zip")
                    for name in wheels
                },
            }
            for name, path in unpacked.items():
                (folder / name).parent.mkdir(exist_ok=True)
                (folder / name).write_bytes(gzipped(path.read_bytes()))

    folder = cache.cached(f"runtime-{_key(pyodide, *map(Path.read_bytes, wheels.values()))}", pack)
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in sorted(folder.rglob("*.*"))}


def _mazefill(pyodide: Path, stdlib: bytes) -> bytes:
    """Packed apart from the rest, which is slow to pack and seldom changes."""
    code = own_code()

    def pack(folder: Path) -> None:
        with tempfile.TemporaryDirectory() as work:
            Path(work, "source.zip").write_bytes(code)
            Path(work, "stdlib.zip").write_bytes(gzip.decompress(stdlib))
            _precompile(pyodide, work)
            (folder / "packed").write_bytes(gzipped(Path(work, "bytecode.zip").read_bytes()))

    return (cache.cached(f"code-{_key(pyodide, code)}", pack) / "packed").read_bytes()


def _precompile(pyodide: Path, folder: str) -> None:
    programs.run("compile Python for the page", programs.node(), PRECOMPILE, pyodide, folder)


def _key(pyodide: Path, *inputs: bytes) -> str:
    tools = (pyodide / "package.json", PRECOMPILE, PRECOMPILE.with_suffix(".py"))
    return cache.digest(*map(Path.read_bytes, tools), *inputs)


def own_code() -> bytes:
    """The package and its data files as a zip, without what only the command line uses."""
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for path in sorted(sources.PACKAGE.rglob("[!.]*.*")):
            inside = path.relative_to(sources.PACKAGE)
            is_translation = path.parent == sources.LANGUAGES and path.stem != "en"  # Python writes only English
            if inside.parts[0] not in NOT_FOR_THE_PAGE and "__pycache__" not in inside.parts and not is_translation:
                archive.writestr(zipfile.ZipInfo(f"mazefill/{inside.as_posix()}"), path.read_bytes())
    return buffer.getvalue()


def gzipped(content: bytes) -> bytes:
    """Without a date, so that the same sources give the same site and nobody downloads it again."""
    return gzip.compress(content, mtime=0)
