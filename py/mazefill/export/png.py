"""The route painted on the picture, as PNG. The page may have no Pillow, so the file is put together here."""

import struct
import zlib

import numpy as np

from mazefill.export import look
from mazefill.load.pixels import strips
from mazefill.maze import Floats, Pixels
from mazefill.solution import Solution

_COLOURS = [look.ROUTE, look.START, look.END]
_GREY, _RGB, _PALETTE = 0, 2, 3  # PNG's colour types
_EFFORT = 3  # zlib's level: twice as quick as the default, for files about a tenth larger
_SEGMENTS_AT_ONCE = 1 << 16


def to_png(solution: Solution, pixels: Pixels | None = None) -> bytes:
    """The route and its ends on `pixels` at full size, or on a drawing of the walls if there is no picture."""
    if pixels is None:
        maze = look.maze_of(solution)
        scale = look.enlargement(maze)
        canvas = look.plain_picture(maze, scale)
    else:
        scale, canvas = 1, pixels.copy()
    marks = look.marks(solution)
    if not marks:
        return encode(canvas)

    inks = {colour: np.frombuffer(bytes.fromhex(colour[1:]), np.uint8) for colour in _COLOURS}
    palette = None
    if canvas.ndim == 2:  # stay at a byte a pixel: the colours take the places of the greys next to black
        palette = np.repeat(np.arange(256, dtype=np.uint8), 3).reshape(256, 3)
        palette[1 : len(inks) + 1] = list(inks.values())
        for top, bottom in strips(canvas.shape[1], len(canvas)):
            canvas[top:bottom] *= canvas[top:bottom] > len(inks)
        inks = {colour: np.array(index, np.uint8) for index, colour in enumerate(inks, 1)}

    corridor = look.corridor(solution) * scale
    radius = look.ROUTE_WIDTH * corridor / 2
    for first in range(0, len(solution.route), _SEGMENTS_AT_ONCE):
        line = (solution.route[first : first + _SEGMENTS_AT_ONCE + 1] + 0.5) * scale - 0.5
        _stamp(canvas, _along(line, max(1.0, radius / 3)), radius, inks[look.ROUTE])
    for point, colour in marks:
        _stamp(canvas, (point[None] + 0.5) * scale - 0.5, look.MARK_RADIUS * (corridor - 1), inks[colour])
    return encode(canvas, palette)


def _along(line: Floats, spacing: float) -> Floats:
    """The points of `line`, and enough between them that none is more than `spacing` from the next."""
    steps = np.diff(line, axis=0)
    parts = np.maximum(np.ceil(np.hypot(*steps.T) / spacing), 1)
    reached = np.concatenate([[0], parts.cumsum()])
    return np.column_stack([np.interp(np.arange(reached[-1] + 1), reached, values) for values in line.T])


def _stamp(canvas: Pixels, points: Floats, radius: float, ink: Pixels) -> None:
    """Paint a disc round each point, one row of all the discs at a time."""
    height, width = canvas.shape[:2]
    x, y = np.floor(points + 0.5).astype(np.intp).T[:, :, None]
    for dy in range(-int(radius), int(radius) + 1):
        reach = int((radius**2 - dy**2) ** 0.5)
        canvas[(y + dy).clip(0, height - 1), (x + np.arange(-reach, reach + 1)).clip(0, width - 1)] = ink


def encode(pixels: Pixels, palette: Pixels | None = None) -> bytes:
    """A PNG file of grey or RGB pixels, or of indices into `palette`. Pure black and white takes a bit a pixel."""
    height, width = pixels.shape[:2]
    spans = list(strips(width, height))
    kind = _RGB if pixels.ndim == 3 else _GREY if palette is None else _PALETTE
    one_bit = kind == _GREY and all(((pixels[a:b] == 0) | (pixels[a:b] == 255)).all() for a, b in spans)
    deflater = zlib.compressobj(_EFFORT)
    parts = []
    for top, bottom in spans:
        rows = np.packbits(pixels[top:bottom], axis=1) if one_bit else pixels[top:bottom].reshape(bottom - top, -1)
        lines = np.zeros((len(rows), 1 + rows.shape[1]), np.uint8)  # each begins with the number of its filter
        lines[:, 1:] = rows
        if kind == _RGB:  # filter 2, the difference from the row above, suits photos
            lines[1:, 0] = 2
            lines[1:, 1:] -= rows[:-1]
        parts.append(deflater.compress(lines.data))
    chunks = [
        _chunk(b"IHDR", struct.pack(">IIBBxxx", width, height, 1 if one_bit else 8, kind)),
        b"" if palette is None else _chunk(b"PLTE", palette.tobytes()),
        *(_chunk(b"IDAT", part) for part in [*parts, deflater.flush()] if part),
        _chunk(b"IEND", b""),
    ]
    return b"".join([b"\x89PNG\r\n\x1a\n", *chunks])


def _chunk(name: bytes, body: bytes) -> bytes:
    return struct.pack(">I", len(body)) + name + body + struct.pack(">I", zlib.crc32(name + body))
