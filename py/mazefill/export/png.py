"""A scene as PNG. The page may have no Pillow, so the file is put together here."""

import struct
import zlib

import numpy as np

from mazefill.export.pens import paint, rgb
from mazefill.export.retouch import shift
from mazefill.export.scene import Scene, Solutions, scene_of
from mazefill.export.walls import Box
from mazefill.load.pixels import strips
from mazefill.model.maze import Pixels

LARGEST_BLENDED = 16_000_000  # pixels: a larger grey picture stays at a byte a pixel, and its lines get hard edges
_GREY, _RGB, _PALETTE = 0, 2, 3  # PNG's colour types
_EFFORT = 3  # zlib's level: twice as quick as the default, for files about a tenth larger


def to_png(
    solution: Solutions,
    pixels: Pixels | None = None,
    *,
    route: bool = True,
    crop: Box | None = None,
    border: bool = False,
) -> bytes:
    """The routes and their ends on `pixels` at full size, or on a drawing of the walls if there is no picture."""
    return encode(*painted(scene_of(solution, pixels, route, crop, border)))


def painted(scene: Scene) -> tuple[Pixels, Pixels | None]:
    """The pixels of `scene`, and their palette if they are indices into one."""
    canvas = scene.painted_blocks(int(scene.scale)) if scene.pixels is None else scene.pixels.copy()
    if border := round((scene.box[0] - scene.frame[0]) * scene.scale):
        canvas = np.pad(canvas, [(border, border), (border, border), (0, 0)][: canvas.ndim], constant_values=255)
    place = scene.scale, shift(scene.box, scene.scale) + border
    for pen in scene.walls:
        paint(canvas, pen.moved(*place), np.zeros((), np.uint8))
    pens = [pen.moved(*place) for pen in scene.pens]
    if not pens:
        return canvas, None

    inks, palette = {pen.colour: rgb(pen.colour) for pen in pens}, None
    fine = max(pen.width for pen in pens) <= 2
    if canvas.ndim == 2 and (fine or canvas.size > LARGEST_BLENDED):  # the colours replace the greys next to black
        palette = np.repeat(np.arange(256, dtype=np.uint8), 3).reshape(256, 3)
        palette[1 : len(inks) + 1] = list(inks.values())
        for top, bottom in strips(canvas.shape[1], len(canvas)):
            canvas[top:bottom] *= canvas[top:bottom] > len(inks)
        inks = {colour: np.array(index, np.uint8) for index, colour in enumerate(inks, 1)}
    elif canvas.ndim == 2:
        canvas = np.repeat(canvas[..., None], 3, axis=2)
    for pen in pens:
        paint(canvas, pen, inks[pen.colour], smooth=palette is None and pen.width != 1)
    return canvas, palette


def encode(pixels: Pixels, palette: Pixels | None = None) -> bytes:
    """A PNG file of grey or RGB pixels, or of indices into `palette`."""
    height, width = pixels.shape[:2]
    kind = _RGB if pixels.ndim == 3 else _GREY if palette is None else _PALETTE
    bits, parts = deflated(pixels, palette is None)
    chunks = [
        _chunk(b"IHDR", struct.pack(">IIBBxxx", width, height, bits, kind)),
        b"" if palette is None else _chunk(b"PLTE", palette.tobytes()),
        *(_chunk(b"IDAT", part) for part in parts if part),
        _chunk(b"IEND", b""),
    ]
    return b"".join([b"\x89PNG\r\n\x1a\n", *chunks])


def deflated(pixels: Pixels, may_pack: bool = True) -> tuple[int, list[bytes]]:
    """The bits to a sample, and the data in parts, as PNG and PDF hold it. Pure black and white takes one bit."""
    spans = list(strips(pixels.shape[1], len(pixels)))
    one_bit = may_pack and pixels.ndim == 2 and all(((pixels[a:b] == 0) | (pixels[a:b] == 255)).all() for a, b in spans)
    deflater = zlib.compressobj(_EFFORT)
    parts = []
    for top, bottom in spans:
        rows = np.packbits(pixels[top:bottom], axis=1) if one_bit else pixels[top:bottom].reshape(bottom - top, -1)
        lines = np.zeros((len(rows), 1 + rows.shape[1]), np.uint8)  # each begins with the number of its filter
        lines[:, 1:] = rows
        if pixels.ndim == 3:  # filter 2, the difference from the row above, suits photos
            lines[1:, 0] = 2
            lines[1:, 1:] -= rows[:-1]
        parts.append(deflater.compress(lines.data))
    return 1 if one_bit else 8, [*parts, deflater.flush()]


def _chunk(name: bytes, body: bytes) -> bytes:
    return struct.pack(">I", len(body)) + name + body + struct.pack(">I", zlib.crc32(name + body))
