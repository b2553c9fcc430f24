"""What a page's drawing commands would do, told without running them.

PDFium cannot be stopped while it reads a page, and it copies a form each time that it is used. Nine forms that each use
the next ten times fit in 2 KB, and would fill any memory. So the commands are counted first.
"""

import re
from collections import Counter
from contextlib import closing
from typing import Any

import pypdfium2 as pdfium

from mazefill.load.pdf_objects import PdfObjects, Reference
from mazefill.model import limits

_USE = 100  # bytes of commands that cost PDFium as much as one use of a form does
_DEEPEST = 60  # forms within forms. PDFium stops sooner
_NAME = re.compile(rb"/[^\s\0/<>\[\](){}%]*+")
_ESCAPE = re.compile(rb"#([0-9A-Fa-f]{2})")
_SAVE_OR_RESTORE = re.compile(
    rb"(?s)\((?:[^\\()]|\\.)*+\)|%[^\r\n]*+|\bBI\s.*?\sEI\b|(?<![^\s\])>])([qQ])(?![^\s/\[(<])"
)


class PageContent:
    """The content of one page, and of the forms, patterns, masks and glyphs that it uses."""

    def __init__(self, pdf: pdfium.PdfDocument, index: int) -> None:
        with closing(pdfium.PdfDocument.new()) as copy:
            copy.import_pages(pdf, [index])  # which does not read the commands
            self._objects = objects = PdfObjects(copy)
        self._page = objects.get(objects.items(objects.catalog, b"/Pages", b"/Kids")[0])
        self._resources = objects.get(self._page, b"/Resources")
        self._costs: dict[tuple[Reference, Any], float] = {}
        self._unread = limits.MAX_PDF_COMMAND_BYTES + 1  # what may still be unpacked

    def command_bytes(self) -> float:
        """The length of the page's commands with every form written out where it is used, or enough to be too long."""
        objects = self._objects
        looks = [
            look
            for annotation in objects.items(self._page, b"/Annots")
            for normal in objects.items(annotation, b"/AP", b"/N")
            for look in ([normal] if objects.get(normal, b"/Length") else _values(objects.get(normal)))
        ]
        content = self._cost(objects.items(self._page, b"/Contents"), self._resources, 0)
        return content + sum(self._cost_of_use(look, None, 0) for look in looks)

    def is_balanced(self) -> bool:
        """Whether the page restores the graphics state (Q) just as often as it has saved it (q), and never sooner."""
        depth, commands = 0, self._commands(self._objects.items(self._page, b"/Contents"))
        for operator in filter(None, _SAVE_OR_RESTORE.findall(commands or b"")):
            depth += 1 if operator == b"q" else -1
            if depth < 0:
                return False
        return commands is not None and depth == 0

    def _commands(self, streams: list[Any]) -> bytes | None:
        parts = []
        for stream in streams:
            if (part := self._objects.stream(stream, max(self._unread, 1))) is None:
                return None
            self._unread -= len(part)
            parts.append(part)
        return b"\n".join(parts)

    def _cost(self, streams: list[Any], resources: Any, depth: int) -> float:
        objects, commands = self._objects, self._commands(streams)
        if self._unread <= 0 or depth > _DEEPEST:
            return float("inf")
        packed = sum(int(objects.get(stream, b"/Length") or 0) for stream in streams)
        uses = Counter(map(_plain, _NAME.findall(commands or b"")))
        cost: float = packed if commands is None else len(commands)
        for kind in b"/XObject", b"/Pattern", b"/ExtGState", b"/Font":
            named = objects.get(resources, kind) or objects.get(self._resources, kind)
            for name, resource in named.items() if isinstance(named, dict) else ():
                # Commands that cannot be unpacked may use anything, about once for each of their bytes.
                if count := packed if commands is None else uses[_plain(name)]:
                    drawings = self._drawings(kind, resource)
                    each = sum(self._cost_of_use(drawing, resources, depth + 1) for drawing in drawings)
                    cost += each if kind == b"/Font" else count * each  # glyphs are read once
        return cost

    def _drawings(self, kind: bytes, resource: Any) -> list[Any]:
        """The streams that using `resource` draws."""
        if kind == b"/Font":
            return _values(self._objects.get(resource, b"/CharProcs"))
        return self._objects.items(resource, b"/SMask", b"/G") if kind == b"/ExtGState" else [resource]

    def _cost_of_use(self, drawing: Any, resources: Any, depth: int) -> float:
        if not isinstance(drawing, Reference):
            return 0
        own = self._objects.get(drawing, b"/Resources")
        key = drawing, None if own else repr(resources)
        if key not in self._costs:
            if self._objects.get(drawing, b"/Subtype") == b"/Image":
                width, height = (float(self._objects.get(drawing, side) or 0) for side in (b"/Width", b"/Height"))
                self._costs[key] = 0 if width * height <= limits.MAX_PIXELS else float("inf")
            else:
                self._costs[key] = _USE + self._cost([drawing], own or resources, depth)
        return self._costs[key]


def _values(entries: Any) -> list[Any]:
    return list(entries.values()) if isinstance(entries, dict) else []


def _plain(name: bytes) -> bytes:
    """A name with its escapes, such as #20, undone."""
    return _ESCAPE.sub(lambda code: bytes.fromhex(code[1].decode()), name) if b"#" in name else name
