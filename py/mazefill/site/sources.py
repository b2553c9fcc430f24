"""Where the page's sources are: inside the package when it is installed, else in the checkout around it."""

from pathlib import Path

PACKAGE = Path(__file__).resolve().parents[1]
LANGUAGES = PACKAGE / "languages"  # a catalogue for each
_INSTALLED = PACKAGE / "site" / "page"
ROOT = _INSTALLED if _INSTALLED.is_dir() else PACKAGE.parents[1]
PREBUILT = PACKAGE / "site" / "prebuilt.zip"  # the built page, which only a wheel from `make dist` holds
