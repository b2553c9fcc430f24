import numpy as np
import pytest
from playwright.sync_api import expect

from browser.mazes import CELLS, DEAD_ENDS, EXAMPLES, PATH, SAMPLES, WALLS, at, cells_of
from mazefill.analysis.lesson import source

WHITE = (255, 255, 255)
NOTE_FRAMES = """() => {
  window.played = [];
  new MutationObserver(() => played.push(scrubber.valueAsNumber)).observe(scrubber, { attributes: true });
}"""


def test_the_scrubber_fills_dead_ends_from_their_tips(user):
    calls = user.page.evaluate("() => calls")
    user.press("Watch")
    assert user.page.evaluate("() => calls") == calls, "the order is worked out only when it is asked for"

    floor = np.pad(~WALLS, 1).astype(int)
    neighbours = floor[:-2, 1:-1] + floor[2:, 1:-1] + floor[1:-1, :-2] + floor[1:-1, 2:]
    tips = [cell for cell in cells_of(~WALLS & (neighbours == 1)) if 0 < cell[1] < len(WALLS) - 1]
    user.slide("#scrubber", 1)
    assert user.share(at(tips), WHITE) == 0
    early = user.share(DEAD_ENDS, WHITE)
    user.slide("#scrubber", 120)
    assert 0 < user.share(DEAD_ENDS, WHITE) < early
    assert user.share(PATH, WHITE) == 1
    user.slide("#scrubber", 235)
    assert (user.share(PATH[:9]), user.share(PATH[-9:])) == (1, 0)
    user.slide("#scrubber", 255)
    assert (user.share(DEAD_ENDS, WHITE), user.share(PATH)) == (0, 1)

    user.press("Watch")
    assert user.share(DEAD_ENDS, WHITE) == 1


@pytest.mark.parametrize(("motion", "in_stills"), [("no-preference", False), ("reduce", True)])
def test_the_animation_runs_to_the_route_in_a_round_maze(user, motion, in_stills):
    user.page.emulate_media(reduced_motion=motion)
    user.drop(SAMPLES / "round.png")
    user.page.evaluate(NOTE_FRAMES)
    paper = user.count((252, 250, 243))
    user.press("Watch")
    user.page.get_by_label("Speed").select_option("3")
    user.press("Run")
    expect(user.page.locator("#scrubber")).to_have_value("255")
    user.settle()
    assert user.count((252, 250, 243)) < 0.7 * paper
    assert user.count() > 1000
    assert (set(user.page.evaluate("() => played")) <= set(range(0, 256, 51))) == in_stills


@pytest.mark.parametrize(
    ("method", "words", "legend"), [("Bricks", "bricks up", "Bricked up"), ("Wand", "magic wand", "Selected wall")]
)
def test_each_method_has_its_explanation_and_animation(user, method, words, legend):
    user.press("Watch")
    assert user.press(method) == "solved"
    expect(user.page.locator("#watch p:visible")).to_contain_text(words)
    expect(user.page.locator("#legend li").first).to_have_text(legend)
    user.slide("#scrubber", 128)
    selected_walls = 1 - user.share(at(cells_of(WALLS)), (0, 0, 0))
    if method == "Wand":
        assert 0 < selected_walls < 1
        assert user.share(DEAD_ENDS, WHITE) == 1
    else:
        assert selected_walls == 0
        assert (user.share(PATH[0], tolerance=40), user.share(PATH[-1], WHITE)) == (1, 1)
    user.slide("#scrubber", 255)
    assert user.share(PATH) == 1


def test_the_bricklayer_ends_on_its_own_longer_route(user):
    user.drop(EXAMPLES / "two-ways.txt")
    user.press("Watch")
    user.press("Bricks")
    user.slide("#scrubber", 255)
    assert (user.share([(1, 4), (5, 3), (7, 5)]), user.share([(4, 1), (7, 1)])) == (1, 0)
    assert "not the shortest" in user.status
    expect(user.page.locator("#watch small:visible")).to_have_text("A walker who bricks up dead ends.")


def test_the_step_buttons_go_round_by_round_and_the_counter_keeps_count(user):
    user.press("Watch")
    user.press("BFS")
    for _ in range(6):
        user.press("Step on")
    user.press("Step back")
    assert user.page.inner_text("#round") == f"Round 5 of {len(CELLS) - 1}"
    assert (user.share(at(CELLS[2:6]), WHITE), user.share(at(CELLS[6:-2]), WHITE)) == (0, 1)
    user.slide("#scrubber", 250)
    user.press("Step on")
    assert user.share(PATH) == 1


def test_the_lines_of_numpy_are_the_packages_own_and_follow_the_method(user):
    user.press("Watch")
    summary = user.page.locator("#definition summary")
    summary.click()
    for label, method in ("Filling", "fill"), ("BFS", "bfs"):
        user.press(label)
        expect(user.page.locator("#code")).to_have_text(source(method))
    summary.click()


def test_the_wand_says_when_it_cannot_work_and_no_method_outlives_watch(user):
    user.press("Watch")
    user.press("Wand")
    user.press("Watch")
    assert user.choose_ends(at(CELLS[9]), at(CELLS[25])) == "solved"
    user.press("Watch")
    expect(user.page.get_by_label("Filling")).to_be_checked()
    assert user.press("Wand") == "error"
    assert "outer wall" in user.status
    expect(user.page.get_by_label("Filling")).to_be_checked()
    assert user.share(at(CELLS[11:24])) == 1


def test_a_route_that_was_hidden_is_hidden_again_after_watching(user):
    user.press("Play")
    user.press("Watch")
    user.press("Bricks")
    assert user.count() == 0
    user.slide("#scrubber", 255)
    assert user.share(PATH) == 1
    user.press("Watch")
    assert user.count() == 0
