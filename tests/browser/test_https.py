"""The site under a name, as on a real host. Browsers trust 127.0.0.1 whatever its protocol, so that proves less."""

import base64
import contextlib
import hashlib
import shutil
import ssl
import subprocess

import pytest
from playwright.sync_api import expect

from browser.harness import StaticHost, copy_link, go_dark, guarded_page, solve_sample, visit_until_stored
from browsing import chromium_path, flags

NAME = "mazes.test"  # which the browser is told is 127.0.0.1

pytestmark = pytest.mark.skipif(not shutil.which("openssl"), reason="openssl is not on the PATH")


def openssl(*arguments):
    return subprocess.run(["openssl", *arguments], check=True, capture_output=True).stdout


@pytest.fixture(scope="module")
def certificate(tmp_path_factory):
    """A server's SSL context, and the hash of its public key."""
    key, signed = (tmp_path_factory.mktemp("tls") / name for name in ("key.pem", "certificate.pem"))
    openssl("req", "-x509", "-newkey", "rsa:2048", "-nodes", "-subj", f"/CN={NAME}", "-keyout", key, "-out", signed)
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain(signed, key)
    public = openssl("pkey", "-in", key, "-pubout", "-outform", "der")
    return context, base64.b64encode(hashlib.sha256(public).digest()).decode()


@pytest.fixture(scope="module")
def trusting(browser, certificate):
    arguments = [*flags(NAME), f"--ignore-certificate-errors-spki-list={certificate[1]}"]
    launched = browser.browser_type.launch(executable_path=chromium_path(browser.browser_type), args=arguments)
    with contextlib.closing(launched):
        yield launched


def test_over_https_a_copied_link_opens_with_the_server_gone(trusting, certificate, site_folder):
    options = {"service_workers": "allow", "permissions": ["clipboard-read", "clipboard-write"]}
    with StaticHost(site_folder, tls=certificate[0]) as host, guarded_page(trusting, **options) as page:
        url = host.url.replace("127.0.0.1", NAME)
        visit_until_stored(page, url)
        solve_sample(page, "Square")
        link = copy_link(page)
        assert link.startswith(f"{url}#maze=")
        expect(page.locator("#share-result")).not_to_contain_text("this computer")

        go_dark(page, host)
        recipient = page.context.new_page()
        recipient.goto(link)
        expect(recipient.locator("body")).to_have_attribute("data-state", "solved")
        expect(recipient.locator("#name")).to_have_text("Shared maze")


def test_over_plain_http_it_solves_and_promises_nothing(trusting, site_url):
    with guarded_page(trusting, service_workers="allow") as page:
        page.goto(site_url.replace("127.0.0.1", NAME))
        assert not page.evaluate("isSecureContext")
        solve_sample(page, "Square")
        page.wait_for_selector("html[data-warm]", state="attached")
        expect(page.locator("#notes")).not_to_contain_text("offline")
