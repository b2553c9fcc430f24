import json

import pytest

import drawing
import mazefill
import samples
from mazefill.make.recipe import SHAPES
from mazefill.make.tilings import CURVES, OUTLINES


@pytest.mark.native
def test_every_sample_on_the_page_is_solved_with_no_help_and_has_a_shape_that_can_be_made():
    *index, matrix = json.loads((samples.FOLDER / "index.json").read_text(encoding="utf-8"))
    assert mazefill.solve(samples.FOLDER / matrix["file"]).status == "solved"
    assert (samples.FOLDER / matrix["thumb"]).is_file()
    truths = samples.samples()
    assert [entry["file"] for entry in index] == list(truths)
    for entry in index:
        _, drawn = truths[entry["file"]]
        solution = mazefill.solve(samples.FOLDER / entry["file"])
        assert drawing.fault(drawn, solution.route) is None, entry["file"]
        assert (samples.FOLDER / entry["thumb"]).is_file()
        layout, *more = drawn.recipe
        assert {layout, *(word for word in more if word in OUTLINES or word in CURVES)} <= set(SHAPES)
