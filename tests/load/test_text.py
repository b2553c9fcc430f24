import io
import json
import textwrap

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from effort import lines_executed
from mazefill import InputError, solve
from shortcuts import load, plain_walls

WALLS = plain_walls(5, 5, seed=2).T  # openings left and right, where trimmed spaces matter
NUMBERS = WALLS.astype(int)


def written(wall="1", floor="0", between="", row="{}"):
    return "\n".join(row.format(between.join(wall if cell else floor for cell in cells)) for cells in WALLS)


def savetxt(**options):
    file = io.StringIO()
    np.savetxt(file, NUMBERS, **options)
    return file.getvalue()


LINE_FORMS = {
    "nothing between": written(),
    "spaces": written(between=" "),
    "commas": written(between=","),
    "commas and spaces": written(between=", ", row="{},"),
    "semicolons": written(between=";"),
    "tabs": written(between="\t"),
    "bars": written(between=" | ", row="| {} |"),
    "quoted": written('"1"', '"0"', ","),
    "decimals": written("1.0", "0.0", ","),
    "exponents": written("1E+00", "0E+00", ","),
    "decimal commas": written("1,00", "0,00", ";"),
    "savetxt": savetxt(header="10 by 10"),
    "booleans": written("TRUE", "FALSE", ","),
    "rows in braces": written(between=",", row="{{{}}}, // row"),
    "hash and spaces": written("#", " "),
    "hash, trimmed": "\n".join(map(str.rstrip, written("#", " ").splitlines())),
    "hash and dots": written("#", "."),
    "hash, spaced": written("#", ".", " "),
    "hash and spaces, spaced": written("#", " ", " "),
    "hash in a spreadsheet": written("#", "", ","),
    "hash and tabs": written("#", ".", "\t"),
    "hash in strings": written("#", " ", row='"{}",'),
    "blocks": written("█", " "),
    "a few full-width digits": written().replace("1", "１", 1).replace("0", "０", 1),
    "hanzi": written("田", "口"),
    "hanzi, spaced": written("田", "口", "\u3000"),
}
LITERALS = {
    "json": json.dumps(NUMBERS.tolist()),
    "json, indented": json.dumps({"maze": WALLS.tolist(), "start": [0, 1]}, indent=2),
    "python": f"maze = {WALLS.tolist()}  # 1 is wall",
    "python with comments": "maze = [\n" + written(between=", ", row="    [{}],  # row 1") + "\n]",
    "tuples": str(tuple(map(tuple, NUMBERS.tolist()))),
    "numpy str": str(NUMBERS),
    "numpy repr": repr(WALLS.astype(np.float32)),
    "numpy call": f"np.array({NUMBERS.tolist()})",
    "c": "int maze[11][11] = { /* 1 = wall */\n" + written(between=",", row="  {{{}}},") + "\n};\nint n = 10;",
    "java": "int[][] maze = {" + written(between=", ", row="{{ {} }}").replace("\n", ",\n") + "};",
    "characters": str([list(row) for row in written("#", " ").splitlines()]),
    "strings": "maze = [\n" + written("#", " ", row="    '{}',") + "\n]",
    "strings on one line": json.dumps(written("#", ".").splitlines()),
    "digit strings on one line": json.dumps(written().splitlines()),
    "long string": 'maze = """' + written("#", " ") + '"""',
    "long string of digits": "maze = '''\\\n" + written() + "'''",
    "template string": "const maze = `" + written("#", ".") + "`;",
    "matlab": "A = [" + written(between=" ").replace("\n", "; ") + "];",
}
HABITS = {
    "clean": lambda text: text,
    "byte-order mark": lambda text: "\ufeff" + text,
    "windows": lambda text: text.replace("\n", "\r\n") + "\r\n",
    "old mac": lambda text: text.replace("\n", "\r"),
    "title": lambda text: "Maze no. 1 (easy), 10 × 10\n" + text,
    "comment title": lambda text: "# 迷宫\n\n" + text + "\n\nMade in 2010.\n",
    "size line": lambda text: "11 11\n" + text,
    "empty rows": lambda text: "\n\n" + text.replace("\n", "\n\n", 2) + "\n,,,\n\n",
    "double spaced": lambda text: text.replace("\n", "\n\n"),
    "indented": lambda text: textwrap.indent(text, "    "),
    "tab indented": lambda text: textwrap.indent(text, "\t"),
    "trailing spaces": lambda text: text.replace("\n", "  \n"),
    "code fence": lambda text: f"```text\n{text}\n```",
}


@pytest.mark.parametrize("form", LINE_FORMS | LITERALS)
def test_every_form_gives_the_same_walls_however_it_is_saved(form):
    for name, habit in HABITS.items():
        maze = load(habit((LINE_FORMS | LITERALS)[form]).encode())
        assert maze.walls.tolist() == WALLS.tolist(), name
        assert maze.ends == (), name


@pytest.mark.parametrize("title", [b"BMW maze", b"P1", b"GIF", b"Irrgarten f\xfcr Kinder", b"### Maze ###", b"=" * 11])
def test_odd_titles(title):
    assert load(title + b"\n" + written("#", " ").encode()).walls.tolist() == WALLS.tolist()


@pytest.mark.parametrize(
    "text", ["####\nS..E\n####", "1,1,1,1\ns,0,0,e\n1,1,1,1", "[[1,1,1,1],['S',0,0,'E'],[1,1,1,1]]"]
)
def test_letters_state_the_ends(text):
    maze = load(text.encode())
    assert maze.ends == ((0, 1), (3, 1))
    assert not maze.walls[1].any()


@pytest.mark.parametrize(
    ("text", "ends"),
    [
        ("#####\n#S..#\n###.#", ((1, 1), (3, 2))),
        ("#####\n#E..#\n###.#", ((3, 2), (1, 1))),
        ("#S#####\n#......\n###.###", ((1, 0), (3, 2))),
        ("#S###\n#...#\n#####", ((1, 0), None)),
        ("#####\n#..E#\n#####", (None, (3, 1))),
    ],
)
def test_a_lone_letter_pairs_with_the_nearest_other_opening(text, ends):
    solution = solve(text)
    assert (solution.start, solution.end) == ends


@pytest.mark.parametrize("habit", HABITS)
def test_line_art(habit):
    art = "+--+--+\n   |  |\n+  +  +\n|\n+--+--+"
    blocks = "#######\n...#..#\n#..#..#\n#......\n#######"
    text = HABITS[habit](art).replace("11 11", "5 7")
    assert load(text.encode()).walls.tolist() == load(blocks.encode()).walls.tolist()


@pytest.mark.parametrize("row", ["     ", " ", ""])
def test_a_row_of_spaces_is_floor_however_many_were_trimmed(row):
    assert load(f"S #  \n{row}\n # #E".encode()).ends == ((0, 0), (4, 2))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("Title\n1111\n000\n1111", "Line 3 has 3 cells where the others have 4"),
        ("111\n0000\n1111", "Line 1 has 3 cells"),
        ("####\n...\n####", "Line 2 has 3 cells"),
        ("[[1,1,1],\n[0,0],[1,1,1]]", "Row 2 has 2 cells"),
        ("[[1,1,1],[0,0,0],[1,1", "never closed"),
        ("1" * 11 + "nan\n" + written(), "Line 1 holds 'nan'"),
        ("about 1,1,1\n0,0,0\n1,1,1", "Line 1 holds 'about 1'"),
        ("1,1,1,1\n0,0,0,0\n1,unknown,1,1", "Line 3 holds 'unknown'"),
        ("#DIV/0!,1,1,1\n0,0,0,0\n1,1,1,1", "Line 1 holds '#DIV/0!'"),
        ("1,1,1\n#N/A,0,0\n1,1,1", "Line 2 holds '#N/A'"),
        ("1 1 1\n0 0 0\n1 1 l", "Line 3 holds 'l'"),
        ("1 1 1\n0 O 0\n1 1 1", "Line 2 holds 'O'"),
        ("#####\n# \x1b #\n#####", r"Line 2 holds '\\x1b'"),
        ("1 1 7\n0 0 1\n1 1 1", "Line 1 holds '7'"),
        ("# mazefill matrix 2\n1 1 1\n0 2 0\n1 0 1", "Line 3 has a bridge without floor"),
        ("1 1 1\n0 0.5 0\n1 1 1", r"Line 2 holds '0\.5'"),
        ("1 1 1\n0 -1 0\n1 1 1", "Line 2 holds '-1'"),
        ("1,1,1\n0,,0\n1,1,1", "Line 2 has an empty cell in column 2"),
        ("Here it is: #.###\n#...#\n###.#", "Line 1 holds 'Here'"),
        ("#.###\n#...#\n###.#out", "Line 3 holds 'out'"),
        ("#####\nS S E\n#####", "S 2 times"),
        (written() + "\n\n" + written()[::-1], "Line 13 seems to begin a second maze"),
        ("# mazefill matrix 3\n1 1\n0 0", "later mazefill"),
        ("# mazefill matrix 1\n# size 2x3\n1 1\n0 0", "cut short"),
        ("# mazefill matrix 1\n# start 0,1\n# end 2,1\n1 1\n0 0", "outside the 2×2 matrix"),
    ],
)
def test_a_slip_is_named_and_never_guessed_at(text, message):
    with pytest.raises(InputError, match=message):
        load(text.encode())


def maze_or_input_error(data):
    try:
        maze = load(data)
    except InputError as error:
        assert str(error).endswith(".")
        return
    if isinstance(maze, np.ndarray):  # the bytes happened to be a picture
        return
    assert maze.walls.dtype == bool
    assert maze.walls.size and maze.walls.shape == maze.size[::-1]
    assert all(0 <= x < maze.size[0] and 0 <= y < maze.size[1] for x, y in maze.ends)


SEEDED = settings(derandomize=True, deadline=None, database=None, max_examples=300)
PIECES = [*"01#.SE田口＝ ,;\t\n\r[]{}()\"'/*x²٣", "true", "1.0", "# mazefill matrix 1\n", "# start 1,1\n", "# end "]


@SEEDED
@given(st.binary() | st.lists(st.sampled_from(PIECES), max_size=60).map("".join).map(str.encode))
def test_any_bytes_give_a_maze_or_an_input_error(data):
    maze_or_input_error(data)


@SEEDED
@given(st.sampled_from([*LINE_FORMS.values(), *LITERALS.values()]), st.integers(0, 400), st.integers(0, 40), st.text())
def test_any_damage_gives_a_maze_or_an_input_error(text, at, cut, inserted):
    maze_or_input_error((text[:at] + inserted + text[at + cut :]).encode())


def test_tens_of_thousands_of_empty_lines_between_rows():
    assert load(b"101\n101\n101\n\n" * 20_001).size == (3, 60_003)


@pytest.mark.parametrize("line", ["", " ", "\t", "---"])
@pytest.mark.parametrize("place", ["{0}{1}", "{1}{0}"])
def test_the_work_grows_no_faster_than_the_lines_round_a_maze(line, place):
    def work(count):
        maze, lines = lines_executed(load, place.format(f"{line}\n" * count, written("#", ".") + "\n").encode())
        assert maze.walls.tolist() == WALLS.tolist()
        return lines

    work(1)  # which compiles the patterns
    assert work(2000) < 5 * work(500)
