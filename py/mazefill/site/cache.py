"""The user's cache folder, which holds whatever is downloaded or slow to make."""

import hashlib
import tempfile
from collections.abc import Callable
from pathlib import Path

import platformdirs


def root() -> Path:
    return platformdirs.user_cache_path("mazefill", appauthor=False)


def digest(*contents: bytes) -> str:
    """A short name for these contents."""
    return hashlib.sha256(b"".join(hashlib.sha256(content).digest() for content in contents)).hexdigest()[:16]


def cached(name: str, fill: Callable[[Path], object]) -> Path:
    """The cache's folder of this name, which `fill` fills if it is not there yet.

    It is filled under another name and then renamed, so a build that is interrupted, or that runs
    beside another, never leaves or sees half a folder.
    """
    folder = root() / name
    if not folder.is_dir():
        root().mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(prefix="unfinished-", dir=root()) as scratch:
            draft = Path(scratch, name)
            draft.mkdir()
            fill(draft)
            try:
                draft.rename(folder)
            except OSError:
                if not folder.is_dir():  # Otherwise another build finished first.
                    raise
    return folder
