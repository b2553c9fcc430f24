import json
import math
import random
from dataclasses import asdict, replace

import numpy as np
import pytest

import mazefill
from mazefill.analysis.report import Design, Report
from mazefill.masks.morphology import dilate
from mazefill.matrix.from_reading import thinned_maze
from mazefill.model.maze import Maze
from mazefill.routing import solve_maze
from mazefill.solvers import METHODS
from oracles import distances, drawn, floor_cells, neighbours, passages, random_ends, random_walls, random_weave
from shortcuts import plain_walls

DESIGN = drawn("""
    #.#########
    #.....#...#
    #.###.#####
    #.....#...#
    ###.###.#.#
    #.......#.#
    #.#####.###
    #.#.......#
    #########.#""")


def design(walls, *ends, **changes):
    return Design(replace(Maze.of_matrix(walls, ends), **changes), ends)


def cells_of(mask):
    return set(floor_cells(~mask))


def test_a_design_counted_by_eye():
    figures = design(DESIGN, (1, 0), (9, 8)).report()
    assert figures == Report(17, 6, 3, 5, 1, 1, unique=False, approximate=False, route_squares=8, difficulty=3)
    assert str(figures).startswith("Unique solution: no\nDifficulty: 3 squares walked in vain\nRoute length: 8 squares")
    assert json.loads(json.dumps(asdict(figures)))["turns"] == 6


def test_the_flaws_and_the_other_route_of_that_design():
    judged = design(DESIGN, (1, 0), (9, 8))
    loops, sealed = judged.flaws()
    assert cells_of(loops) == {(x, y) for x in range(1, 6) for y in (1, 3)} | {(1, 2), (5, 2)}
    assert cells_of(sealed) == {(7, 1), (8, 1), (9, 1)}
    ((line, length),) = judged.other_routes()
    assert line.tolist() == [[1, 1], [2, 1], [3, 1], [4, 1], [5, 1], [5, 2], [5, 3], [4, 3], [3, 3]]
    assert length == "10 squares"


def test_without_a_route_or_without_ends():
    blocked = DESIGN.copy()
    blocked[4, 3] = True
    figures = design(blocked, (1, 0), (9, 8)).report()
    assert figures == Report(None, None, 3, 3, 1, 1, None, False, None, None)
    assert str(figures).startswith("Route: none\nDead ends: 3")
    assert design(blocked).report().sealed_regions == 2
    assert design(blocked).other_routes() == []
    assert design(np.ones((3, 3), bool)).report() == Report(None, None, 0, 0, 0, 0, None, False, None, None)


def test_the_report_is_the_same_whatever_the_method():
    solutions = [mazefill.solve(plain_walls(20, 20, 2, 0.1), method=method) for method in METHODS]
    assert len({len(solution.route) for solution in solutions}) > 1
    assert len({solution.report() for solution in solutions}) == 1


def test_a_room_is_one_place_and_no_loop_until_it_has_a_pillar():
    walls = drawn("""
        ###.#######
        ###.#######
        ###...#...#
        ###...#.#.#
        ###.....#.#
        ###.#####.#
        ###.####..#
        ###.####..#
        ###.#######""")
    figures = design(walls, (3, 0), (3, 8)).report()
    assert (figures.dead_ends, figures.junctions, figures.loops, figures.unique) == (1, 1, 0, True)
    walls[3, 4] = True
    figures = design(walls, (3, 0), (3, 8)).report()
    assert (figures.loops, figures.unique) == (1, False)


@pytest.mark.parametrize("turned", range(4))
def test_a_loop_that_only_touches_the_route_is_no_other_way(turned):
    walls = np.rot90(drawn("##... ##.#. ..... ##.## ##.##"), turned)
    ends = [cell for cell in floor_cells(walls) if sum(near in floor_cells(walls) for near in neighbours(cell)) == 1]
    figures = design(walls, *ends).report()
    assert (figures.loops, figures.unique) == (1, True)


def walks(graph, trail, end):
    """Every way on from `trail` to `end` that comes to no passage twice."""
    if trail[-1] == end:
        yield trail
        return
    for near in graph[trail[-1]]:
        if near not in trail:
            yield from walks(graph, [*trail, near], end)


def joined(graph, start, shut=()):
    """The passages that `start` leads to, without the step between the two that are `shut`."""
    found, waiting = {start}, [start]
    while waiting:
        here = waiting.pop()
        waiting += (fresh := [near for near in graph[here] if near not in found and {here, near} != set(shut)])
        found.update(fresh)
    return found


@pytest.mark.parametrize("woven", [False, True])
def test_uniqueness_and_other_routes_agree_with_a_list_of_all_routes(woven, any_size):
    verdicts = set()
    for seed in range(0, 120, 2):
        walls, bridges = random_weave(seed, 4)
        bridges = bridges[: len(bridges) * woven]
        ends = random_ends(walls, seed)
        judged, (start, end) = design(walls, *ends, bridges=bridges), ((*cell, False) for cell in ends)
        routes = list(walks(passages(walls, bridges), [start], end))
        figures, others = judged.report(), judged.other_routes()
        assert figures.unique == (len(routes) == 1 if routes else None), seed
        assert bool(others) == (len(routes) > 1), seed
        for line, length in others:
            stretch = str(line.tolist())[1:-1]
            using = [route for route in routes if stretch in str([[x, y] for x, y, _ in route])]
            assert int(length.split()[0]) in {sum(x % 2 == y % 2 == 1 for x, y, _ in way) for way in using}, seed
        verdicts.add(figures.unique)
    assert verdicts >= {True, False}


def test_loops_and_sealed_regions_of_a_weave_come_from_its_graph(any_size):
    for seed in range(0, 60, 2):
        walls, bridges = random_weave(seed, 6)
        ends, graph = random_ends(walls, seed), passages(walls, bridges)
        tops = {(x, y) for x, y, _ in bridges.tolist()} - set(ends)
        parts = {frozenset(joined(graph, passage)) for passage in graph if graph[passage] or passage[:2] not in tops}
        mine = [part for part in parts if part & {(*cell, False) for cell in ends}]
        reached = set().union(*mine)
        looped = {here for here in reached for near in graph[here] if near in joined(graph, here, (here, near))}
        judged = design(walls, *ends, bridges=bridges)
        figures, (loops, sealed) = judged.report(), judged.flaws()
        assert figures.loops == sum(len(graph[here]) for here in reached) // 2 - len(reached) + len(mine), seed
        assert figures.sealed_regions == len(parts) - len(mine), seed
        assert figures.junctions == sum(len(graph[here]) > 2 for here in reached), seed
        assert cells_of(loops) == {(x, y) for x, y, beneath in looped if not beneath}, seed
        assert cells_of(~walls & ~sealed) == {(x, y) for x, y, beneath in reached if not beneath}, seed


def test_a_route_that_crosses_itself_on_a_bridge_is_no_loop():
    walls, ends = drawn("##... ##.#. ..... ##.## ##.##"), [(0, 2), (2, 4)]
    figures = design(walls, *ends, bridges=np.array([[2, 2, 1]])).report()
    assert (figures.loops, figures.junctions, figures.unique, figures.route_length) == (0, 0, True, 13)


def test_bridges_may_stand_anywhere_even_in_rooms():
    for seed in range(1, 80, 2):
        walls, bridges = random_weave(seed)
        judged = design(walls, *random_ends(walls, seed), bridges=bridges)
        figures = judged.report()
        assert figures.loops >= 0
        assert figures.loops or not judged.flaws().loops.any(), seed
        assert figures.unique is False or not judged.other_routes(), seed


@pytest.mark.parametrize("shift", range(8))
def test_a_small_sealed_ring_is_never_overlooked(shift):
    walls = np.pad(plain_walls(30, 30, 1), ((0, 0), (0, 24)), constant_values=True)
    walls[1:4, 63 + 2 * shift : 66 + 2 * shift] = drawn("... .#. ...")
    figures = design(walls, (1, 0), (59, 60)).report()
    assert (figures.loops, figures.sealed_regions) == (0, 1)


@pytest.mark.parametrize("end", [(23, 24), (21, 21)])
def test_difficulty_is_what_a_searcher_wastes_on_average(end):
    walls, chance = plain_walls(12, 12, 1), random.Random(1)
    graph, goal = passages(walls), (*end, False)

    def depth(here, behind):
        """How far one can go on, in cells; for ever if that is towards the end."""
        onward = [depth(near, here) for near in graph[here] if near != behind]
        return math.inf if here == goal else 1 + max(onward, default=0)

    choices = {(a, b): [c for c in graph[b] if c != a and depth(c, b) > 4] for a in graph for b in graph[a]}

    def wasted(behind, here):
        """The steps in vain, and whether the end was found."""
        steps, ways = 0, choices[behind, here]
        for way in [] if here == goal else chance.sample(ways, len(ways)):
            more, found = wasted(here, way)
            if found:
                return steps + more, True
            steps += more + 2
        return steps, here == goal

    mean = np.mean([wasted((1, 0, False), (1, 1, False))[0] for _ in range(400)]) / 2
    assert 5 < design(walls, (1, 0), end).report().difficulty == pytest.approx(mean, rel=0.1)


@pytest.mark.native
def test_loops_and_sealed_regions_agree_with_scipy():
    from scipy import ndimage

    for seed in range(100):
        walls = random_walls(seed)
        ends = random_ends(walls, seed)
        judged = design(walls, *ends)
        figures, flaws = judged.report(), judged.flaws()
        pieces, total = ndimage.label(~walls)
        reached = {pieces[y, x] for x, y in ends}
        blocked = np.pad(~np.isin(pieces, list(reached)), 1, constant_values=True)
        islands = ndimage.label(blocked, np.ones((3, 3)))[1] - 1
        assert (figures.loops, figures.sealed_regions) == (islands, total - len(reached)), seed
        assert flaws.loops.any() == bool(islands)
        assert cells_of(~walls & ~flaws.sealed) == {
            *distances(walls, ends[0]),
            *distances(walls, ends[1]),
        }


@pytest.mark.parametrize(("wall", "corridor"), [(2, 2), (1, 3), (2, 9)])
@pytest.mark.parametrize("loops", [0, 0.1])
def test_a_maze_gives_the_same_figures_at_any_scale(wall, corridor, loops):
    walls = plain_walls(12, 9, 4, loops)
    enlarged = walls.repeat(np.resize([wall, corridor], 19), 0).repeat(np.resize([wall, corridor], 25), 1)
    ends = (wall, 0), (enlarged.shape[1] - wall - 1, enlarged.shape[0] - 1)
    figures = design(walls, (1, 0), (23, 18)).report()
    assert design(enlarged, *ends).report() == figures
    if wall > 1:
        picture = np.pad(np.where(enlarged, 0, 255).astype(np.uint8), 12, constant_values=255)
        assert mazefill.pipeline.solve_loaded(picture).report() == figures


def test_other_routes_keep_to_the_middle_of_wide_corridors():
    wide = DESIGN.repeat(3, 0).repeat(3, 1)
    judged = design(wide, (4, 0), (28, 26))
    ((line, length),) = judged.other_routes()
    assert (line.tolist(), length) == ([[4, 4], [16, 4], [16, 10], [10, 10]], "10 squares")
    assert np.array_equal(judged.flaws().sealed[::3, ::3], design(DESIGN, (1, 0), (9, 8)).flaws().sealed)


def test_a_perfect_maze_has_a_dead_end_for_each_extra_branch():
    walls = plain_walls(30, 30, 5)
    floor = set(floor_cells(walls))
    ways_out = np.array([sum(near in floor for near in neighbours(cell)) for cell in floor])
    figures = mazefill.solve(walls).report()
    assert (figures.dead_ends, figures.junctions) == (sum(ways_out == 1) - 2, sum(ways_out >= 3))
    assert (figures.loops, figures.sealed_regions, figures.unique) == (0, 0, True)


def test_a_sealed_region_and_a_loop_do_not_cancel_out():
    figures = design(drawn("...#. .#.#. ...##"), (0, 0), (2, 2)).report()
    assert (figures.loops, figures.sealed_regions) == (1, 1)


def thinned(walls, wall, corridor):
    """The solution for `walls` drawn with wide corridors and then thinned, as if it were no rectangular maze."""
    heights, widths = (np.resize([wall, corridor], count) for count in walls.shape)
    pen = np.pad(walls.repeat(heights, 0).repeat(widths, 1), 2)
    outside = np.pad(np.zeros((heights.sum(), widths.sum()), bool), 2, constant_values=True)
    (height, width), middle = pen.shape, 2 + wall + corridor // 2
    ends = (middle, 2), (width - 1 - middle, height - 3)
    xs, ys = np.arange(width + 1) - 0.5, np.arange(height + 1) - 0.5
    return solve_maze(thinned_maze(pen, outside, xs, ys, (width, height), corridor, ends))


@pytest.mark.parametrize(("wall", "corridor"), [(2, 6), (1, 9), (3, 14), (8, 8)])
@pytest.mark.parametrize("loops", [0, 0.1])
def test_a_thinned_maze_gives_the_figures_of_its_matrix_at_any_scale(wall, corridor, loops):
    walls = plain_walls(12, 9, 4, loops)
    exact, figures = design(walls, (1, 0), (23, 18)).report(), thinned(walls, wall, corridor).report()
    assert "Dead ends: about " in str(figures)
    assert figures.route_length == pytest.approx(exact.route_length, rel=0.1)
    assert figures.difficulty == pytest.approx(exact.difficulty, rel=0.2, abs=2)
    assert figures.turns == pytest.approx(exact.turns, abs=2)
    assert figures.junctions == pytest.approx(exact.junctions, abs=1)
    for figure in "dead_ends", "loops", "sealed_regions", "unique":
        assert getattr(figures, figure) == getattr(exact, figure), figure


def test_thin_corridors_between_thick_walls_are_counted_exactly():
    walls = plain_walls(12, 9, 4)
    thick = walls.repeat(np.resize([9, 1], 19), 0).repeat(np.resize([9, 1], 25), 1)
    figures = mazefill.solve(thick).report()
    assert (figures.dead_ends, figures.approximate) == (mazefill.solve(walls).report().dead_ends, False)


def test_on_thinned_lines_spurs_are_ignored_and_close_junctions_merge():
    lines = np.ones((41, 61), bool)
    lines[20] = False  # the route
    lines[5:20, 20] = lines[21:36, 22] = lines[21:36, 50] = False  # a crossing that came out as two junctions
    pen = ~dilate(~lines, 4)
    lines[17:20, 40] = False  # a dent in the wall
    lines[35, 48:53] = lines[23:34:2, 51] = False  # a dead end with a forked tip and a ragged side
    figures = design(lines, (0, 20), (60, 20), kind="thinned", corridor=9.0, drawn=pen).report()
    assert (figures.dead_ends, figures.junctions, figures.turns) == (3, 2, 0)
