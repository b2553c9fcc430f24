"""One rule reads any text maze: the block of rows, its outer wall, and the characters that stand once."""

import json
from pathlib import Path

import numpy as np
import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from mazefill import InputError, solve
from mazefill.load import open_document
from shortcuts import plain_walls
from typed import boxes, line_art, underscores, written

EXAMPLES = Path(__file__).parents[1] / "examples" / "text"
CASES = {case["file"]: case for case in json.loads((EXAMPLES / "cases.json").read_text(encoding="utf-8"))}

OPEN = plain_walls(7, 5, seed=4)
CLOSED = np.pad(OPEN[1:-1, 1:-1], 1, constant_values=True)
FIRST, LAST = (1, 1), (13, 9)


@pytest.mark.parametrize("name", CASES)
def test_the_examples(name):
    case = CASES[name]
    solution = solve(EXAMPLES / name, *(case["ends"] if case["args"] else ()))
    assert solution.status == "solved"
    if case["cells"]:
        assert ([list(solution.start), list(solution.end)], len(solution.route)) == (case["ends"], case["cells"])
    else:
        assert solution.report().dead_ends == case["dead_ends"]


PAIRS = [
    *(
        tuple(pair)
        for pair in ["X ", "X.", "XO", "OX", "x-", "* ", "*.", "W ", "WP", "wc", "@.", "% ", "+ ", "+.", "= "]
    ),
    *(
        tuple(pair)
        for pair in [
            "#-",
            "+-",
            "WE",
            "#_",
            "#0",
            "#o",
            "1 ",
            "1.",
            "01",
            "12",
            "21",
            "90",
            "X0",
            ". ",
            ".#",
            "/ ",
            "$ ",
        ]
    ),
    *(tuple(pair) for pair in ["█░", "▓░", "■□", "▒ ", "⬛⬜", "⬜⬛", "🧱🟩", "🌲🟫", "墙路", "墙\u3000"]),
    ("◼️", "◻️"),
    ("👩\u200d🚒", "⬜"),
]
HABITS = [
    lambda text: text,
    lambda text: f"Maze 7, by Ada\n{'=' * 14}\n11 15\n\n{text}\n\nLegend: walls and paths.\n",
    lambda text: "\r\n".join("  " + line.rstrip() for line in text.split("\n")),
    lambda text: "maze = [\n" + "".join(f'    "{line}",\n' for line in text.split("\n")) + "]",
]


@pytest.mark.parametrize(("wall", "floor"), PAIRS)
def test_any_two_characters(wall, floor):
    for habit in HABITS:
        for between in "", " ", ",":
            if between == "," and habit is HABITS[-1]:
                continue
            for walls, marks in (OPEN, {}), (CLOSED, {FIRST: "A", LAST: "B"}):
                text = habit(written(walls, wall, floor, marks, between))
                solution = solve(text)
                assert solution.matrix.tolist() == walls.tolist(), text
                assert (solution.start, solution.end) == (tuple(marks) or ((1, 0), (13, 10))), text


@pytest.mark.parametrize(("wall", "floor"), [("255", "0"), ("0", "255"), ("-1", "0"), ("-1", "1"), ("wall", "path")])
def test_long_numbers_and_words(wall, floor):
    solution = solve(written(OPEN, wall, floor, between=", "))
    assert solution.matrix.tolist() == OPEN.tolist()
    assert f"I took {wall} for wall" in solution.message


@pytest.mark.parametrize(
    "marks", ["SE", "se", "SG", "SF", "ST", "AB", "ab", "23", "@$", "PX", "P.", "MC", "🐭🧀", "oo", "aA"]
)
def test_characters_that_stand_once_are_the_ends(marks):
    solution = solve(written(CLOSED, "#", " ", {FIRST: marks[0], LAST: marks[1]}))
    assert (solution.status, solution.start, solution.end) == ("solved", FIRST, LAST)


@pytest.mark.parametrize("marks", ["SE", "AB", "23", "@$", "P.", "🐭🧀"])
def test_the_start_need_not_come_first(marks):
    assert solve(written(CLOSED, "#", " ", {LAST: marks[0], FIRST: marks[1]})).start == LAST


def test_digits_mark_the_ends_of_a_matrix():
    assert solve(written(CLOSED, "1", "0", {LAST: "2", FIRST: "3"}, " ")).start == LAST
    assert solve(written(OPEN, "1", "0", {(1, 0): "2", (13, 10): "9"}, ",")).end == (13, 10)


@pytest.mark.parametrize(
    "text",
    [
        line_art(OPEN),
        line_art(OPEN, "o"),
        line_art(OPEN, "*", "="),
        line_art(OPEN, ".", "-", ":"),
        line_art(OPEN, "+", "—"),
        line_art(OPEN, ".", "_"),
        "\n".join(boxes(OPEN)),
        "\n".join(boxes(OPEN, " ║═╚║║╔╠═╝═╩╗╣╦╬")),
        "\n".join(row[::2] for row in boxes(OPEN)[::2]),
        "\n".join(boxes(OPEN)[::2]),
        underscores(OPEN),
        underscores(OPEN, post="_"),
        underscores(OPEN, post="."),
        "\n".join("".join(" ▀▄█"[i] for i in a + 2 * b) for a, b in np.pad(OPEN, [(0, 1), (0, 0)]).reshape(-1, 2, 15)),
    ],
)
def test_line_drawings(text):
    for habit in HABITS[:3]:
        assert solve(habit(text)).matrix.tolist() == OPEN.tolist(), habit(text)


@pytest.mark.parametrize(
    "text",
    [
        line_art(OPEN, wide=3),
        underscores(OPEN, wide=2),
        written(OPEN, "██", "  "),
        line_art(OPEN, " ", wide=3),
        line_art(OPEN, level="_", wide=2),
        line_art(OPEN, level="—", wide=2),
        written(OPEN, "[X]", "[ ]"),
        written(OPEN, "0", " "),
        written(OPEN, "[]", "  "),
        written(OPEN, "🧱", "  "),
        written(OPEN, "##", "..", {(1, 0): "SS", (13, 10): "EE"}),
        written(OPEN, "██", "  ", {(1, 0): "🐭", (13, 10): "🧀"}),
    ],
)
def test_cells_wider_than_a_character(text):
    report, expected = solve(text).report(), solve(OPEN).report()
    assert (report.dead_ends, report.unique) == (expected.dead_ends, True)


@pytest.mark.parametrize(
    "line", ["> {}", " * {}", "// {}", '  - "{}"', 'list("{}"),', 'rows.append("{}")', '"{}\\n" +', "m[7] = '{}';"]
)
def test_what_stands_round_every_row_is_passed_over(line):
    for wall, floor in "# ", "10":
        text = "\n".join(map(line.format, written(OPEN, wall, floor).split("\n")))
        assert solve(text).matrix.tolist() == OPEN.tolist(), text


@pytest.mark.parametrize("line", ["maze.append({row})", "m[{y}] = {row};", "maze += [{row}]", "Row {y}: {row}"])
def test_a_list_in_each_statement_is_a_row(line):
    for rows in OPEN.astype(int), np.where(OPEN, "#", " "):
        text = "maze = []\n" + "\n".join(line.format(y=y, row=row) for y, row in enumerate(rows.tolist()))
        assert solve(text).matrix.tolist() == OPEN.tolist(), text


def test_what_a_program_printed():
    for text in str(np.where(OPEN, "#", " ")), written(OPEN, "\x1b[1;31m#\x1b[0m", " "):
        assert solve(text).matrix.tolist() == OPEN.tolist(), text


def test_a_mark_in_place_of_one_of_two_underscores_leaves_the_wall_whole():
    solution = solve(" ________\n|S_   |  |\n|E_______|")
    assert (solution.matrix[2, :4].all(), solution.report().loops) == (True, 0)


@pytest.mark.parametrize(("left", "right"), [("-> ", " ->"), ("Start ", " End"), ("→", "→"), ("", "   # is wall")])
def test_labels_beside_the_rows_are_passed_over(left, right):
    rows = [" " * len(left) + row for row in written(OPEN.T, "#", " ").split("\n")]
    rows[0], rows[1], rows[-2] = rows[0] + right, left + rows[1][len(left) :], rows[-2] + right
    assert solve("\n".join(rows)).matrix.tolist() == OPEN.T.tolist()


def test_with_no_outer_wall_the_floor_is_what_the_ends_stand_on():
    lake = np.array([list(row) for row in ["SFFF", "FHFH", "FFFH", "HFFG"]], "S1")
    assert (len(solve(lake).route), "took H for wall" in solve(lake).message) == (7, True)
    wider = ["SFFFFFFF", "FFFFFFFF", "FFFHFFFF", "FFFFFHFF", "FFFHFFFF", "FHHFFFHF", "FHFFHFHF", "FFFHFFFG"]
    assert (len(solve(wider).route), "took H for wall" in solve(wider).message) == (15, True)


def test_a_room_may_be_framed_by_dashes_and_bars():
    solution = solve("-------\n|@..|.|\n|.|...|\n|.|.|>|\n-------")
    assert (solution.start, solution.end, len(solution.route)) == ((1, 1), (5, 3), 7)


@pytest.mark.parametrize("seed", range(6))
def test_marks_among_emoji_whose_floor_is_two_spaces(seed):
    walls = np.pad(plain_walls(7, 5, seed)[1:-1, 1:-1], 1, constant_values=True)
    for habit in HABITS:
        solution = solve(habit(written(walls, "🧱", "  ", {FIRST: "🐭", LAST: "🧀"})))
        assert (solution.matrix.tolist(), solution.start, solution.end) == (walls.tolist(), FIRST, LAST)


def test_a_tables_row_and_column_numbers_are_passed_over():
    rows = written(OPEN, "1", "0", between=",").split("\n")
    table = ",".join(["", *map(str, range(15))]) + "".join(f"\n{y},{row}" for y, row in enumerate(rows))
    assert solve(table).matrix.tolist() == OPEN.tolist()
    rows = written(OPEN.T, "#", " ").split("\n")
    ruled = "   01234567890" + "".join(f"\n{y:2} {row}" for y, row in enumerate(rows))
    assert solve(ruled).matrix.tolist() == OPEN.T.tolist()


@pytest.mark.parametrize("extras", ["abcABC", "esES", "1234", ">>v^", ">", "7", "~~~~", "aAbB"])
def test_keys_digits_and_slopes_are_floor(extras):
    cells = [(x, y) for y in (3, 5) for x in (3, 5, 7)]
    solution = solve(written(OPEN, "#", ".", dict(zip(cells, extras, strict=False))))
    assert solution.route.tolist() == solve(OPEN).route.tolist()
    assert "ignored" in solution.message


def test_a_floor_of_digits_and_walls_of_bars():
    costs = {(x, y): str((x * y + x) % 9 + 1) for y, x in np.argwhere(~OPEN).tolist()}
    for text in written(OPEN, "#", ".", costs), written(OPEN, "|", " "):
        assert solve(text).route.tolist() == solve(OPEN).route.tolist()


def test_s_and_e_are_the_ends_among_keys():
    solution = solve(written(CLOSED, "#", ".", {FIRST: "S", LAST: "E", (3, 3): "k", (5, 5): "D", (7, 7): "7"}))
    assert (solution.start, solution.end) == (FIRST, LAST)


def test_no_key_is_made_the_end():
    solution = solve(written(CLOSED, "#", ".", {FIRST: "@", (3, 3): "a", (5, 5): "A", (7, 7): "b", (9, 9): "B"}))
    assert (solution.status, solution.start) == ("needs-ends", FIRST)


@pytest.mark.parametrize("goal", "GE$.")
def test_of_several_goals_the_nearest_by_walking_counts(goal):
    solution = solve(f"#######\n#S#{goal}  #\n# ### #\n#    {goal}#\n#######")
    assert (solution.end, "nearest" in solution.message) == ((5, 3), True)


def test_a_lone_start_in_a_closed_maze_is_kept():
    text = written(CLOSED, "#", " ", {FIRST: "S"})
    assert (solve(text).status, solve(text).start) == ("needs-ends", FIRST)
    assert solve(text, end=LAST).route.tolist() == solve(CLOSED, FIRST, LAST).route.tolist()


def test_zero_is_wall_where_the_outer_wall_says_so():
    for name in "zero-is-wall.txt", "one-is-floor.txt":
        solution = solve(EXAMPLES / name)
        assert (solution.status, "I took 0 for wall" in solution.message) == ("solved", True)
    assert solve(~OPEN).matrix.tolist() == (~OPEN).tolist()  # but never in an array


@given(st.integers(4, 9), st.integers(4, 9), st.integers(0, 999), st.sampled_from([0, 0.15]))
def test_a_border_of_zeros_may_be_a_wall_a_margin_or_floor(cols, rows, seed, loops):
    walls = plain_walls(cols, rows, seed, loops)
    assert solve(written(walls, "0", "1")).matrix.tolist() == walls.tolist()
    for margin in 1, 2:
        assert len(solve(written(np.pad(walls, margin), "1", "0")).route) == len(solve(walls).route)
    if len(solve(walls[1:-1, 1:-1]).candidates) > 2:
        assert solve(written(walls[1:-1, 1:-1], "1", "0")).matrix.tolist() == walls[1:-1, 1:-1].tolist()


@given(st.integers(3, 7), st.integers(3, 7), st.integers(0, 999), st.sampled_from([0, 0.15]))
def test_marks_tell_a_closed_wall_of_zeros_from_a_margin(cols, rows, seed, loops):
    walls = np.pad(plain_walls(cols, rows, seed, loops)[1:-1, 1:-1], 1, constant_values=True)
    for wall, floor, margin in ("0", "1", 0), ("1", "0", 1):
        marks = {(1 + margin, 1 + margin): "S", (2 * cols - 1 + margin, 2 * rows - 1 + margin): "E"}
        text = written(np.pad(walls, margin), wall, floor, marks)
        assert solve(text).matrix.tolist() == np.pad(walls, margin).tolist(), text


@given(st.integers(3, 7), st.integers(3, 7), st.integers(0, 9999))
@example(5, 4, 56)
def test_a_marked_maze_may_lack_its_outer_wall(cols, rows, seed):
    walls = plain_walls(cols, rows, seed)[1:-1, 1:-1]
    for wall, floor in "#.", "10":
        text = written(walls, wall, floor, {(2, 0): "S", (2, len(walls) - 1): "E"})
        solution = solve(text)
        if solution.status == "unsure":  # a small maze in digits may be as good a maze the other way round
            assert wall == "1" and cols + rows < 9, text
            solution = solve(text, wall=wall)
        assert (solution.status, solution.matrix.tolist()) == ("solved", walls.tolist()), text


@pytest.mark.xfail(strict=True, reason="it is as good a maze with wall and floor swapped, so the wall is asked for")
def test_a_small_marked_maze_in_digits_needs_no_word_on_its_wall():
    walls = plain_walls(3, 3, 2438)[1:-1, 1:-1]
    solution = solve(written(walls, "1", "0", {(2, 0): "S", (2, len(walls) - 1): "E"}))
    assert (solution.status, solution.matrix.tolist()) == ("solved", walls.tolist())


def test_ones_stay_wall_in_a_small_maze_without_its_outer_wall_and_in_a_field():
    small = "010000000 011101110 000101010 110101010 000100010 011111110 000000000"
    field = "00000000 01101110 00001110 01110100 01011110 01011010 00000000"
    for rows in small.split(), field.split():
        assert written(solve(rows).matrix, "1", "0").split() == rows


def test_a_start_in_the_margin_leaves_the_wall_as_it_is():
    text = written(np.pad(OPEN, 1), "1", "0", {(16, 1): "S", (4, 4): "E"})
    assert solve(text).matrix.tolist() == np.pad(OPEN, 1).tolist()


def test_a_wall_of_zeros_with_no_way_through_is_not_walked_along():
    walls = OPEN.copy()
    walls[tuple(solve(OPEN).route[12, ::-1])] = True
    solution = solve(written(walls, "0", "1"))
    assert (solution.status, "took 0 for wall" in solution.message) == ("no-route", True)


def test_a_small_maze_with_walls_of_zeros_is_not_solved_along_them():
    assert len(solve("0000000\n0S11110\n0100010\n01110E0\n0000000").route) == 7


def test_where_it_cannot_be_told_that_is_said_and_wall_settles_it():
    text = "1 1 0 0\n0 1 0 1\n0 1 1 1"
    assert "cannot tell" in solve(text).message
    page = open_document(text).page(1)
    assert (page.wall, page.other_wall) == ("1", "0")
    solution = solve(text, (0, 0), (3, 1), wall="0")
    assert (len(solution.route), "cannot tell" in solution.message) == (7, False)
    with pytest.raises(InputError, match="none of the characters given"):
        solve(text, wall="#")
    with pytest.raises(InputError, match="for a text maze"):
        solve(OPEN, wall="0")


def test_wall_may_name_a_second_kind_of_wall():
    text = "#####\nS ~ E\n#~# #\n#####"
    assert (solve(text).status, solve(text, wall="#~").status) == ("solved", "no-route")


def test_trees_are_wall_in_a_moving_ai_map():
    text = "type octile\nheight 3\nwidth 5\nmap\n@@@@@\n..T..\n@@@@@"
    assert solve(text).status == "no-route"


@pytest.mark.parametrize(
    "text",
    [
        "Dear diary,\nnothing today.\nNor tomorrow, I fear.\nYours, Ada",
        "name,age,town\nAda,36,London\nAlan,41,Wilmslow\nGrace,85,Arlington",
        "def f(x):\n    if x:\n        return 1\n    else:\n        return 0\n",
        "12.5 13.1 17.2\n11.9 14.4 18.0\n12.2 13.8 16.6",
        "eggs\nmilk\nrice\nsalt\n",
    ],
)
def test_other_text_is_no_maze(text):
    with pytest.raises(InputError):
        solve(text)


@pytest.mark.parametrize("text", ["1", "true", "0 1", "#", "10\n01", "hello"])
def test_a_pasted_scrap_is_no_maze(text):
    with pytest.raises(InputError):
        open_document(text.encode(), pasted=True)


@pytest.mark.parametrize("name", [name for name in CASES if not CASES[name]["args"]])
def test_a_route_in_the_mazes_own_notation_changes_only_floor_and_loads_back(name):
    solution, typed = solve(EXAMPLES / name), (EXAMPLES / name).read_text(encoding="utf-8")
    drawn = solution.document.page(1).text.spelling.with_route(solution.route)
    lines = zip(typed.splitlines(), drawn.replace("\u0332", "").splitlines(), strict=True)
    changes = {pair for before, after in lines for pair in zip(before, after, strict=False) if pair[0] != pair[1]}
    assert changes and {before for before, _ in changes} <= set(" .1⬜_") and len({after for _, after in changes}) == 1
    assert solve(drawn).route.tolist() == solution.route.tolist()
