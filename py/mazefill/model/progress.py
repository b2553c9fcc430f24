"""Lets long work name its stage, and show its best line so far, to whichever front end is listening."""

from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from contextvars import ContextVar
from typing import TypeVar

from mazefill.model.maze import Floats

T = TypeVar("T")

_on_stage: ContextVar[Callable[[str], object] | None] = ContextVar("on_stage", default=None)
_on_draft: ContextVar[Callable[[Floats], object] | None] = ContextVar("on_draft", default=None)


def stage(name: str) -> None:
    """Say that the stage `name`, such as "Finding the walls", begins."""
    if listener := _on_stage.get():
        listener(name)


def reporting(listener: Callable[[str], object]) -> AbstractContextManager[None]:
    """Call `listener` with the name of each stage that begins inside the block."""
    return _holding(_on_stage, listener)


def draft(best_line: Callable[[], Floats | None]) -> None:
    """Offer the best line so far, as N×2 points, if there is one. `best_line` is called only if somebody listens."""
    if (listener := _on_draft.get()) and (line := best_line()) is not None:
        listener(line)


def showing_drafts(listener: Callable[[Floats], object] | None) -> AbstractContextManager[None]:
    """Call `listener` with each draft that is offered inside the block."""
    return _holding(_on_draft, listener)


def moving_drafts(move: Callable[[Floats], Floats]) -> AbstractContextManager[None]:
    """Pass each draft that is offered inside the block through `move`, as from a part of a picture to the whole."""
    listener = _on_draft.get()
    return showing_drafts((lambda line: listener(move(line))) if listener else None)


@contextmanager
def _holding(variable: ContextVar[T], value: T) -> Iterator[None]:
    token = variable.set(value)
    try:
        yield
    finally:
        variable.reset(token)
