"""Pack the compiled Pillow as a wheel."""

import base64
import hashlib
import zipfile
from collections.abc import Iterable
from pathlib import Path

from mazefill.site.pillow import TAG

# The notices of the libraries that are linked in. The first of the libjpeg-turbo ones refers to the second.
NOTICES = ("LICENSE.md", "README.ijg")


def write(destination: Path, source: Path, libraries: Iterable[Path]) -> None:
    info = f"{source.name}.dist-info"
    paths = {f"PIL/{path.name}": path for path in sorted((source / "src" / "PIL").iterdir())}
    paths |= {f"{info}/METADATA": source / "PKG-INFO", f"{info}/licenses/LICENSE": source / "LICENSE"}
    paths |= {f"{info}/licenses/{library.name}/{name}": library / name for library in libraries for name in NOTICES}
    files = {name: path.read_bytes() for name, path in paths.items() if path.is_file()}
    files[f"{info}/WHEEL"] = f"Wheel-Version: 1.0\nGenerator: mazefill\nRoot-Is-Purelib: false\nTag: {TAG}\n".encode()
    record = [f"{name},sha256={_hash(content)},{len(content)}\n" for name, content in files.items()]
    files[f"{info}/RECORD"] = "".join([*record, f"{info}/RECORD,,\n"]).encode()
    with zipfile.ZipFile(destination / f"{source.name}-{TAG}.whl", "w") as archive:
        for name, content in files.items():
            archive.writestr(zipfile.ZipInfo(name), content, zipfile.ZIP_DEFLATED)


def _hash(content: bytes) -> str:
    return base64.urlsafe_b64encode(hashlib.sha256(content).digest()).decode().rstrip("=")
