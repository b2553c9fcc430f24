"""Crossings become bridges, at any angle, and a route passes under a wall only there."""

import math
from dataclasses import replace

import numpy as np
import pytest

from mazefill.matrix.dips import crossings_of, route_pieces
from mazefill.matrix.edit import edited
from mazefill.matrix.from_reading import maze_of
from mazefill.matrix.full_size import index_of, to_elements
from mazefill.matrix.taps import toggled_crossing
from mazefill.matrix.tunnels import tunnels
from mazefill.model.edits import Bridge, Stroke
from mazefill.model.maze import Crossing, Maze, Reading
from mazefill.routing import solve_maze
from readings import length, on_walls
from weaves import strays, weave

STYLES = {  # corridor, rail, gap, and what the gaps are
    "pipes": (9, 2, 3, "wall"),
    "wide gaps": (14, 2, 10, "outside"),
    "shared rails": (9, 2, -2, "wall"),
    "coarse": (5, 2, 1, "outside"),
    "fine": (20, 2, 4, "wall"),
}
both_kinds = pytest.mark.parametrize("degrees", [0, 30])


def drawing(rows):
    return np.array([[letter == "#" for letter in row] for row in rows.split()])


@pytest.mark.parametrize("degrees", [0, 12, 45, 70])
@pytest.mark.parametrize("style", STYLES)
def test_inexact_crossings_become_bridges_and_the_route_dips_under_them(style, degrees):
    corridor, rail, gap, gaps = STYLES[style]
    reading, truth, dips = weave(1 + degrees, 7, corridor, rail, gap, degrees, gaps, step=1.7, sloppy=0.25)
    solution = solve_maze(maze_of(reading))
    maze, report = solution.maze, solution.report()
    assert len(maze.bridges) == len(reading.crossings) > 0
    assert (report.loops, report.unique) == (0, True)
    assert strays(solution.route, truth) < 0.75 * reading.corridor

    above, under = route_pieces(maze, solution.route_cells, solution.route)
    assert sum(map(length, above + under)) == pytest.approx(length(solution.route))
    assert bool(dips) <= len(under) <= dips
    assert sum(map(length, under)) == pytest.approx(dips * (corridor + 2 * rail) * 1.7, rel=0.3)
    pixels = np.stack(np.meshgrid(*map(np.arange, reading.size)), -1)
    ink = reading.walls[index_of(to_elements(reading, pixels), reading.walls.shape)]
    assert all(on_walls(ink, piece) <= 4 for piece in above if length(piece) > 1)


def test_an_upright_weave_of_thin_walls_is_a_lattice():
    reading, _, _ = weave(1, 7, 9, 2, -2, sloppy=0.25)
    maze = maze_of(reading)
    assert (maze.kind, maze.walls.shape, len(maze.bridges)) == ("lattice", (15, 15), len(reading.crossings))


@pytest.mark.parametrize("gap", ["#", "##", "#.#"])
def test_a_row_of_bridges_with_no_room_between_is_one_tunnel(gap):
    row = f"....#{'.....'}{gap}{'.....'}{gap}{'.....'}#...."
    side = row.replace("....#.", "#####.", 1)[:-4].replace("#.#", "###") + "####"
    walls = drawing(" ".join([side] * 6 + [row] * 5 + [side] * 6))
    crossings = [Crossing(7 + n * (5 + len(gap)), 8, math.pi / 2) for n in range(3)]
    (tunnel,) = tunnels(walls, np.zeros_like(walls), crossings, 5)
    assert sorted(tunnel[1:-1].tolist()) == [[x, y] for x, y, _ in crossings]
    assert (tunnel[:, 0].min() < 4, tunnel[:, 0].max() >= len(row) - 4) == (True, True)

    reading = Reading(walls, np.zeros_like(walls), (-0.5, -0.5), 1, walls.shape[::-1], 5, tuple(crossings))
    assert toggled_crossing(reading, crossings[1][:2]) == ()  # the other two would lead into its side


@both_kinds
def test_crossings_that_fit_no_bridge_are_dropped(degrees):
    reading, truth, _ = weave(1, 7, degrees=degrees)
    (x, y, angle), corner = reading.crossings[0], truth[0]
    wrong = Crossing(x, y, angle + math.pi / 2), Crossing(x + 1, y, angle), Crossing(*corner, 0), Crossing(-50, 1e4, 1)
    assert len(maze_of(replace(reading, crossings=reading.crossings + wrong)).bridges) == len(reading.crossings)


@both_kinds
def test_the_route_goes_under_a_wall_only_at_a_bridge(degrees):
    reading, _, dips = weave(1, 7, gap=-2, degrees=degrees)
    assert dips and solve_maze(maze_of(reading)).status == "solved"
    assert solve_maze(maze_of(replace(reading, crossings=()))).status == "no-route"


@both_kinds
@pytest.mark.parametrize("gap", [-2, 6])
def test_taps_make_and_remove_bridges(degrees, gap):
    reading, truth, _ = weave(1, 7, gap=gap, degrees=degrees)
    taps = [Bridge((x + 2, y - 1.5)) for x, y, _ in reading.crossings]
    bridged = edited(maze_of(replace(reading, crossings=())), taps)
    assert strays(solve_maze(bridged).route, truth) < 0.75 * reading.corridor
    assert len(crossings_of(bridged)) == len(taps)

    flat = edited(maze_of(reading), taps)
    assert (len(flat.bridges), solve_maze(flat).status) == (0, "no-route")
    assert len(edited(maze_of(reading), [Bridge(tuple(truth[0])), taps[0], taps[0]]).bridges) == len(taps)


def test_a_point_on_a_bridge_is_on_its_upper_passage():
    reading, _, _ = weave(1, 7, gap=6, degrees=30)
    maze = maze_of(reading)
    for x, y, angle in reading.crossings:
        along, across = np.array([math.cos(angle), math.sin(angle)]), np.array([-math.sin(angle), math.cos(angle)])
        for aside in -3, 0, 3:
            assert length(solve_maze(maze, (x, y) + aside * across, (x, y) + 9 * along).route) < 16


def test_bridges_in_a_matrix_are_tapped_and_painted():
    maze = Maze.of_matrix(drawing("###.### ###.### ..#.#.. ###.### ###.###"))
    left, right, top = (0, 2), (6, 2), (3, 0)
    bridged = edited(maze, [Bridge((3.2, 1.9))])
    assert [solve_maze(bridged, left, end).status for end in (right, top)] == ["solved", "no-route"]
    assert (edited(bridged, [Bridge((3, 2))]).walls == maze.walls).all()
    for shut, through in ((3, 3), "solved"), ((4, 2), "no-route"):  # the two passages still do not meet
        painted = edited(bridged, [Stroke((shut,), 0.3, True)])
        assert [solve_maze(painted, left, end).status for end in (right, top)] == [through, "no-route"]
