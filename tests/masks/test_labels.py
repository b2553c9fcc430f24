import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import array_shapes, arrays

from mazefill.masks.labels import CHUNK, components, regions

masks = arrays(bool, array_shapes(min_dims=2, max_dims=2, max_side=14), elements=st.booleans(), fill=st.nothing())


@pytest.mark.native
@given(masks, st.booleans())
def test_regions_are_those_that_scipy_finds(mask, diagonal):
    from scipy import ndimage

    expected, total = ndimage.label(mask, np.ones((3, 3)) if diagonal else None)
    found = regions(mask, diagonal)
    assert found.total == total
    assert (found.image() == expected).all()
    boxes = [[cols.start, rows.start, cols.stop, rows.stop] for rows, cols in ndimage.find_objects(expected)]
    assert found.boxes()[1:].tolist() == boxes


@given(masks)
def test_areas_and_masks_agree_with_the_numbers(mask):
    found = regions(mask)
    for number in range(1, found.total + 1):
        assert (found.only(number) == (found.image() == number)).all()
        assert found.areas()[number] == found.only(number).sum()


def test_chains_longer_than_a_chunk_get_their_lowest_node():
    nodes = 3 * CHUNK
    order = np.arange(nodes) * 7919 % nodes  # every node once, shuffled
    halves = order[order % 2 == 0], order[order % 2 == 1]
    a, b = (np.concatenate([half[part] for half in halves]) for part in (slice(-1), slice(1, None)))
    assert (components(nodes, a, b) == np.arange(nodes) % 2).all()
