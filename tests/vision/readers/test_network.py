"""The network in numpy."""

from importlib.resources import files
from pathlib import Path

import numpy as np
import pytest

import drawing
from mazefill.vision.readers.network import unet


def test_the_numpy_pass_gives_what_pytorch_gave():
    with np.load(Path(__file__).with_name("reference.npz")) as stored:
        colours, raw = stored["colours"], stored["raw"]
    planes = unet.inputs(colours, np.ones(colours.shape[1:], bool), None)
    np.testing.assert_allclose(unet.forward(planes), raw, atol=2e-3)


def test_the_weights_are_small_enough_for_the_page():
    assert len((files(unet.__package__) / "weights.npz").read_bytes()) <= 400_000


@pytest.mark.parametrize("colours", ["black", "light-on-dark"])
def test_it_sees_walls_outline_and_pitch(colours):
    drawn = drawing.maze("round", 1, cells=10, corridor=9, wall=3, colours=colours)
    seen = unet.evidence(np.asarray(drawn.image).transpose(2, 0, 1))
    body = drawn.body[::2, ::2]
    assert ((seen.wall > 0.5) == drawn.walls).mean() > 0.95
    assert ((seen.inside > 0.5) == body).mean() > 0.9
    assert np.median(seen.pitch[body]) == pytest.approx(12, rel=0.15)
