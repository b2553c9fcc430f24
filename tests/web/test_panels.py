"""What Python gives to Play, Watch, Check and the New maze dialog."""

from pathlib import Path

import numpy as np
import pytest

from mazefill import InputError, solve
from mazefill.make.generate import new_maze
from mazefill.make.recipe import SHAPES, Recipe
from mazefill.routing import solve_maze
from mazefill.web import another, books, check, lesson, play
from shortcuts import plain_walls

WALLS = plain_walls(12, 9, seed=1)
RECIPE = {"columns": 8, "rows": 6, "shape": "square", "difficulty": None, "seed": 1, "loops": 0}


def test_frames_fill_all_the_floor_but_the_route():
    solution = solve(WALLS)
    filled, trail = np.divmod(lesson.frames(solution, "fill")["frames"].reshape(WALLS.shape), 256)
    assert sorted(np.argwhere(trail)[:, ::-1].tolist()) == sorted(solution.route.tolist())
    assert ((filled > 0) == (~WALLS & (trail == 0))).all()


def test_a_method_sends_its_own_route_only_where_that_is_another():
    solution = solve(Path(__file__).parents[1] / "examples" / "two-ways.txt")
    walked = lesson.frames(solution, "bricks")
    on_trail = np.argwhere(walked["frames"].reshape(solution.matrix.shape) % 256)[:, ::-1].tolist()
    assert walked["longer"]
    assert all(point in on_trail for point in walked["route"].reshape(-1, 2).tolist())
    assert not any("route" in lesson.frames(solution, method) for method in ("fill", "bfs"))


@pytest.mark.parametrize("shape", SHAPES)
def test_another_maze_has_the_shape_and_about_the_size_of_this_one(shape):
    like = another.recipe(solve_maze(new_maze(Recipe(14, 14, shape, seed=1))))
    assert like == {"shape": shape, "columns": pytest.approx(14, abs=3), "rows": pytest.approx(14, abs=3)}


def test_a_check_tells_which_flaws_there_are():
    walls = WALLS.copy()
    walls[1, 2 + 2 * int(WALLS[1, 2:-1:2].argmax())] = False
    perfect, looped = check.figures(solve(WALLS)), check.figures(solve(walls))
    assert (perfect["others"], "highlights" in perfect) == ([], False)
    assert (dict(looped["figures"])["Loops"], looped["present"]) == ("1", {"loops": True, "sealed": False})
    assert set(np.unique(looped["highlights"])) == {0, 1}


def test_a_check_judges_no_route_that_has_no_ends():
    closed, blocked = WALLS.copy(), WALLS.copy()
    closed[[0, -1]] = blocked[9] = True
    assert check.figures(solve(closed))["verdict"] == "Choose the ends to judge the route."
    assert check.figures(solve(blocked))["verdict"] == "There is no way through."
    with pytest.raises(InputError, match="Choose the start and the end"):
        play.corridors(solve(closed))


def test_a_preview_is_a_picture_or_a_refusal():
    book = {"count": 7, "per_page": 6, "paper": "a4", "title": "", "lettering": None}
    assert "<svg" in books.preview(RECIPE)["svg"]
    assert books.preview(RECIPE, book)["pages"] == len(books.sheets(RECIPE, book)["svgs"]) == 2
    assert books.preview({**RECIPE, "columns": 2000}) == {"svg": None, "pages": 1, "size": [2000, 6]}
    assert books.preview({**RECIPE, "columns": None, "rows": None}, book)["size"] == [9, 7]
    assert "500" in books.preview(RECIPE, {**book, "count": 501})["refusal"]
