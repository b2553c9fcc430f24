"""The main things that a visitor does, in Firefox and in WebKit."""

import json
from pathlib import Path

import pytest
from selenium.webdriver import ActionChains, Keys
from selenium.webdriver.common.by import By
from selenium.webdriver.support.wait import WebDriverWait

from browser import engines
from browser.harness import PATIENCE_MS, StaticHost, sample_pdf
from browser.mazes import EXAMPLES

# The samples are grey, so strong colour on the canvas is the route.
COLOURED_PIXELS = """
const canvas = document.getElementById("maze");
const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
return data.filter((red, at) => at % 4 === 0 && Math.abs(red - data[at + 1]) > 80).length;
"""


class Driver:
    def __init__(self, browser, downloads):
        self.browser, self.downloads = browser, downloads

    def until(self, condition, what=""):
        return WebDriverWait(self.browser, PATIENCE_MS / 1000).until(lambda _: condition(), what)

    def find(self, xpath):
        return self.until(lambda: self.browser.find_element(By.XPATH, xpath), xpath)

    def press(self, name):
        xpath = f"//button[starts-with(normalize-space(), '{name}')]"
        self.until(lambda: [b for b in self.browser.find_elements(By.XPATH, xpath) if b.is_displayed()], name)[
            0
        ].click()

    def solved(self, name):
        settled = f"//body[@data-state='error' or @data-state='solved' and contains(//*[@id='name'], '{name}')]"
        assert self.find(settled).get_attribute("data-state") == "solved", self.find("//*[@id='status']").text
        self.until(lambda: self.browser.execute_script(COLOURED_PIXELS) > 2000, "a painted route")

    def solve_a_sample(self):
        self.press("Square")
        self.solved("square")

    def solve(self, path):
        self.find("//*[@id='file']").send_keys(str(path))
        self.solved(path.name)

    def download_answer(self):
        for old in self.downloads.iterdir():
            old.unlink()
        self.press("Download")
        self.press("JSON")
        return json.loads(self.until(lambda: b"".join(map(Path.read_bytes, self.downloads.glob("*.json"))), "a file"))


@pytest.fixture(params=[engines.firefox, engines.webkit])
def driver(request, tmp_path):
    downloads = tmp_path / "downloads"
    downloads.mkdir()
    with request.param(downloads) as browser:
        yield Driver(browser, downloads)


@pytest.fixture
def pdf(tmp_path):
    (tmp_path / "sheet.pdf").write_bytes(sample_pdf())
    return tmp_path / "sheet.pdf"


def test_hosted_it_solves_downloads_and_shares_and_then_works_with_the_server_gone(driver, site_folder, pdf):
    with StaticHost(site_folder) as host:
        driver.browser.get(host.url)
        driver.find("//*[@id='notes'][contains(., 'Ready to work offline')]")
        driver.solve_a_sample()
        assert driver.download_answer()["status"] == "solved"

        driver.press("Share")
        driver.press("Copy link")
        assert "Link copied" in driver.until(lambda: driver.find("//*[@id='share-result']").text)
        ActionChains(driver.browser).send_keys(Keys.ESCAPE).key_down(Keys.CONTROL).send_keys("v").key_up(
            Keys.CONTROL
        ).perform()
        driver.solved("Shared maze")

    driver.browser.get("about:blank")  # WebDriver's own refresh is a forced one, which bypasses service workers.
    driver.browser.get(host.url)
    driver.solve(pdf)


def test_the_single_file_solves_and_downloads(driver, single_file_url, pdf):
    driver.browser.get(single_file_url)
    driver.solve_a_sample()
    driver.solve(pdf)
    driver.solve(EXAMPLES / "no-size.svg")
    assert "957 squares" in driver.find("//*[@id='status']").text
    assert driver.download_answer()["status"] == "solved"
