from dataclasses import replace

import numpy as np
import pytest

import accuracy
import drawing
from mazefill import Solution


@pytest.mark.parametrize(
    ("options", "answer", "given_ends", "verdict"),
    [
        ({}, "route", False, "right"),
        ({}, "beeline", False, "wrong"),
        ({}, "nothing", False, "declined"),
        ({"blocked": True}, "nothing", True, "right"),
        ({"blocked": True}, "beeline", True, "wrong"),
        ({"ends": "unmarked"}, "nothing", False, "right"),
        ({"ends": "unmarked"}, "route", False, "wrong"),
        ({"ends": "unmarked"}, "route", True, "right"),
        ({"ends": "unmarked"}, "nothing", True, "declined"),
    ],
)
def test_verdicts(options, answer, given_ends, verdict):
    drawn = drawing.maze(**options)
    solution = Solution("needs-ends", "", drawn.image.size)
    if answer != "nothing":
        solution = replace(solution, status="solved", route=drawn.route if answer == "route" else drawn.ends)
    assert accuracy.judged(drawn, solution, given_ends).verdict == verdict


def test_a_crash_is_named_counted_and_saved(tmp_path, monkeypatch, capsys):
    monkeypatch.setattr(accuracy.mazefill, "solve", lambda *_: 1 / 0)
    accuracy.main(["1", "--overlays", str(tmp_path), "--no-given-ends"])
    report = capsys.readouterr().out
    assert f"1 wrong, no help [{' '.join(drawing.picture(1).recipe)};" in report
    assert ["all", "0%", "0", "0", "1"] in [line.split() for line in report.splitlines()]
    assert sorted(path.name for path in tmp_path.iterdir()) == ["1-no-help.png", "1.png"]


def test_a_cached_picture_is_not_drawn_again(tmp_path, monkeypatch):
    fresh = accuracy.cached_picture(1, tmp_path)
    monkeypatch.delattr(drawing, "picture")
    kept = accuracy.cached_picture(1, tmp_path)
    assert kept.image.tobytes() == fresh.image.tobytes()
    assert np.array_equal(kept.route, fresh.route)
