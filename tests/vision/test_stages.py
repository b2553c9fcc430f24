"""Each stage between the readers and the decision, on wall maps that are made by hand."""

import gc
from math import dist

import numpy as np
import pytest
from PIL import Image, ImageDraw

import drawing
import mazefill
from drawing import wear
from mazefill.matrix.border import rim_of
from mazefill.vision.check import is_plain, obstacle_on
from mazefill.vision.compare import opinion
from mazefill.vision.decide import decide
from mazefill.vision.decide.outer_wall import leaves_out_a_door, without_negatives
from mazefill.vision.decide.rating import rated_routes
from mazefill.vision.ends.places import places_in
from mazefill.vision.faces import mismatch_of
from mazefill.vision.floor import floor_of
from mazefill.vision.locate import locate
from mazefill.vision.parting import partings
from mazefill.vision.proposal import Proposal
from mazefill.vision.scarce import scarcely_coloured
from mazefill.vision.views import Picture, holds
from mazefill.vision.wall_map import WallMap
from readings import length, near, spaced

pytestmark = pytest.mark.native
DRAWN = drawing.maze("square", 3, cells=8, corridor=12, wall=3)
ENDS = tuple(map(tuple, DRAWN.ends.tolist()))
POINTS = spaced(DRAWN.route)
NOT_HIDDEN = np.empty((0, 2))


def across_the_route(reach=1.5):
    """A wall half way along the route, between two cells: its mask and its middle."""
    at = round(len(POINTS) / 30) * 15
    sideways = (POINTS[at + 1] - POINTS[at - 1])[::-1] * 3.5
    return near(DRAWN.walls.shape, [POINTS[at] - sideways, POINTS[at] + sideways], reach), tuple(POINTS[at])


BAR, PLACE = across_the_route()


def proposal(strength, reader="pixels", picture=None):
    """The proposal of a reader that saw `strength`, in a picture that shows just that unless another is given."""
    strength = strength.astype(np.float32)
    picture = picture or Picture((255 * (1 - strength)).astype(np.uint8))
    wall_map = WallMap(reader, "by hand", picture.view(picture.box, 1), strength, ~DRAWN.body, 12, 15, 1)
    return Proposal.of(wall_map, picture)


def with_a_short_cut():
    """The walls without the one whose loss shortens the route most."""
    first, second = max(
        (
            (a, b)
            for a in range(7, len(POINTS), 15)
            for b in range(a + 30, len(POINTS), 15)
            if dist(POINTS[a], POINTS[b]) < 16
        ),
        key=lambda pair: pair[1] - pair[0],
    )
    return DRAWN.walls & ~near(DRAWN.walls.shape, POINTS[[first, second]], 5.5), POINTS[[first, second]].mean(0)


def test_each_maze_of_a_page_gets_a_box_and_a_frame_gets_none():
    page = Image.new("RGB", (460, 260), "white")
    for left in 30, 260:
        page.paste(DRAWN.image, (left, 50))
    ImageDraw.Draw(page).rectangle([4, 4, 455, 255], None, "black", 2)
    boxes = sorted(box for box, _ in locate(Picture(np.asarray(page))))
    assert [[holds(box, (x, 120)) for x in (100, 330)] for box in boxes] == [[True, False], [False, True]]


def test_a_faint_place_is_opened_only_where_that_makes_no_loop():
    leaky, _ = with_a_short_cut()
    faint_wall = DRAWN.walls & ~leaky
    floor = floor_of(proposal(np.maximum(leaky, 0.45 * faint_wall + 0.35 * BAR)).wall_map)
    assert floor.walls[faint_wall].all()
    assert [dist((gate.x, gate.y), PLACE) < 8 for gate in floor.gates] == [True]


def test_a_maze_is_more_like_one_than_its_negative():
    assert proposal(DRAWN.walls).likeness > 0.6
    assert proposal(~DRAWN.walls).likeness < proposal(DRAWN.walls).likeness / 2


def test_a_maze_is_more_like_one_than_a_field_of_posts():
    posts = DRAWN.body & (np.indices(DRAWN.walls.shape) % 15 < 8).all(0)
    assert proposal(posts).likeness < proposal(DRAWN.walls).likeness / 2


def test_the_check_sees_a_line_across_the_route_but_not_one_along_it():
    image = DRAWN.image.copy()
    ImageDraw.Draw(image).line(DRAWN.route.ravel().tolist(), "red", 2)
    assert obstacle_on(np.asarray(image), DRAWN.route, 12, NOT_HIDDEN).contrast < 0.1
    pixels = np.array(DRAWN.image)
    pixels[BAR & ~DRAWN.walls] = 150
    obstacle = obstacle_on(pixels, DRAWN.route, 12, NOT_HIDDEN)
    assert obstacle.contrast == pytest.approx(105 / 255, abs=0.03)
    assert dist(obstacle.place, PLACE) < 4


def test_readings_are_compared_by_their_routes():
    true, leaky, shut = (proposal(walls) for walls in (DRAWN.walls, with_a_short_cut()[0], DRAWN.walls | BAR))

    def says(peer, of):
        return opinion(of.route(ENDS), peer, peer.route(ENDS))

    assert says(proposal(DRAWN.walls), true) == "agrees"
    assert (says(true, leaky), says(leaky, true), says(shut, true)) == (
        "sees a wall",
        "sees a short cut",
        "sees no way",
    )


def test_the_faintest_barrier_is_the_one_that_gives_way():
    shut = proposal(np.maximum(DRAWN.walls, 0.6 * BAR))
    assert shut.route(ENDS) is None
    route = shut.route(ENDS, forced=True)
    assert [dist(barrier, PLACE) < 8 for barrier in route.barriers] == [True]
    assert drawing.fault(DRAWN, route.line) is None


def test_both_openings_are_places():
    doors = [place.point for place in places_in([proposal(DRAWN.walls)]) if place.clues.opening > 0.5]
    assert len(doors) == 2
    assert all(min(dist(end, door) for door in doors) < 6 for end in ENDS)


def test_two_readers_that_agree_confirm_a_route():
    maze = decide([proposal(DRAWN.walls), proposal(DRAWN.walls, "grid")], ENDS, (), ()).maze
    assert (maze.confirmed, maze.doubts) == (True, ())


def test_a_plain_line_is_not_crossed_though_every_reader_missed_it():
    shown = Picture(np.where(DRAWN.walls | BAR, 0, 255).astype(np.uint8))
    readings = [proposal(DRAWN.walls, reader, shown) for reader in ("pixels", "grid", "network")]
    maze = decide(readings, ENDS, (), ()).maze
    assert not maze.confirmed
    assert dist(maze.doubts[0], PLACE) < 4


def test_no_way_through_takes_two_readers():
    first, second = (proposal(DRAWN.walls | BAR, reader) for reader in ("pixels", "grid"))
    assert not decide([first], ENDS, (), ()).maze.confirmed
    assert decide([first, second], ENDS, (), ()).maze.confirmed


def test_not_here_shuts_the_place_in_a_reading_that_is_otherwise_good():
    walls, gap = with_a_short_cut()
    leaky = proposal(walls)
    assert length(leaky.route(ENDS).line) < length(DRAWN.route) - 20
    assert drawing.fault(DRAWN, leaky.route(ENDS, [tuple(gap)]).line) is None


def test_the_outer_wall_comes_apart_at_the_two_openings_and_not_at_a_notch():
    walls = np.ones((9, 21), bool)
    walls[4], walls[0, 9:12] = False, False
    clearance = (~walls).astype(np.float32)
    doors = partings(walls, rim_of(np.zeros_like(walls)), clearance, 2)
    assert [(round(x / 20), y, weight) for (x, y), weight in doors.items()] == [(0, 4, 1), (1, 4, 1)]
    walls[4, 10] = True
    assert partings(walls, rim_of(np.zeros_like(walls)), clearance, 2) == {}


def test_a_reading_with_both_ends_in_its_walls_is_not_confirmed_against_one_that_has_them_on_its_floor():
    blots = near(DRAWN.walls.shape, POINTS[[0, 0]], 3) | near(DRAWN.walls.shape, POINTS[[-1, -1]], 3)
    leaky = [proposal(with_a_short_cut()[0] | blots, reader) for reader in ("pixels", "grid")]
    assert decide(leaky, ENDS, (), ()).maze.confirmed
    rated = rated_routes([*leaky, proposal(DRAWN.walls, "network")], ENDS, ())
    theirs, ours = (next(each for each in rated if each.route.proposal.reader == by) for by in ("grid", "network"))
    assert theirs.is_refuted_by(ours)
    assert not ours.is_refuted_by(theirs)


def test_a_patch_of_light_is_no_line_across_the_route_but_a_blot_of_its_size_is():
    patch = near(DRAWN.walls.shape, [PLACE, PLACE], 9) & ~DRAWN.walls
    light, dark = (np.where(patch, shade, 120 * ~DRAWN.walls).astype(np.uint8)[..., None] for shade in (230, 10))
    assert not is_plain(obstacle_on(light, DRAWN.route, 12, NOT_HIDDEN))
    assert is_plain(obstacle_on(dark, DRAWN.route, 12, NOT_HIDDEN))


def test_a_maze_with_no_way_through_rules_out_its_negative_though_that_hangs_together():
    shut = proposal(DRAWN.walls | BAR)
    negative = proposal(DRAWN.body & ~(DRAWN.walls | BAR))
    assert [min(dist(door.point, end) for end in ENDS) < 4 for door in shut.doors] == [True, True]
    assert negative.measures["main region"] > shut.measures["main region"]
    assert without_negatives([negative, shut]) == [shut]


def test_a_reading_that_leaves_out_a_door_does_not_say_where_the_ends_are():
    whole = proposal(DRAWN.walls)
    cut = near(DRAWN.walls.shape, [ENDS[0], ENDS[0]], 40)
    part = Proposal.of(whole.wall_map._replace(outside=whole.wall_map.outside | cut), whole.picture)
    assert leaves_out_a_door(part, whole)
    assert not leaves_out_a_door(whole, part)


def test_no_way_through_is_not_said_while_a_sure_reading_has_one():
    shown = Picture(np.where(DRAWN.walls | BAR, 0, 255).astype(np.uint8))
    shut = [proposal(DRAWN.walls | BAR, reader, shown) for reader in ("pixels", "grid")]
    assert not decide([*shut, proposal(DRAWN.walls, "network", shown)], ENDS, (), ()).maze.confirmed


def test_walls_that_the_picture_does_not_show_and_edges_that_no_wall_explains_are_measured():
    def mismatch(shown, read):
        return mismatch_of(np.where(shown, 0, 255).astype(np.uint8)[None], read, DRAWN.body, 12)

    half = DRAWN.walls & (np.arange(DRAWN.walls.shape[1]) < DRAWN.walls.shape[1] * 0.7)
    assert max(mismatch(DRAWN.walls, DRAWN.walls)) < 0.02
    assert [share > 0.1 for share in mismatch(DRAWN.walls, half)] == [True, False, False]
    assert [share > 0.1 for share in mismatch(half, DRAWN.walls)] == [False, False, True]


def test_two_dots_are_scarce_among_dashes_of_another_colour():
    colours = np.full((3, 160, 160), 255, np.uint8)
    colours[1, 5::20, ::2] = 0
    colours[:2, 30:34, 30:34] = colours[:2, 130:134, 90:94] = 0
    assert np.array_equal(scarcely_coloured(colours, colours[1] == 0, 20), colours[0] == 0)


def test_a_lone_reading_solves_a_maze_only_if_it_is_sure(monkeypatch):
    def solves(likeness, readers):
        monkeypatch.setattr(Proposal, "likeness", likeness)
        maze = decide([proposal(DRAWN.walls, reader) for reader in readers], (), (), ()).maze
        return bool(maze.ends and maze.confirmed)

    assert (solves(0.9, ["pixels"]), solves(0.7, ["pixels"]), solves(0.7, ["pixels", "grid"])) == (True, False, True)


def test_only_a_sure_reading_excuses_bold_lines_all_along_a_route(monkeypatch):
    def is_supported(likeness, shade):
        monkeypatch.setattr(Proposal, "likeness", likeness)
        ruled = (np.indices(DRAWN.walls.shape) % 15 == 2).any(0)
        shown = Picture(np.where(DRAWN.walls, 0, np.where(ruled, shade, 255)).astype(np.uint8))
        readings = [proposal(DRAWN.walls, reader, shown) for reader in ("pixels", "grid")]
        return rated_routes(readings, ENDS, ())[0].is_supported

    assert (is_supported(0.9, 100), is_supported(0.7, 200), is_supported(0.7, 100)) == (True, True, False)


def test_no_reading_outlives_its_answer():
    def alive():
        return sum(isinstance(each, Proposal) for each in gc.get_objects())

    gc.collect()
    before = alive()
    gc.disable()
    try:
        assert mazefill.solve(DRAWN.then(wear.tilt).image).status == "solved"
        assert alive() == before
    finally:
        gc.enable()
