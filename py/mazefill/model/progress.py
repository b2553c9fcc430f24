"""Lets long work name its stage to whichever front end is listening."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar

_listener: ContextVar[Callable[[str], object] | None] = ContextVar("listener", default=None)


def stage(name: str) -> None:
    """Say that the stage `name`, such as "Finding the walls", begins."""
    if listener := _listener.get():
        listener(name)


@contextmanager
def reporting(listener: Callable[[str], object]) -> Iterator[None]:
    """Call `listener` with the name of each stage that begins inside the block."""
    token = _listener.set(listener)
    try:
        yield
    finally:
        _listener.reset(token)
