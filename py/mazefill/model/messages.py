"""Sentences that the page can show in another language. To Python, each is just its English text.

Their templates are in languages/en.json, in ICU MessageFormat. See docs/languages.md.
"""

import json
import re
from collections.abc import Mapping
from functools import cache, reduce
from importlib.resources import files
from typing import Any, Self

# Enough of ICU MessageFormat for English: {name}, {name, number}, and `plural` and `select` with one level of cases.
_CASE = r"\s*(\S+) \{((?:[^{}]|\{[^{}]*\})*)\}"
_PLACEHOLDER = re.compile(rf"\{{(?P<name>\w+)(?:, (?P<kind>\w+))?(?:,(?P<cases>(?:{_CASE})+))?\}}")


class Message(str):
    """The English text of the template `key`, which remembers the key and the values that were put in.

    Joining or formatting one gives a plain string, which stays English. Pass it as a value, or use `sentences`.

    >>> length = Message("length.squares", count=1200)
    >>> length, length.key, length.values
    ('1,200 squares', 'length.squares', {'count': 1200})
    """

    key: str
    values: dict[str, Any]

    def __new__(cls, key: str, /, **values: Any) -> Self:
        values = {name: value.item() if hasattr(value, "item") else value for name, value in values.items()}  # numpy's
        message = super().__new__(cls, fill_in(_english()[key], values))
        message.key, message.values = key, values
        return message

    def __getnewargs_ex__(self) -> tuple[tuple[str], dict[str, Any]]:
        return (self.key,), self.values

    def __str__(self) -> str:
        return self  # so that str(error) is still the Message that the error was raised with


def sentences(*parts: str) -> str:
    """One sentence after another, leaving out any that are empty."""
    said = [part for part in parts if part] or [""]
    return reduce(lambda first, second: Message("join.sentences", first=first, second=second), said)


def fill_in(template: str, values: Mapping[str, Any]) -> str:
    """The English `template` with `values` in its placeholders.

    >>> fill_in("{n, plural, =0 {No cell} one {# cell} other {# cells}} in {name}", {"n": 1, "name": "row 2"})
    '1 cell in row 2'
    """

    def replacement(placeholder: re.Match[str]) -> str:
        value, kind = values[placeholder["name"]], placeholder["kind"]
        if kind is None:
            return str(value)
        if kind == "number":
            return f"{round(value, 3):,.15g}"
        cases = dict(re.findall(_CASE, placeholder["cases"]))
        if kind == "select":
            return fill_in(cases.get(str(value).lower(), cases["other"]), values)
        case = cases.get(f"={value}", cases.get("one" if value == 1 else "other", cases["other"]))
        return fill_in(case.replace("#", f"{value:,}"), values)

    return _PLACEHOLDER.sub(replacement, template)


@cache
def _english() -> dict[str, str]:
    return json.loads((files("mazefill") / "languages" / "en.json").read_text("utf-8"))
