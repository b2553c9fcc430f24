"""Which ends are joined, and what is said when they cannot be."""

from dataclasses import replace

import numpy as np
import pytest

import drawing
from mazefill.matrix.border import openings, with_outside_shut
from mazefill.matrix.from_reading import maze_of
from mazefill.model.maze import Maze
from mazefill.routing import accept_draft, solve_maze
from readings import near, reading_of, spaced
from shortcuts import plain_walls

both_kinds = pytest.mark.parametrize("shape", ["square", "round"])
WALLS = plain_walls(8, 8, seed=3)
DOORS = openings(WALLS)
THROUGH = len(solve_maze(Maze.of_matrix(WALLS), *DOORS).route)


def matrix(rows):
    return Maze.of_matrix(np.array([[letter == "#" for letter in row] for row in rows.split()]))


EXITS = matrix("#.#.#.### #.#.#...# #.#####.# #.......# #######.# ........# #########")


def test_a_lone_end_goes_with_the_nearest_exit_that_it_can_walk_to():
    maze = with_outside_shut(EXITS)
    assert solve_maze(maze, (1, 0)).end == (5, 0)  # (3, 0) is nearer, but walled off
    assert solve_maze(maze, None, (0, 5)).start == (1, 0)  # as the crow flies, though (5, 0) is a shorter walk
    assert solve_maze(maze, (3, 0)).status == "no-route"


def test_the_same_holds_in_a_picture_where_other_candidates_count_for_less():
    edges = np.arange(10) * 10 - 0.5
    exits, mark = ((14.5, 4.5), (34.5, 4.5), (54.5, 4.5)), (34.5, 34.5)
    maze = Maze(EXITS.walls, "lattice", (90, 70), edges, edges[:8], 10, EXITS.walls, candidates=(mark, *exits))
    assert solve_maze(maze, (12, 3)).end == exits[2]
    assert solve_maze(replace(maze, guess=(exits[0], mark)), (12, 3)).end == mark
    walled_off = solve_maze(maze, exits[1])  # its exit may have been overlooked
    assert (walled_off.status, walled_off.start) == ("needs-ends", exits[1])


def test_several_goals_mean_the_nearest():
    goals = (1, 5), (7, 1), (3, 1)
    maze = replace(EXITS, lone=((1, 1), None), has_goals=True)
    assert solve_maze(with_outside_shut(replace(maze, candidates=goals))).end == (7, 1)
    assert solve_maze(with_outside_shut(replace(maze, candidates=((1, 2), *goals)))).end == (1, 2)


def test_a_lone_start_in_a_closed_maze_is_kept():
    solution = solve_maze(with_outside_shut(replace(matrix("##### #...# #####"), lone=((1, 1), None))))
    assert (solution.status, solution.start, solution.end) == ("needs-ends", (1, 1), None)
    assert (solution.message.endswith("Choose the end."), solution.candidates) == (True, ((1, 1),))


@pytest.mark.parametrize("marked", [False, True])
@pytest.mark.parametrize("out", [0, 1, 2])
def test_a_maze_in_a_margin_is_solved_through_and_not_round(out, marked):
    def outward(at):
        return at + 2 + out * ((at == len(WALLS) - 1) - (at == 0))

    ends = tuple((outward(x), outward(y)) for x, y in DOORS)
    maze = Maze.of_matrix(np.pad(WALLS, 2), ends if marked else ())
    route = (
        solve_maze(with_outside_shut(maze), None, None).route
        if marked
        else solve_maze(with_outside_shut(maze, ends), *ends).route
    )
    assert (len(route), tuple(route[0]), tuple(route[-1])) == (THROUGH + 2 * out, *ends)


def test_two_ends_inside_that_only_the_margin_joins_are_joined_by_it():
    walls = np.pad(matrix("#.#.# #.#.# #.#.# #####").walls, 1)
    ends = (2, 3), (4, 3)
    assert len(solve_maze(with_outside_shut(Maze.of_matrix(walls), ends), *ends).route) == 9


def test_an_opening_that_turns_a_corner_or_is_two_wide_has_one_middle():
    assert openings(matrix("....# .#.## ##... ##..#").walls) == [(1, 0), (4, 2), (3, 3)]


@both_kinds
def test_parted_ends_mean_no_way_through_only_if_the_reading_is_sure(shape):
    drawn = drawing.maze(shape, 4, cells=8)
    route = spaced(drawn.route)
    place = tuple(route[len(route) // 2])
    walls = drawn.walls | near(drawn.walls.shape, [place], drawn.corridor)

    parted = maze_of(reading_of(drawn, walls))
    assert solve_maze(parted).status == "no-route"
    unsure = solve_maze(replace(parted, confirmed=False))
    assert (unsure.status, bool(unsure.start and unsure.end)) == ("unsure", True)
    assert "no way through" not in unsure.message


def test_a_route_that_is_not_confirmed_is_a_draft_until_it_is_accepted():
    maze = maze_of(reading_of(drawing.maze()))
    sure, unsure = solve_maze(maze), solve_maze(replace(maze, confirmed=False))
    assert (unsure.status, len(unsure.route), len(sure.draft)) == ("unsure", 0, 0)
    assert unsure.draft.tolist() == sure.route.tolist()
    accepted = accept_draft(unsure)
    assert (accepted.status, accepted.message, accepted.route.tolist()) == ("solved", sure.message, sure.route.tolist())


def test_ends_that_are_only_offered_come_with_a_draft():
    maze = maze_of(reading_of(drawing.maze()))
    offer = solve_maze(replace(maze, ends=(), guess=maze.ends))
    assert (offer.status, offer.start, len(offer.route)) == ("needs-ends", None, 0)
    assert offer.draft.tolist() == accept_draft(offer).route.tolist() == solve_maze(maze).route.tolist()


def test_the_length_is_told_in_squares():
    assert (
        solve_maze(with_outside_shut(matrix("#.### #...# ###.# #...# #.###"))).message
        == "Solved: the route is 4 squares long, or 9 cells of the matrix."
    )
