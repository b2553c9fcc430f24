"""The sources and the compiler, each asked for by name from the machine's own package managers."""

import hashlib
import tarfile
from pathlib import Path

from mazefill.site import SiteError
from mazefill.site.programs import announce, pip_download, run

PILLOW_VERSION = "13.0.0"
PILLOW_SHA256 = "cdcd1ba258178f7356d74170c9a81ba4eab6a5d55748bc402a5a2a6fe6be3510"

# Pyodide itself is built with Emscripten 5.0.3, which conda-forge lacks. Python and zlib give their headers.
TOOLCHAIN = ("emscripten=4.0.9", "python=3.14", "zlib=1.3")

# The hash pins each upstream release. Debian's patches, which are security fixes, are taken as they stand.
DEBIAN_RELEASE = "bookworm"
DEBIAN_KEYS = "/usr/share/keyrings/debian-archive-keyring.gpg"
DEBIAN_SOURCES = {
    ("libjpeg-turbo", "2.1.5"): "254f3642b04e309fee775123133c6464181addc150499561020312ec61c1bf7c",
    ("tiff", "4.5.0"): "638f43d7dea33948d5dee7f39572fc0194d9cc3c74195de9dd26a4388a1f880a",
}


def pillow(work: Path) -> Path:
    with tarfile.open(pip_download(f"pillow=={PILLOW_VERSION}", PILLOW_SHA256, "--no-binary=pillow")) as archive:
        archive.extractall(work, filter="data")
    return work / f"pillow-{PILLOW_VERSION}"


def toolchain(work: Path) -> Path:
    announce("Installing Emscripten.")
    folder = work / "toolchain"
    options = ("--yes", "--quiet", "--override-channels", "--channel=conda-forge")
    run("install Emscripten", "micromamba", "create", *options, "--prefix", folder, *TOOLCHAIN)
    return folder


def debian_libraries(work: Path) -> list[Path]:
    """Unpack DEBIAN_SOURCES. apt gets a list and a state of its own, so the system's stay as they are."""
    announce("Downloading libjpeg-turbo and libtiff.")
    only = ("Label: Debian", f"Codename: {DEBIAN_RELEASE}")
    mirrors = run("ask apt for its mirror", "apt-get", "indextargets", "--format=$(REPO_URI)", *only).split()
    if not mirrors:
        raise SiteError(f"apt knows no mirror of Debian {DEBIAN_RELEASE}. On that release, run `apt-get update`.")
    state = work / "apt"
    (state / "lists" / "partial").mkdir(parents=True)
    (state / "parts").mkdir()
    (state / "sources.list").write_text(f"deb-src [signed-by={DEBIAN_KEYS}] {mirrors[0]} {DEBIAN_RELEASE} main\n")
    places = {"Etc::SourceList": "sources.list", "Etc::SourceParts": "parts", "State::Lists": "lists", "Cache": "."}
    apt = ["apt-get", *(f"--option=Dir::{setting}={state / name}" for setting, name in places.items())]
    run("list Debian's sources", *apt, "update")

    for (name, version), sha256 in DEBIAN_SOURCES.items():
        run(f"download {name}", *apt, "source", name, cwd=work)
        hashes = {hashlib.sha256(path.read_bytes()).hexdigest() for path in work.glob(f"{name}_{version}.orig.*")}
        if sha256 not in hashes:
            raise SiteError(f"Debian's {name} is no longer the pinned {version}. Update DEBIAN_SOURCES in {__file__}.")
    return [work / f"{name}-{version}" for name, version in DEBIAN_SOURCES]
