"""The array operations of vision, against SciPy and scikit-image."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import array_shapes, arrays

from mazefill.masks.morphology import (
    dilate,
    dilate_by_disc,
    dilate_by_sides,
    dilate_within,
    distance,
    enlarge,
    fill_holes,
    shrink,
    window_extreme,
    without_lines,
)
from mazefill.masks.thinning import thin

pytestmark = pytest.mark.native
shapes = array_shapes(min_dims=2, max_dims=2, max_side=16)
masks = arrays(bool, shapes, elements=st.booleans(), fill=st.nothing())
# Large enough to be worked on in words and in bands, and in either order in memory.
large_masks = st.builds(
    lambda seed, rows, cols, share, order: np.asarray(
        np.random.default_rng(seed).random((rows, cols)) < share, order=order
    ),
    st.integers(0, 99),
    st.integers(150, 260),
    st.integers(150, 260),
    st.sampled_from([0.0002, 0.01, 0.5, 0.95]),
    st.sampled_from("CF"),
)
blobs = arrays(bool, shapes, elements=st.booleans()).map(dilate)


@pytest.fixture(scope="module")
def ndimage():
    from scipy import ndimage

    return ndimage


@given(
    values=arrays(np.uint8, array_shapes(min_dims=2, max_dims=3, max_side=12)),
    convert=st.sampled_from([np.uint8, np.float32, lambda values: values - np.float32(99.5), np.float64]),
    radius=st.integers(0, 14),
)
def test_window_extremes_are_maximum_and_minimum_filters(ndimage, values, convert, radius):
    values = convert(values)
    before = values.copy()
    for pick, oracle in (np.maximum, ndimage.maximum_filter), (np.minimum, ndimage.minimum_filter):
        expected = oracle(values, 2 * radius + 1, mode="nearest", axes=(-2, -1))
        np.testing.assert_array_equal(window_extreme(values, radius, pick), expected, strict=True)
    assert (values == before).all()


@given(mask=masks | large_masks, radius=st.integers(0, 20))
def test_dilating_is_a_maximum_filter(ndimage, mask, radius):
    assert (dilate(mask, radius) == ndimage.maximum_filter(mask, 2 * radius + 1, mode="constant")).all()
    assert (dilate_by_sides(mask) == ndimage.binary_dilation(mask)).all()


@given(within=masks | large_masks, steps=st.integers(1, 9))
def test_a_walk_stays_within_its_mask(ndimage, within, steps):
    seeds = within & within[::-1, ::-1] & (np.arange(within.shape[1]) % 5 == 0)
    expected = ndimage.binary_dilation(seeds, iterations=steps, mask=within)
    assert (dilate_within(seeds, within, steps) == expected).all()


@given(mask=(arrays(bool, shapes) | large_masks).filter(np.any), limit=st.sampled_from([1, 4.5, 10, 11, 30, 170]))
def test_distance_is_exact_up_to_its_limit(ndimage, mask, limit):
    exact, found = ndimage.distance_transform_edt(~mask), distance(mask, limit)
    assert np.allclose(found[exact <= limit], exact[exact <= limit])
    assert (found[exact > limit] > limit).all()
    assert (dilate_by_disc(mask, limit) == (exact <= limit)).all()
    within = np.tri(*mask.shape, dtype=bool)
    assert (distance(mask, limit, within) == found * within).all()


@given(mask=blobs | large_masks, width=st.integers(1, 4))
def test_without_lines_is_an_opening(ndimage, mask, width):
    assert (without_lines(mask, width) == ndimage.binary_opening(mask, np.ones((width, width)))).all()


@given(mask=masks)
def test_holes_are_filled(ndimage, mask):
    assert (fill_holes(mask) == ndimage.binary_fill_holes(mask, np.ones((3, 3)))).all()


@given(mask=masks, factor=st.integers(1, 5))
def test_pooling_loses_no_wall(mask, factor):
    from skimage.measure import block_reduce

    assert (shrink(mask, factor) == block_reduce(mask, factor, np.max)).all()
    assert (enlarge(shrink(mask, factor), factor, mask.shape) >= mask).all()


@given(floor=blobs)
def test_thinning_joins_and_parts_nothing(ndimage, floor):
    floor = np.pad(floor, 1)
    keep = np.zeros_like(floor)
    keep.flat[np.flatnonzero(floor)[::7]] = True
    lines = thin(floor, distance(~floor, 20), keep, 1.5)
    assert (keep <= lines).all()
    assert (lines <= floor).all()
    assert ndimage.label(lines)[1] == ndimage.label(floor)[1]
    assert ndimage.label(~lines, np.ones((3, 3)))[1] == ndimage.label(~floor, np.ones((3, 3)))[1]
