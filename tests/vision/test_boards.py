"""Small ruled boards with words, arrows and pieces on their floor, through the whole reading."""

import pytest

import drawing
import mazefill
from drawing import boards

pytestmark = pytest.mark.native


def solve(drawn):
    start, end = map(tuple, drawn.ends)
    return mazefill.solve(drawn.image, start=start, end=end)


@pytest.mark.parametrize("seed", range(4))
def test_neither_the_ruling_nor_the_writing_on_a_board_is_a_wall(seed):
    drawn = boards.worksheet(seed)
    solution = solve(drawn)
    assert solution.status == "solved", solution.message
    assert drawing.fault(drawn, solution.route) is None


def test_a_blocked_board_is_not_solved():
    assert solve(boards.worksheet(4, blocked=True)).status != "solved"
