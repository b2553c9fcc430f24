"""The source of each method's definition, to show beside its animation."""

import inspect
import re

from mazefill.solvers import definitions


def source(method: str) -> str:
    """The function that defines `method`, and the helper that it calls, without their type annotations.

    >>> source("fill").splitlines()[0]
    'def fill(walls, start, end):'
    """
    defined = getattr(definitions, method)
    helpers = [
        used for used in (definitions.neighbours, definitions.touching) if used.__name__ in defined.__code__.co_names
    ]
    text = "\n".join(map(inspect.getsource, [defined, *helpers]))
    return re.sub(r"(?m)^def .*", lambda header: re.sub(r": \w+| -> [^:]+", "", header[0]), text)
