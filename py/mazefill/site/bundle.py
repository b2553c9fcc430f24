"""Bundle the page's scripts and styles with esbuild."""

import json
import os
import re
import tempfile
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from mazefill.site import programs, sources

MODERN = ("--format=esm", "--target=safari17.5,ios17.5,chrome123,firefox125")  # as static/host/early.js tells visitors
ANY_BROWSER = ("--format=iife", "--target=es2015")
OPTIONS = (
    "--bundle",
    "--minify",
    "--log-level=error",
    "--entry-names=[name]",
    "--loader:.svg=dataurl",
    "--loader:.png=dataurl",
    "--external:node:*",  # Pyodide imports these two only under Node
    "--external:ws",
)


@dataclass(frozen=True)
class Bundle:
    files: dict[str, bytes]  # by the base name of each entry
    packages: list[str]  # the npm packages that went into them


def bundle(entries: Sequence[str], constants: Mapping[str, object], target: Sequence[str] = MODERN) -> Bundle:
    """Bundle files of static/, with each of `constants` defined as a global."""
    modules = programs.node_modules()
    with tempfile.TemporaryDirectory() as scratch:
        output, summary = Path(scratch, "output"), Path(scratch, "summary.json")
        programs.run(
            "bundle the page",
            programs.node(),
            modules / "esbuild" / "bin" / "esbuild",
            *(f"./{entry}" for entry in entries),
            *OPTIONS,
            *target,
            *(f"--define:{name}={json.dumps(value)}" for name, value in constants.items()),
            f"--outdir={output}",
            f"--metafile={summary}",
            cwd=sources.ROOT / "static",
            env=os.environ | {"NODE_PATH": str(modules)},
        )
        inputs = "\n".join(json.loads(summary.read_bytes())["inputs"])
        packages = set(re.findall(r".*node_modules/((?:@[^/]+/)?[^/]+)/", inputs))
        return Bundle({path.name: path.read_bytes() for path in sorted(output.iterdir())}, sorted(packages))
