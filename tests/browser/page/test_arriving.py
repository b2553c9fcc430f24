"""Links as they reach people."""

from playwright.sync_api import expect

import mazefill
from browser.mazes import WALLS
from shortcuts import link_text

SOLUTION = mazefill.solve(WALLS)
TEXT = link_text(SOLUTION.maze, (SOLUTION.start, SOLUTION.end), False)


def follow(visitor, text):
    visitor.page.evaluate("(text) => { states.length = 0; location.hash = 'maze=' + text; }", text)
    visitor.page.wait_for_function("() => states.length > 0")
    return visitor.settle()


def test_the_marks_that_follow_a_link_in_a_sentence_do_no_harm(user):
    for mark in "…", ">", '"', "”", "。":
        assert follow(user, TEXT + mark) == "solved", mark
        expect(user.page.locator("#name")).to_have_text("Shared maze")


def test_a_link_of_a_later_version_stays_in_the_address_to_be_reloaded(user):
    later = "99" + TEXT[1:]
    assert follow(user, later) == "error"
    assert "reload" in user.status.lower()
    assert user.page.url.endswith(f"#maze={later}")

    assert user.drop(WALLS.T) == "solved"
    assert "#" not in user.page.url


def test_a_recipient_is_never_asked_to_drop_a_maze(newcomer, site_url):
    page = newcomer.page
    for held in "main.*.js", "pyodide.wasm.*":  # before the page's script, and before Python
        page.route(f"**/{held}", lambda route: None)
        page.goto("about:blank")
        page.goto(f"{site_url}#maze={TEXT}", wait_until="commit")
        expect(page.get_by_text("on its way").filter(visible=True).first).to_be_visible()
        expect(page.get_by_text("Drop a maze").filter(visible=True)).to_have_count(0)
        page.unroute_all(behavior="ignoreErrors")
