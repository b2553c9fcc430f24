"""Smoke tests in Firefox. Playwright drives only its own patched build, so these use WebDriver."""

import shutil

import pytest
from selenium import webdriver
from selenium.webdriver.common.by import By
from selenium.webdriver.support.wait import WebDriverWait

from browser.harness import PATIENCE_MS, StaticHost

FIREFOX = shutil.which("firefox-esr") or shutil.which("firefox")
GECKODRIVER = shutil.which("geckodriver")

pytestmark = pytest.mark.skipif(not (FIREFOX and GECKODRIVER), reason="Firefox or geckodriver is not on the PATH")

PREFERENCES = {
    "browser.cache.disk.enable": False,  # With no HTTP cache, only our own can work offline.
    "browser.cache.memory.enable": False,
    "network.dns.disabled": True,  # Firefox's own services stay on this computer.
    "network.trr.mode": 5,  # no DNS over HTTPS either
}

# The samples are grey, so strong colour on the canvas is the route.
COLOURED_PIXELS = """
const canvas = document.getElementById("maze");
const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
return data.filter((red, at) => at % 4 === 0 && Math.abs(red - data[at + 1]) > 80).length;
"""


@pytest.fixture
def firefox():
    options = webdriver.FirefoxOptions()
    options.binary_location = FIREFOX
    options.add_argument("--headless")
    for name, value in PREFERENCES.items():
        options.set_preference(name, value)
    with webdriver.Firefox(options, webdriver.FirefoxService(GECKODRIVER)) as driver:
        yield driver


def wait_for(firefox, xpath):
    return WebDriverWait(firefox, PATIENCE_MS / 1000).until(lambda _: firefox.find_element(By.XPATH, xpath), xpath)


def solve_a_sample(firefox):
    wait_for(firefox, "//*[@id='samples']//button[contains(., 'Square')]").click()
    wait_for(firefox, "//body[@data-state='solved']")
    WebDriverWait(firefox, PATIENCE_MS / 1000).until(lambda _: firefox.execute_script(COLOURED_PIXELS) > 2000)


def test_the_hosted_page_solves_and_then_works_with_the_server_gone(firefox, site_folder):
    with StaticHost(site_folder) as host:
        firefox.get(host.url)
        wait_for(firefox, "//*[@id='notes'][contains(., 'Ready to work offline')]")
        solve_a_sample(firefox)
    firefox.get("about:blank")  # WebDriver's own refresh is a forced one, which bypasses service workers.
    firefox.get(host.url)
    solve_a_sample(firefox)


def test_the_single_file_solves(firefox, single_file_url):
    firefox.get(single_file_url)
    solve_a_sample(firefox)
