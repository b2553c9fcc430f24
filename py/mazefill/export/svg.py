"""A scene as SVG that needs no browser: it has no script, style sheet or outside file."""

import base64
from collections.abc import Iterator
from html import escape

import numpy as np

from mazefill.export import png
from mazefill.export.pens import Pen, batches
from mazefill.export.scene import Label, Scene, Solutions, scene_of
from mazefill.export.walls import Box
from mazefill.load.pixels import strips
from mazefill.model.maze import Floats, Pixels

BAND_PIXELS = 1 << 20  # XML parsers refuse an attribute past 10 MB, so a picture goes in as bands


def to_svg(
    solution: Solutions,
    picture: Pixels | None = None,
    *,
    route: bool = True,
    crop: Box | None = None,
    border: bool = False,
) -> str:
    """The routes and their ends over `picture`, or over the walls if there is none. A unit is a picture pixel."""
    return written(scene_of(solution, picture, route, crop, border))


def written(scene: Scene) -> str:
    """The text of the file. Its origin is the top left corner of the frame."""
    left, top, right, bottom = scene.frame
    width, height = right - left, bottom - top
    scale = scene.scale if scene.pixels is None else 1
    shift = 0.5 - np.array([left, top])
    rectangles, pixels = scene.ground()
    lines = [
        '<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink" '
        f'width="{width * scale}" height="{height * scale}" viewBox="0 0 {width} {height}">',
        f'<rect width="{width}" height="{height}" fill="#fff"/>',
        *(_rectangles(rectangles + np.tile(shift, 2)) if pixels is None else _images(pixels, scene)),
        *(line for pen in (*scene.walls, *scene.pens) for line in _lines(pen.moved(1, shift))),
        *(_text(label, shift) for label in scene.labels if label.shown),
        "</svg>\n",
    ]
    return "\n".join(lines)


def _lines(pen: Pen) -> Iterator[str]:
    style = f'fill="none" stroke="{pen.colour}" stroke-width="{pen.width:.3g}"'
    style += ' stroke-linecap="round" stroke-linejoin="round"'
    for batch in batches(pen.paths):
        listed = [" ".join(f"{x:.8g},{y:.8g}" for x, y in path) for path in batch]
        if len(batch) == 1:
            yield f'<polyline {style} points="{listed[0]}"/>'
        else:
            yield f'<path {style} d="M{"M".join(listed)}"/>'


def _rectangles(boxes: Floats) -> Iterator[str]:
    outline = "".join(f"M{x0:.8g} {y0:.8g}H{x1:.8g}V{y1:.8g}H{x0:.8g}z" for x0, y0, x1, y1 in boxes.round(2).tolist())
    if outline:
        yield f'<path shape-rendering="crispEdges" d="{outline}"/>'


def _images(pixels: Pixels, scene: Scene) -> Iterator[str]:
    left, top, right, bottom = scene.box
    border, row = left - scene.frame[0], (bottom - top) / len(pixels)
    for first, stop in strips(pixels.shape[1], len(pixels), BAND_PIXELS):
        band = pixels[first : stop + 1]  # a row of overlap, or a seam would show when the drawing is scaled
        data = base64.b64encode(png.encode(band)).decode()
        place = f'x="{border}" ' if border else ""
        place += f'y="{border + first * row:.8g}" width="{right - left}" height="{len(band) * row:.8g}"'
        yield f'<image {place} image-rendering="optimizeSpeed" xlink:href="data:image/png;base64,{data}"/>'


def _text(label: Label, shift: Floats) -> str:
    return (
        f'<text x="{label.x + shift[0]:.6g}" y="{label.y + shift[1]:.6g}" font-size="{label.size:.4g}" '
        f'font-family="Helvetica, Arial, sans-serif" font-weight="bold" fill="{label.colour}">'
        f"{escape(label.text)}</text>"
    )
