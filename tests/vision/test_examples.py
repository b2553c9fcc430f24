"""Small pictures that are easy to misread. These run in Pyodide too, so the page must give the same answers."""

from math import dist
from pathlib import Path

import pytest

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
