import io
import json
import os
import subprocess
import sys
import time
from importlib.metadata import version
from pathlib import Path

import pytest
from PIL import Image

import mazefill
from mazefill import site
from mazefill.cli import console
from mazefill.model.progress import stage

pytestmark = pytest.mark.native

EXAMPLES = Path(__file__).parents[1] / "examples"
EXPECTED = (EXAMPLES / "walker.expected.txt").read_text(encoding="utf-8")


def test_a_small_text_maze_prints_a_sentence_the_map_and_the_route(run):
    code, out, err = run("solve walker.txt --start 0,2")
    sentence, _, maps = out.partition("\n")
    assert (code, maps, err) == (0, EXPECTED, "")
    assert sentence.startswith("Solved")


@pytest.mark.parametrize(
    ("name", "start", "end", "cells"),
    [
        ("walker.txt", [0, 2], [7, 8], 14),
        ("loop-trap.txt", [0, 1], [5, 5], 12),
        ("regular-601x401.png", [0, 201], [600, 201], 30865),
    ],
)
def test_the_examples_give_their_answers(run, name, start, end, cells):
    code, out, _ = run("solve --json", name)
    answer = json.loads(out)
    assert (code, answer["file"], answer["start"], answer["end"], len(answer["route"])) == (0, name, start, end, cells)


@pytest.mark.parametrize("method", ["bricks", "WAND"])
def test_other_methods(run, method):
    route = json.loads(run("solve loop-trap.txt --json --method", method)[1])["route"]
    assert route == mazefill.solve("loop-trap.txt", method=method.lower()).route.tolist()


def test_the_report_is_printed_or_added_to_the_json(run):
    report = mazefill.solve("loop-trap.txt").report()
    assert str(report) in run("solve loop-trap.txt --report")[1]
    assert json.loads(run("solve loop-trap.txt --report --json")[1])["report"]["route_length"] == 12


def test_one_bad_file_does_not_stop_a_batch(run):
    Path("blocked.txt").write_text("111\n010\n111")
    Path("empty.png").touch()
    code, out, err = run("solve --json empty.png blocked.txt . missing walker.txt")
    statuses = [json.loads(line)["status"] for line in out.splitlines()]
    assert (code, statuses, err) == (2, ["error", "no-route", "error", "error", "solved"], "")
    assert run("solve blocked.txt walker.txt")[0] == 1
    code, out, err = run("solve empty.png walker.txt")
    assert (code, out[:12]) == (2, "walker.txt: ")
    assert err.startswith("mazefill: empty.png: The file is empty.")


@pytest.mark.parametrize(("fault", "words"), [(MemoryError, "not enough memory"), (KeyError, "fault in mazefill")])
def test_a_failure_inside_is_one_files_error(run, monkeypatch, fault, words):
    def fail(*_):
        raise fault

    monkeypatch.setattr("mazefill.cli.solve.solve_document", fail)
    code, _, err = run("solve walker.txt loop-trap.txt")
    assert (code, err.count(words)) == (2, 2)


def test_unclear_ends_list_the_candidates(run):
    Path("three.txt").write_text("11011\n00000\n11111")
    code, out, _ = run("solve three.txt")
    assert code == 1
    assert "--start X,Y" in out
    assert {"2,0", "0,1", "4,1"} <= set(out.split())


@pytest.mark.parametrize(
    ("ends", "cause"),
    [
        ("--start 99,2", "outside"),
        ("--start -1,2", "outside"),
        ("--start 0,2 --end 0,2", "same place"),
        *((f"--end {text}", "not a point") for text in ("3", "a,b", "1,2,3", "nan,1", "1e999,1", ",")),
    ],
)
def test_bad_ends(run, ends, cause):
    code, out, err = run(f"solve walker.txt {ends}")
    assert (code, out) == (2, "")
    assert cause in err
    code, out, _ = run(f"solve walker.txt {ends} --json")
    assert code == 2
    assert cause in json.loads(out)["message"]


@pytest.mark.parametrize("point", ["(2, 4)", "2 4", "2.0;4"])
def test_points_as_people_type_them(run, point):
    assert json.loads(run("solve walker.txt --json --end 7,8 --start", point)[1])["start"] == [2, 4]


@pytest.mark.parametrize("name", ["walker.txt", "regular-601x401.png"])
def test_a_dash_reads_standard_input(run, monkeypatch, name):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(Path(name).read_bytes())))
    assert json.loads(run("solve --json -")[1]) == json.loads(run("solve --json", name)[1]) | {"file": "-"}


def test_a_pattern_that_the_shell_left_is_expanded(run):
    Path("[a] 1.txt").write_text("101\n101")
    assert [json.loads(line)["file"] for line in run("solve --json", "*p.txt", "[a] ?.txt")[1].splitlines()] == [
        "loop-trap.txt",
        "[a] 1.txt",
    ]
    assert "no such file" in run("solve *.gif")[2]


def test_the_route_in_the_inputs_own_notation(run):
    Path("own.txt").write_text("X X X X X\nA O O O X\nX O X O B\nX X X X X\n")
    drawn = "X X X X X\nA * * * X\nX O X * B\nX X X X X\n"
    assert run("solve own.txt --style same -o out.txt")[1].partition("\n")[2] == drawn == Path("out.txt").read_text()
    assert "田" in run("solve own.txt")[1]


def test_wall_settles_what_cannot_be_told(run):
    Path("open.txt").write_text("--..\n.-.-\n.---")
    assert "--wall" in run("solve open.txt")[1]
    assert run("solve open.txt --start 0,0 --end 3,1 --wall .")[0] == 0
    assert json.loads(run("solve open.txt --json --start 3,0 --end 2,1 --wall -|")[1])["route"] == [
        [3, 0],
        [2, 0],
        [2, 1],
    ]
    assert run("solve open.txt --wall", "")[0] == 2


def test_the_version(run):
    assert run("--version") == (0, f"mazefill {version('mazefill')}\n", "")


def test_a_name_cannot_command_the_terminal_or_break_the_json(run):
    name = '\x1b[2J"<b>\n.txt'
    assert "\x1b" not in run("solve", name)[2]
    assert json.loads(run("solve --json", name)[1])["file"] == name


def test_the_output_is_chosen_by_its_extension(run):
    for name in "out.txt", "out.PNG", "out.svg", "out.json":
        assert run("solve walker.txt -o", name)[0] == 0
    assert Path("out.txt").read_text(encoding="utf-8") == EXPECTED
    assert Path("out.PNG").read_bytes().startswith(b"\x89PNG")
    assert "<polyline" in Path("out.svg").read_text()
    assert len(json.loads(Path("out.json").read_text())["route"]) == 14


def test_text_output_keeps_the_ends_that_were_given(run):
    run("solve walker.txt --start 11,4 --end 1,6 -o out.txt")
    answer = json.loads(run("solve out.txt --json")[1])
    assert (answer["start"], answer["end"]) == ([11, 4], [1, 6])


@pytest.mark.parametrize(
    ("rest", "cause"),
    [
        ("-o walker.txt", "is the input"),
        ("-o folder.png/../walker.txt", "is the input"),
        ("-o alias.txt", "is the input"),
        ("-o folder.png", "is a folder"),
        ("-o out.jpg", "must end in .png, .svg, .pdf, .txt or .json"),
        ("-o nowhere/out.png", "folder does not exist"),
        (f"-o {'long' * 99}.png", "too long"),
        ("loop-trap.txt -o out.png", "2 inputs"),
    ],
)
def test_an_output_that_will_not_do_changes_nothing(run, rest, cause):
    Path("folder.png").mkdir()
    os.link("walker.txt", "alias.txt")
    before = {path: path.is_file() and path.read_bytes() for path in Path().iterdir()}
    code, _, err = run(f"solve walker.txt {rest}")
    assert code == 2
    assert cause in err
    assert {path: path.is_file() and path.read_bytes() for path in Path().iterdir()} == before


def test_a_full_disk_leaves_the_old_output(run, monkeypatch):
    def full(_):
        raise OSError(28, "No space left on device")

    Path("out.png").write_text("old")
    before = set(Path().iterdir())
    monkeypatch.setattr(os, "fsync", full)
    code, _, err = run("solve walker.txt -o out.png")
    assert (code, Path("out.png").read_text(), set(Path().iterdir())) == (2, "old", before)
    assert "No space left" in err


def test_no_maze_writes_no_picture_and_says_so(run):
    Image.new("L", (50, 50), 255).save("blank.png")
    code, _, err = run("solve blank.png -o out.png")
    assert (code, Path("out.png").exists()) == (1, False)
    assert "not written" in err


def test_serve_and_build_hand_over_to_the_site(run, monkeypatch):
    def refuse(*args):
        raise site.SiteError(repr(args))

    monkeypatch.setattr(site, "serve", refuse)
    monkeypatch.setattr(site, "build", refuse)
    assert run("serve --port 0 --no-open") == (2, "", "mazefill: (0, False, '127.0.0.1')\n")
    assert run("build out --single-file") == (2, "", f"mazefill: {(Path('out'), True)}\n")
    assert "not a port" in run("serve --port 70000")[2]


def test_stages_are_shown_only_once_the_work_is_long(capsys, monkeypatch):
    monkeypatch.setattr(console, "PATIENCE", 3600)
    with console.progress():
        stage("Quick")
    assert capsys.readouterr().err == ""

    monkeypatch.setattr(console, "PATIENCE", 0)
    with console.progress("big.png: "):
        while not (first := capsys.readouterr().err):
            time.sleep(0.01)
        stage("Solving")
        stage("Solving")
    assert first + capsys.readouterr().err == "big.png: Reading the file...\nbig.png: Solving...\n"


COMMAND = [sys.executable, "-m", "mazefill", "solve"]


def test_the_map_is_utf_8_whatever_the_locale():
    environment = os.environ | {"PYTHONIOENCODING": "ascii"}
    done = subprocess.run([*COMMAND, EXAMPLES / "walker.txt"], capture_output=True, env=environment)
    assert (done.returncode, done.stderr) == (0, b"")
    assert "＝＝＝田口田口田口口田田田".encode() in done.stdout


def test_a_reader_that_leaves_causes_no_traceback():
    command = [*COMMAND, "--json", EXAMPLES / "regular-601x401.png"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        process.stdout.close()
        assert process.stderr.read() == b""
    assert process.returncode == 141


@pytest.mark.skipif(os.name == "nt", reason="needs a POSIX shell")
@pytest.mark.parametrize("closed", [">&-", "2>&-", "<&-"])
def test_a_closed_stream_does_not_stop_the_work(closed, tmp_path):
    command = ["sh", "-c", f'"$@" {closed}', "sh", *COMMAND, EXAMPLES / "walker.txt", "-o", tmp_path / "out.json"]
    done = subprocess.run(command, capture_output=True)
    assert (done.returncode, done.stderr, (tmp_path / "out.json").exists()) == (0, b"", True)


def test_the_library_leaves_pillow_unimported_until_a_picture_comes():
    program = (
        "import sys, mazefill.cli, mazefill.link; mazefill.solve(b'00'); print({'PIL', 'pypdfium2'} & {*sys.modules})"
    )
    assert subprocess.run([sys.executable, "-c", program], capture_output=True, text=True).stdout == "set()\n"
