"""Texts that are easily misread give the right answer, or name what is unclear."""

import csv
import re
from pathlib import Path

import numpy as np
import pytest

from mazefill import InputError, solve
from shortcuts import plain_walls
from typed import hex_digits, micromouse, pyamaze, written

EXAMPLES = Path(__file__).parents[1] / "examples"
FAULTS = EXAMPLES / "text_faults"
OPEN = plain_walls(5, 4, seed=3)
CLOSED = np.pad(OPEN[1:-1, 1:-1], 1, constant_values=True)


@pytest.mark.parametrize(
    ("name", "squares"),
    [
        ("tabs.txt", 12),
        ("zero-wall-marked.txt", 3),
        ("rw-no-border.csv", 30),
        ("empty-row.txt", 12),
        ("art-length.txt", 6),
        ("hex-walls.txt", 30),
        ("cell-table.csv", 23),
        ("mouse-num.txt", 23),
    ],
)
def test_the_length_of_the_route(name, squares):
    solution = solve(FAULTS / name)
    assert (solution.status, solution.report().route_squares) == ("solved", squares)


@pytest.mark.parametrize("name", ["tabs-false-route.txt", "lost-indent.txt"])
def test_no_route_is_made_up(name):
    assert solve(FAULTS / name).status == "no-route"


def test_full_width_commas_and_brackets_are_commas_and_brackets():
    assert solve(FAULTS / "full-width-commas.txt").matrix.tolist() == solve(EXAMPLES / "walker.txt").matrix.tolist()
    text = str(OPEN.astype(int).tolist()).replace("[", "【").replace("]", "】").replace(", ", "、")
    assert solve(text + "\n").matrix.tolist() == OPEN.tolist()


def test_a_row_that_lost_a_character_is_refused_by_its_line():
    with pytest.raises(InputError, match="Line 3 has 8 cells where the others have 9"):
        solve(FAULTS / "ragged-solved.txt")


@pytest.mark.parametrize("change", [lambda row, x: row[:x] + row[x + 1 :], lambda row, x: row[: x + 1] + row[x:]])
def test_so_is_every_row_of_a_marked_maze_that_lost_or_gained_one(change):
    rows = written(CLOSED, "#", " ", {(1, 1): "S", (9, 7): "E"}).split("\n")
    for y, x in np.ndindex(CLOSED.shape):
        with pytest.raises(InputError, match=f"Line {y + 1} "):
            solve([*rows[:y], change(rows[y], x), *rows[y + 1 :]])


def test_no_verdict_rests_on_a_guess_at_wall_and_floor():
    solution = solve(FAULTS / "zero-wall.txt")
    assert solution.status not in ("solved", "no-route")
    assert "cannot tell whether 1 or 0 is wall" in solution.message
    either_way = solve("00S00\n11110\n00010\n01110\n00E00")
    assert (either_way.status, len(either_way.route), len(either_way.draft)) == ("unsure", 0, 9)
    assert solve(FAULTS / "zero-wall.txt", wall="0").status == "no-route"


def test_given_ends_show_what_is_floor():
    text = "1 0 0 0\n1 1 0 1\n0 1 0 0\n1 1 1 1"
    assert solve(text).status == "needs-ends"
    assert solve(text, (0, 0), (3, 3)).route.tolist() == [[0, 0], [0, 1], [1, 1], [1, 2], [1, 3], [2, 3], [3, 3]]


@pytest.mark.parametrize(
    "text",
    [
        "#######\n#S.#...\n#..#...\n#......\n#######",
        "S....\n.##..\n.....\n..#..\n.....",
        "#########\n....#....\n....#....\n.........\n....#....\n#########",
    ],
)
def test_no_cell_of_an_open_side_is_taken_for_an_end(text):
    solution = solve(text)
    assert (solution.status, solution.end) == ("needs-ends", None)


@pytest.mark.parametrize("cell", ["NaN", "None", "0.5", "#REF!"])
def test_a_message_quotes_the_whole_cell(cell):
    for y in 0, 4, 8:
        for between in ",", " ", "\t":
            with pytest.raises(InputError, match=f"Line {y + 1} holds '{cell}'"):
                solve(written(OPEN, "1", "0", {(4, y): cell}, between))


@pytest.mark.parametrize("x", [0, 4, 10])
def test_a_blank_cell_is_named_as_that(x):
    with pytest.raises(InputError, match=f"Line 4 has an empty cell in column {x + 1}"):
        solve(written(OPEN, "1", "0", {(x, 3): ""}, ","))


@pytest.mark.parametrize(("cols", "rows"), [(2, 2), (3, 2), (2, 4), (6, 1), (6, 5)])
def test_a_table_of_walls_has_a_row_and_a_column_for_each_line_of_walls(cols, rows):
    walls = np.pad(plain_walls(cols, rows, seed=1)[1:-1, 1:-1], 1, constant_values=True)
    forms = (
        hex_digits(walls),
        hex_digits(walls).lower(),
        hex_digits(walls, " ", "{}"),
        hex_digits(walls, ", ", "0x{:X}"),
    )
    for text in *forms, pyamaze(walls), "X,Y,N,E,S,W\n" + micromouse(walls).replace(" ", ","):
        assert solve(text + "\n").matrix.tolist() == walls.tolist(), text


def test_pyamazes_columns_are_known_by_their_names():
    table = list(csv.reader(pyamaze(CLOSED).split("\n")))
    for change in (
        (lambda row: row[::-1]),
        (lambda row: ["note", *row]),
        (lambda row: [re.sub("^(\\d)$", r"\1.0", f) for f in row]),
    ):
        assert solve([";".join(change(row)) for row in table]).matrix.tolist() == CLOSED.tolist()
    with pytest.raises(InputError, match="lacks one of the columns"):
        solve([";".join(row[:-1]) for row in table])


def test_the_ends_of_hex_digits_are_given_below_them_or_are_the_openings():
    assert solve(hex_digits(OPEN)).route.tolist() == solve(OPEN).route.tolist()
    assert solve(hex_digits(CLOSED)).status == "needs-ends"
    solution = solve(hex_digits(CLOSED) + "\n\n4,0\n1,3\nSWS")
    assert (solution.start, solution.end) == ((9, 1), (3, 7))


def test_a_contests_mouse_runs_from_the_corner_to_the_middle():
    walls = np.pad(plain_walls(16, 16, seed=1)[1:-1, 1:-1], 1, constant_values=True)
    walls[15:18, 15:18] = False
    solution = solve(micromouse(walls))
    assert solution.start == (1, 31) and set(solution.end) <= {15, 17}


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("9153\nAEBA\nC5C6", "Line 3 disagrees with a neighbouring cell"),
        ("9553\nA9A\nAAFA\nC456", "Line 2 is not a row of 4 hex digits"),
        (hex_digits(CLOSED) + "\n\n0,0\n5,3", "Line 7 puts an end outside"),
        (hex_digits(CLOSED).rsplit("\n", 1)[0], "lacks its first or its last row"),
        (pyamaze(CLOSED).rsplit("\n", 1)[0], "does not list each of them once"),
        (micromouse(CLOSED).replace("1 2 ", "1 2 1 ", 1), "Line 7 does not give a cell"),
    ],
)
def test_a_spoiled_table_of_walls_is_refused(text, message):
    with pytest.raises(InputError, match=message):
        solve(text)
