"""Whatever the user gives becomes pages of pixels, or a maze if it is a matrix already."""

from __future__ import annotations

import io
import os
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import IO, TYPE_CHECKING, Any, BinaryIO, TypeAlias

import numpy as np
from numpy.typing import ArrayLike

from mazefill.load.arrays import from_array
from mazefill.load.formats import HEAD_BYTES, NO_PDFIUM, WEB_ADDRESS, NeedsPdfReader, UnknownFormat, format_of, is_pdf
from mazefill.load.page import Document, FileIdentity, Page, identity_of
from mazefill.load.pixels import from_rgba
from mazefill.load.text import from_text
from mazefill.model import limits
from mazefill.model.errors import InputError
from mazefill.model.maze import Maze
from mazefill.model.messages import Message
from mazefill.model.progress import stage

if TYPE_CHECKING:
    from PIL.Image import Image

__all__ = [
    "Document",
    "NeedsPdfReader",
    "Page",
    "Source",
    "UnknownFormat",
    "file_of",
    "from_rgba",
    "is_pdf",
    "open_document",
]

Source: TypeAlias = (
    "str | os.PathLike[str] | bytes | bytearray | memoryview | IO[Any] | Sequence[str] | Image | ArrayLike"
)

SMALLEST_PASTED = 3  # cells a side. Less than that is a number or a word that happened to be on the clipboard


def open_document(
    source: Source, max_pixels: int = limits.MAX_PIXELS, wall: str | None = None, *, pasted: bool = False
) -> Document:
    """Open a picture, a PDF, a text maze or an array. Files are known by content. `wall` is for a text maze."""
    document = _Opener(max_pixels, "" if wall is None else str(wall)).open(source)
    if pasted and not document.pdf and (page := document.page(1)).text and min(page.size) < SMALLEST_PASTED:
        raise InputError(Message("load.small-paste"))
    return replace(document, file=file_of(source))


def file_of(source: Any) -> FileIdentity | None:
    """The file that `source` names or is open on, if there is one."""
    if hasattr(source, "getbands"):
        source = getattr(source, "filename", "")
    if isinstance(source, str | os.PathLike):
        return identity_of(source)
    try:
        return identity_of(source.fileno())
    except (AttributeError, OSError, ValueError):
        return None


@dataclass(frozen=True)
class _Opener:
    max_pixels: int
    wall: str

    def open(self, source: Any) -> Document:
        typed = isinstance(source, str) and (not source or "\n" in source or "\r" in source)
        if typed and not os.path.exists(source):  # noqa: PTH110
            return self._text(source)  # unlike Path.exists, that bears a name that is too long
        if isinstance(source, str | os.PathLike):
            return self._path(Path(source))
        if isinstance(source, bytes | bytearray | memoryview):
            return self._file(io.BytesIO(source))
        if hasattr(source, "getbands"):  # a Pillow image, told without importing Pillow
            from mazefill.load.picture import from_image

            return Document.of(Page.of(from_image(source, self.max_pixels)))
        if hasattr(source, "read"):
            return self._stream(source)
        if (lines := _lines(source)) is not None:
            return self._text("\n".join(lines))
        loaded = from_array(source, self.max_pixels)
        if isinstance(loaded, Maze) and self.wall not in ("", "1"):
            raise InputError("`wall` is for a text maze. In an array 1 is wall: pass `array == 0` if 0 is meant.")
        return Document.of(Page.of(loaded))

    def _path(self, path: Path) -> Document:
        try:
            if path.is_dir():
                raise InputError("This is a folder. Choose a picture or a text file in it.")
            if "\0" in str(path):
                raise FileNotFoundError
            with path.open("rb") as file:
                return self._file(file) if file.seekable() else self._stream(file)
        except FileNotFoundError:
            if path.parts[0].lower() in ("http:", "https:"):
                raise InputError(WEB_ADDRESS) from None
            raise InputError("There is no such file. Check the name.") from None
        except OSError as error:
            raise InputError(f"The file cannot be read: {error.strerror or error}.") from error

    def _stream(self, file: IO[Any]) -> Document:
        """An open file or a pipe, from where it stands."""
        parts, room = [], limits.MAX_TEXT_BYTES + 1
        try:
            while room > 0 and (part := file.read(room)):  # an unbuffered pipe gives a little at a time
                parts.append(part)
                room -= len(part)
        except UnicodeDecodeError:
            raise InputError('The file is open as text, but is not text in that encoding. Open it with "rb".') from None
        except (OSError, ValueError) as error:
            raise InputError(f"The file cannot be read: {str(error).rstrip('.')}.") from error
        if room <= 0:
            raise InputError(
                f"The limit for a pipe or an open file is {limits.MAX_TEXT_BYTES / 1e6:g} MB. Give the name of a file."
            )
        if parts and isinstance(parts[0], str):
            return self._text("".join(parts))
        return self._file(io.BytesIO(b"".join(parts)))

    def _file(self, file: BinaryIO) -> Document:
        name = format_of(file.read(HEAD_BYTES))
        length = file.seek(0, os.SEEK_END)
        file.seek(0)
        if name == "PDF":
            if length > limits.MAX_PDF_BYTES:
                raise InputError(Message("pdf.too-heavy", limit=limits.MAX_PDF_BYTES / 1e6))
            try:
                from mazefill.load.pdf import open_pdf
            except ImportError:
                raise NeedsPdfReader(NO_PDFIUM) from None
            return open_pdf(file.read(), self.max_pixels)
        if name:
            try:
                from mazefill.load.picture import decode
            except ImportError:
                raise UnknownFormat(Message("load.no-pillow", kind=name)) from None
            stage(Message("stage.decoding"))
            return Document.of(decode(file, name, self.max_pixels))
        _check_text(length)
        return self._text(file.read(length).decode("utf-8-sig", "replace"))

    def _text(self, text: str) -> Document:
        _check_text(len(text))
        stage(Message("stage.reading-text"))
        read = from_text(text, self.max_pixels, self.wall)
        return Document.of(Page(read.maze, read.maze.size, text=read))


def _check_text(length: int) -> None:
    if length > limits.MAX_TEXT_BYTES:
        raise InputError(Message("text.too-heavy", limit=limits.MAX_TEXT_BYTES / 1e6))


def _lines(source: Any) -> list[str] | None:
    """The lines in a list of strings, or in a list of lists of characters, or None if it is neither."""
    if isinstance(source, np.ndarray) and source.dtype.kind in "SU":
        source = source.astype(str).tolist()
    if not isinstance(source, list | tuple) or not source:
        return None
    if all(isinstance(row, str) for row in source):
        return [row.rstrip("\r\n") for row in source]
    if all(isinstance(row, list | tuple) for row in source) and any(str in set(map(type, row)) for row in source):
        return ["".join(map(str, row)) for row in source]
    return None
