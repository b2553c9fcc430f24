import numpy as np
from playwright.sync_api import expect

import mazefill
from browser.mazes import PATH, at, cells_of, picture
from mazefill.analysis.report import Design
from shortcuts import plain_walls

BLUE, WHITE = (0, 114, 178), (255, 255, 255)
LOOPED = plain_walls(12, 9, seed=1, loops=0.2)


def test_the_verdict_comes_first_and_then_the_figures_of_the_library(user):
    user.press("Check")
    lines = user.page.inner_text("#judgement").split("\n")
    rows = mazefill.solve(picture()).report().rows()
    assert [line for line in lines if line] == ["There is only one way through.", *np.ravel(rows[1:])]
    assert rows[1][0] == "Difficulty"
    expect(user.page.locator("#highlights")).to_be_hidden()
    assert user.share(PATH) == 1


def test_other_routes_are_lines_with_their_lengths_unless_the_route_is_hidden(user):
    solution = mazefill.solve(LOOPED)
    design = Design(solution.maze, solution.end_cells)
    others = design.other_routes()
    detour = at(others[0].line[1:-1])
    user.drop(picture(LOOPED))
    user.press("Check")
    expect(user.page.locator("#verdict")).to_have_text("There is more than one way through.")
    expect(user.page.locator("#other-routes li")).to_contain_text(["Shortest", *(other.length for other in others)])
    assert user.share(detour, BLUE) == 1

    user.press("Play")
    user.press("Check")
    assert (user.count(), user.share(detour, WHITE)) == (0, 1)
    user.press("Loops")
    assert user.share(at(cells_of(design.flaws().loops)), WHITE) == 0
    user.press("Loops")
    user.press("Show the route")
    assert user.share(detour, BLUE) == 1


def test_a_cancelled_check_stops_counting_and_can_be_asked_for_again(user):
    user.page.evaluate("""() => {
      document.querySelector("[aria-controls=check]").click();
      document.body.dispatchEvent(new KeyboardEvent("keydown", { key: "Escape", bubbles: true }));
    }""")
    user.settle()
    expect(user.page.locator("#verdict")).to_have_text("Not checked.")
    user.press("Check again")
    expect(user.page.locator("#verdict")).to_contain_text("only one way")
