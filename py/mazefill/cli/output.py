"""The file that -o names: checked before the work begins, and replaced whole or not at all."""

import os
import secrets
import shutil
from collections.abc import Sequence
from pathlib import Path

from mazefill import export
from mazefill.cli.console import shown
from mazefill.errors import InputError
from mazefill.maze import Pixels
from mazefill.progress import stage
from mazefill.solution import Solution

SUFFIXES = (".png", ".svg", ".txt", ".json")


def check(path: Path, suffixes: Sequence[str] = SUFFIXES, inputs: Sequence[str] = ()) -> str:
    """The extension of `path`, in lower case. Raises InputError if the path will not do."""
    try:
        if path.exists() and any(Path(name).exists() and path.samefile(name) for name in inputs):
            raise _refusal(path, "it is the input. Choose another name")
        if path.is_dir():
            raise _refusal(path, "it is a folder. Give the name of a file")
        if path.suffix.lower() not in suffixes:
            raise _refusal(path, f"its name must end in {', '.join(suffixes[:-1])} or {suffixes[-1]}")
        if not path.parent.is_dir():
            raise _refusal(path, "its folder does not exist")
        if path.exists() and not (path.is_file() and os.access(path, os.W_OK)):
            raise _refusal(path, "it is read-only, or not an ordinary file")
    except OSError as error:
        raise _refusal(path, error.strerror or str(error)) from error
    return path.suffix.lower()


def render(suffix: str, solution: Solution, pixels: Pixels | None) -> bytes | str:
    """The content of a picture or text file with the extension `suffix`."""
    stage("Drawing the result")
    if suffix == ".png":
        return export.to_png(solution, pixels)
    return export.to_svg(solution, pixels) if suffix == ".svg" else export.to_text_file(solution)


def write(path: Path, content: bytes | str) -> None:
    """Write beside `path` and then rename, so that a failure leaves what was there."""
    target = Path(os.path.realpath(path))  # a symbolic link stays one
    draft = target.with_name(f".mazefill-{secrets.token_hex(6)}.part")
    try:
        file = draft.open("xb")
        try:
            with file:
                file.write(content.encode() if isinstance(content, str) else content)
                file.flush()
                os.fsync(file.fileno())
            if target.exists():
                shutil.copymode(target, draft)
            draft.replace(target)
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        raise _refusal(path, error.strerror or str(error)) from error


def _refusal(path: Path, reason: str) -> InputError:
    return InputError(f"Cannot write {shown(path)}: {reason}.")
