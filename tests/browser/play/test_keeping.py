"""Each load starts Python anew, so each test tells one long story."""

from playwright.sync_api import expect

import mazefill
from browser.mazes import CELLS, GAP, PATH, SAMPLES, WALLS, at, changed, picture, saved, stroke
from browser.play.player import HINT, TRAIL, drag, mode
from browser.visitor import Visitor
from shortcuts import link_text

RECORDS = """async (change) => {
  const done = (request) => new Promise((resolve) => { request.onsuccess = () => resolve(request.result); });
  const database = await done(indexedDB.open("mazefill"));
  const store = database.transaction("work", "readwrite").objectStore("work");
  const [keys, values] = await Promise.all([done(store.getAllKeys()), done(store.getAll())]);
  const records = values.filter((value, i) => keys[i].startsWith("record/"));
  if (change === "evict") await done(store.clear());
  else if (change) await done(store.put({ ...records[0], ...change }, keys.find((key) => key.startsWith("record/"))));
  database.close();
  return records;
}"""
PUT = """async ([record, bytes]) => {
  const done = (request) => new Promise((resolve) => { request.onsuccess = () => resolve(request.result); });
  const opening = indexedDB.open("mazefill");
  opening.onupgradeneeded = () => opening.result.createObjectStore("work");
  const store = (await done(opening)).transaction("work", "readwrite").objectStore("work");
  store.put([new Blob([Uint8Array.from(bytes)])], "files/11-22");
  await done(store.put(record, "record/11-22"));
}"""
BREAK_WRITING = """(name) => {
  window.put ??= IDBObjectStore.prototype.put;
  IDBObjectStore.prototype.put = name ? () => { throw new DOMException("", name); } : window.put;
}"""
# A tab that crashes hears nothing of its end.
DIES_UNAWARES = "addEventListener('pagehide', (event) => event.stopImmediatePropagation())"


def records(user, change=None):
    """What is kept, once the page has had time to write it. `change` is put into the record, or is "evict"."""
    user.settle()
    user.page.wait_for_selector("#kept:not([aria-busy=true])", state="attached")
    return user.page.evaluate(RECORDS, change)


def load(user, url=None):
    """Load the page, and wait until it has looked for kept work."""
    user.page.goto(url) if url else user.page.reload()
    user.page.wait_for_selector("#kept[data-kept]", state="attached")
    return user


def another_tab(user, url):
    """A new tab, opened once the locks of those that were closed have gone."""
    context = user.page.context
    living, page = len(context.pages), context.new_page()
    page.goto(f"{url}no-such-page")
    while page.evaluate("async () => (await navigator.locks.query()).held.length") > living:
        page.wait_for_timeout(50)
    return load(Visitor(page, user.folder), url)


def is_empty(user):
    return user.page.locator("#welcome").is_visible() and "Your maze is next" not in user.status


def test_a_reload_half_way_brings_back_the_maze_its_edits_and_the_trail(newcomer, site_url):
    user = newcomer.visit(site_url)
    user.drop(picture())
    user.choose_ends(at(CELLS[4]), at(CELLS[-5]))
    user.press("Play")
    user.press("Hint from here")
    user.press("Show the route")
    user.press("Play")
    drag(user, at(CELLS[4:20]))
    assert [record["version"] for record in records(user, "evict")] == [1]
    drag(user, at(CELLS[19:30]))
    records(user)

    assert load(user).settle() == "solved"
    assert (mode(user), user.count(), user.share(at(CELLS[6:30]), TRAIL)) == ("playing", 0, 1)
    assert user.share(at(CELLS[31:-7]), TRAIL) == user.share(at(CELLS[:3]), TRAIL) == user.share(PATH[:-5], HINT) == 0
    expect(user.page.locator("#notes")).to_contain_text("Kept on this device")
    assert drag(user, at(CELLS[29:-4])) == "won"
    assert user.status.endswith("no wrong turns, 1 hint and a look at the route.")

    user.press("Settings")
    user.page.locator("#forget").click()
    expect(user.page.locator("#kept")).to_contain_text("Nothing is kept")
    user.key("Escape")
    user.press("Start again")
    assert records(user) == []
    assert is_empty(load(user))


def test_two_tabs_do_not_mix_and_a_new_one_takes_over_from_one_that_has_gone(newcomer, site_url):
    first = newcomer.visit(site_url)
    first.drop(picture(), "first.png")
    records(first)
    second = another_tab(first, site_url)
    assert is_empty(second)
    second.drop(SAMPLES / "square.png")
    assert len(records(second)) == 2

    load(first)
    expect(first.page).to_have_title("first.png – mazefill")
    second.page.close()
    third = another_tab(first, site_url)
    expect(third.page).to_have_title("square.png – mazefill")

    third.settle()
    third.press("Settings")
    third.page.locator("#forget").click()
    expect(first.page.locator("#kept")).to_contain_text("Nothing is kept")
    first.settle()
    first.choose_ends(at(CELLS[4]), at(CELLS[-5]))
    assert records(first) == [], "what is forgotten in one tab is not written back by another"


def test_work_of_the_first_version_opens_whole_and_outlasts_a_link_and_many_other_mazes(newcomer, site_url):
    ends, blocked = at(CELLS[[4, -5]]).tolist(), at(CELLS[1])
    fixes = [
        {"doubt": at(GAP).tolist(), "wall": False},
        {"points": stroke(CELLS[1]).tolist(), "radius": 4, "wall": True},
    ]
    edits = {"lightWalls": None, "threshold": None, "crop": None, "wall": None, "fixes": fixes}
    job = {"source": 0, "page": 1, "maze": 0, "edits": {**edits, "ends": {0: ends}, "hints": {}}, "shelved": {}}
    score = {"ends": ends, "points": at(CELLS[4:20]).tolist(), "seconds": 9, "wrongTurns": 0, "hints": 0}
    record = {"version": 1, "time": 1, "sources": [{"name": "old.png", "pages": 1}], "job": job, "address": ""}
    record |= {"reveal": 0, "playing": True, "scores": {"0/1/0/null": score}}
    user = newcomer
    user.page.goto(f"{site_url}no-such-page")
    user.page.evaluate(PUT, [record, list(saved(picture(changed(GAP, to=True))))])

    solution = mazefill.solve(WALLS.T)
    user.visit(f"{site_url}#maze={link_text(solution.maze, (solution.start, solution.end), False)}")
    for n in range(7):
        user.drop(WALLS, f"{n}.png")
    assert sorted(each["sources"][0]["name"] for each in records(user)) == [f"{n}.png" for n in (*range(1, 7), "old")]
    user.press("Open")
    assert user.press("old.png") == "solved"
    assert (mode(user), user.count(), user.share(at(CELLS[6:19]), TRAIL)) == ("playing", 0, 1)
    user.press("Show the route")
    assert (user.share(at(CELLS[7:-7])), user.share(blocked, (0, 0, 0))) == (1, 1)

    user.press("Open")
    user.press("Forget 6.png")
    expect(user.page.locator("#recent")).not_to_contain_text("6.png")
    assert len(records(user)) == 6


def test_work_that_crashed_the_tab_or_is_of_another_version_is_not_opened(newcomer, site_url):
    user = newcomer.visit(site_url)
    user.drop(picture())
    records(user)
    user.page.add_init_script(DIES_UNAWARES)
    load(user).page.close()

    user = another_tab(user, site_url)
    expect(user.page.locator("#notes")).to_contain_text("stopped while opening “maze.png”")
    assert is_empty(load(user))
    assert user.press("Open it") == "solved"
    assert user.share(PATH) == 1

    records(user, {"version": 99})
    assert is_empty(load(user))


def test_a_puzzle_link_opens_in_play_and_keeps_its_trail_and_address(user, newcomer):
    user.press("Share")
    user.page.get_by_label("as a puzzle").check()
    user.press("Copy link")
    address = user.page.input_value("#link")
    user.page.get_by_label("as a puzzle").uncheck()

    friend = newcomer.visit(address)
    assert (mode(friend), friend.count()) == ("playing", 0)
    drag(friend, at(CELLS[:20]))
    records(friend)
    load(friend).settle()
    assert (friend.page.url, friend.count(), friend.share(at(CELLS[2:20]), TRAIL)) == (address, 0, 1)


def test_failing_storage_is_tried_again_and_never_costs_what_was_kept(newcomer, site_url):
    user = newcomer.visit(site_url)
    user.drop(picture())
    assert len(records(user)) == 1
    user.page.evaluate(BREAK_WRITING, "UnknownError")
    user.choose_ends(at(CELLS[4]), at(CELLS[-5]))
    expect(user.page.locator("#kept")).to_contain_text("keeps nothing just now")
    assert [record["job"]["edits"]["ends"] for record in records(user)] == [{}]
    user.page.evaluate(BREAK_WRITING, None)
    expect(user.page.locator("#kept")).to_have_attribute("data-kept", "kept")
    assert [len(record["job"]["edits"]["ends"]) for record in records(user)] == [1]

    user.page.evaluate(BREAK_WRITING, "QuotaExceededError")
    assert user.drop(SAMPLES / "square.png") == "solved"
    expect(user.page.locator("#kept")).to_contain_text("no room")
    assert is_empty(load(user)), "an older maze must not come back as if it were the last"
    user.press("Open")
    expect(user.page.locator("#recent")).to_contain_text("maze.png")

    user.page.add_init_script("""for (const name of ["indexedDB", "localStorage", "sessionStorage"])
      Object.defineProperty(window, name, { get() { throw new DOMException("", "SecurityError"); } });""")
    load(user).settle()
    assert user.drop(picture()) == "solved"
    user.press("Play")
    assert drag(user, at(CELLS)) == "won"
    expect(user.page.locator("#kept")).to_contain_text("keeps nothing")
