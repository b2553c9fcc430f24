"""PDFium reaches the page only when it is needed."""

from playwright.sync_api import expect

from browser.harness import StaticHost, solve_pdf, solve_sample


def test_pdfium_is_fetched_for_the_first_pdf_and_a_failed_fetch_costs_nothing(page, site_folder):
    with StaticHost(site_folder) as host:
        page.goto(host.url)
        solve_sample(page, "Square")
        assert not any("pypdfium2" in path for path in host.requests)
        name = page.locator("#name").inner_text()

        host.tamper = lambda handler: "pypdfium2" in handler.path and (handler.send_error(503) or True)
        solve_pdf(page, "error")
        expect(page.locator("#status")).to_contain_text("PDFs could not be loaded")
        expect(page.locator("#name")).to_have_text(name)

        host.tamper = None
        page.get_by_role("button", name="OK").click()
        solve_pdf(page)
        assert len(page.workers) == 1
