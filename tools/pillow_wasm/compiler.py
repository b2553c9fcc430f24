"""Compile Pillow and its libraries into modules that Pyodide can load."""

import json
import os
import re
import shutil
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

from mazefill.site import programs
from pillow_wasm.fetch import PILLOW_VERSION

JOBS = int(os.environ.get("CMAKE_BUILD_PARALLEL_LEVEL") or os.cpu_count() or 1)
ABI = ("-fwasm-exceptions", "-sSUPPORT_LONGJMP=wasm")  # as Pyodide's main module has it
COMPILE = ("-O2", "-fPIC", "-fvisibility=hidden", *ABI)


@dataclass(frozen=True)
class Library:
    target: str  # CMake's name for the library alone, without the programs that come with it
    archive: str
    headers: str
    options: tuple[str, ...]


JPEG = Library("jpeg-static", "libjpeg.a", "j*.h", ("ENABLE_SHARED=0", "WITH_SIMD=0", "WITH_TURBOJPEG=0"))
TIFF = Library(
    "tiff",
    "libtiff.a",
    "tiff*.h",
    (
        "BUILD_SHARED_LIBS=0",
        "HAVE_JPEGTURBO_DUAL_MODE_8_12=0",  # CMake's probes are not linked, so they find every function
        "HAVE_SETMODE=0",
        *(f"{codec}=0" for codec in ("cxx", "jbig", "jpeg12", "lerc", "libdeflate", "lzma", "webp", "zstd")),
        *(f"tiff-{extra}=0" for extra in ("contrib", "docs", "tests", "tools")),
    ),
)

# Each module's sources, in Pillow's src/. The GIF plugin imports the second.
MODULES = {
    "_imaging": ("_imaging.c", "decode.c", "encode.c", "map.c", "display.c", "outline.c", "path.c", "libImaging/*.c"),
    "_imagingmath": ("_imagingmath.c",),
}


@dataclass(frozen=True)
class Emscripten:
    toolchain: Path
    prefix: Path  # takes the headers and static libraries

    def run(self, purpose: str, program: str, *arguments: str | Path) -> None:
        path = f"{self.toolchain / 'bin'}{os.pathsep}{os.environ['PATH']}"
        programs.run(purpose, program, *arguments, env=os.environ | {"PATH": path})

    def install_headers(self) -> None:
        """Python's and zlib's. Pyodide's main module exports both, so neither is linked."""
        include = self.prefix / "include"
        shutil.copytree(self.toolchain / "include" / "python3.14", include)
        (include / "pyconfig.h").write_text(_pyconfig((include / "pyconfig.h").read_text()))
        for header in ("zlib.h", "zconf.h"):
            shutil.copy(self.toolchain / "include" / header, include)
        (self.prefix / "lib").mkdir()
        self.run("make an empty zlib for CMake to find", "emar", "rc", self.prefix / "lib" / "libz.a")

    def install_library(self, source: Path, library: Library) -> None:
        programs.announce(f"Compiling {source.name}.")
        settings = (
            "CMAKE_BUILD_TYPE=None",
            f"CMAKE_C_FLAGS=-DNDEBUG {' '.join(COMPILE)}",
            f"CMAKE_INSTALL_PREFIX={self.prefix}",
            "CMAKE_INSTALL_LIBDIR=lib",
            f"CMAKE_FIND_ROOT_PATH={self.prefix}",
            "CMAKE_TRY_COMPILE_TARGET_TYPE=STATIC_LIBRARY",
            *library.options,
        )
        built = source / "wasm"
        self.run(
            f"configure {source.name}", "emcmake", "cmake", "-S", source, "-B", built, *(f"-D{s}" for s in settings)
        )
        self.run(f"compile {source.name}", "cmake", "--build", built, "-t", library.target, "-j", str(JOBS))
        shutil.copy(next(built.rglob(library.archive)), self.prefix / "lib")
        for header in source.rglob(library.headers):
            if ".pc" not in header.parts:  # where Debian keeps each file as it was before a patch
                shutil.copy(header, self.prefix / "include")

    def build_pillow(self, source: Path) -> None:
        """Put the compiled modules beside Pillow's Python files."""
        programs.announce("Compiling Pillow.")
        for module, patterns in MODULES.items():
            files = sorted(path for pattern in patterns for path in (source / "src").glob(pattern))
            with ThreadPoolExecutor(JOBS) as pool:
                objects = list(pool.map(self._compile, files))
            link = ("-O1", *ABI, "-sSIDE_MODULE=2", f"-sEXPORTED_FUNCTIONS=_PyInit_{module}")
            libraries = [self.prefix / "lib" / library.archive for library in (TIFF, JPEG)]
            output = source / "src" / "PIL" / f"{module}.cpython-314-wasm32-emscripten.so"
            self.run(f"link {module}", "emcc", *link, *objects, *libraries, "-o", output)

    def _compile(self, file: Path) -> Path:
        macros = ("-DHAVE_LIBZ", "-DHAVE_LIBJPEG", "-DHAVE_LIBTIFF", f'-DPILLOW_VERSION="{PILLOW_VERSION}"', "-DNDEBUG")
        output = file.with_suffix(".o")
        self.run(
            f"compile {file.name}", "emcc", *COMPILE, *macros, f"-I{self.prefix}/include", "-c", file, "-o", output
        )
        return output


def _pyconfig(native: str) -> str:
    """Pyodide's pyconfig.h, which it does not ship: the native header's macros with Pyodide's values."""
    script = Path(__file__).with_name("config_vars.mjs")
    pyodide = programs.node_modules() / "pyodide"
    values = json.loads(programs.run("read Pyodide's configuration", programs.node(), script, pyodide))
    names = dict.fromkeys(re.findall(r"#\s*(?:define|undef)\s+(\w+)", native))
    defined = {"_GNU_SOURCE": 1} | {name: values[name] for name in names if values.get(name)}
    return "#pragma once\n" + "".join(f"#define {name} {value}\n" for name, value in defined.items())
