"""Run Node, npm and pip, and turn their failures into plain messages."""

import shutil
import subprocess
import sys
from collections.abc import Mapping
from pathlib import Path

from mazefill.site import cache, sources
from mazefill.site.errors import SiteError

OLDEST_NODE = 20
NEEDS_NODE = f"Building the page needs Node.js {OLDEST_NODE} or later, with npm"
WITHOUT_NODE = "The wheel of a release holds the built page, and needs no Node.js."
QUOTED_LINES = 20  # of a failed program's output: enough for npm's or esbuild's own explanation


def run(purpose: str, *command: str | Path, cwd: Path | None = None, env: Mapping[str, str] | None = None) -> str:
    """The output of a command. `purpose` completes the sentence "Could not ..."."""
    done = subprocess.run(command, cwd=cwd, env=env, capture_output=True, encoding="utf-8", errors="replace")
    if done.returncode:
        said = (done.stderr or done.stdout).strip().splitlines()[-QUOTED_LINES:]
        raise SiteError("\n".join([f"Could not {purpose}:", *said]))
    return done.stdout


def announce(message: str) -> None:
    print(message, file=sys.stderr, flush=True)


def _find(program: str) -> str:
    """The full path of a program, which Windows needs in order to run npm.cmd."""
    path = shutil.which(program)
    if path is None:
        raise SiteError(
            f"{NEEDS_NODE}, and `{program}` is not on the PATH. Install it from https://nodejs.org. {WITHOUT_NODE}"
        )
    return path


def node() -> str:
    path = _find("node")
    version = run("start Node.js", path, "--version").strip()
    if int(version.removeprefix("v").split(".")[0]) < OLDEST_NODE:
        raise SiteError(
            f"{NEEDS_NODE}, and this is {version}. Install a newer one from https://nodejs.org. {WITHOUT_NODE}"
        )
    return path


def node_modules() -> Path:
    """The page's npm packages, as package-lock.json pins them."""
    manifests = [sources.ROOT / "package.json", sources.ROOT / "package-lock.json"]

    def install(folder: Path) -> None:
        npm = _find("npm")
        announce("Downloading Pyodide and esbuild, this once.")
        for manifest in manifests:
            shutil.copy(manifest, folder)
        run("download the page's npm packages", npm, "ci", "--omit=dev", "--ignore-scripts", "--no-audit", cwd=folder)

    return cache.cached(f"npm-{cache.digest(*map(Path.read_bytes, manifests))}", install) / "node_modules"


def pip_download(requirement: str, sha256: str, *options: str) -> Path:
    """One file from the package index, checked against its hash."""

    def download(folder: Path) -> None:
        announce(f"Downloading {requirement} for the page, this once.")
        pin = folder / "pin.txt"
        pin.write_text(f"{requirement} --hash=sha256:{sha256}\n", encoding="utf-8")
        pip = [sys.executable, "-m", "pip", "download", "--no-deps", "--require-hashes", *options]
        run(f"download {requirement}", *pip, "--requirement", pin, "--dest", folder / "file")

    return next((cache.cached(f"pip-{sha256[:16]}", download) / "file").iterdir())
