import json

import pytest

import drawing
import mazefill
import samples


@pytest.mark.native
def test_every_sample_on_the_page_is_solved_with_no_help():
    index = json.loads((samples.FOLDER / "index.json").read_text(encoding="utf-8"))
    truths = samples.samples()
    assert [entry["file"] for entry in index] == list(truths)
    for entry in index:
        _, drawn = truths[entry["file"]]
        solution = mazefill.solve(samples.FOLDER / entry["file"])
        assert drawing.fault(drawn, solution.route) is None, entry["file"]
        assert (samples.FOLDER / entry["thumb"]).is_file()
