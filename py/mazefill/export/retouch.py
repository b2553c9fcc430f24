"""The one picture of an edited maze, which the screen, the files and the printed sheet all show."""

from collections.abc import Sequence

import numpy as np

from mazefill.export.colours import stroke_colours
from mazefill.export.pens import Pen, paint, rgb
from mazefill.export.walls import Box, blocks, wall_pen
from mazefill.model.edits import Stroke
from mazefill.model.errors import InputError
from mazefill.model.maze import Floats, Maze, Pixels
from mazefill.model.messages import Message

NO_MAZE = Message("save.nothing-to-draw")


def picture(
    pixels: Pixels | None,
    maze: Maze | None,
    strokes: Sequence[Stroke] = (),
    box: Box | None = None,
    *,
    size: tuple[int, int] | None = None,
) -> Pixels:
    """The part `box` of `pixels`, or of a drawing of `maze`, with `strokes` painted in. `pixels` is left as it is.

    `maze` is as it was read, before the strokes. Give `size` if there is none and `pixels` was decoded smaller.
    """
    if pixels is None:
        if maze is None:
            raise InputError(NO_MAZE)
        box = box or (0, 0, *maze.size)
        scale, canvas = 1.0, _drawing(maze, box)
    else:
        size = maze.size if maze else size or (pixels.shape[1], pixels.shape[0])
        box = box or (0, 0, *size)
        scale, canvas = pixels.shape[1] / size[0], cut(pixels, size, box)
        if not strokes:
            return pixels if canvas.shape == pixels.shape else canvas
        canvas = canvas.copy()
    for stroke, colour in zip(strokes, stroke_colours(pixels, maze, strokes), strict=True):
        pen = Pen([np.array(stroke.points, float)], 2 * stroke.radius, colour)
        paint(canvas, pen.moved(scale, shift(box, scale)), rgb(colour) if canvas.ndim == 3 else rgb(colour)[0])
    return canvas


def cut(pixels: Pixels, size: tuple[int, int], box: Box) -> Pixels:
    """The part `box` of a picture of `size`, which may have been decoded smaller."""
    left, top, right, bottom = (np.array(box) * np.tile(np.divide(pixels.shape[1::-1], size), 2)).round().astype(int)
    return pixels[top : max(bottom, top + 1), left : max(right, left + 1)]


def shift(box: Box, scale: float) -> Floats:
    """What to add to a point, once it is multiplied by `scale`, to find it among the pixels that show `box`."""
    return (0.5 - np.array(box[:2])) * scale - 0.5


def _drawing(maze: Maze, box: Box) -> Pixels:
    pen, blocky = wall_pen(maze)
    canvas = blocks(maze, box) if blocky else np.full((box[3] - box[1], box[2] - box[0]), 255, np.uint8)
    paint(canvas, pen.moved(1, shift(box, 1)), np.zeros((), np.uint8))
    return canvas
