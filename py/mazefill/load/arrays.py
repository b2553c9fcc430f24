"""An array is a matrix of 0 and 1, or else the pixels of a picture."""

from typing import Any

import numpy as np

from mazefill.load.pixels import assemble
from mazefill.model import limits
from mazefill.model.errors import InputError
from mazefill.model.maze import Maze, Pixels

_AS_PICTURE = "If it holds a picture, make it uint8, with levels from 0 to 255."


def from_array(source: Any, max_pixels: int) -> Pixels | Maze:
    """A copy of `source`, so that the caller may go on changing it.

    >>> from_array([[1, 0]], 9).walls.tolist(), from_array(np.uint8([[0, 255]]), 9).tolist()
    ([[True, False]], [[0, 255]])
    """
    try:
        array = np.asarray(source)
    except ValueError:
        raise InputError("The rows of the matrix differ in length. Make them all the same.") from None
    if array.dtype.kind not in "biuf":
        raise InputError("Give a path, an open file, bytes, text, a list of lines, a Pillow image or an array.")
    if not array.size:
        raise InputError("The matrix is empty.")
    coloured = array.shape[2:] in ((3,), (4,))
    if array.ndim != 2 and not (coloured and array.dtype == np.uint8):
        advice = _AS_PICTURE if coloured else "A picture is height × width, × 3 or × 4."
        raise InputError(f"A matrix has 2 dimensions, and this array has {array.ndim}. {advice}")
    height, width = array.shape[:2]
    limits.check_size(width, height, max_pixels, "picture" if coloured else "matrix")
    if coloured or (array.dtype == np.uint8 and array.max() > 1):
        return assemble(lambda top, bottom: array[top:bottom], width, height)
    walls = array.astype(bool, order="C")
    if array.dtype != bool and (strays := array != walls).any():
        y, x = divmod(int(strays.argmax()), width)
        raise InputError(f"The matrix holds {array[y, x]} at ({x}, {y}). Use 1 for wall and 0 for floor. {_AS_PICTURE}")
    return Maze.of_matrix(walls)
