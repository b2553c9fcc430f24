"""Talking to a terminal or a pipe: results on stdout, errors and progress on stderr."""

import io
import os
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from mazefill.model.progress import reporting

OUT_OF_MEMORY = "There is not enough memory for this maze. Close other programs, or use a smaller one."
PATIENCE = 2.0  # seconds of work after which its stages are shown


def prepare() -> None:
    """Print UTF-8, so that redirected output loads back, and let no file's name make printing fail."""
    for name, mode in ("stdin", "r"), ("stdout", "w"), ("stderr", "w"):
        if getattr(sys, name) is None:  # it was closed, which is no reason not to do the work
            setattr(sys, name, Path(os.devnull).open(mode, encoding="utf-8"))  # noqa: SIM115
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", errors="backslashreplace")


def say(text: str) -> None:
    print(text, flush=True)


def complain(text: str) -> None:
    print(f"mazefill: {text}", file=sys.stderr)


@contextmanager
def progress(prefix: str = "", first: str = "Reading the file") -> Iterator[None]:
    """Name the stages of the work in the block on stderr, a line each, once it has proved to be long."""
    lock = threading.Lock()
    current, long = first, False

    def show(name: str | None = None) -> None:
        """Called with each new stage, and without one when patience runs out."""
        nonlocal current, long
        with lock, suppress(OSError):  # nobody reading the progress is no reason to stop
            changed = name != current
            current, long = name or current, long or name is None
            if long and changed:
                print(f"{prefix}{current}...", file=sys.stderr, flush=True)

    timer = threading.Timer(PATIENCE, show)
    timer.start()
    try:
        with reporting(show):
            yield
    finally:
        timer.cancel()
        timer.join()
