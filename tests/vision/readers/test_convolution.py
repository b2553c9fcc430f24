"""The network's convolution: numpy's when these run natively, and the page's WebAssembly when they run in Pyodide."""

import sys

import numpy as np
import pytest
from hypothesis import assume, example, given
from hypothesis import strategies as st

from mazefill.vision.readers.network import convolution
from mazefill.vision.readers.network.convolution import convolve


def random_floats(*shape):
    return np.random.default_rng(shape).standard_normal(shape, np.float32)


def by_definition(image, kernel, bias, stride):
    side = kernel.shape[1]
    margin = (side - 1) // 2
    padded = np.pad(image.astype(float), [(margin,), (margin,), (0,)])
    height, width = len(padded) - side + 1, padded.shape[1] - side + 1
    terms = (padded[y : y + height, x : x + width] @ kernel[:, y, x].T for y, x in np.ndindex(side, side))
    return (sum(terms) + bias)[::stride, ::stride]


def test_pyodide_uses_the_webassembly():
    assert (convolution.simd_convolution is not None) == (sys.platform == "emscripten")


@given(
    height=st.integers(1, 9),
    width=st.integers(1, 19),
    inputs=st.integers(1, 9),
    outputs=st.integers(1, 25),
    side=st.integers(1, 5),
    stride=st.integers(1, 3),
    rectify=st.booleans(),
)
@example(height=3, width=3001, inputs=24, outputs=12, side=3, stride=1, rectify=False)  # the memory must grow
def test_it_follows_the_definition_at_any_shape_and_stride(height, width, inputs, outputs, side, stride, rectify):
    assume(side % 2 or min(height, width) > 1)  # or no window fits
    image = random_floats(height, width, inputs)
    kernel, bias = random_floats(outputs, side, side, inputs), random_floats(outputs)
    expected = by_definition(image, kernel, bias, stride)
    if rectify:
        expected = np.maximum(expected, 0)
    found = convolve(image, kernel, bias, stride, rectify)
    np.testing.assert_allclose(found, expected.astype(np.float32), atol=1e-4, strict=True)


@pytest.mark.parametrize(
    "view", [lambda image: image.T, lambda image: image[::-1, 1::2], lambda image: image[2:5], np.float64]
)
def test_the_image_may_lie_in_memory_in_any_way_and_is_left_unchanged(view):
    image, kernel, bias = view(random_floats(6, 11, 6)), random_floats(8, 3, 3, 6), random_floats(8)
    before = image.copy()
    np.testing.assert_allclose(convolve(image, kernel, bias), by_definition(before, kernel, bias, 1), atol=1e-4)
    np.testing.assert_array_equal(image, before)


def test_nothing_of_one_call_stays_for_the_next():
    kernel, bias = random_floats(8, 3, 3, 4), random_floats(8)
    convolve(np.full((5, 40, 4), np.nan, np.float32), kernel, bias)
    image = random_floats(5, 7, 4)
    np.testing.assert_allclose(convolve(image, kernel, bias), by_definition(image, kernel, bias, 1), atol=1e-4)
