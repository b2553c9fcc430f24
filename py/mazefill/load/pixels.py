"""Put decoded rows together as opaque pixels, a strip at a time so that no second full-size copy is made."""

from collections.abc import Callable, Iterator

import numpy as np

from mazefill.model.maze import Pixels

STRIP_PIXELS = 1 << 18  # small enough for a strip and its temporaries to stay in the processor's cache
SAMPLE_ROWS = 200  # looked at to choose the ground behind a transparent picture
LIGHT = 160  # the grey level above which a colour shows better on black than on white
FRAME_CROSSINGS = 3  # a row meets a transparent margin twice; more often, and the transparency is inside the drawing

Rows = Callable[[int, int], Pixels]  # gives the rows from top to bottom (exclusive): grey, RGB or RGBA


def strips(width: int, height: int, area: int = STRIP_PIXELS) -> Iterator[tuple[int, int]]:
    """The top and bottom (exclusive) of each strip of a picture."""
    step = max(1, area // width)
    return ((top, min(top + step, height)) for top in range(0, height, step))


def from_rgba(rgba: Pixels) -> Pixels:
    """The pixels of a height × width × 4 array, as a browser's decoder gives it."""
    return assemble(lambda top, bottom: rgba[top:bottom], rgba.shape[1], rgba.shape[0])


def assemble(rows: Rows, width: int, height: int) -> Pixels:
    """The whole picture, opaque. It stays two-dimensional unless a pixel has colour."""
    pixels = np.empty((height, width), np.uint8)
    ground = None
    for top, bottom in strips(width, height):
        strip = rows(top, bottom)
        if strip.shape[2:] == (4,):
            if strip[..., 3].min() < 255:
                ground = _ground(rows, height) if ground is None else ground
                strip = _laid_on(ground, strip)
            strip = strip[..., :3]
        if strip.ndim == 3 and pixels.ndim == 2:
            red, green, blue = strip.transpose(2, 0, 1)
            if (red == green).all() and (green == blue).all():
                strip = red
            else:
                grey, pixels = pixels[:top, :, None], np.empty((height, width, 3), np.uint8)
                pixels[:top] = grey
        pixels[top:bottom] = strip
    return pixels


def _laid_on(ground: int, rgba: Pixels) -> Pixels:
    alpha = rgba[..., 3].astype(np.uint16)
    behind = (255 - alpha) * ground + 127
    return np.stack([((rgba[..., band] * alpha + behind) // 255).astype(np.uint8) for band in range(3)], axis=-1)


def _ground(rows: Rows, height: int) -> int:
    """The grey to put behind a transparent picture: white, unless light lines are drawn on the transparency."""
    step = (height // SAMPLE_ROWS) | 1  # odd, so that it meets both kinds of row in a 1 px maze
    sample = np.concatenate([rows(y, y + 1) for y in range(0, height, step)])
    visible = sample[..., 3] > sample[..., 3].max() // 2
    light = sample[..., :3] @ np.array([0.3, 0.6, 0.1], np.float32) > LIGHT
    if visible.any() and not visible.all() and light[visible].all():
        return 0
    crossing = visible[:, 1:] != visible[:, :-1]
    rim_is_light = np.where(visible[:, 1:], light[:, 1:], light[:, :-1])[crossing]
    inside = len(rim_is_light) > FRAME_CROSSINGS * crossing.any(axis=1).sum()
    return 0 if inside and rim_is_light.mean() > 0.5 else 255
