"""The session as the worker sees it, with each Message as the key and values from which the page makes its sentence."""

import json
from collections.abc import Callable
from typing import Any

from mazefill.model.messages import Message
from mazefill.web import Reply, Session


class PageSession(Session):
    def __init__(self, max_pixels: int, on_stage: Callable[[str], object]) -> None:
        """`on_stage` gets each stage as a phrase in JSON."""
        super().__init__(max_pixels, lambda stage: on_stage(json.dumps(as_phrases(stage))))

    def call(self, method: str, *values: Any) -> Reply:
        return as_phrases(super().call(method, *values))


def as_phrases(value: Any) -> Any:
    """`value` with a `Phrase` of static/language/phrase.js in place of each Message in it.

    >>> as_phrases(["a.png", Message("length.squares", count=2)])
    ['a.png', {'key': 'length.squares', 'values': {'count': 2}}]
    """
    if isinstance(value, Message):
        return {"key": value.key, "values": as_phrases(value.values)}
    if isinstance(value, dict):
        return {name: as_phrases(part) for name, part in value.items()}
    return [as_phrases(part) for part in value] if isinstance(value, list | tuple) else value
