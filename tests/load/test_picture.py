import io
import struct
import warnings
import zlib
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

from mazefill import InputError
from mazefill.load import UnknownFormat, from_rgba
from shortcuts import load, plain_walls

Image = pytest.importorskip("PIL.Image")

WALLS = np.pad(plain_walls(9, 6, seed=1).repeat(8, axis=0).repeat(8, axis=1), 8)
GREY = np.where(WALLS, 0, 255).astype(np.uint8)
NATIVE = pytest.mark.native  # the page's Pillow has no WebP or AVIF


def saved(picture, format="PNG", **options):
    file = io.BytesIO()
    (Image.fromarray(picture) if isinstance(picture, np.ndarray) else picture).save(file, format, **options)
    return file.getvalue()


def painted(wall, floor):
    return np.where(WALLS[..., None], wall, floor).astype(np.uint8)


def png_header(width, height):
    """A PNG that states its size and holds no pixels."""
    header = b"IHDR" + struct.pack(">IIBBxxx", width, height, 1, 0)
    return b"\x89PNG\r\n\x1a\n\0\0\0\x0d" + header + struct.pack(">I", zlib.crc32(header)) + b"\0\0\0\0IDAT"


@pytest.mark.parametrize(
    ("format", "mode"),
    [
        *(("PNG", mode) for mode in ("1", "L", "LA", "P", "RGB", "RGBA")),
        *(("BMP", mode) for mode in ("1", "L", "P", "RGB")),
        *(("TIFF", mode) for mode in ("1", "L", "P", "RGB", "RGBA", "CMYK", "I", "F")),
        *(("PPM", mode) for mode in ("1", "L", "RGB", "F")),
        ("GIF", "P"),
        pytest.param("WEBP", "RGB", marks=NATIVE),
    ],
)
def test_lossless_forms_of_a_grey_picture_give_the_same_grey_pixels(format, mode):
    pixels = load(saved(Image.fromarray(GREY).convert(mode), format, lossless=True))
    np.testing.assert_array_equal(pixels, GREY, strict=True)


@pytest.mark.parametrize(
    ("format", "mode"), [("JPEG", "L"), ("JPEG", "RGB"), ("JPEG", "CMYK"), pytest.param("AVIF", "RGB", marks=NATIVE)]
)
def test_lossy_forms_keep_the_walls(format, mode):
    pixels = load(saved(Image.fromarray(GREY).convert(mode), format))
    np.testing.assert_array_equal(np.atleast_3d(pixels)[..., 0] < 128, WALLS)


def test_plain_pnm_is_a_picture_although_it_is_text():
    assert load(b"P1\n# two by two\n2 2\n1 0\n0 1\n").tolist() == [[0, 255], [255, 0]]


@pytest.mark.parametrize("mode", ["RGB", "P", "RGBA"])
def test_colour_is_kept(mode):
    colour = painted((204, 0, 51), (255, 255, 204))
    np.testing.assert_array_equal(load(saved(Image.fromarray(colour).convert(mode))), colour)


def test_one_coloured_pixel_at_the_bottom_of_a_large_grey_picture_is_kept():
    picture = np.tile(GREY[..., None], (8, 6, 3))
    picture[-1, -1] = 255, 0, 0
    np.testing.assert_array_equal(load(Image.fromarray(picture)), picture)


@pytest.mark.parametrize(
    ("dtype", "black", "white", "format"),
    [
        ("u2", 0, 65535, "PNG"),
        ("u2", 0, 4095, "PNG"),
        ("u2", 0, 255, "PNG"),
        ("u2", 0, 65535, "PPM"),
        (">u2", 0, 65535, "TIFF"),
        ("i4", -1000, 2**30, "TIFF"),
        ("f4", 0, 1, "TIFF"),
        ("f4", np.nan, 1, "TIFF"),
    ],
)
def test_deep_pictures_are_scaled(dtype, black, white, format):
    np.testing.assert_array_equal(load(saved(np.where(WALLS, black, white).astype(dtype), format)), GREY)


def test_sixteen_bit_greys_are_not_clipped_to_white():
    pixels = load(saved(np.where(WALLS, 40 * 257, 230 * 257).astype(np.uint16)))
    np.testing.assert_array_equal(pixels, np.where(WALLS, 40, 230))


@pytest.mark.parametrize(
    ("wall", "floor", "expected"),
    [
        ((0, 0, 0, 255), (0, 0, 0, 0), (0, 255)),
        ((255, 255, 255, 255), (255, 255, 255, 0), (255, 0)),
        ((255, 255, 255, 255), (0, 0, 0, 0), (255, 0)),
        ((0, 0, 0, 100), (9, 99, 9, 0), (155, 255)),
        ((0, 0, 0, 0), (255, 255, 255, 255), (0, 255)),
    ],
)
def test_the_ground_behind_transparency_contrasts_with_the_drawing(wall, floor, expected):
    rgba = painted(wall, floor)
    np.testing.assert_array_equal(load(saved(rgba)), np.where(WALLS, *expected))
    np.testing.assert_array_equal(from_rgba(rgba), np.where(WALLS, *expected))


def test_light_walls_stay_visible_beside_a_dark_title():
    rgba = painted((255, 255, 255, 255), (0, 0, 0, 0))
    rgba[:4, 20:80] = 30, 30, 30, 255
    np.testing.assert_array_equal(from_rgba(rgba)[4:], 255 - GREY[4:])


def test_a_transparent_margin_round_a_white_sheet_is_white():
    sheet = np.pad(painted((0, 0, 0, 255), (255, 255, 255, 255)), ((5, 5), (5, 5), (0, 0)))
    np.testing.assert_array_equal(from_rgba(sheet), np.pad(GREY, 5, constant_values=255))


@pytest.mark.parametrize("format", ["PNG", "GIF"])
def test_a_transparent_palette_entry_is_ground(format):
    picture = Image.fromarray(WALLS.astype(np.uint8))
    picture.putpalette([0, 0, 0, 0, 0, 0])
    np.testing.assert_array_equal(load(saved(picture, format, transparency=0, optimize=False)), GREY)


def test_a_transparent_sixteen_bit_level_is_ground():
    np.testing.assert_array_equal(load(saved(np.where(WALLS, 0, 7).astype(np.uint16), transparency=7)), GREY)


@pytest.mark.parametrize("format", ["JPEG", "PNG", "TIFF"])
@pytest.mark.parametrize("orientation", range(1, 9))
def test_exif_orientation_is_applied(format, orientation):
    stored = [
        GREY,
        GREY[:, ::-1],
        GREY[::-1, ::-1],
        GREY[::-1],
        GREY.T,
        GREY.T[::-1],
        GREY.T[::-1, ::-1],
        GREY.T[:, ::-1],
    ]
    exif = Image.Exif()
    exif[0x0112] = orientation
    data = saved(stored[orientation - 1], format, exif=exif)
    np.testing.assert_array_equal(load(data) < 128, WALLS)
    np.testing.assert_array_equal(load(Image.open(io.BytesIO(data))) < 128, WALLS)


def test_damaged_exif_is_ignored():
    np.testing.assert_array_equal(load(saved(GREY, exif=b"Exif\0\0nonsense")), GREY)


@pytest.mark.parametrize("format", ["GIF", "PNG", "TIFF", pytest.param("WEBP", marks=NATIVE)])
def test_an_animation_gives_its_first_frame(format):
    data = saved(GREY, format, save_all=True, append_images=[Image.fromarray(255 - GREY)], lossless=True)
    np.testing.assert_array_equal(load(data), GREY)


def test_a_file_is_known_by_content_and_not_by_name(tmp_path):
    path = tmp_path / "迷宫 ü.txt"
    path.write_bytes(saved(GREY))
    np.testing.assert_array_equal(load(path), GREY)
    np.testing.assert_array_equal(load(str(path)), GREY)


@pytest.mark.parametrize("format", ["PNG", "JPEG", "GIF", "BMP", "TIFF", "PPM", pytest.param("WEBP", marks=NATIVE)])
@pytest.mark.parametrize("share", [0.1, 0.6])
def test_a_picture_that_is_cut_short_says_so(format, share):
    data = saved(GREY, format, lossless=True)
    with pytest.raises(InputError, match="cut short") as caught:
        load(data[: max(20, int(share * len(data)))])
    if share > 0.5 and format in ("PNG", "JPEG", "GIF", "BMP"):
        assert not isinstance(caught.value, UnknownFormat)  # a browser would show the half that it has


def test_any_other_failure_is_left_to_the_browser():
    data = bytearray(saved(GREY))
    data[30] ^= 1  # the header's checksum
    with pytest.raises(UnknownFormat, match="damaged"):
        load(data)


@pytest.mark.parametrize("progressive", [False, True])
def test_a_jpeg_that_lacks_only_its_end_marker_is_read(progressive):
    data = saved(GREY, "JPEG", progressive=progressive)
    np.testing.assert_array_equal(load(data[:-2]), load(data))


def test_a_png_with_megabytes_of_notes_is_read():
    notes = pytest.importorskip("PIL.PngImagePlugin").PngInfo()
    notes.add_text("XML:com.adobe.xmp", "x" * 2_000_000, zip=True)
    np.testing.assert_array_equal(load(saved(GREY, pnginfo=notes)), GREY)
    np.testing.assert_array_equal(load(saved(GREY, icc_profile=bytes(2_000_000))), GREY)


@NATIVE
def test_threads_leave_the_programs_warnings_as_they_were():
    data, before = saved(np.tile(GREY, (4, 4))), list(warnings.filters)
    with ThreadPoolExecutor(8) as pool:
        assert all(pixels.ndim == 2 for pixels in pool.map(load, [data] * 200))
    assert warnings.filters == before


def test_a_picture_past_the_limit_is_refused_from_its_header():
    with pytest.raises(InputError, match="16000×16000, past the limit of 250 megapixels"):
        load(png_header(16000, 16000))
    with pytest.raises(InputError, match="limit of 100 megapixels"):
        load(png_header(10001, 10001), max_pixels=100_000_000)


@pytest.mark.parametrize("format", ["PNG", "JPEG", "GIF", "BMP", "TIFF", "PPM"])
def test_pillows_own_limit_neither_applies_nor_changes(format, monkeypatch):
    data = saved(np.zeros((1000, 1000), np.uint8), format)
    monkeypatch.setattr(Image, "MAX_IMAGE_PIXELS", 300_000)
    with warnings.catch_warnings(record=True, action="always") as shown:
        assert load(data).shape == (1000, 1000)
    assert not shown
    assert Image.MAX_IMAGE_PIXELS == 300_000
