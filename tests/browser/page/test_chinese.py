"""The main jobs in Chinese, on one page load, and the choice of language."""

import json
import re

import numpy as np
import pytest
from PIL import Image
from playwright.sync_api import expect

from browser.harness import DESKTOP, guarded_page, hold_back_python
from browser.mazes import CELLS, GAP, PATH, WALLS, as_text, at, changed, picture
from browser.play.player import drag
from browser.visitor import Visitor
from paper import rendered_pdf, shows, text_of

# Every text, label and tooltip in the page, shown or not, but for the code and the name of the file.
TEXTS = """() => {
  const texts = [];
  const others = "script, noscript, textarea, #code, #name, #recent-list *";
  for (const element of document.body.querySelectorAll(`:not(${others})`)) {
    texts.push(element.ariaLabel, element.title, element.alt);
    texts.push(...[...element.childNodes].filter((node) => node.nodeType === Node.TEXT_NODE).map((node) => node.data));
  }
  return texts.filter(Boolean).join(" ");
}"""
NAMES = re.compile("mazefill|Python|numpy|PNG|SVG|JSON|PDF|BFS|HTML|Letter|Enter|Esc|PgUp|PgDn|Ctrl|Shift|English")
# The headline in each frame in which the body can be seen.
NOTE_FIRST_FRAMES = """window.headlines = new Set();
(function look() {
  const headline = document.getElementById("headline");
  if (headline && getComputedStyle(document.body).opacity !== "0") headlines.add(headline.textContent);
  requestAnimationFrame(look);
})();"""
OLD_SETTINGS = {"version": 1, "theme": "dark", "hideRoute": True}


def english_in(visitor):
    return set(re.findall("[A-Za-z]{2,}", NAMES.sub("", visitor.page.evaluate(TEXTS))))


def press(visitor, name):
    control = visitor.page.get_by_role("button", name=name).or_(visitor.page.locator("label", has_text=name))
    control.filter(visible=True).first.click()
    return visitor.settle()


@pytest.fixture(scope="module")
def _chinese(browser, site_url, tmp_path_factory):
    with guarded_page(browser, **DESKTOP, locale="zh-CN") as page:
        yield Visitor(page, tmp_path_factory.mktemp("drops")).visit(site_url)


@pytest.fixture
def reader(_chinese):
    """A page in a Chinese browser, with the known maze just dropped. No test may leave English on it."""
    _chinese.key("Escape", "Escape")
    assert _chinese.drop(picture()) == "solved"
    yield _chinese
    assert english_in(_chinese) == set()


def test_answers_questions_and_errors_are_in_chinese(reader):
    assert re.fullmatch(r"已解出：路线长 \d+ 格。", reader.status)
    assert not re.search("[a-z]{2}", " ".join(filter(None, reader.page.evaluate("() => sentences"))))
    ragged = as_text(WALLS).replace("\n1 0", "\n1 0 0 0", 1)
    cases = [
        (picture(changed(GAP, to=True)), "shut.png", "no-route"),
        (picture(changed(CELLS[0], CELLS[-1], to=True)), "closed.png", "needs-ends"),
        (Image.new("L", (200, 200), 255), "blank.png", "no-maze"),
        (as_text(WALLS), "matrix.txt", "solved"),
        (ragged, "ragged.txt", "error"),
        (b"%PDF-1.4 cut short", "cut.pdf", "error"),
        (b"", "empty.png", "error"),
    ]
    for content, name, state in cases:
        assert (reader.drop(content, name), english_in(reader)) == (state, set())


def test_play_the_lesson_and_the_report_are_in_chinese(reader):
    press(reader, "检查")
    expect(reader.page.locator("#verdict")).to_have_text("只有一条通路。")
    press(reader, "演示")
    press(reader, "砌砖")
    reader.page.locator("#definition summary").click()
    expect(reader.page.locator("#code")).to_contain_text("# 后退一步，砌一块砖")
    expect(reader.page.locator("#round")).to_contain_text("第 0 步")
    reader.page.locator("#definition summary").click()
    press(reader, "玩一玩")
    press(reader, "给点提示")
    assert drag(reader, at(CELLS)) == "won"
    assert re.fullmatch(r"你走出来了！用时 .+，没有走错，用了 1 次提示。", reader.status)


def test_the_answer_keys_notes_are_in_chinese_and_the_json_is_not(reader):
    reader.drop(picture(changed(GAP, to=True)))
    files = {}
    for kind in "json", "pdf":
        press(reader, "下载")
        with reader.page.expect_download() as download:
            reader.page.locator(f"[data-format={kind}]").click()
        files[kind] = download.value.path().read_bytes()
        reader.settle()
    assert "no way through" in json.loads(files["json"])["message"]
    assert "未解出：没有通路" in text_of(files["pdf"])[0]
    page = rendered_pdf(files["pdf"], dpi=200)
    red = shows(page, "#c62828")
    rows = np.flatnonzero((red.sum(1) > 80) & (red.mean(1) < 0.3))
    columns = np.flatnonzero(red[rows].mean(0) > 0.2)
    banner = page[rows][:, columns[(columns > columns.min() + 30) & (columns < columns.min() + 250)]]
    assert 0.1 < (banner[..., 1] > 200).mean() < 0.6, "white letters stand on the red banner"


def test_the_switch_changes_all_that_is_shown_and_keeps_the_maze(reader):
    press(reader, "检查")
    press(reader, "设置")
    reader.page.locator("#language").select_option("en")
    assert reader.status.startswith("Solved: the route is")
    assert not re.search("[一-鿿]", re.sub("简体中文|[田口]", "", reader.page.evaluate(TEXTS)))
    assert (reader.page.get_attribute("html", "lang"), reader.share(PATH)) == ("en", 1)
    reader.page.locator("#language").select_option("")
    reader.key("Escape")


def test_the_first_screen_is_never_english_and_needs_neither_python_nor_the_main_script(new_page, site_url):
    page = new_page(locale="zh-CN")
    page.add_init_script(NOTE_FIRST_FRAMES)
    page.route("**/assets/main.*", lambda route: route.abort())
    page.goto(site_url)
    page.wait_for_function("() => headlines.size > 0")
    assert ["通路一目了然" in headline for headline in page.evaluate("() => [...headlines]")] == [True]


def test_the_address_comes_before_settings_and_settings_before_the_browser(new_page, site_url):
    page = new_page(locale="fr-FR")
    hold_back_python(page)

    def language_at(query):
        page.goto(site_url + query)
        return page.get_attribute("html", "lang")

    assert (language_at(""), language_at("?lang=zh"), language_at("?lang=xx")) == ("en", "zh-Hans", "en")
    page.evaluate("(settings) => { localStorage['mazefill.settings'] = settings; }", json.dumps(OLD_SETTINGS))
    language_at("?lang=en")
    page.get_by_role("button", name="Settings").click()
    page.get_by_label("Language").select_option("简体中文")
    assert (page.url, language_at(""), language_at("?lang=en")) == (site_url, "zh-Hans", "en")
    assert json.loads(page.evaluate("() => localStorage['mazefill.settings']")) == {
        **OLD_SETTINGS,
        "language": "zh-Hans",
    }


def test_the_single_file_speaks_chinese_with_the_network_off(new_page, single_file_url):
    page = new_page(offline=True)
    page.add_init_script(NOTE_FIRST_FRAMES)
    page.goto(f"{single_file_url}?lang=zh")
    expect(page.locator("#samples")).to_contain_text("圆形")
    page.wait_for_function("() => headlines.size > 0")
    assert ["通路一目了然" in headline for headline in page.evaluate("() => [...headlines]")] == [True]
