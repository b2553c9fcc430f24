"""A draft is dashed in every file, and is left out of a puzzle."""

import json
from dataclasses import replace

import numpy as np
import pytest

from mazefill import export, solve
from mazefill.export.colours import END, ROUTE, START
from mazefill.masks.labels import regions
from mazefill.routing import solve_maze
from paper import at, opened, pictured, rendered_pdf, rendered_svg, shows
from shortcuts import plain_walls

SOLVED, PICTURE = pictured(plain_walls(8, 5, seed=6))
ENDS = SOLVED.start, SOLVED.end
UNSURE = solve_maze(replace(SOLVED.maze, confirmed=False), *ENDS)
OFFERED = solve_maze(replace(SOLVED.maze, ends=(), guess=ENDS))
each_draft = pytest.mark.parametrize("draft", [UNSURE, OFFERED], ids=["unsure", "needs-ends"])
each_picture = pytest.mark.parametrize(
    ("name", "view"),
    [
        ("a.png", opened),
        pytest.param("a.svg", lambda data: rendered_svg(data.decode()), marks=pytest.mark.native),
        pytest.param("a.pdf", rendered_pdf, marks=pytest.mark.native),
    ],
)


def stretches(picture):
    return int((regions(shows(picture, ROUTE, 40), diagonal=True).areas() > 8).sum())


@each_draft
@each_picture
def test_a_draft_is_dashed_where_a_route_is_one_line(draft, name, view, tmp_path):
    def saved(solution, **options):
        solution.save(tmp_path / name, **options)
        return view((tmp_path / name).read_bytes())

    assert stretches(saved(SOLVED)) == 1
    assert stretches(saved(draft)) > len(SOLVED.cells) / 2
    assert stretches(saved(draft, clean=True)) > len(SOLVED.cells) / 4
    assert stretches(saved(draft, route=False)) == 0


def test_so_it_is_in_a_notebook():
    assert stretches(opened(UNSURE._repr_png_())) > len(SOLVED.cells) / 2


def test_ends_that_are_only_offered_are_drawn():
    start, end = at(opened(export.to_png(OFFERED, PICTURE)), np.add(ENDS, (-8, 0)))
    assert shows(start, START) and shows(end, END)


@each_draft
def test_a_draft_has_gaps_in_text_and_is_no_part_of_a_puzzle(draft, tmp_path):
    assert export.to_text(draft).count("＝") == (len(SOLVED.cells) + 1) // 2
    assert draft.cells.shape == (0, 2)
    draft.save(tmp_path / "a.txt")
    assert np.array_equal(solve(tmp_path / "a.txt").matrix, SOLVED.matrix)
    for name in "a.txt", "a.json":
        draft.save(tmp_path / name, route=False)
    assert "＝" not in (tmp_path / "a.txt").read_text("utf-8")
    assert json.loads((tmp_path / "a.json").read_text())["draft"] == []
