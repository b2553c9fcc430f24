"""A picture that is all noise is passed over before any reader spends time on it."""

import io

import numpy as np
import pytest
from PIL import Image

from mazefill.model.edits import Adjustments
from mazefill.vision.survey import Survey


@pytest.mark.parametrize("quality", [30, 75, 95])
def test_a_jpeg_of_coloured_noise_gets_no_reader(quality):
    file = io.BytesIO()
    Image.fromarray(np.random.default_rng(0).integers(0, 256, (950, 1260, 3), np.uint8)).save(
        file, "jpeg", quality=quality
    )
    survey = Survey(np.asarray(Image.open(file)), Adjustments())
    assert list(survey.rounds((), lambda box: True)) == []
