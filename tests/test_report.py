import json
from dataclasses import asdict, replace

import numpy as np
import pytest

import drawing
import mazefill
from mazefill.generate import generate
from mazefill.geometry.matrix import thinned_maze
from mazefill.geometry.morphology import grown
from mazefill.maze import Maze
from mazefill.report import Report, highlights, report
from mazefill.routing import solve_maze
from mazefill.solution import Solution
from mazefill.solvers import find_route
from solvers.oracles import distances, drawn, floor_cells, neighbours, random_ends, random_walls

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


def solved(walls, *ends):
    maze = Maze.of_matrix(walls, ends)
    cells = find_route(walls, *ends) if ends else None
    return Solution("no-route" if cells is None else "solved", "", maze.size, maze=maze, end_cells=ends, cells=cells)


def cells_of(mask):
    return set(floor_cells(~mask))


def test_a_design_counted_by_eye():
    figures = report(solved(DESIGN, (1, 0), (9, 8)))
    assert figures == Report(17, 6, 3, 5, loops=1, sealed_regions=1, unique=False, approximate=False)
    assert "Loops: 1\nSealed-off regions: 1\nUnique solution: no" in str(figures)
    assert json.loads(json.dumps(asdict(figures)))["turns"] == 6


def test_highlights_of_that_design():
    loops, sealed, other_ways = highlights(solved(DESIGN, (1, 0), (9, 8)))
    ring = {(x, y) for x in range(1, 6) for y in (1, 3)} | {(1, 2), (5, 2)}
    assert cells_of(loops) == ring
    assert cells_of(sealed) == {(7, 1), (8, 1), (9, 1)}
    assert cells_of(other_ways) == ring - {(1, 1), (1, 2), (1, 3), (2, 3), (3, 3)}


def test_without_a_route_or_without_ends():
    blocked = DESIGN.copy()
    blocked[4, 3] = True
    figures = report(solved(blocked, (1, 0), (9, 8)))
    assert figures == Report(None, None, 3, 3, loops=1, sealed_regions=1, unique=None, approximate=False)
    assert str(figures).startswith("Route: none\nDead ends: 3")
    assert report(solved(blocked)).sealed_regions == 2
    assert not highlights(solved(blocked)).other_ways.any()
    assert report(solved(np.ones((3, 3), bool))) == Report(None, None, 0, 0, 0, 0, None, False)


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
    figures = report(solved(walls, (3, 0), (3, 8)))
    assert (figures.dead_ends, figures.junctions, figures.loops, figures.unique) == (1, 1, 0, True)
    walls[3, 4] = True
    figures = report(solved(walls, (3, 0), (3, 8)))
    assert (figures.loops, figures.unique) == (1, False)


@pytest.mark.parametrize("turned", range(4))
def test_a_loop_that_only_touches_the_route_is_no_other_way(turned):
    walls = np.rot90(drawn("##... ##.#. ..... ##.## ##.##"), turned)
    ends = [cell for cell in floor_cells(walls) if sum(near in floor_cells(walls) for near in neighbours(cell)) == 1]
    figures = report(solved(walls, *ends))
    assert (figures.loops, figures.unique) == (1, True)


def test_other_ways_are_the_cells_of_every_other_route():
    """Held against a list of all routes, on mazes with no rooms."""

    def all_routes(floor, trail, end):
        if trail[-1] == end:
            yield trail
            return
        for cell in neighbours(trail[-1]):
            if cell in floor and cell not in trail:
                yield from all_routes(floor, [*trail, cell], end)

    verdicts = set()
    for seed in range(150):
        walls = generate(5, 4, seed, [0.1, 0.2, 0.4][seed % 3])
        start, end = random_ends(walls, seed)
        routes = list(all_routes(set(floor_cells(walls)), [start], end))
        solution = solved(walls, start, end)
        expected = set().union(*routes) - set(map(tuple, solution.cells.tolist()))
        assert cells_of(highlights(solution).other_ways) == expected, seed
        assert report(solution).unique == (len(routes) == 1), seed
        verdicts.add(len(routes) == 1)
    assert verdicts == {True, False}


@pytest.mark.native
def test_loops_and_sealed_regions_agree_with_scipy():
    from scipy import ndimage

    for seed in range(100):
        walls = random_walls(seed)
        ends = random_ends(walls, seed)
        solution = solved(walls, *ends)
        pieces, total = ndimage.label(~walls)
        reached = {pieces[y, x] for x, y in ends}
        blocked = np.pad(~np.isin(pieces, list(reached)), 1, constant_values=True)
        islands = ndimage.label(blocked, np.ones((3, 3)))[1] - 1
        assert (report(solution).loops, report(solution).sealed_regions) == (islands, total - len(reached)), seed
        assert highlights(solution).loops.any() == bool(islands)
        assert cells_of(~walls & ~highlights(solution).sealed) == {
            *distances(walls, ends[0]),
            *distances(walls, ends[1]),
        }


@pytest.mark.parametrize(("wall", "corridor"), [(2, 2), (1, 3), (2, 9)])
@pytest.mark.parametrize("loops", [0, 0.1])
def test_a_maze_gives_the_same_figures_at_any_scale(wall, corridor, loops):
    walls = generate(12, 9, 4, loops)
    enlarged = walls.repeat(np.resize([wall, corridor], 19), 0).repeat(np.resize([wall, corridor], 25), 1)
    ends = (wall, 0), (enlarged.shape[1] - wall - 1, enlarged.shape[0] - 1)
    figures = report(solved(walls, (1, 0), (23, 18)))
    assert report(solved(enlarged, *ends)) == figures
    if wall > 1:
        picture = np.pad(np.where(enlarged, 0, 255).astype(np.uint8), 12, constant_values=255)
        assert mazefill.pipeline.solve_loaded(picture).report() == figures


def test_a_perfect_maze_has_a_dead_end_for_each_extra_branch():
    walls = generate(30, 30, 5)
    floor = set(floor_cells(walls))
    ways_out = np.array([sum(near in floor for near in neighbours(cell)) for cell in floor])
    figures = mazefill.solve(walls).report()
    assert (figures.dead_ends, figures.junctions) == (sum(ways_out == 1) - 2, sum(ways_out >= 3))
    assert (figures.loops, figures.sealed_regions, figures.unique) == (0, 0, True)


def test_a_sealed_region_and_a_loop_do_not_cancel_out():
    figures = report(solved(drawn("...#. .#.#. ...##"), (0, 0), (2, 2)))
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
    walls = generate(12, 9, 4, loops)
    exact, figures = report(solved(walls, (1, 0), (23, 18))), report(thinned(walls, wall, corridor))
    assert "Dead ends: about " in str(figures)
    assert figures.route_length == pytest.approx(exact.route_length, rel=0.1)
    assert figures.turns == pytest.approx(exact.turns, abs=2)
    assert figures.junctions == pytest.approx(exact.junctions, abs=1)
    for figure in "dead_ends", "loops", "sealed_regions", "unique":
        assert getattr(figures, figure) == getattr(exact, figure), figure


@pytest.mark.parametrize("layout", ["round", "hexagonal", "triangular"])
def test_a_picture_of_any_shape_gives_like_figures_at_any_scale(layout):
    pictures = [drawing.maze(layout, 1, cells=11, corridor=corridor, wall=corridor // 6) for corridor in (14, 24)]
    small, large = (mazefill.pipeline.solve_loaded(np.asarray(picture.image)).report() for picture in pictures)
    assert (small.loops, small.sealed_regions, small.unique) == (large.loops, large.sealed_regions, large.unique)
    for figure in "route_length", "turns", "dead_ends", "junctions":
        assert getattr(small, figure) == pytest.approx(getattr(large, figure), rel=0.15, abs=2), figure


def test_on_thinned_lines_spurs_are_ignored_and_close_junctions_merge():
    lines = np.ones((41, 61), bool)
    lines[20] = False  # the route
    lines[5:20, 20] = lines[21:36, 22] = lines[21:36, 50] = False  # a crossing that came out as two junctions
    pen = ~grown(~lines, 4)
    lines[17:20, 40] = False  # a dent in the wall
    lines[35, 48:53] = lines[23:34:2, 51] = False  # a dead end with a forked tip and a ragged side
    solution = solved(lines, (0, 20), (60, 20))
    figures = report(replace(solution, maze=replace(solution.maze, kind="thinned", corridor=9.0, drawn=pen)))
    assert (figures.dead_ends, figures.junctions, figures.turns) == (3, 2, 0)
