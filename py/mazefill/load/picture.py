"""Decode a picture with Pillow, whatever its mode, into upright 8-bit pixels."""

import importlib
import io
import threading
import warnings
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import partial
from typing import BinaryIO

import numpy as np
from PIL import ExifTags, Image

from mazefill.load.formats import UnknownFormat
from mazefill.load.page import Page
from mazefill.load.pixels import Rows, assemble, strips
from mazefill.load.repair import repaired
from mazefill.model import limits
from mazefill.model.errors import InputError
from mazefill.model.maze import Pixels
from mazefill.model.messages import Message
from mazefill.model.progress import stage

_TURNS = {
    2: Image.Transpose.FLIP_LEFT_RIGHT,
    3: Image.Transpose.ROTATE_180,
    4: Image.Transpose.FLIP_TOP_BOTTOM,
    5: Image.Transpose.TRANSPOSE,
    6: Image.Transpose.ROTATE_270,
    7: Image.Transpose.TRANSVERSE,
    8: Image.Transpose.ROTATE_90,
}
_SIDEWAYS = [_TURNS[orientation] for orientation in (5, 6, 7, 8)]
_FILTERS = threading.RLock()

REDUCED_PIXELS = 5_000_000  # a JPEG is decoded at a half, a quarter or an eighth of its sides if that leaves as many


class _Undecodable(InputError):
    """Pillow failed."""


def decode(file: BinaryIO, name: str, max_pixels: int, reduce: bool = True) -> Page:
    """The first frame of `file`, a picture in the format `name`. A large JPEG comes reduced, if it may."""
    try:
        return _decode(file, name, max_pixels, reduce)
    except _Undecodable as error:
        file.seek(0)
        if (mended := repaired(file.read(), name)) is not None:
            with suppress(_Undecodable):
                return _decode(io.BytesIO(mended), name, max_pixels, reduce)
        # A browser may know better. But it would show the half of a picture that was cut short as if it were all.
        cut = "truncated" in str(error.__cause__).lower()
        raise (InputError if cut else UnknownFormat)(str(error)) from error.__cause__


def _decode(file: BinaryIO, name: str, max_pixels: int, reduce: bool) -> Page:
    reader = {"PNM": "Ppm", "WebP": "WebP"}.get(name, name.title())
    plugin = importlib.import_module(f"PIL.{reader}ImagePlugin")
    if not getattr(plugin, "SUPPORTED", True):
        raise UnknownFormat(Message("load.no-decoder", kind=name))
    with _plain_errors(Message("load.picture-of-kind", kind=name), max_pixels):
        with _quietly():
            # Image.open would apply Pillow's size limit, which is lower than ours and can only be lifted for everyone.
            image = getattr(plugin, f"{reader}ImageFile")(file)
        width, height = image.size
        limits.check_size(width, height, max_pixels)
        if name == "TIFF":  # its reader applies that limit again, unless the memory is there already
            stored = image.tag_v2[ExifTags.Base.ImageWidth], image.tag_v2[ExifTags.Base.ImageLength]
            image.im = Image.new(image.mode, stored, None).im
        factor = next((f for f in (8, 4, 2) if width * height >= f * f * REDUCED_PIXELS and min(width, height) > f), 1)
        if not (reduce and name == "JPEG" and factor > 1 and image.draft(None, (width // factor, height // factor))):
            return Page.of(_pixels(image))
        pixels = _pixels(image)
    file.seek(0)
    size = (height, width) if _turn(image) in _SIDEWAYS else (width, height)
    return Page(pixels, size, reduction=factor, decode_in_full=partial(_in_full, file.read(), max_pixels))


def _in_full(jpeg: bytes, max_pixels: int) -> Page:
    stage(Message("stage.decoding-in-full"))
    return decode(io.BytesIO(jpeg), "JPEG", max_pixels, reduce=False)


def from_image(image: Image.Image, max_pixels: int) -> Pixels:
    """The pixels of the current frame of `image`, which is left as it was."""
    limits.check_size(image.width, image.height, max_pixels)
    if not image.width or not image.height:
        raise InputError(Message("load.empty-picture"))
    with _plain_errors(Message("load.picture"), max_pixels):
        return _pixels(image)


@contextmanager
def _plain_errors(what: str, max_pixels: int) -> Iterator[None]:
    try:
        yield
    except (InputError, MemoryError):
        raise
    except Image.DecompressionBombError as error:  # the GIF and WebP readers check for themselves
        limit = min(max_pixels, 2 * (Image.MAX_IMAGE_PIXELS or max_pixels))
        raise InputError(Message("load.too-large", what=what, limit=round(limit / 1e6))) from error
    except Exception as error:  # on damaged files Pillow's readers raise a dozen kinds
        raise _Undecodable(Message("load.damaged", what=what)) from error


@contextmanager
def _quietly() -> Iterator[None]:
    """Without Pillow's warnings about odd metadata, which does not matter here.

    The filters belong to the whole program, and two threads that saved and restored them in turn would leave ours in
    place. So one at a time, and only for the moment that reading a header takes.
    """
    with _FILTERS, warnings.catch_warnings():
        warnings.filterwarnings("ignore", module=r"PIL\.")
        yield


def _pixels(image: Image.Image) -> Pixels:
    image.load()
    if (turn := _turn(image)) is not None:
        image = image.transpose(turn)
    rows = _deep_rows(image) if image.mode[0] in "IF" else _rows(image)
    return assemble(rows, image.width, image.height)


def _turn(image: Image.Image) -> Image.Transpose | None:
    try:
        with _quietly():
            return _TURNS.get(image.getexif().get(ExifTags.Base.Orientation, 1))
    except Exception:  # damaged metadata does not spoil the pixels
        return None


def _rows(image: Image.Image) -> Rows:
    """Rows of a picture with at most 8 bits a band."""
    colours = np.reshape(image.getpalette() or [], (-1, 3))
    grey = image.mode in ("1", "L") or (image.mode == "P" and (colours == colours[:, :1]).all())
    mode = "RGBA" if image.has_transparency_data else "L" if grey else "RGB"

    def rows(top: int, bottom: int) -> Pixels:
        strip = image.crop((0, top, image.width, bottom))
        if strip.mode == "La":  # Pillow converts this to nothing else
            strip = strip.convert("LA")
        return np.asarray(strip if strip.mode == mode else strip.convert(mode))

    return rows


def _deep_rows(image: Image.Image) -> Rows:
    """Rows of a 16-bit, 32-bit or floating-point grey picture, which Pillow would clip rather than scale."""

    def levels(top: int, bottom: int) -> np.ndarray:
        strip = np.asarray(image.crop((0, top, image.width, bottom)), np.float32)
        return np.nan_to_num(strip, posinf=0, neginf=0) if image.mode == "F" else strip

    ranges = np.array([(strip.min(), strip.max()) for strip in (levels(*span) for span in strips(*image.size))])
    black, lightest = min(0.0, float(ranges.min())), float(ranges.max())
    # Files do not say which level is white. Take the usual one that the picture comes near, or else its lightest.
    white = next((usual for usual in (1, 255, 65535) if usual / 4 < lightest <= usual), lightest)
    scale = 255 / (white - black or 1)
    clear = image.info.get("transparency")

    def rows(top: int, bottom: int) -> Pixels:
        strip = levels(top, bottom)
        grey = (strip * scale + (0.5 - black * scale)).astype(np.uint8)
        return grey if clear is None else np.dstack([grey, grey, grey, (strip != clear) * np.uint8(255)])

    return rows
