"""The symbols of mazefill's own text formats, which are both written and read."""

MATRIX_TITLE = "mazefill matrix"
FLAT_VERSION, BRIDGED_VERSION = 1, 2
UNKNOWN = "unknown"  # in a header, for an end that is not in the maze

# Floor, wall, a bridge whose upper passage runs from side to side, and one whose upper passage runs up and down.
DIGITS = "0123"
GLYPHS = "口田二川"
ROUTE_GLYPH = "＝"
