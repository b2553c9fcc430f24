"""Two faults that stop Pillow although every pixel is there. Browsers show such files, so people have them."""

import io

from PIL import JpegImagePlugin

_PNG_SIGNATURE = 8  # bytes
_PNG_NOTES = {b"iCCP", b"zTXt", b"iTXt", b"tEXt"}  # chunks whose size Pillow limits, and which change no pixel here
_END_OF_JPEG = b"\xff\xd9"


def repaired(data: bytes, name: str) -> bytes | None:
    """The picture `data`, in the format `name`, without such a fault. None if it has neither."""
    if name == "PNG":
        return _without_notes(data)
    return data + _END_OF_JPEG if name == "JPEG" and _lacks_only_its_end(data) else None


def _without_notes(png: bytes) -> bytes | None:
    kept, at = [png[:_PNG_SIGNATURE]], _PNG_SIGNATURE
    while at + 12 <= len(png) and png[at + 4 : at + 8].isalpha():
        stop = at + 12 + int.from_bytes(png[at : at + 4])
        if png[at + 4 : at + 8] not in _PNG_NOTES:
            kept.append(png[at:stop])
        at = stop
    return b"".join(kept) if sum(map(len, kept)) < min(at, len(png)) else None


def _lacks_only_its_end(jpeg: bytes) -> bool:
    """The decoder makes up whatever is missing before the end marker. If nothing is, filler there changes nothing."""
    try:
        return len({_small(jpeg + filler + _END_OF_JPEG) for filler in (b"", b"\xaa" * 999, b"\x31" * 999)}) == 1
    except (OSError, SyntaxError, ValueError):
        return False


def _small(jpeg: bytes) -> bytes:
    image = JpegImagePlugin.JpegImageFile(io.BytesIO(jpeg))
    image.draft(None, (1, 1))
    return image.tobytes()
