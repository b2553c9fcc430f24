"""Drawn pictures with their truth, kept on disk, and random crops of them as the network is shown them."""

import math
import pickle
from pathlib import Path
from random import Random
from typing import NamedTuple

import numpy as np
from PIL import Image

import drawing
from drawing import wear
from drawing.drawn import Floats
from mazefill.model.maze import Pixels
from mazefill.vision.readers.network import unet

CROP = 112  # pixels
KEPT_PITCH = 20  # pixels from corridor to corridor: a picture is not kept larger than this
CLOSE, ANY = (7.5, 16), (2.2, 48)  # the pitches at which walls are read, and those that a first look may meet
SHARE_OF_ANY = 0.2
TOLD = 0.9  # the share of close looks for which the network is told whether walls are lighter than the floor
THINNEST = 1.7  # pixels: a finer wall is labelled as if it were this thick, so that it has no holes


class LabelledPicture(NamedTuple):
    """One picture. Points are complex numbers, in pixels."""

    colours: Image.Image
    truth: Image.Image  # three bands: walls, the body, and all of the picture
    corridor: float
    wall: float
    ends: list[tuple[complex, bool]]  # and whether a sign shows it
    crossings: list[tuple[complex, complex]]  # the centre, and the direction of the upper way


def labelled_picture(seed: int, folder: Path) -> LabelledPicture:
    """The picture with this number, which is drawn unless `folder` has it."""
    file = folder / f"{seed}.pickle"
    if file.exists():
        return pickle.loads(file.read_bytes())
    drawn = drawing.picture(seed)
    if (pitch := drawn.corridor + drawn.wall) > 1.2 * KEPT_PITCH:
        walls, drawn = Image.fromarray(drawn.walls).convert("L"), wear.rescale(drawn, KEPT_PITCH / pitch)
        walls = walls.resize(drawn.image.size, Image.Resampling.BOX)
    else:
        walls = Image.fromarray(drawn.walls).convert("L")
    truth = Image.merge("RGB", [walls, Image.fromarray(drawn.body).convert("L"), Image.new("L", walls.size, 255)])
    points = (np.concatenate([drawn.ends, drawn.more_ends]) @ [1, 1j]).tolist()
    ends = [(end, drawn.signed[n % 2]) for n, end in enumerate(points) if drawn.marked or drawn.signed[n % 2]]
    crossings = [(centre, upper - centre) for centre, upper in (drawn.crossings @ [1, 1j]).tolist()]
    made = LabelledPicture(drawn.image, truth, drawn.corridor, drawn.wall, ends, crossings)
    folder.mkdir(parents=True, exist_ok=True)
    file.with_suffix(".part").write_bytes(pickle.dumps(made))
    file.with_suffix(".part").replace(file)
    return made


def crop(example: LabelledPicture, rng: Random) -> tuple[Floats, Floats, Floats]:
    """The network's inputs, the walls, and at half size the rest of what it should say, in the order of its outputs."""
    pitch = math.exp(rng.uniform(*map(math.log, ANY if rng.random() < SHARE_OF_ANY else CLOSE)))
    scale = pitch / (example.corridor + example.wall)
    scales = scale * (stretch := rng.uniform(0.9, 1.1)), scale / stretch
    spans = [CROP / factor for factor in scales]
    box = example.truth.getchannel(1).getbbox() if rng.random() < 0.75 else None
    left, top, right, bottom = box or (0, 0, *example.colours.size)
    middle = complex(rng.uniform(left, right), rng.uniform(top, bottom))
    middle += (complex(left + right, top + bottom) / 2 - middle) * min(0.7 * spans[0] / (right - left), 1)
    if example.ends and rng.random() < 0.45:
        middle = rng.choice(example.ends)[0] + complex(*(span * rng.uniform(-0.33, 0.33) for span in spans))
    x0, y0 = round(middle.real - spans[0] / 2), round(middle.imag - spans[1] / 2)
    window = x0, y0, x0 + round(spans[0]), y0 + round(spans[1])
    scales = CROP / round(spans[0]), CROP / round(spans[1])
    colours, truth = (
        np.asarray(image.crop(window).resize((CROP, CROP), Image.Resampling.BILINEAR)).transpose(2, 0, 1)
        for image in (example.colours, example.truth)
    )
    cover = np.maximum(truth[2], 1).astype(np.float32)  # the picture's edge must not fade to black
    colours, (walls, body) = colours / cover, truth[:2] / cover
    present = truth[2] > 127
    walls = np.minimum(walls * max(THINNEST / (example.wall * scale), 1), 1) * present

    x, y = np.arange(0.5, CROP, 2)[None] + 0.5, np.arange(0.5, CROP, 2)[:, None] + 0.5
    coarse = np.zeros((8, CROP // 2, CROP // 2), np.float32)
    coarse[0] = np.maximum(body * present, walls).reshape(CROP // 2, 2, -1, 2).mean((1, 3))
    coarse[6], coarse[7] = np.log(np.array([pitch, example.corridor * scale]) / unet.NEARBY)

    def heat(point: complex, radius: float) -> Floats | None:
        dx, dy = x - (point.real + 0.5 - x0) * scales[0], y - (point.imag + 0.5 - y0) * scales[1]
        near = abs(dx).min() < pitch and abs(dy).min() < pitch
        return (
            np.minimum(1.3 * np.exp(-0.5 * (dx / radius) ** 2) * np.exp(-0.5 * (dy / radius) ** 2), 1) if near else None
        )

    for point, signed in example.ends:
        if (spot := heat(point, max(0.3 * pitch, 2))) is not None:
            coarse[1 : 2 + signed] = np.maximum(coarse[1 : 2 + signed], spot)
    for centre, way in example.crossings:
        if (spot := heat(centre, 0.17 * pitch)) is not None:
            doubled = (way / abs(way)) ** 2
            coarse[4:6, spot > coarse[3]] = [[doubled.real], [doubled.imag]]
            coarse[3] = np.maximum(coarse[3], spot)

    pixels = _recoloured(colours, example, rng)
    grey, floor = pixels.mean(0), body * present * (1 - walls)
    lighter = (grey * walls).sum() / (walls.sum() + 1e-6) - (grey * floor).sum() / (floor.sum() + 1e-6)
    known = bool(lighter > 0) if min(walls.sum(), floor.sum()) > CROP else rng.random() < 0.3
    told = rng.random() < (TOLD if CLOSE[0] <= pitch <= CLOSE[1] else 0.3) and abs(lighter) > 2
    planes = unet.inputs(pixels, present, known if told else None)
    for axis in (-1, -2):
        if rng.random() < 0.4:
            planes, walls, coarse = (np.flip(array, axis) for array in (planes, walls, coarse))
            coarse[5] *= -1
    if rng.random() < 0.4:
        planes, walls, coarse = (array.swapaxes(-1, -2) for array in (planes, walls, coarse))
        coarse[4] *= -1
    return planes, walls, coarse


def _recoloured(colours: Floats, example: LabelledPicture, rng: Random) -> Pixels:
    if rng.random() < 0.4:
        colours = colours[rng.sample(range(3), 3)]
    if rng.random() < 0.08 and example.wall < 0.6 * example.corridor:
        colours = 1 - colours
    if rng.random() < 0.3:
        gain = rng.uniform(0.5, 1)
        colours = np.minimum(colours, 1).clip(0) ** rng.uniform(0.6, 1.6) * gain + rng.random() * (1 - gain)
    return (255 * colours.clip(0, 1) + 0.5).astype(np.uint8)
