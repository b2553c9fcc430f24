"""The convolution on which the network spends its time: by numpy's matrix product, or in the page by WebAssembly."""

import numpy as np

from mazefill.model.maze import Floats

try:
    # The page's numpy has no BLAS and no vector instructions, so static/host/convolution.js adds this module there.
    import simd_convolution  # type: ignore[import-not-found]
except ImportError:
    simd_convolution = None

STRIP = 1 << 18  # numbers gathered for one matrix product: few enough to stay in the processor's cache
CHANNELS_AT_ONCE = 8  # that static/host/convolution.wat writes


def convolve(image: Floats, kernel: Floats, bias: Floats, stride: int = 1, rectify: bool = False) -> Floats:
    """The weighted sums of square windows, `stride` pixels apart. `rectify` makes negative ones zero.

    `image` and the result are height × width × channels, and `kernel` is out × row × column × in. The image gets a
    margin of zeros that is just under half a window wide.

    >>> convolve(np.ones((2, 3, 1), np.float32), np.ones((1, 3, 3, 1), np.float32), np.float32([-5]))[..., 0]
    array([[-1.,  1., -1.],
           [-1.,  1., -1.]], dtype=float32)
    """
    method = _by_matrix_product if simd_convolution is None else _by_webassembly
    margin = (kernel.shape[1] - 1) // 2
    return method(image, kernel, bias, stride, margin, rectify)


def _by_matrix_product(image: Floats, kernel: Floats, bias: Floats, stride: int, margin: int, rectify: bool) -> Floats:
    """One product for each strip of rows."""
    side = kernel.shape[1]
    padded = np.pad(image, ((margin, margin), (margin, margin), (0, 0))) if margin else image
    windows = np.lib.stride_tricks.sliding_window_view(padded, (side, side), (0, 1))[::stride, ::stride]
    windows, flat = windows.transpose(0, 1, 3, 4, 2), kernel.reshape(len(kernel), -1)
    result = np.empty((*windows.shape[:2], len(kernel)), np.float32)
    rows = max(STRIP // windows[0].size, 1)
    for top in range(0, len(result), rows):
        product = windows[top : top + rows].reshape(-1, flat.shape[1]) @ flat.T
        np.add(product.reshape(-1, *result.shape[1:]), bias, out=result[top : top + rows])
    return np.maximum(result, 0, out=result) if rectify else result


def _by_webassembly(image: Floats, kernel: Floats, bias: Floats, stride: int, margin: int, rectify: bool) -> Floats:
    """Lay the arrays out as static/host/convolution.wat takes them, with spare channels to fill its last group."""
    channels, side = kernel.shape[:2]
    groups = -(-channels // CHANNELS_AT_ONCE)
    weights = np.zeros((groups * CHANNELS_AT_ONCE, 1 + kernel[0].size), np.float32)
    weights[:channels, 0], weights[:channels, 1:] = bias, kernel.reshape(channels, -1)
    grouped = weights.reshape(groups, CHANNELS_AT_ONCE, -1).transpose(0, 2, 1).copy()
    height, width = ((length + 2 * margin - side) // stride + 1 for length in image.shape[:2])
    result = np.empty((height, width, len(weights)), np.float32)
    least = 0 if rectify else -np.inf
    simd_convolution.convolve(np.ascontiguousarray(image, np.float32), grouped, result, side, stride, margin, least)
    return result[..., :channels]
