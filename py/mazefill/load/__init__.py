"""Whatever the user gives becomes pixels, or a maze if it is a matrix already."""

from __future__ import annotations

import io
import os
from pathlib import Path
from typing import TYPE_CHECKING, Any, BinaryIO, TypeAlias

import numpy as np
from numpy.typing import ArrayLike

from mazefill import limits
from mazefill.errors import InputError
from mazefill.load.formats import HEAD_BYTES, WEB_ADDRESS, UnknownFormat, picture_format
from mazefill.load.pixels import from_rgba
from mazefill.load.text import from_text
from mazefill.maze import Maze, Pixels
from mazefill.progress import stage

if TYPE_CHECKING:
    from PIL.Image import Image

__all__ = ["Source", "UnknownFormat", "from_rgba", "load"]

Source: TypeAlias = "str | os.PathLike[str] | bytes | bytearray | memoryview | Image | ArrayLike"


def load(source: Source, max_pixels: int = limits.MAX_PIXELS) -> Pixels | Maze:
    """Read a path, a file's bytes, a Pillow image or a 2-D array of 0 and 1. Files are known by content."""
    if isinstance(source, str | os.PathLike):
        return _from_path(Path(source), max_pixels)
    if isinstance(source, bytes | bytearray | memoryview):
        return _from_file(io.BytesIO(source), max_pixels)
    if hasattr(source, "getbands"):  # a Pillow image, told without importing Pillow
        from mazefill.load.picture import from_image

        return from_image(source, max_pixels)  # type: ignore[arg-type]
    return _from_array(source, max_pixels)


def _from_path(path: Path, max_pixels: int) -> Pixels | Maze:
    if "\n" in str(path) or "\0" in str(path):
        raise InputError("A string is taken as a path. Pass a maze's text as bytes: text.encode().")
    try:
        if path.is_dir():
            raise InputError("This is a folder. Choose a picture or a text file in it.")
        with path.open("rb") as file:
            if file.seekable():
                return _from_file(file, max_pixels)
            piped = file.read(limits.MAX_TEXT_BYTES + 1)
    except FileNotFoundError:
        if path.parts[0].lower() in ("http:", "https:"):
            raise InputError(WEB_ADDRESS) from None
        raise InputError("There is no such file. Check the name.") from None
    except OSError as error:
        raise InputError(f"The file cannot be read: {error.strerror or error}.") from error
    if len(piped) > limits.MAX_TEXT_BYTES:
        raise InputError(f"The limit for a pipe is {limits.MAX_TEXT_BYTES / 1e6:g} MB. Save the input as a file.")
    return load(piped, max_pixels)


def _from_file(file: BinaryIO, max_pixels: int) -> Pixels | Maze:
    name = picture_format(file.read(HEAD_BYTES))
    length = file.seek(0, os.SEEK_END)
    file.seek(0)
    if name:
        try:
            from mazefill.load.picture import decode
        except ImportError:
            raise UnknownFormat(f"Reading a {name} picture needs Pillow, which is not installed.") from None
        stage("Decoding the picture")
        return decode(file, name, max_pixels)
    if length > limits.MAX_TEXT_BYTES:
        raise InputError(
            f"This text is past the limit of {limits.MAX_TEXT_BYTES / 1e6:g} MB. Save the maze as a PNG picture."
        )
    stage("Reading the text")
    return from_text(file.read(length).decode("utf-8-sig", "replace"), max_pixels)


def _from_array(source: Any, max_pixels: int) -> Maze:
    try:
        matrix = np.asarray(source)
    except ValueError:
        raise InputError("The rows of the matrix differ in length. Make them all the same.") from None
    if matrix.dtype.kind not in "biuf":
        raise InputError("Give a path, bytes, a Pillow image, or a 2-D array of 0 and 1.")
    as_picture = "If it holds a picture, pass PIL.Image.fromarray(array)."
    if matrix.ndim != 2:
        raise InputError(f"A matrix has 2 dimensions, and this array has {matrix.ndim}. {as_picture}")
    if not matrix.size:
        raise InputError("The matrix is empty.")
    limits.check_size(matrix.shape[1], matrix.shape[0], max_pixels, "matrix")
    walls = matrix.astype(bool, order="C")  # a copy, so that the caller may go on changing the array
    if matrix.dtype != bool and (strays := matrix != walls).any():
        y, x = divmod(int(strays.argmax()), matrix.shape[1])
        raise InputError(f"The matrix holds {matrix[y, x]} at ({x}, {y}). Use 1 for wall and 0 for floor. {as_picture}")
    return Maze.of_matrix(walls)
