"""Masks that are worked on a word at a time. These also run in Pyodide, for which that is done."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from mazefill.masks.flat import FEWEST_FOR_WORDS, WORD, between, both, changes, either


@pytest.mark.parametrize("size", [1, WORD, FEWEST_FOR_WORDS - 1, *range(FEWEST_FOR_WORDS, FEWEST_FOR_WORDS + WORD + 2)])
def test_words_combine_as_cells_do_wherever_they_begin_and_end(size):
    cells = np.random.default_rng(size).random(2 * size + WORD) < 0.5
    for first in range(WORD):
        a, b = cells[first : first + size], cells[-size:]
        np.testing.assert_array_equal(either(a, b), a | b, strict=True)
        np.testing.assert_array_equal(both(a, b), a & b, strict=True)
        np.testing.assert_array_equal(changes(a), np.diff(a), strict=True)


@given(st.lists(st.tuples(st.booleans(), st.integers(1, 20))), st.integers(1, 40))
def test_runs_are_painted_even_where_they_touch(stretches, times):
    is_run, lengths = np.array(stretches * times, int).reshape(-1, 2).T
    is_run, stops = is_run.astype(bool), lengths.cumsum()
    painted = between((stops - lengths)[is_run], stops[is_run], lengths.sum())
    assert painted.tobytes() == is_run.repeat(lengths.astype(np.intp)).tobytes()
