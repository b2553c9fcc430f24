"""Packages that the page fetches only when they are first imported.

Python cannot wait for a download. So the import ends the call that made it, and the worker repeats that call.
"""

import sys
from collections.abc import Callable
from typing import Any


class _Absent(BaseException):
    """Not an Exception, so that no handler on the way takes it for a fault."""


class OnDemand:
    """The import system's last resort, for the packages in `names`."""

    def __init__(self, *names: str) -> None:
        self._names = set(names)
        sys.meta_path.append(self)

    def find_spec(self, name: str, *_: object) -> None:
        if name in self._names:
            raise _Absent(name)

    def attempt(self, function: Callable[..., dict[str, Any]], *values: object) -> dict[str, Any]:
        """The reply of `function`, or else the name of the package that it needs as `absent`."""
        try:
            return function(*values)
        except _Absent as absent:
            return {"absent": str(absent)}

    def arrived(self, name: str) -> None:
        self._names.discard(name)
        sys.path_importer_cache.clear()
