"""Tell what a file is from its first bytes."""

import re

from mazefill.model.errors import InputError

HEAD_BYTES = 4096
WEB_ADDRESS = "This is a web address, and mazefill downloads nothing. Save the picture itself."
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
_CONVERT = "Save it as PNG or JPEG first."
_FOR_A_BROWSER = {
    _MARKUP + rb"(?!(?i:<!doctype html|<html)).*<(?:\w+:|!DOCTYPE )?svg\b": (
        "This is an SVG drawing, which only the page reads (mazefill serve). Or save it as PNG first."
    ),
    rb".{4}ftyp(?:hei[cmsx]|hev[cx]|m[is]f1)": f"This is a HEIC photo, which cannot be decoded here. {_CONVERT}",
    rb"\xff\x0a|\0\0\0\x0cJXL ": f"This is a JPEG XL picture, which cannot be decoded here. {_CONVERT}",
}
_REFUSED = {
    rb"%!PS|\xc5\xd0\xd3\xc6": f"This is a PostScript file. {_CONVERT}",
    rb"PK\x03\x04|\x1f\x8b\x08": (
        "This is an archive or an office document. Take the picture out of it, or save the matrix as CSV."
    ),
    rb"\s*https?://\S++\s*\Z|\[InternetShortcut\]": WEB_ADDRESS,
    rb"\x93NUMPY": "This is a saved numpy array. In Python, pass numpy.load(path) to mazefill.solve.",
    _MARKUP + rb"(?i:<!doctype html|<html)": "This is a web page, not a picture. Save the picture itself.",
}
_NOT_IN_TEXT = re.compile(rb"[\0-\x08\x0e-\x19\x1c-\x1f]")


def is_pdf(head: bytes) -> bool:
    """Whether a file that begins with `head` is a PDF. Mail programs and servers leave up to 1 KB before it."""
    return bool(re.search(rb"(?:\A|\s|\xbf)%PDF-", head[:1029]))


def format_of(head: bytes) -> str | None:
    """The format of the picture or PDF that begins with `head`, or None for text. Anything else raises InputError."""
    if not head:
        raise InputError("The file is empty. Save or download it again.")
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
        raise UnknownFormat(
            "This file is not a picture (PNG, JPEG, GIF, BMP, WebP, TIFF, PNM or AVIF), a PDF or UTF-8 text. "
            "Save it as one of those."
        )
    return None
