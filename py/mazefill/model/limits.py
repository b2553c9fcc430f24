"""How much input is accepted. Anything larger is refused before its pixels or cells are allocated."""

from mazefill.model.errors import InputError
from mazefill.model.messages import Message

MAX_PIXELS = 250_000_000  # of a picture, or cells of a matrix
MAX_TEXT_BYTES = 100_000_000  # enough for a 7001×7001 matrix with separators
MAX_TEXT_LINES = 1_000_000  # each line costs a few Python steps
MAX_PDF_BYTES = 500_000_000  # it is held in memory
MAX_PDF_PAGES = 500
MAX_PDF_SIDE = 14_400  # points, or 200 inches: the most that the format's own specification advises
MAX_PDF_COMMAND_BYTES = 16_000_000  # of one page, with each form counted as often as it is used
MAX_PDF_DRAWING_SECONDS = 60  # for one page

# Links that have been sent rely on these, so they may rise but never fall.
MAX_LINK_CHARS = 8_000  # longer addresses break on some phones
SAFE_LINK_CHARS = 2_000  # longer ones break in some chat programs
MAX_LINK_CELLS = 1_000_000  # what a link may inflate to: a few seconds of decoding
MAX_LINK_SIDE = 10_000  # rows or columns, each of which costs more than a cell


def check_size(width: int, height: int, limit: int = MAX_PIXELS, what: str = "picture") -> None:
    """Raise InputError if width × height is past `limit`. `what` is "picture", "matrix", "new" or "link"."""
    if width * height > limit:
        raise InputError(Message("limit.pixels", what=what, width=width, height=height, megapixels=f"{limit / 1e6:g}"))
