"""A small U-Net in numpy, which says of each pixel what it is in a maze. `tools/training` fits its weights."""

from functools import cache
from importlib.resources import files
from typing import NamedTuple

import numpy as np

from mazefill.masks.morphology import enlarge, window_sum
from mazefill.model.maze import Floats, Mask, Pixels
from mazefill.vision.readers.network.convolution import convolve

# For each halving of the picture: its channels, and how many 3×3 layers follow the one that halves it.
LEVELS = ((24, 0), (40, 1), (64, 1), (72, 3))
INPUTS, OUTPUTS = 7, 12
BORDER = 2 ** len(LEVELS)  # pixels: blank round the picture, so that its edge can be seen; sides are multiples of it
NEARBY = 8  # pixels: how far round each one its contrast is measured
NOISE = 0.02  # of the range from black to white: contrast under this is not amplified
POSSIBLE = 0.12  # a chance from which what the network says is not to be ignored


class Evidence(NamedTuple):
    """Chances from 0 to 1, and widths in pixels. `wall` has the picture's size, and the rest half of it."""

    wall: Floats
    inside: Floats  # within a maze's outline
    end: Floats
    sign: Floats  # an end that a mark, an arrow, a word or a figure shows
    bridge: Floats
    angle: Floats  # of the upper passage at a bridge, in radians
    pitch: Floats  # from one corridor to the next
    corridor: Floats


def evidence(colours: Pixels, light_walls: bool | None = None) -> Evidence:
    """What the network sees in `colours`, which is 3 × height × width.

    Which of two equally wide colours is wall cannot be seen from close by, so the network may be told.
    """
    height, width = colours.shape[1:]
    margins = [(BORDER // 2, BORDER // 2 + -side % BORDER) for side in (height, width)]
    present = np.pad(np.ones((height, width), bool), margins)
    raw = forward(inputs(np.pad(colours, [(0, 0), *margins]), present, light_walls))
    raw = raw[:, BORDER // 4 :, BORDER // 4 :][:, : -(-height // 2), : -(-width // 2)]
    chances = 0.5 + 0.5 * np.tanh(raw[:8] / 2)
    wall = chances[:4].reshape(2, 2, *raw.shape[1:]).transpose(2, 0, 3, 1).reshape(2 * raw.shape[1], -1)
    inside, end, sign, bridge = chances[4:]
    pitch, corridor = NEARBY * np.exp(raw[10:].clip(-3, 3))
    return Evidence(wall[:height, :width], inside, end, sign, bridge, np.arctan2(raw[9], raw[8]) / 2, pitch, corridor)


def inputs(colours: Pixels, present: Mask, light_walls: bool | None) -> Floats:
    """The colours; the brightness against that nearby; where the picture is; what walls are said to be; odd hues."""
    weight = present.astype(np.float32)
    centred = (colours * np.float32(1 / 255) - np.float32(0.5)) * weight
    grey, count = centred.mean(0), window_sum(weight, NEARBY) + np.float32(1e-3)
    contrast = (grey - window_sum(grey, NEARBY) / count) * weight
    spread = np.sqrt(np.abs(window_sum(contrast**2, NEARBY)) / count + np.float32(NOISE**2))
    told = weight * {None: 0, False: -1, True: 1}[light_walls]
    return np.stack([*(3 * centred), contrast / spread, weight, told, _odd_hue(centred, grey, weight)])


def _odd_hue(centred: Floats, grey: Floats, weight: Floats) -> Floats:
    """How far each pixel's hue is from what its brightness would make it, going by the two tones round it."""
    hues = centred[::2] - grey
    few = np.s_[..., ::4, ::4]
    sums = window_sum(np.stack([weight[few], grey[few], grey[few] ** 2, *hues[few], *(hues[few] * grey[few])]), NEARBY)
    means = sums[1:] / (sums[0] + np.float32(1e-3))
    slope = (means[4:] - means[2:4] * means[0]) / (np.abs(means[1] - means[0] ** 2) + np.float32(NOISE**2))
    slope, offset = (enlarge(each, 4, grey.shape) for each in (slope, means[2:4] - slope * means[0]))
    red, blue = hues - slope * grey - offset
    return 3 * np.tanh(4 * np.sqrt(red * red + red * blue + blue * blue)) * weight


def forward(planes: Floats) -> Floats:
    """The network's raw outputs, channels first like `planes`."""
    x, skips, layers = planes.transpose(1, 2, 0), [], weights()
    for level, (_, extra) in enumerate(LEVELS):
        x = convolve(x, *layers[f"down{level}"], stride=2, rectify=True)
        for n in range(extra):
            x += convolve(x, *layers[f"deep{level}{n}"], rectify=True)
        skips.append(x)
    for level in reversed(range(len(LEVELS) - 1)):
        x = skips[level] + convolve(x, *layers[f"up{level}"]).repeat(2, 0).repeat(2, 1)
        x += convolve(x, *layers[f"mix{level}"], rectify=True)
    return convolve(x, *layers["head"]).transpose(2, 0, 1)


@cache
def weights() -> dict[str, tuple[Floats, Floats]]:
    """Each layer's kernel, out × row × column × in, and its bias. Kernels are stored as bytes with a scale."""
    with (files(__package__) / "weights.npz").open("rb") as file, np.load(file) as stored:
        return {
            name: (stored[name] * stored[f"{name}.scale"][:, None, None, None], stored[f"{name}.bias"])
            for name in stored.files
            if "." not in name
        }
