"""The drawn pictures are only worth testing against if what they claim about themselves is true."""

from dataclasses import replace

import numpy as np
import pytest

import drawing
from drawing import art, clutter, wear
from mazefill.masks.labels import regions


def pixels_at(array, points):
    x, y = np.floor(points + 0.5).astype(int).T
    return array[y, x]


def ends_are_joined(drawn):
    """Whether floor within the outline joins the ends, going by the wall mask alone."""
    nudged = drawn.ends[:, None] + [(0, 0), (1, 0), (-1, 0), (0, 1), (0, -1)]  # an opening lies on the outline itself
    numbers = regions(drawn.body & ~drawn.walls).image()
    start, end = (pixels_at(numbers, spots.clip(0, np.array(drawn.image.size) - 1)).max() for spots in nudged)
    assert start and end
    return start == end


@pytest.mark.parametrize("layout", ["square", "round", "hexagonal", "triangular", "tiles", "obstacles"])
@pytest.mark.parametrize("wall", [1, 4])
def test_the_route_keeps_to_the_floor_and_blocking_it_parts_the_ends(layout, wall):
    drawn = drawing.maze(layout, 1, wall=wall)
    assert drawing.fault(drawn, drawn.route) is None
    assert (pixels_at(np.asarray(drawn.image), drawn.route) == 255).all()
    assert ends_are_joined(drawn)

    blocked = drawing.maze(layout, 1, wall=wall, blocked=True)
    assert not blocked.solvable
    assert not ends_are_joined(blocked)


@pytest.mark.parametrize("move", [wear.rescale, wear.tilt, wear.perspective, wear.desk, clutter.title, clutter.axes])
def test_the_truth_moves_with_the_picture(move):
    drawn = drawing.maze("round", 2, wall=4, ends="dots", wobble=1).then(move)
    colours = np.asarray(drawn.image)
    assert drawing.fault(drawn, drawn.route) is None
    assert colours[drawn.walls].mean() < 50
    assert colours[drawn.body & ~drawn.walls].mean() > 240
    assert (np.ptp(pixels_at(colours, drawn.ends), axis=1) > 100).all()  # both ends are still on their dots
    assert not ends_are_joined(drawing.maze("hexagonal", 2, wall=1, ends="dots", blocked=True).then(move))


def test_a_square_maze_is_exact_to_the_pixel():
    drawn = drawing.maze("square", cells=(6, 4), corridor=1, wall=1, margin=0)
    assert drawn.image.size == (13, 9)
    assert drawn.walls[::2, ::2].all()
    assert (~drawn.walls).sum() == 24 + 23 + 2  # cells, the passages of a tree, openings
    assert np.array_equal(np.asarray(drawn.image)[..., 0], np.where(drawn.walls, 0, 255))


@pytest.mark.skipif(not art.installed(), reason=f"needs {art.PACKAGES}")
@pytest.mark.parametrize("seed", range(40))
def test_the_mix_is_true_to_itself(seed):
    drawn = drawing.picture(seed)
    assert drawn.walls.shape == drawn.body.shape == drawn.image.size[::-1]
    assert (drawing.fault(drawn, drawn.route) is None) == drawn.solvable


def test_a_seed_fixes_the_picture():
    one, same, another = (drawing.maze(seed=seed).then(clutter.dust, wear.noise).encoded() for seed in (1, 1, 2))
    assert one == same != another


def test_the_judge_accepts_either_direction_and_a_grazed_corner():
    drawn = drawing.maze("square", 3, corridor=10, wall=8)
    middles_of_passages = np.vstack([drawn.route[:1], drawn.route[::2], drawn.route[-1:]])
    assert drawing.fault(drawn, drawn.route[::-1]) is None
    assert drawing.fault(drawn, middles_of_passages + 2) is None


@pytest.mark.parametrize("layout", ["square", "round", "hexagonal", "triangular", "tiles"])
def test_the_judge_rejects_false_routes(layout):
    drawn = drawing.maze(layout, 4, wall=1)
    assert "crosses a wall" in drawing.fault(drawn, drawn.ends)
    assert "the ends are" in drawing.fault(drawn, drawn.route[: len(drawn.route) // 2])
    assert "empty" in drawing.fault(drawn, [])


@pytest.mark.parametrize("layout", ["square", "round", "hexagonal", "triangular", "tiles"])
def test_the_judge_sees_a_single_wall_across_the_route(layout):
    drawn, blocked = (drawing.maze(layout, 5, wall=1, blocked=blocked) for blocked in (False, True))
    assert "no route" in drawing.fault(blocked, drawn.route)
    assert "crosses a wall" in drawing.fault(replace(drawn, walls=blocked.walls), drawn.route)


def test_the_judge_rejects_the_way_round_the_outside():
    drawn = drawing.maze("round", 6, margin=30)
    middle = (drawn.image.width - 1) / 2 * (1 + 1j)
    start, end = drawn.ends @ [1, 1j] - middle
    way = middle + np.r_[start, 1.1 * start * (end / start) ** np.linspace(0, 1, 50), end]
    assert "round the outside" in drawing.fault(drawn, np.column_stack([way.real, way.imag]))


@pytest.mark.parametrize("seed", range(3))
def test_a_weave_is_crossed_straight_on_and_only_at_its_bridges(seed):
    drawn = drawing.maze("weave", seed, corridor=12, wall=8)
    assert len(drawn.crossings) > 3
    assert drawing.fault(drawn, drawn.route) is None
    assert "crosses a wall" in drawing.fault(replace(drawn, crossings=drawn.crossings[:0]), drawn.route)

    centre, upper = drawn.crossings[0]
    turn = np.array([upper, centre, centre + (upper - centre)[::-1]])
    assert "turns on the bridge" in drawing.fault(replace(drawn, ends=turn[::2]), turn)
