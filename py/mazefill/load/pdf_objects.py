"""The objects of a PDF as PDFium writes it, for the few things that PDFium's own interface does not tell.

Whatever it has read, PDFium writes one plain table of objects, none of them packed or encrypted. So little is needed to
read them, and nothing here is meant for files from elsewhere.
"""

import base64
import io
import re
import zlib
from typing import Any, NamedTuple

import pypdfium2 as pdfium

_TOKEN = re.compile(
    rb"\s*+(?:(\d++) \d++ R|(<<|>>|\[|\]|<[^<>]*+>|\((?:[^\\()]|\\.)*+\)|/?[^\s/<>\[\]()]++|/))", re.DOTALL
)
_STREAM = re.compile(rb"\s*+stream\r\n")
_SECTION = re.compile(rb"(\d++) \d++\r\n((?:\d{10} \d{5} [nf]\r\n)++)")
_ENTRY = 20  # bytes of the table for each object


class Reference(NamedTuple):
    number: int


class PdfObjects:
    """A dictionary is a dict, an array is a list, and a name, a number or a string is its bytes, such as b"/Type"."""

    def __init__(self, pdf: pdfium.PdfDocument) -> None:
        pdf.save(file := io.BytesIO(), flags=pdfium.raw.FPDF_REMOVE_SECURITY)
        self.data = file.getvalue()
        self._table = int(self.data[self.data.rindex(b"startxref") :].split()[1])
        trailer = self.data.index(b"trailer", self._table)
        self._trailer = self._parse(trailer + len(b"trailer"))[0]
        self._offsets = {
            int(section[1]) + at // _ENTRY: int(section[2][at : at + 10])
            for section in _SECTION.finditer(self.data, self._table, trailer)
            for at in range(0, len(section[2]), _ENTRY)
            if section[2][at + 17 : at + 18] == b"n"
        }
        self.catalog: Reference = self._trailer[b"/Root"]

    def get(self, value: Any, *keys: bytes) -> Any:
        """What `value` refers to, and then what each of `keys` leads to in turn. None if one of them is missing."""
        if isinstance(value, Reference):
            value = self._object(value)[0]
        if not keys:
            return value
        return self.get(value.get(keys[0]), *keys[1:]) if isinstance(value, dict) else None

    def items(self, value: Any, *keys: bytes) -> list[Any]:
        """The items of the array that `keys` lead to, or the one thing that stands in its place."""
        holder = self.get(value, *keys[:-1])
        entry = holder.get(keys[-1]) if isinstance(holder, dict) else None
        return found if isinstance(found := self.get(entry), list) else [] if found is None else [entry]

    def holding(self, key: bytes) -> list[Reference]:
        """The dictionaries that have `key`."""
        starts = sorted(self._offsets.items(), key=lambda entry: entry[1])
        stops = [offset for _, offset in starts[1:]] + [self._table]
        found = [
            Reference(n) for (n, at), stop in zip(starts, stops, strict=True) if self.data.find(key, at, stop) >= 0
        ]
        return [reference for reference in found if self.get(reference, key) is not None]

    def stream(self, reference: Any, most: int) -> bytes | None:
        """Up to `most` bytes of a stream, unpacked. None if it is packed in a way that drawing commands seldom are."""
        entries, end = self._object(reference) if isinstance(reference, Reference) else (None, 0)
        if not isinstance(entries, dict) or not (begin := _STREAM.match(self.data, end)):
            return b""
        data = self.data[begin.end() : begin.end() + int(self.get(entries, b"/Length"))]
        if any(
            self.get(options, b"/Predictor") not in (None, b"1") for options in self.items(entries, b"/DecodeParms")
        ):
            return None
        try:
            for name in map(self.get, self.items(entries, b"/Filter")):
                if name in (b"/FlateDecode", b"/Fl"):  # without its checksum, which viewers do not mind either
                    data = zlib.decompressobj(-zlib.MAX_WBITS).decompress(data[2:], most)
                elif name in (b"/ASCII85Decode", b"/A85"):
                    data = base64.a85decode(data.partition(b"~")[0])
                else:
                    return None
        except (zlib.error, ValueError):
            return None
        return data[:most]

    def updated(self, changes: dict[Reference, Any]) -> bytes:
        """The file with these objects in place of the old ones, added at its end as the format allows."""
        if not changes:
            return self.data
        file, table = bytearray(self.data), b"xref\r\n"
        for reference, value in sorted(changes.items()):
            table += b"%d 1\r\n%010d 00000 n\r\n" % (reference.number, len(file))
            file += b"%d 0 obj\r\n%s\r\nendobj\r\n" % (reference.number, _written(value))
        trailer = _written(self._trailer | {b"/Prev": b"%d" % self._table})
        return bytes(file + table + b"trailer\r\n%s\r\nstartxref\r\n%d\r\n%%%%EOF\r\n" % (trailer, len(file)))

    def _object(self, reference: Reference) -> tuple[Any, int]:
        if reference.number not in self._offsets:
            return None, 0
        return self._parse(self.data.index(b"obj", self._offsets[reference.number]) + len(b"obj"))

    def _parse(self, at: int) -> tuple[Any, int]:
        """The value that begins `at` a byte, and where it ends."""
        if not (token := _TOKEN.match(self.data, at)):
            raise pdfium.PdfiumError("An object cannot be read.")
        if token[1]:
            return Reference(int(token[1])), token.end()
        if token[2] not in (b"<<", b"["):
            return token[2], token.end()
        items, (item, at) = [], self._parse(token.end())
        while item not in (b">>", b"]"):
            items.append(item)
            item, at = self._parse(at)
        return (items if token[2] == b"[" else dict(zip(items[::2], items[1::2], strict=False))), at


def _written(value: Any) -> bytes:
    if isinstance(value, Reference):
        return b"%d 0 R" % value.number
    if isinstance(value, dict):
        return b"<<%s>>" % b" ".join(_written(part) for entry in value.items() for part in entry)
    return b"[%s]" % b" ".join(map(_written, value)) if isinstance(value, list) else value
