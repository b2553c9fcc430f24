"""A large JPEG is decoded reduced where its corridors allow it, and nothing outside can tell."""

import io

import numpy as np
import pytest

from mazefill import solve
from mazefill.load import open_document
from mazefill.model.edits import Adjustments
from mazefill.model.progress import reporting
from mazefill.pipeline import solve_loaded
from shortcuts import plain_walls

Image = pytest.importorskip("PIL.Image")

WALLS = plain_walls(9, 6, seed=1)
IN_FULL = "Decoding the picture at full size"


@pytest.fixture(autouse=True)
def small_is_large(monkeypatch):
    monkeypatch.setattr("mazefill.load.picture.REDUCED_PIXELS", 100_000)


def photo(walls, band, margin, turned=False):
    grey = np.pad(
        np.where(walls, 40, 220).astype(np.uint8).repeat(band, 0).repeat(band, 1), margin, constant_values=220
    )
    file, exif = io.BytesIO(), Image.Exif()
    exif[0x0112] = 6 if turned else 1
    Image.fromarray(grey.T[::-1] if turned else grey).save(file, "JPEG", exif=exif)
    return file.getvalue(), grey


@pytest.mark.parametrize("turned", [False, True])
def test_coordinates_are_those_of_the_full_picture(turned, tmp_path):
    data, grey = photo(WALLS, 41, 61, turned)
    page, stages = open_document(data).page(1), []
    assert (page.reduction, page.size, page.pixels.size < grey.size / 3) == (2, grey.shape[::-1], True)
    with reporting(stages.append):
        solution = solve(data)
    assert (solution.status, solution.size, IN_FULL in stages) == ("solved", page.size, False)
    np.testing.assert_allclose([solution.start[0], solution.end[0]], [61 + 41 * 1.5, 61 + 41 * 17.5], atol=5)
    x, y = solution.route.round().astype(int).T
    assert (grey[y, x] == 220).all()
    solution.save(tmp_path / "out.png")
    with Image.open(tmp_path / "out.png") as written:
        assert written.size == page.size


def test_ends_and_a_crop_are_given_in_the_full_picture():
    data, _ = photo(WALLS, 41, 61)
    start, end = (61 + 41 * 3.5, 61 + 41 * 3.5), (61 + 41 * 15.5, 61 + 41 * 9.5)
    solution = solve_loaded(open_document(data).page(1), start, end, adjust=Adjustments(crop=(31, 31, 871, 625)))
    assert solution.status == "solved"
    np.testing.assert_allclose([solution.start, solution.end], [start, end], atol=5)


def test_narrow_corridors_get_all_the_pixels():
    stages = []
    with reporting(stages.append):
        solution = solve(photo(plain_walls(30, 20, seed=1), 12, 40)[0])
    assert (solution.status, IN_FULL in stages) == ("solved", True)
