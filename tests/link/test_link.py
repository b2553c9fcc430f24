import re
from dataclasses import replace
from math import dist

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from hypothesis.extra.numpy import array_shapes, arrays

from grids import laid, maze_on
from mazefill import InputError, generate, link
from mazefill.link import payload, sending
from mazefill.link.opening import open_contents
from mazefill.link.sketch import FACTORS
from mazefill.matrix.edit import edited
from mazefill.matrix.from_reading import maze_of
from mazefill.model import limits
from mazefill.model.edits import Bridge, Stroke
from mazefill.model.maze import Maze
from mazefill.routing import accept_draft, solve_maze
from rings import ring_maze
from shortcuts import link_text, plain_walls, read
from weaves import strays, weave

SEEDED = settings(derandomize=True, deadline=None, database=None, max_examples=150)
SMALL = link_text(Maze.of_matrix(plain_walls(4, 4, seed=1)), ((1, 0), (7, 8)), False)


def round_trip(maze):
    """The link's text, after checking that it gives the same maze and route."""
    text = link_text(maze, maze.ends, False)
    opened, puzzle = link.decode(text)
    assert re.fullmatch(r"[\w.-]+[0-9a-f]", text, re.ASCII)
    assert (opened.kind, opened.size, opened.ends, puzzle) == (maze.kind, maze.size, maze.ends, False)
    assert not (opened.walls & ~maze.walls).any()  # opening leaves spurs on a thinned maze's lines
    for name in "drawn", "outside", "xs", "ys", *["walls"] * (maze.kind != "thinned"):
        np.testing.assert_array_equal(getattr(opened, name), getattr(maze, name), name)
    assert solve_maze(opened).status == "solved"
    np.testing.assert_array_equal(solve_maze(opened).route, solve_maze(maze).route)
    return text


@pytest.mark.parametrize("loops", [0, 0.1, 0.3])
def test_forty_by_forty_cells_take_under_a_thousand_characters(loops):
    walls = plain_walls(40, 40, seed=5, loops=loops)
    assert len(round_trip(read(Maze.of_matrix(walls)))) < 1000 - link.ADDRESS_CHARS

    heights, widths = np.random.default_rng(1).integers(0, 4, (2, 81)) + np.resize([2, 9], 81)
    picture = np.pad(walls.repeat(heights, axis=0).repeat(widths, axis=1), 25)
    maze = read(np.where(picture, 0, 255).astype(np.uint8))
    assert maze.walls.shape == walls.shape
    assert len(round_trip(maze)) < 1000 - link.ADDRESS_CHARS


def test_a_round_maze_comes_back_with_its_edits():
    maze = ring_maze()
    shortcut = edited(maze, [Stroke(((175, 103),), 10, wall=False)])
    assert len(solve_maze(shortcut).route_cells) < len(solve_maze(maze).route_cells)
    assert round_trip(maze) != round_trip(shortcut)


def test_a_maze_without_ends_keeps_its_candidates():
    maze = replace(ring_maze(), candidates=((1.5, 2.25), (30, 40), (-0.5, 206.5)))
    opened, _ = link.decode(link_text(maze, (), False))
    assert (opened.ends, opened.candidates) == ((), maze.candidates)


@SEEDED
@given(arrays(bool, array_shapes(min_dims=2, max_dims=2, max_side=20)), st.booleans())
def test_any_matrix_comes_back(walls, puzzle):
    opened, opened_puzzle = link.decode(link_text(Maze.of_matrix(walls), (), puzzle))
    assert (opened.walls.tolist(), opened_puzzle) == (walls.tolist(), puzzle)


def test_a_long_link_to_a_round_maze_is_shortened_on_a_coarser_grid(monkeypatch):
    maze = ring_maze(rings=7, pitch=14)
    exact = round_trip(maze)
    monkeypatch.setattr(limits, "SAFE_LINK_CHARS", link.ADDRESS_CHARS + len(exact) * 2 // 3)
    text = link_text(maze, maze.ends, False)
    assert len(text) <= len(exact) * 2 // 3
    route, original = solve_maze(link.decode(text)[0]).route, solve_maze(maze).route
    assert max(min(dist(a, b) for b in original) for a in route[::5]) < maze.corridor / 2

    monkeypatch.setattr(limits, "SAFE_LINK_CHARS", link.ADDRESS_CHARS + 30)  # out of reach, so nothing is given up
    assert link_text(maze, maze.ends, False) == exact


def test_a_coarser_grid_is_not_used_where_it_would_close_the_way():
    maze = replace(ring_maze(rings=7, pitch=8), corridor=60.0)  # as if its corridors could stand any factor
    copies = [open_contents(contents) for contents, _ in sending.forms(maze, False)]
    assert {solve_maze(copy).status for copy in copies} == {"solved"}
    assert len(copies) <= len(FACTORS)


@pytest.mark.parametrize(
    "walls", [plain_walls(250, 250, seed=1), np.zeros((2001, 2001), bool), np.zeros((1, 10**5), bool)]
)
def test_a_maze_that_does_not_fit_is_refused(walls):
    with pytest.raises(link.TooLong, match="8,000 characters"):
        link_text(Maze.of_matrix(walls), (), False)


def test_a_link_cut_anywhere_says_so():
    for length in range(len(SMALL)):
        with pytest.raises(InputError, match="cut short"):
            link.decode(SMALL[:length])


def test_a_link_altered_anywhere_is_refused():
    for place in range(SMALL.rindex(".") + 1, len(SMALL)):
        for other in {"A", "0", "%", "é"} - {SMALL[place]}:
            # Among the checksum's digits, a % begins what looks like an escaped mark after a shortened link.
            with pytest.raises(InputError, match="altered|cut short" if other == "%" else "altered"):
                link.decode(SMALL[:place] + other + SMALL[place + 1 :])
    with pytest.raises(InputError, match="altered"):
        link.decode(SMALL + "0")


def test_punctuation_after_a_link_is_not_part_of_it():
    assert link.decode(f" {SMALL}).\n")[0].size == (9, 9)


def test_a_link_of_a_later_version_says_so():
    with pytest.raises(InputError, match="later version"):
        link.decode("3.whatever it holds")


def test_a_link_that_inflates_past_the_limit_is_refused(monkeypatch):
    monkeypatch.setattr(limits, "MAX_LINK_CELLS", 80)
    with pytest.raises(InputError, match="9×9 cells, past the limit of 80"):
        link.decode(SMALL)
    with pytest.raises(InputError, match="8,000 characters"):
        link.decode(link.seal(bytes(7000)))


def maze_or_input_error(text):
    try:
        maze, _ = link.decode(text)
        solution = solve_maze(maze)
    except InputError as error:
        assert str(error).endswith(".")
    else:
        assert maze.walls.shape == (len(maze.ys) - 1, len(maze.xs) - 1)
        assert solution.status in ("solved", "no-route", "unsure", "needs-ends")


@SEEDED
@given(st.text() | st.from_regex(r"[0-2]\.[0-9]{1,2}\.[\w-]*", fullmatch=True) | st.binary().map(link.seal))
def test_any_text_gives_a_maze_or_an_input_error(text):
    maze_or_input_error(text)


PAYLOADS = [
    payload.pack(next(sending.forms(maze, False))[0], 1000)
    for maze in (ring_maze(2), link.decode(SMALL)[0], replace(link.decode(SMALL)[0], kind="lattice"))
]


@SEEDED
@given(st.sampled_from(PAYLOADS), st.integers(0, 30), st.binary(min_size=1, max_size=3), st.sampled_from([1, 2]))
def test_any_damage_under_a_valid_checksum_gives_a_maze_or_an_input_error(data, at, noise, version):
    maze_or_input_error(link.seal(data[:at] + noise + data[at + len(noise) :], version))


@pytest.mark.parametrize(
    "after", ["…", ">", '"', "'", "”", "。", "。どうぞ", "%E2%80%A6", "%3E", "%22).", "_", "» and more"]
)
def test_nor_are_the_marks_of_other_scripts_and_programs(after):
    assert link.decode(SMALL + after)[0].size == (9, 9)


@pytest.mark.parametrize("after", ["…", "%E2%80%A6", "..."])
def test_a_link_that_a_program_has_shortened_says_so(after):
    with pytest.raises(InputError, match="cut short"):
        link.decode(SMALL[:-9] + after)


@pytest.mark.parametrize(("gap", "degrees"), [(-2, 0), (3, 0), (3, 45), (8, 20)])
def test_a_weave_comes_back_in_version_2_and_can_be_edited_and_sent_on(gap, degrees):
    reading, truth, _ = weave(1, 7, gap=gap, degrees=degrees, step=2)
    maze = maze_of(reading)
    text = link_text(maze, maze.ends, False)
    for _ in range(2):
        sent, _ = link.decode(text)
        assert (text[:2], len(sent.bridges)) == ("2.", len(maze.bridges))
        assert strays(solve_maze(sent).route, truth) < 0.75 * reading.corridor
        text = link_text(sent, sent.ends, False)
    assert len(edited(sent, [Bridge(reading.crossings[0][:2])]).bridges) == len(maze.bridges) - 1


def test_a_matrix_with_bridges_comes_back():
    walls = np.array([[1, 0, 1, 1], [0, 0, 0, 0], [1, 0, 1, 1]], bool)
    maze = replace(Maze.of_matrix(walls, ((0, 1), (3, 1))), bridges=np.array([[1, 1, 1]]))
    assert link.decode(round_trip(maze))[0].bridges.tolist() == [[1, 1, 1]]


def test_a_long_link_to_a_weave_is_coarsened_and_says_so(monkeypatch):
    monkeypatch.setattr(limits, "SAFE_LINK_CHARS", 550)
    reading, truth, _ = weave(1, 7, 14, 3, 5, degrees=10)
    maze = maze_of(reading)
    text, coarsened = link.share(maze, maze.ends, False)
    assert coarsened and not link.share(ring_maze(), (), False).coarsened
    assert strays(solve_maze(link.decode(text)[0]).route, truth) < reading.corridor


def test_a_narrow_way_that_was_erased_is_open_in_the_link():
    maze = ring_maze(pitch=14, step=2)
    middle, _ = maze.ends[1]
    cut = edited(maze, [Stroke(((middle + 70, middle), (middle + 98, middle)), 2.5, wall=False)])
    assert len(solve_maze(cut).route_cells) < len(solve_maze(maze).route_cells)
    sent, _ = link.decode(link_text(cut, cut.ends, False))
    assert solve_maze(sent).route_cells.tolist() == solve_maze(cut).route_cells.tolist()


def test_a_crop_is_the_whole_picture_of_a_link():
    ring = ring_maze()
    ends = tuple((x + 500, y + 300) for x, y in ring.ends)
    page = replace(ring, size=(2000, 1000), xs=ring.xs + 500, ys=ring.ys + 300, ends=ends)
    sent, _ = link.decode(link.share(page, ends, False, (490, 290, 720, 520)).text)
    assert sent.size == (230, 230)
    np.testing.assert_allclose(solve_maze(sent).route, solve_maze(ring).route + 10, atol=0.11)


def test_a_maze_in_doubt_is_linked_only_once_its_draft_is_accepted():
    doubtful = replace(Maze.of_matrix(plain_walls(4, 4, seed=1), ((1, 0), (7, 8))), confirmed=False)
    with pytest.raises(link.Refused, match="Accept the way through first"):
        link.share(doubtful, doubtful.ends, False)
    assert link_text(accept_draft(solve_maze(doubtful)).maze, doubtful.ends, False) == SMALL


def test_a_confirmed_maze_with_no_route_arrives_so():
    parted = Maze.of_matrix(np.array([[0, 1, 0]], bool), ((0, 0), (2, 0)))
    assert solve_maze(link.decode(link_text(parted, parted.ends, False))[0]).status == "no-route"


@pytest.mark.parametrize("pose", [{"degrees": 25, "lean": 0.3}, {"lean": 0.002, "wall": 0.7, "corridor": 23.4}])
@pytest.mark.parametrize("shape", ["square", "weave"])
def test_a_photographed_grid_travels_as_its_true_matrix_and_as_briefly_as_a_crisp_one(shape, pose):
    made = generate(20, 20, shape=shape, seed=1)
    maze = maze_on(laid(made.matrix, made.maze.bridges, **pose), made.end_cells)
    text = link_text(maze, maze.ends, False)
    assert len(text) < len(link_text(made.maze, made.maze.ends, False)) + 60
    sent = solve_maze(link.decode(text)[0])
    assert np.array_equal(sent.matrix, made.matrix)
    assert np.array_equal(sent.cells, made.cells)


WOVEN = [next(sending.forms(maze_of(weave(1, 4, 7, 2, -2, degrees)[0]), False))[0] for degrees in (0, 30)]


@settings(SEEDED, max_examples=60)
@given(st.sampled_from([payload.pack(sent, 1000) for sent in WOVEN]), st.integers(1, 25), st.binary(max_size=2))
def test_nor_does_damage_to_the_bridges_give_anything_else(data, back, noise):
    maze_or_input_error(link.seal(data[:-back] + noise + data[len(data) - back + len(noise) :], 2))
