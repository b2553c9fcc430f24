from browser.page.conftest import _desktop, _phone, newcomer, phone, user  # noqa: F401
