"""The site's icon, a small solved maze, and the manifest that makes the site installable."""

import io
import json
from collections.abc import Mapping

import numpy as np
from PIL import Image

MAZE = (
    "#*#####",
    "#***# #",
    "###*# #",
    "#  *  #",
    "# #*###",
    "# #***#",
    "#####*#",
)
BACKGROUND = (23, 32, 51)
COLOURS = {"#": (245, 247, 250), " ": BACKGROUND, "*": (255, 138, 36)}

# Each icon's side in pixels, and the share of it that the maze takes. Launchers may crop the
# large ones to a circle of 0.8 of the side, and a square of 0.56 fits in that.
ICONS = {"favicon.png": (64, 0.88), "icon-192.png": (192, 0.56), "icon-512.png": (512, 0.56)}


def draw(name: str) -> bytes:
    side, share = ICONS[name]
    cells = np.array([[COLOURS[cell] for cell in row] for row in MAZE], dtype=np.uint8)
    cell_side = int(side * share) // len(MAZE)
    maze = Image.fromarray(cells.repeat(cell_side, axis=0).repeat(cell_side, axis=1))
    icon = Image.new("RGB", (side, side), BACKGROUND)
    icon.paste(maze, ((side - maze.width) // 2,) * 2)
    buffer = io.BytesIO()
    icon.save(buffer, "PNG", optimize=True)
    return buffer.getvalue()


def manifest(urls: Mapping[str, str]) -> bytes:
    """The web app manifest, which lies in assets/ beside the icons at `urls`."""
    colour = "#" + bytes(BACKGROUND).hex()
    icons = [
        {"src": f"../{urls[name]}", "sizes": f"{side}x{side}", "type": "image/png", "purpose": purpose}
        for name, (side, _) in ICONS.items()
        for purpose in ("any", "maskable")
        if name != "favicon.png"
    ]
    return json.dumps(
        {
            "name": "mazefill",
            "short_name": "mazefill",
            "description": "Drop any picture of a maze and see the way through.",
            "start_url": "../",
            "scope": "../",
            "display": "standalone",
            "background_color": colour,
            "theme_color": colour,
            "icons": icons,
        }
    ).encode()
