"""Slow and obvious versions of what the solvers do, and matrices to compare them on."""

import random
from collections import deque

import numpy as np

from mazefill.generate import generate


def drawn(text):
    """The walls of a maze drawn with # for wall."""
    return np.array([[char == "#" for char in line] for line in text.split()])


def noise(chance, rows, cols, density):
    return np.frombuffer(chance.randbytes(rows * cols), np.uint8).reshape(rows, cols) < 256 * density


def random_walls(seed, most=14):
    """Noise, or a maze with loops, blockages, rooms or its border cut off. It has at least two floor cells."""
    chance = random.Random(seed)
    cols, rows = chance.randint(1, most), chance.randint(1, most)
    if seed % 3 == 0:
        walls = noise(chance, 2 * rows - 1, 2 * cols, chance.choice([0.05, 0.2, 0.3, 0.4, 0.5]))
    else:
        walls = generate(cols, rows, seed, chance.choice([0, 0, 0.05, 0.3]))
        walls |= noise(chance, *walls.shape, chance.choice([0, 0, 0.01, 0.1]))
        for _ in range(chance.choice([0, 0, 1, 3])):
            x, y = chance.randrange(2 * cols), chance.randrange(2 * rows)
            walls[y : y + chance.randint(1, 5), x : x + chance.randint(1, 5)] = False
        walls = walls[
            chance.randint(0, 1) : chance.choice([None, -1]), chance.randint(0, 1) : chance.choice([None, -1])
        ]
    return walls if np.count_nonzero(~walls) >= 2 else np.zeros((1, 2), bool)


def floor_cells(walls):
    return [(x, y) for y, x in np.argwhere(~walls).tolist()]


def random_ends(walls, seed):
    return random.Random(seed).sample(floor_cells(walls), 2)


def neighbours(cell):
    x, y = cell
    return [(x, y + 1), (x + 1, y), (x, y - 1), (x - 1, y)]


def sweep(walls, keep):
    """Dead-end filling by its definition. Returns the walls, and the sweep in which each cell was filled."""
    walls, when = walls.copy(), np.zeros(walls.shape, int)
    spared = np.zeros_like(walls)
    for x, y in keep:
        spared[y, x] = True
    while True:
        floor = np.pad(~walls, 1).astype(int)
        around = floor[:-2, 1:-1] + floor[2:, 1:-1] + floor[1:-1, :-2] + floor[1:-1, 2:]
        tips = ~walls & ~spared & (around <= 1)
        if not tips.any():
            return walls, when
        walls |= tips
        when[tips] = when.max() + 1


def distances(walls, start):
    """Breadth-first search: the steps from `start` to every cell that it can reach."""
    floor, steps, queue = set(floor_cells(walls)), {start: 0}, deque([start])
    while queue:
        here = queue.popleft()
        for there in neighbours(here):
            if there in floor and there not in steps:
                steps[there] = steps[here] + 1
                queue.append(there)
    return steps


def assert_route(route, walls, start, end):
    """The route runs from start to end over floor, one step at a time, and never comes to a cell twice."""
    assert (tuple(route[0]), tuple(route[-1])) == (start, end)
    assert route.min() >= 0
    assert not walls[route[:, 1], route[:, 0]].any()
    assert (abs(np.diff(route, axis=0)).sum(1) == 1).all()
    assert len(set(map(tuple, route.tolist()))) == len(route)
