"""A picture that is all noise is passed over before any reader spends time on it."""

import io

import numpy as np
import pytest
from PIL import Image

import drawing
from mazefill.model.edits import Adjustments
from mazefill.vision.survey import Survey
from mazefill.vision.texture import is_texture


def coloured_noise(grain):
    colours = np.random.default_rng(0).integers(0, 256, (950 // grain, 1260 // grain, 3), np.uint8)
    return Image.fromarray(colours.repeat(grain, 0).repeat(grain, 1))


@pytest.mark.parametrize(("grain", "quality"), [(1, 10), (1, 30), (1, 75), (1, 95), (2, 75), (5, 75), (10, 75)])
def test_a_jpeg_of_coloured_noise_gets_no_reader(grain, quality):
    coloured_noise(grain).save(file := io.BytesIO(), "jpeg", quality=quality)
    survey = Survey(np.asarray(Image.open(file)), Adjustments())
    assert list(survey.rounds((), lambda box: True)) == []


def test_a_small_maze_at_the_edge_of_a_noisy_ground_is_looked_for():
    ground = coloured_noise(2)
    ground.paste(drawing.maze("square", 1).image, (520, 10))
    assert not is_texture(np.asarray(ground))
