"""Slow and obvious versions of what the solvers do, and matrices to compare them on."""

import random
from collections import deque

import numpy as np

from shortcuts import plain_walls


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
        walls = plain_walls(cols, rows, seed, chance.choice([0, 0, 0.05, 0.3]))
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


def random_weave(seed, most=8):
    """Walls and bridges: a maze whose crossroads are bridges, or any matrix with bridges dropped on it anywhere."""
    chance = random.Random(seed)
    if seed % 2:
        walls = random_walls(seed // 2, most)
        places = floor_cells(walls)
    else:
        walls = plain_walls(chance.randint(3, most), chance.randint(3, most), seed, chance.choice([0.3, 0.6, 0.9]))
        floor = set(floor_cells(walls))
        places = [cell for cell in sorted(floor) if floor.issuperset(neighbours(cell))] or sorted(floor)
    share = chance.choice([0.05, 0.15, 0.4] if seed % 2 else [0.5, 1])
    chosen = chance.sample(places, max(int(share * len(places)), 1))
    return walls, np.array([(x, y, chance.randrange(2)) for x, y in chosen])


def passages(walls, bridges=()):
    """The graph of a weave: each (x, y, beneath a bridge) with the list of those that it leads to."""
    floor, upright = set(floor_cells(walls)), {(x, y): up for x, y, up in np.reshape(bridges, (-1, 3)).tolist()}

    def passage(cell, vertical):
        return (*cell, cell in upright and upright[cell] != vertical)

    graph = {(*cell, False): [] for cell in floor}
    for cell in floor:
        for near in floor.intersection(neighbours(cell)):
            graph.setdefault(passage(cell, near[0] == cell[0]), []).append(passage(near, near[0] == cell[0]))
    return graph


def woven_distances(walls, bridges, start):
    """A search on (cell, direction): the steps to each cell that can be reached, or to the top of each bridge."""
    floor, upright = set(floor_cells(walls)), {(x, y): up for x, y, up in bridges.tolist()}
    directions = [(0, 1), (1, 0), (0, -1), (-1, 0)]

    def on_top(cell, direction):
        return cell not in upright or upright[cell] == abs(direction[1])

    steps = {(start, direction): 0 for direction in directions if on_top(start, direction)}
    queue = deque(steps)
    while queue:
        cell, heading = state = queue.popleft()
        for dx, dy in [heading] if cell in upright else directions:
            if (ahead := ((cell[0] + dx, cell[1] + dy), (dx, dy)))[0] in floor and ahead not in steps:
                steps[ahead] = steps[state] + 1
                queue.append(ahead)
    return {cell: count for (cell, heading), count in reversed(steps.items()) if on_top(cell, heading)}


def assert_woven_route(route, walls, bridges, start, end):
    """The route walks the graph of the weave from the top of `start` to the top of `end`, and no passage twice."""
    graph, walked = passages(walls, bridges), [(*start, False)]
    assert tuple(route[0]) == start
    for cell in route[1:].tolist():
        (step,) = (near for near in graph[walked[-1]] if list(near[:2]) == cell)
        walked.append(step)
    assert walked[-1] == (*end, False)
    assert len(set(walked)) == len(walked)
