import numpy as np
import pytest
from playwright.sync_api import expect

import mazefill
from browser.mazes import CELLS, PATH, SAMPLES, at, stroke
from mazefill.model import limits
from mazefill.model.maze import Maze
from shortcuts import link_text, plain_walls

STRICT_CLIPBOARD = """() => {
  for (const name of ["write", "writeText"]) {
    navigator.clipboard[name] = (data) => {
      delete navigator.clipboard.write;
      delete navigator.clipboard.writeText;
      return window.event?.type === "click" ? navigator.clipboard[name](data) : Promise.reject(new Error("Too late"));
    };
  }
}"""


def test_a_link_carries_walls_ends_and_edits_to_a_fresh_profile(user, newcomer):
    user.choose_ends(at(CELLS[6]), at(CELLS[20]))
    user.press("Edit")
    user.press("Wall")
    user.drag(*stroke(CELLS[30]))
    address = user.copy_link(puzzle=False)
    assert address == user.page.url
    expect(user.page.locator("#share-result")).to_contain_text("only on this computer")

    assert newcomer.visit(address).state == "solved"
    assert (newcomer.share(at(CELLS[8:19])), newcomer.share(at(CELLS[22:]))) == (1, 0)
    assert newcomer.share(at(CELLS[30]), (0, 0, 0)) == 1

    for name in "round.png", "photo.jpg":
        user.key("Escape")
        assert user.drop(SAMPLES / name) == "solved"
        assert "#" not in user.page.url
        sent = np.array(user.answer()["route"])
        assert newcomer.follow(user.copy_link(puzzle=False)) == "solved"
        received = np.array(newcomer.answer()["route"])
        solution = mazefill.solve(SAMPLES / name)
        if solution.maze.cell_grid:  # a tilted grid travels upright, as its true matrix
            assert newcomer.answer()["matrix"] == dict(zip(("rows", "cols"), solution.matrix.shape, strict=True))
            assert newcomer.status == solution.message
            continue
        apart = np.linalg.norm(sent[:, None] - received, axis=2)
        assert max(apart.min(0).max(), apart.min(1).max()) < solution.maze.corridor, name
        assert newcomer.share(received[10:-10]) > 0.9, name


def test_a_puzzle_is_announced_while_python_starts_and_opens_unsolved(user, newcomer):
    held = []
    newcomer.page.context.route("**/*wasm*", lambda route: held.append(route))
    newcomer.page.goto(user.copy_link(puzzle=True))
    user.page.get_by_label("as a puzzle").uncheck()
    expect(newcomer.page.get_by_role("heading", level=2)).to_have_text("A puzzle is on its way.")
    newcomer.page.context.unroute("**/*wasm*")
    assert newcomer.settle() == "solved"
    assert ("Can you find it" in newcomer.status, newcomer.count()) == (True, 0)
    newcomer.press("Show the route")
    assert newcomer.share(PATH) == 1


def test_the_clipboard_is_written_within_the_gesture(user):
    """As in Safari, which refuses a write once the click has been handled."""
    user.page.evaluate(STRICT_CLIPBOARD)
    assert user.copy_link(puzzle=False) == user.page.url
    expect(user.page.locator("#share-result")).to_contain_text("Link copied")


def test_a_bad_link_is_named_and_the_maze_stays(user, monkeypatch):
    address = user.copy_link(puzzle=False)
    user.key("Escape")
    monkeypatch.setattr(limits, "MAX_LINK_CELLS", 2 * limits.MAX_LINK_CELLS)
    vast = link_text(Maze.of_matrix(np.zeros((1001, 1001), bool)), (), False)
    for words, bad in {
        "cut short": address[:-15],
        "altered": address[:-20] + ("A" if address[-20] != "A" else "B") + address[-19:],
        "later version": address.replace("=2.", "=7."),
        "past the limit": f"{address.split('=')[0]}={vast}",
    }.items():
        assert user.follow(bad) == "error"
        assert words in user.status
        assert user.share(PATH) == 1


@pytest.mark.parametrize(("side", "words"), [(110, "will cut it short"), (300, "too big for a link")])
def test_a_maze_too_big_for_a_safe_link_is_offered_as_a_file(user, side, words):
    walls = plain_walls(side, side, seed=1, loops=0.1)
    user.drop(walls)
    user.copy_link(puzzle=False)
    expect(user.page.locator("#share-result")).to_contain_text(words)
    with user.page.expect_download() as download:
        user.press("Download the maze as a file")
    assert (mazefill.solve(download.value.path()).maze.walls == walls).all()


def test_a_round_maze_is_sent_as_a_picture_of_itself_and_has_a_clean_copy(user):
    user.drop(SAMPLES / "round.png")
    clean = user.download("Clean copy")
    assert clean.suggested_filename == "round-clean.svg"
    assert "<image" not in clean.path().read_text()
    user.copy_link(puzzle=False)
    with user.page.expect_download() as download:
        user.press("Download the maze as a file")
    assert download.value.suggested_filename == "round-clean.png"
    sent, own = (mazefill.solve(path).report() for path in (download.value.path(), SAMPLES / "round.png"))
    assert sent.route_squares == pytest.approx(own.route_squares, rel=0.1)
