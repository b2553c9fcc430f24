"""Mazes as people and programs type them."""

import numpy as np


def written(walls, wall, floor, marks=None, between=""):
    rows = [[wall if cell else floor for cell in row] for row in walls]
    for (x, y), mark in (marks or {}).items():
        rows[y][x] = mark
    return "\n".join(between.join(row) for row in rows)


def line_art(walls, post="+", level="-", upright="|", wide=1):
    def symbol(x, y):
        return (" " if not walls[y, x] else level if x % 2 else upright if y % 2 else post) * (wide if x % 2 else 1)

    return "\n".join("".join(symbol(x, y) for x in range(walls.shape[1])).rstrip() for y in range(len(walls)))


def boxes(walls, pieces=" ╵╶└╷│┌├╴┘─┴┐┤┬┼"):
    around = np.pad(walls, 1).astype(int)
    arms = (around[:-2, 1:-1] + 2 * around[1:-1, 2:] + 4 * around[2:, 1:-1] + 8 * around[1:-1, :-2]) * walls
    return ["".join(pieces[piece] for piece in row) for row in arms]


def underscores(walls, wide=1, post=" "):
    def symbol(x, y):
        return ("_" if walls[y + 1, x] else " ") * wide if x % 2 else "|" if y > 0 and walls[y, x] else post

    return "\n".join(
        "".join(symbol(x, y) for x in range(walls.shape[1])).rstrip() for y in range(-1, len(walls) - 1, 2)
    )


def sides(walls):
    """For each cell by rows: its column, its row, and 1 for a wall to the north, east, south and west."""
    return [
        (x // 2, y // 2, *map(int, (walls[y - 1, x], walls[y, x + 1], walls[y + 1, x], walls[y, x - 1])))
        for y in range(1, len(walls), 2)
        for x in range(1, walls.shape[1], 2)
    ]


def hex_digits(walls, between="", digit="{:X}"):
    digits = np.reshape(
        [digit.format(n + 2 * e + 4 * s + 8 * w) for *_, n, e, s, w in sides(walls)], (len(walls) // 2, -1)
    )
    return "\n".join(map(between.join, digits))


def pyamaze(walls):
    rows = [f'"({y + 1}, {x + 1})",{1 - e},{1 - w},{1 - n},{1 - s}' for x, y, n, e, s, w in sorted(sides(walls))]
    return "\n".join(["  cell  ,E,W,N,S", *rows])


def micromouse(walls):
    rows = sorted((x, len(walls) // 2 - 1 - y, *four) for x, y, *four in sides(walls))
    return "\n".join(" ".join(map(str, row)) for row in rows)
