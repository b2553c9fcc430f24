"""Tell what a file is from its first bytes."""

import re

from mazefill.model.errors import InputError
from mazefill.model.messages import Message

HEAD_BYTES = 4096
WEB_ADDRESS = Message("load.address")
NO_PDFIUM = "Working with a PDF needs pypdfium2, which is not installed. Install it with pip, or save the page as PNG."


class UnknownFormat(InputError):
    """The bytes are neither text nor a picture that Pillow can open here. A browser's decoder may know them."""


class NeedsPdfReader(InputError):
    """The bytes are a PDF, and pypdfium2 is not there to read it."""


# Only these reach Pillow, some of whose other readers run outside programs. Each pattern is long enough that the
# title of a text maze, such as "BMW" or "P1", does not match it.
_PICTURES = {
    "PNG": rb"\x89PNG",
    "JPEG": rb"\xff\xd8\xff",
    "GIF": rb"GIF8[79]a",
    "BMP": rb"BM.{12}[\x0c-\x7c]\0\0\0",
    "WebP": rb"RIFF.{4}WEBP",
    "TIFF": rb"II[*+]\0|MM\0[*+]",
    "PNM": rb"P[1-6f](?:\s|#[^\r\n]*+)++[1-9]\d*+(?:\s|#[^\r\n]*+)++[1-9]",
    "AVIF": rb".{4}ftypavi[fs]",
}

_MARKUP = rb"(?:\xef\xbb\xbf)?\s*(?=<)"
_FOR_A_BROWSER = {
    _MARKUP + rb"(?!(?i:<!doctype html|<html)).*<(?:\w+:|!DOCTYPE )?svg\b": (Message("load.svg")),
    rb".{4}ftyp(?:hei[cmsx]|hev[cx]|m[is]f1)": Message("load.heic"),
    rb"\xff\x0a|\0\0\0\x0cJXL ": Message("load.jpeg-xl"),
}
_REFUSED = {
    rb"%!PS|\xc5\xd0\xd3\xc6": Message("load.postscript"),
    rb"PK\x03\x04|\x1f\x8b\x08": (Message("load.archive")),
    rb"\s*https?://\S++\s*\Z|\[InternetShortcut\]": WEB_ADDRESS,
    rb"\x93NUMPY": Message("load.numpy"),
    _MARKUP + rb"(?i:<!doctype html|<html)": Message("load.web-page"),
}
_NOT_IN_TEXT = re.compile(rb"[\0-\x08\x0e-\x19\x1c-\x1f]")


def is_pdf(head: bytes) -> bool:
    """Whether a file that begins with `head` is a PDF. Mail programs and servers leave up to 1 KB before it."""
    return bool(re.search(rb"(?:\A|\s|\xbf)%PDF-", head[:1029]))


def format_of(head: bytes) -> str | None:
    """The format of the picture or PDF that begins with `head`, or None for text. Anything else raises InputError."""
    if not head:
        raise InputError(Message("load.empty"))
    for name, pattern in _PICTURES.items():
        if re.match(pattern, head, re.DOTALL):
            return name
    if is_pdf(head) and not head.startswith(b"PK"):  # an archive may hold one unpacked
        return "PDF"
    for error, messages in (UnknownFormat, _FOR_A_BROWSER), (InputError, _REFUSED):
        for pattern, message in messages.items():
            if re.match(pattern, head, re.DOTALL):
                raise error(message)
    if _NOT_IN_TEXT.search(head):
        raise UnknownFormat(Message("load.unknown"))
    return None
