"""Media types by file name."""

import mimetypes

# A table of its own, because on Windows the shared one is read from the registry, where .js is often text/plain.
_TABLE = mimetypes.MimeTypes()
_TABLE.add_type("text/javascript", ".js")
_TABLE.add_type("text/javascript", ".mjs")
_TABLE.add_type("image/webp", ".webp")


def media_type(name: str) -> str:
    return _TABLE.guess_type(name)[0] or "application/octet-stream"
