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
