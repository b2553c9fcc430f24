"""Any maze, in any notation, with ordinary damage, gives the right answer or none, and never another."""

import random
import re
import textwrap
from collections import Counter

import numpy as np
import pytest
from scipy.ndimage import binary_dilation

from mazefill import InputError, solve
from shortcuts import plain_walls
from typed import boxes, hex_digits, line_art, micromouse, pyamaze, underscores, written


def characters(wall, floor, between=""):
    return lambda walls, marks: written(walls, wall, floor, marks, between)


def art(draw, wide=1):
    def typed(walls, marks):
        rows = [list(row.ljust(walls.shape[1] * wide)) for row in draw(walls).split("\n")]
        for (x, y), mark in marks.items():
            rows[y][x // 2 * (wide + 1) + (wide + 1) // 2] = mark
        return "\n".join("".join(row).rstrip() for row in rows)

    return typed


def literal(walls, marks):
    rows = written(walls, "1", "0", {cell: repr(mark) for cell, mark in marks.items()}, ", ").split("\n")
    return "maze = [\n" + "".join(f"    [{row}],\n" for row in rows) + "]"


# Each notation, and the layouts that it can show: with openings, marked, and marked with no outer wall.
ANY, WALLED = ("open", "marked", "bare"), ("open", "marked")
NOTATIONS = {
    **{pair: (characters(*pair), ANY) for pair in ["# ", "#.", "10", "01", "XO", "WR", "█ ", "⬛⬜", "* "]},
    **{f"{a}{c}{b}": (characters(a, b, c), ANY) for a, c, b in ["1 0", "0 1", "1,0", "0;1", "1\t0", "W,R", "# ."]},
    "spreadsheet": (characters("#", "", ","), ANY),
    "spreadsheet, tabs": (characters("X", "", "\t"), WALLED),
    "spaced": (characters("#", " ", " "), WALLED),
    "255": (characters("255", "0", " "), ANY),
    "literal": (literal, ANY),
    **{f"art {n}": (art(lambda walls, n=n: line_art(walls, wide=n), n), WALLED) for n in (1, 2, 3)},
    "boxes": (art(lambda walls: "\n".join(boxes(walls))), WALLED),
    "blocks": (lambda walls, _: written(walls, "██", "  "), ("open",)),
    "underscores": (lambda walls, _: underscores(walls, post="_"), ("open",)),
    "underscores, wide": (lambda walls, _: underscores(walls, 2), ("open",)),
    "hex": (lambda walls, marks: hex_digits(walls) + "\n\n0,0\n{},{}".format(*np.array(max(marks)) // 2), ("marked",)),
    "pyamaze": (lambda walls, _: pyamaze(walls), ("marked",)),
    "micromouse": (lambda walls, _: micromouse(walls), ("marked",)),
}


def each_line(change):
    return lambda text, _: "\n".join(map(change, text.split("\n")))


def one_line(change):
    def damaged(text, rng):
        lines = text.split("\n")
        y = rng.choice([y for y, line in enumerate(lines) if line.strip()])
        lines[y] = change(lines[y], rng.randrange(len(lines[y])))
        return "\n".join(lines)

    return damaged


def with_tabs(line, stop):
    """As an editor saves it that turns spaces into tabs."""
    return "".join(
        re.sub("  +$", "\t", part) if len(part) == stop else part for part in re.findall(f".{{1,{stop}}}", line)
    )


HARMLESS = {
    "clean": lambda text, _: text,
    "trimmed": each_line(lambda line: line.rstrip(" ")),
    "titled": lambda text, _: f"# my maze\nMaze 1 (easy)\n\n{text}\n\nGood luck!\n",
    "indented": lambda text, _: textwrap.indent(text, "  "),
    "full width": lambda text, _: text.replace(",", "，").replace("[", "［").replace("]", "］"),
}
DAMAGE = {
    "lost": one_line(lambda line, x: line[:x] + line[x + 1 :]),
    "gained": one_line(lambda line, x: line[: x + 1] + line[x:]),
    "gained a space": one_line(lambda line, x: line[:x] + " " + line[x:]),
    "empty line": one_line(lambda line, _: line + "\n"),
    "lost indent": lambda text, _: textwrap.indent(text, "  ").strip(),
    "tabs of 8": each_line(lambda line: with_tabs(line, 8)),
    "tabs of 4": each_line(lambda line: with_tabs(line, 4)),
}


def squares(walls, start, end):
    """The cells at odd places on a shortest route, or None if there is no route."""
    reached, steps = np.zeros_like(walls), 0
    reached[start[::-1]] = True
    while not reached[end[::-1]]:
        if ((wider := binary_dilation(reached) & ~walls) == reached).all():
            return None
        reached, steps = wider, steps + 1
    return (steps + 1 + (sum(start) % 2 == 0)) // 2


def case(name, rng):
    """A maze's text, and the length of its route."""
    write, layouts = NOTATIONS[name]
    layout, cols, rows = rng.choice(layouts), rng.randint(3, 9), rng.randint(3, 9)
    walls = plain_walls(cols, rows, rng.randrange(10**6), rng.choice([0, 0, 0.1]))
    if layout == "open" and rng.random() < 0.5:
        walls = walls.T.copy()
    if rng.random() < 0.3:
        y, x = rng.choice([(y, x) for y, x in (np.argwhere(~walls[1:-1, 1:-1]) + 1).tolist() if (x + y) % 2])
        walls[y, x] = True
    if layout == "open":
        first, last = [
            (x, y) for y, x in np.argwhere(~walls & np.pad(np.zeros_like(walls[2:, 2:]), 1, constant_values=1))
        ]
        return write(walls, {}), squares(walls, first, last)
    walls, first, last = np.pad(walls[1:-1, 1:-1], 1, constant_values=True), (1, 1), (2 * cols - 1, 2 * rows - 1)
    if layout == "bare":
        return write(walls[1:-1, 1:-1], {(0, 0): "S", (2 * cols - 2, 2 * rows - 2): "E"}), squares(walls, first, last)
    return write(walls, {first: "S", last: "E"}), squares(walls, first, last)


def outcome(text, length):
    """Whether the answer is right, withheld or wrong."""
    try:
        solution = solve(text)
    except InputError:
        return "withheld"
    if solution.status not in ("solved", "no-route"):
        return "withheld"
    found = solution.report().route_squares if solution.status == "solved" else None
    return "right" if found == length else "wrong"


@pytest.mark.parametrize("name", NOTATIONS)
def test_harmless_habits_leave_the_answer_as_it_is(name):
    rng, outcomes = random.Random(name), Counter()
    for habit in [*HARMLESS.values()] * 3:
        text, length = case(name, rng)
        result = outcome(text := habit(text, rng), length)
        assert result != "wrong", text
        outcomes[result] += 1
    assert outcomes["right"] >= 12  # a small maze in 0 and 1 may fit both ways round


@pytest.mark.parametrize("name", NOTATIONS)
def test_damage_never_gives_another_answer(name):
    rng = random.Random(name)
    for damage in [*DAMAGE.values()] * 4:
        if damage is DAMAGE["lost"] and name.startswith("spreadsheet"):
            continue  # a cell that lost its character is floor, in a maze as good as the first
        text, length = case(name, rng)
        text = rng.choice([*HARMLESS.values()])(damage(text, rng), rng)
        if not re.search("(?m)^ *[SE]$", text):  # a mark alone on its line has no wall to show that it has moved
            assert outcome(text, length) != "wrong", text
