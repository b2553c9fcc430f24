"""Plain black-and-white mazes have an exact answer, and are held to it."""

import pytest

from plain_mazes import verdict

pytestmark = pytest.mark.native
COUNT = 200


def test_nearly_all_are_right_and_none_is_false():
    verdicts = {seed: verdict(seed, given_ends=seed % 2 == 1) for seed in range(COUNT)}
    missed = {seed: said for seed, said in verdicts.items() if said != "right"}
    assert "false" not in missed.values(), missed
    assert len(missed) <= 0.02 * COUNT, missed


def test_a_route_reaches_the_end_that_was_given():
    assert verdict(1071, given_ends=True) == "right"


@pytest.mark.parametrize("seed", [82, 298, 1262, 1324, 2282, 4162, 4472, 6056, 6820])
def test_the_thick_walls_of_a_maze_with_no_way_through_are_not_taken_for_its_floor(seed):
    assert verdict(seed, given_ends=False) == "right"


def test_walls_and_corridors_of_one_width_are_not_taken_for_the_pipes_of_a_weave():
    assert verdict(10564, given_ends=False) != "false"


@pytest.mark.parametrize("seed", [12754, 12766, 13562])
def test_a_corridor_from_a_door_along_the_outer_wall_of_a_small_maze_is_not_left_out(seed):
    assert verdict(seed, given_ends=False) != "false"


def test_one_reader_alone_does_not_overrule_another_as_likely_that_sees_no_way():
    assert verdict(20648, given_ends=False) != "false"


def test_ends_in_the_doors_of_a_shut_maze_are_not_moved_into_its_walls():
    assert verdict(6721, given_ends=True) != "false"


@pytest.mark.parametrize("seed", [88, 3442, 3570])
def test_a_corridor_along_the_outer_wall_is_not_taken_for_the_ground_round_the_maze(seed):
    assert verdict(seed, given_ends=False) == "right"


@pytest.mark.parametrize(("seed", "given_ends"), [(4752, False), (6129, True), (8121, True)])
def test_an_outer_wall_round_many_loose_walls_is_not_taken_for_a_frame(seed, given_ends):
    assert verdict(seed, given_ends) == "right"
