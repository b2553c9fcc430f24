"""Between two rounds of reading, the best line so far goes to whoever listens, in the picture's own pixels."""

import numpy as np
import pytest

import drawing
from mazefill import pipeline
from mazefill.load import Page
from mazefill.model.edits import Adjustments
from mazefill.model.progress import showing_drafts
from mazefill.vision import picture

pytestmark = pytest.mark.native
GREY = np.asarray(drawing.maze("square", 3, cells=6, corridor=16, wall=4).image.convert("L"))
HEIGHT, WIDTH = GREY.shape
MARGINS = (70, 20), (110, 40)
CROP = Adjustments(crop=(110, 70, 110 + WIDTH, 70 + HEIGHT))
HALVED_CROP = Adjustments(crop=tuple(2 * side for side in CROP.crop))
ON_WHITE, ON_BLACK = (np.pad(GREY, MARGINS, constant_values=level) for level in (255, 0))


@pytest.fixture(autouse=True)
def _two_rounds(monkeypatch):
    """No picture is sure to take more than one round, so here the first decision is never final."""
    decide = picture.decide
    monkeypatch.setattr(picture, "plain_maze", lambda *_, **__: None)
    monkeypatch.setattr(picture, "decide", lambda *given: decide(*given)._replace(final=False))
    monkeypatch.setattr(picture, "MOST_ROUNDS_FOR_A_MAZE", 2)


@pytest.mark.parametrize(
    ("page", "adjust"),
    [
        (Page.of(GREY), Adjustments()),
        (Page.of(ON_WHITE), CROP),
        (Page.of(ON_BLACK), Adjustments()),
        (Page(ON_WHITE, (2 * ON_WHITE.shape[1], 2 * len(ON_WHITE)), reduction=2), HALVED_CROP),
    ],
    ids=["whole", "cropped", "inset", "reduced and cropped"],
)
def test_the_draft_lies_where_the_route_will(page, adjust):
    drafts = []
    with showing_drafts(drafts.append):
        solution = pipeline.solve_loaded(page, adjust=adjust)
    assert solution.status == "solved"
    (draft,) = drafts
    for corner in np.min, np.max:
        assert corner(draft, 0) == pytest.approx(corner(solution.route, 0), abs=solution.maze.corridor / 2)


def test_no_line_is_worked_out_when_nobody_listens(monkeypatch):
    monkeypatch.setattr(picture, "_best_line", lambda *_: pytest.fail("a draft was worked out"))
    assert pipeline.solve_loaded(GREY).status == "solved"
