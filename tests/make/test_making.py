import zlib

import numpy as np
import pytest

from mazefill import InputError, export
from mazefill.export.pens import along
from mazefill.make.generate import generate, new_maze
from mazefill.make.recipe import DIFFICULTIES, SHAPES, SMALLEST_SIDE, Recipe
from mazefill.routing import solve_maze
from paper import at
from shortcuts import plain_walls


@pytest.mark.parametrize("shape", SHAPES)
def test_every_shape_is_solved_and_unique_from_its_smallest_size_up(shape):
    least = SMALLEST_SIDE[shape]
    for seed, (cols, rows) in enumerate([(least, least), (least + 1, least + 4), (14, least + 1), (15, 14)]):
        for difficulty in (None, "easy", "hard"):
            solution = generate(cols, rows, shape=shape, difficulty=difficulty, seed=seed)
            report = solution.report()
            assert (solution.status, report.unique, report.loops, report.sealed_regions) == ("solved", True, 0, 0)
            assert bool(len(solution.maze.bridges)) == (shape == "weave")


@pytest.mark.parametrize("shape", [shape for shape in SHAPES if shape != "weave"])
def test_the_route_keeps_clear_of_thin_walls(shape):
    maze = new_maze(Recipe(12, 12, shape, "medium", seed=1))
    picture = export.picture(None, maze)
    assert 0.03 < (picture < 128).mean() < 0.15
    assert at(picture, along(solve_maze(maze).route, 1)).min() == 255


@pytest.mark.parametrize("shape", SHAPES)
def test_the_three_difficulties_really_differ(shape):
    easy, medium, hard = (
        [generate(16, 16, shape=shape, difficulty=level, seed=seed).report().difficulty for seed in range(5)]
        for level in DIFFICULTIES
    )
    assert all(a < b < c for a, b, c in zip(easy, medium, hard, strict=True))
    assert 2 * sum(easy) < sum(medium) < sum(hard) / 1.4


@pytest.mark.parametrize("shape", SHAPES)
def test_loops_give_other_ways_through(shape):
    report = generate(12, 12, shape=shape, difficulty="hard", seed=2, loops=0.2).report()
    assert report.loops > 2
    assert not report.unique


def test_a_seed_gives_the_same_walls_everywhere():
    def checksum(shape, seed):
        paths = new_maze(Recipe(11, 10, shape, "medium", seed)).lines.paths
        return zlib.crc32((np.concatenate(paths) + 0.013).round(1).tobytes())

    assert [checksum(shape, 7) for shape in SHAPES] == [
        4279721139,
        3120254157,
        3291484903,
        3626604207,
        477901938,
        107799308,
    ]
    assert all(len({checksum(shape, seed) for seed in (7, 8, None)}) == 3 for shape in SHAPES)


@pytest.mark.parametrize("cols", [9, 151])
def test_a_plain_square_maze_is_the_same_matrix_as_ever(cols):
    solution, walls = generate(cols, 5, seed=3, loops=0.1), plain_walls(cols, 5, 3, 0.1)
    np.testing.assert_array_equal(solution.matrix, walls)
    assert (solution.start, solution.end) == ((1, 0), (2 * cols - 1, 10))
    assert not at(walls, solution.route).any()


def test_names_may_be_in_capitals_and_numbers_may_come_from_numpy():
    assert Recipe(np.int64(9), 9, "Round", "HARD", np.int32(4)) == Recipe(9, 9, "round", "hard", 4)


@pytest.mark.parametrize(
    ("wish", "cause"),
    [
        ({"shape": "oval"}, "no shape 'oval'. Choose square, round"),
        ({"difficulty": 3}, "no difficulty 3. Choose easy, medium or hard"),
        ({"shape": "heart", "rows": 3}, "at least 9"),
        ({"shape": "round", "cols": 10**6}, "limit is 150"),
        ({"difficulty": "hard", "cols": 151}, "limit is 150"),
        ({"cols": 2.5}, "columns must be a whole number"),
        ({"seed": "x"}, "seed must be a whole number"),
        ({"loops": "some"}, "fraction"),
    ],
)
def test_impossible_requests(wish, cause):
    with pytest.raises(InputError, match=cause):
        generate(**{"cols": 10, "rows": 10, **wish})
