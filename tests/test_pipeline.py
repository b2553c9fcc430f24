from pathlib import Path

import numpy as np
import pytest

import mazefill

EXAMPLES = Path(__file__).parent / "examples"


def matrix(*rows):
    return np.array([[cell == "#" for cell in row] for row in rows])


THREE_OPENINGS = matrix("# #######", "#        ", "### #####")


@pytest.mark.parametrize(
    ("name", "start", "end", "cells"),
    [
        ("walker.txt", (0, 2), (7, 8), 14),
        ("regular-601x401.png", (0, 201), (600, 201), 30_865),
        ("loop-trap.txt", (0, 1), (5, 5), 12),
    ],
)
def test_the_examples(name, start, end, cells):
    solution = mazefill.solve(EXAMPLES / name)
    assert (solution.status, solution.start, solution.end, len(solution.route)) == ("solved", start, end, cells)
    assert (np.abs(np.diff(solution.route, axis=0)).sum(1) == 1).all()


def test_three_openings_need_ends():
    solution = mazefill.solve(THREE_OPENINGS)
    assert (solution.status, set(solution.candidates)) == ("needs-ends", {(1, 0), (3, 2), (8, 1)})


def test_one_end_pairs_with_the_nearest_other_opening():
    assert mazefill.solve(THREE_OPENINGS, start=(1, 0)).end == (3, 2)
    assert mazefill.solve(THREE_OPENINGS, end=(8, 1)).start == (3, 2)


def test_a_wide_opening_narrows_to_its_middle():
    assert mazefill.solve(matrix("#   #", "#   #", "### #")).start == (2, 0)


def test_the_route_does_not_go_round_a_margin():
    assert mazefill.solve(np.pad(matrix("## ##", "#   #", "#####", "#   #", "## ##"), 1)).status == "no-route"


def test_ends_in_one_cell_are_asked_for_again():
    solution = mazefill.solve(THREE_OPENINGS, (1, 1), (1.2, 1))
    assert (solution.status, "same place" in solution.message) == ("needs-ends", True)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ({"start": (9, 0)}, "outside"),
        ({"end": (float("nan"), 0)}, "outside"),
        ({"start": "1,0"}, "two numbers"),
        ({"start": (1, 0, 0)}, "two numbers"),
        ({"start": (1, 0), "end": (1, 0)}, "same place"),
        ({"method": "guess"}, "no method"),
    ],
)
def test_bad_arguments_name_their_cause(arguments, cause):
    with pytest.raises(mazefill.InputError, match=cause):
        mazefill.solve(THREE_OPENINGS, **arguments)


def test_a_margin_is_no_short_cut_and_stays_in_the_matrix():
    walls = np.pad(mazefill.generate(9, 9, seed=1).matrix, 2)
    found = mazefill.solve(walls)
    given = mazefill.solve(walls, found.start, found.end)
    assert (given.route.tolist(), given.matrix.tolist()) == (found.route.tolist(), walls.tolist())
