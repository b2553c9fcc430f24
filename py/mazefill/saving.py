"""An answer as a file: its name is checked before the work begins, and it is replaced whole or not at all."""

import os
import secrets
import shutil
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from mazefill import export
from mazefill.answer import Answer
from mazefill.errors import InputError
from mazefill.load import Document
from mazefill.progress import stage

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


def render(suffix: str, answer: Answer, document: Document | None) -> bytes | str:
    """The content of a file with the extension `suffix`. The answer is drawn on its page of `document`."""
    if suffix == ".json":
        return export.to_json(answer) + "\n"
    if suffix == ".txt":
        return export.to_text_file(answer)
    if answer.maze is None:
        raise InputError("There is no maze to draw.")
    stage("Drawing the result")
    pixels = document.page(answer.page).full().pixels if document else None
    return export.to_png(answer, pixels) if suffix == ".png" else export.to_svg(answer, pixels)


def preview(answer: Answer, document: Document | None) -> bytes:
    """A PNG to look at."""
    return export.to_png(answer, document.page(answer.page).full().pixels if document else None)


def unsolved(answer: Answer) -> Answer:
    """The maze and its ends, with nothing that gives the route away."""
    if answer.status != "solved":
        return answer
    return replace(answer, message="The route is left out.", route=answer.route[:0], cells=None)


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


def shown(path: str | os.PathLike[str]) -> str:
    """A file's name with its control characters spelled out, so that it cannot command a terminal."""
    return "".join(c if c.isprintable() else repr(c)[1:-1] for c in os.fspath(path))
