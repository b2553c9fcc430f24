"""A seeded random walk through the page's controls, with double presses, presses during work, reloads and two tabs."""

import random
import re

from browser.mazes import CELLS, GAP, WALLS, at, changed, picture
from browser.play.test_keeping import another_tab, load, records

SEED, STEPS, RELOADS = 1, 90, (30, 60)
# These show a route or forget work on purpose, or lead out of the page.
LEFT_ALONE = "Show the|Watch|Keep the route|Let me try|Forget|treasure|Print|Choose a file|Take a photo|Next photo|book"
# The names and the middles of the controls that a press would reach.
CONTROLS = """() => [...document.querySelectorAll("button:enabled, summary, label:has([type=radio], [type=checkbox])")]
  .map((control) => ({ control, box: control.getBoundingClientRect() }))
  .map(({ control, box }) => ({ control, at: [box.x + box.width / 2, box.y + box.height / 2] }))
  .filter(({ control, at }) => control.contains(document.elementFromPoint(...at)))
  .map(({ control, at }) => [control.ariaLabel ?? control.textContent.trim(), at])"""
# Presses are aimed while the page is changing, so the page itself must turn away those that miss.
SHIELD = """addEventListener("click", (event) => {
  const control = event.target.closest("button, label");
  if (!window.wandering || !/%s/.test(control?.ariaLabel ?? control?.textContent ?? "")) return;
  event.preventDefault();
  event.stopImmediatePropagation();
}, true)"""
PICTURES = picture(), picture(WALLS.T), picture(changed(GAP, to=True)), picture(changed((0, 9), (24, 5), to=False))


def take_a_step(user, rng):
    """Does not wait for the work that it begins. Gives a word on what was done."""
    page, kind = user.page, rng.choices(["press", "tap", "drag", "key", "drop"], [12, 3, 2, 2, 2])[0]
    page.evaluate("() => { window.wandering = true; }")
    first, second = (rng.uniform(450, 1050), rng.uniform(150, 600)), (rng.uniform(450, 1050), rng.uniform(150, 600))
    if kind == "press":
        name, place = rng.choice([each for each in page.evaluate(CONTROLS) if not re.search(LEFT_ALONE, each[0])])
        page.mouse.click(*place, click_count=rng.choice([1, 1, 2]))
        return name
    if kind == "tap":
        page.mouse.click(*first, click_count=rng.choice([1, 1, 2]))
    elif kind == "drag":
        page.mouse.move(*first)
        page.mouse.down()
        page.mouse.move(*second, steps=3)
        page.mouse.up()
    elif kind == "key":
        page.keyboard.press(rng.choice(["Escape", "ControlOrMeta+z", "ControlOrMeta+Shift+z", "PageDown", "ArrowDown"]))
    else:
        contents = rng.sample([*PICTURES, "no maze"], rng.choice([1, 1, 2]))
        page.locator("#file").set_input_files([user.file(each, f"{rng.randrange(999)}.png") for each in contents])
    return kind


def edits_in(user):
    return {record["sources"][0]["name"]: record["job"]["edits"] for record in records(user)}


def test_a_random_walk_breaks_nothing_loses_nothing_and_shows_no_hidden_route(newcomer, site_url):
    newcomer.page.context.add_init_script(SHIELD % LEFT_ALONE)
    first = newcomer.visit(site_url)
    first.drop(picture(), "treasure.png")
    first.choose_ends(at(CELLS[6]), at(CELLS[20]))
    first.press("Settings")
    first.press("Keep the route hidden")
    first.key("Escape")
    first.drop(PICTURES[1])
    treasure = edits_in(first)["treasure.png"]
    tabs = [load(first), another_tab(first, site_url)]  # after a reload, Undo no longer leads to the treasure

    rng, done = random.Random(SEED), []
    for step in range(STEPS):
        user = tabs[step // 15 % 2]
        if step in RELOADS:
            user.key("Escape")
            kept, title = edits_in(user), user.page.title()
            load(user).settle()
            assert (edits_in(user), user.page.title()) == (kept, title), done
        done.append(take_a_step(user, rng))
        if rng.random() < 0.6:
            user.settle()
        assert user.count() == 0, done

    first.page.evaluate("() => { window.wandering = false; }")
    first.key("Escape", "Escape")
    assert edits_in(first)["treasure.png"] == treasure, done
    first.press("Open")
    assert first.press("treasure") == "solved"
    first.press("Show the route")
    assert (first.share(at(CELLS[8:19])), first.share(at(CELLS[22:]))) == (1, 0)
