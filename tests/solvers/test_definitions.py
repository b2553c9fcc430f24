"""The few lines that the page shows for each method give what the fast methods give."""

import numpy as np
import pytest

from mazefill import fill_dead_ends
from mazefill.analysis import lesson
from mazefill.solvers import METHODS, definitions, find_route
from oracles import floor_cells, random_ends, random_walls
from shortcuts import plain_walls


def shown(method):
    """The function as a student has it, who pastes the page's text after `import numpy as np`."""
    names = {"np": np}
    exec(lesson.source(method), names)
    return names[method]


def cases():
    for seed in range(80):
        walls = random_walls(seed, 9)
        start, end = random_ends(walls, seed)
        yield walls, start, end, (start[::-1], end[::-1])


def test_fill():
    fill = shown("fill")
    for walls, start, end, indices in cases():
        assert np.array_equal(~fill(walls, *indices), fill_dead_ends(walls, [start, end]))


def test_bricks():
    bricks = shown("bricks")
    for walls, start, end, indices in cases():
        route = find_route(walls, start, end, "bricks")
        assert [[x, y] for y, x in bricks(walls, *indices)] == ([] if route is None else route.tolist())


def test_bfs():
    bfs = shown("bfs")
    for walls, start, end, indices in cases():
        route = find_route(walls, start, end, "bfs")
        assert bfs(walls, *indices) == (None if route is None else len(route) - 1)


@pytest.mark.parametrize("loops", [0, 0.1, 0.3])
def test_wand(loops):
    wand = shown("wand")
    for seed in range(15):
        walls = plain_walls(9, 7, seed, loops)
        seam, route = wand(walls, (0, 0)), find_route(walls, (1, 0), (17, 14), "wand")
        assert route.tolist() == find_route(~seam, (1, 0), (17, 14)).tolist()
        assert loops or set(floor_cells(~seam)) == set(map(tuple, route.tolist()))


@pytest.mark.parametrize("method", METHODS)
def test_each_lesson_is_a_few_short_lines(method):
    lines = lesson.source(method).splitlines()
    assert lines[0].startswith(f"def {getattr(definitions, method).__name__}(walls, ")
    assert len(lines) <= 14
    assert max(map(len, lines)) <= 68
