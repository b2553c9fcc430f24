"""Small pictures that are easy to misread. These run in Pyodide too, so the page must give the same answers."""

from math import dist
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

import mazefill

EXAMPLES = Path(__file__).parents[1] / "examples"


def solve(name, *ends):
    return mazefill.solve(EXAMPLES / name, *ends)


def test_doors_may_be_far_narrower_than_rooms():
    assert solve("open-rooms.png").status == "solved"
    solution = solve("open-rooms.png", (30, 90), (533, 353))
    assert solution.status == "solved"
    assert dist(solution.route[-1], (533, 353)) < 12


def test_a_lone_start_goes_to_the_exit_that_it_can_reach():
    solution = solve("four-exits.png", (76, 61))
    assert solution.status == "solved"
    assert dist(solution.end, (541, 376)) < 8


def test_a_closed_maze_is_a_lattice_with_nothing_sealed_off():
    solution = solve("closed.png")
    assert (solution.status, solution.maze.kind, solution.report().sealed_regions) == ("needs-ends", "lattice", 0)


def test_a_sealed_room_is_counted():
    solution = solve("one-sealed-room.png")
    assert (solution.status, solution.report().sealed_regions) == ("solved", 1)


def test_a_lone_post_survives_compression():
    report = solve("three-loops.jpg").report()
    assert (report.route_length, report.dead_ends, report.junctions, report.loops) == (199, 16, 22, 3)


def test_a_blot_shuts_its_corridor_and_leaves_the_lattice_alone():
    solution = solve("smudge.png")
    assert (solution.status, solution.maze.kind) == ("no-route", "lattice")


def test_four_mazes_come_in_reading_order():
    assert [len(solution.route_cells) for solution in mazefill.solve_all(EXAMPLES / "four-mazes.png")] == [
        163,
        183,
        159,
        87,
    ]


@pytest.mark.native
def test_stripes_are_no_maze():
    assert solve("stripes.png").status == "no-maze"


@pytest.mark.native
@pytest.mark.parametrize("name", ["invented-tunnel.png", "shut-15x15.png", "shut-3x3-crisp.png"])
def test_a_plain_wall_means_no_way_through_and_is_pointed_out(name):
    solution = solve(name)
    assert (solution.status, len(solution.maze.bridges), len(solution.doubts)) == ("no-route", 0, 1)


@pytest.mark.native
def test_a_grey_wall_is_not_crossed():
    solution = solve("grey150-wall.png")
    assert solution.status in ("no-route", "unsure")
    x, y = map(round, solution.doubts[0])
    assert 150 in np.asarray(Image.open(EXAMPLES / "grey150-wall.png").convert("L"))[y - 5 : y + 6, x - 5 : x + 6]


@pytest.mark.native
@pytest.mark.parametrize("name", ["long-200x4.png", "tiny-3x3.png", "inverted-loops.png"])
def test_a_maze_of_any_proportions_is_solved(name):
    assert solve(name).status == "solved"


@pytest.mark.native
@pytest.mark.parametrize(
    ("name", "squares", "ends"),
    [
        ("weave-loop.png", 29, []),
        ("fine-loops.jpg", 24, []),
        ("solution-red.png", 30, [(45, 30), (375, 300)]),
        ("distance-rainbow.png", 30, [(45, 30), (375, 300)]),
        ("red-path-blocks.png", 30, [(15, 5), (235, 185)]),
        ("plotted-dashed.png", 17, [(58, 58), (94, 166)]),
        ("blue-path-1px.png", 18, [(3, 15), (21, 3)]),
    ],
)
def test_the_shortest_route_is_found_whatever_is_drawn_on_the_floor(name, squares, ends):
    solution = solve(name)
    assert solution.status == "solved", solution.message
    assert solution.report().route_squares == squares
    for end in ends:
        assert min(dist(end, solution.start), dist(end, solution.end)) <= solution.maze.corridor
