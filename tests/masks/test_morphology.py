"""The array operations of vision, against SciPy and scikit-image."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import array_shapes, arrays

from mazefill.masks.morphology import dilate, distance, enlarge, fill_holes, shrink, window_extreme, without_lines
from mazefill.masks.thinning import thin

pytestmark = pytest.mark.native
shapes = array_shapes(min_dims=2, max_dims=2, max_side=16)
masks = arrays(bool, shapes, elements=st.booleans(), fill=st.nothing())
blobs = arrays(bool, shapes, elements=st.booleans()).map(dilate)


@pytest.fixture(scope="module")
def ndimage():
    from scipy import ndimage

    return ndimage


@given(values=arrays(np.uint8, shapes), radius=st.integers(0, 9))
def test_swept_is_a_maximum_filter(ndimage, values, radius):
    before = values.copy()
    assert (
        window_extreme(values, radius, np.maximum) == ndimage.maximum_filter(values, 2 * radius + 1, mode="nearest")
    ).all()
    assert (values == before).all()


@given(mask=arrays(bool, shapes).filter(np.any), limit=st.sampled_from([1, 4.5, 10, 11, 30, 170]))
def test_distance_is_exact_up_to_its_limit(ndimage, mask, limit):
    exact, found = ndimage.distance_transform_edt(~mask), distance(mask, limit)
    assert np.allclose(found[exact <= limit], exact[exact <= limit])
    assert (found[exact > limit] > limit).all()


@given(mask=blobs, width=st.integers(1, 4))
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
