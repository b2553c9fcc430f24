"""The site's icon, a small solved maze, and the manifest that makes the site installable."""

import io
import json
from collections.abc import Mapping

from PIL import Image, ImageDraw

# The logo of index.html, as lines on a square of 24 units.
UNITS = 24
Line = list[tuple[float, float]]
WALLS: list[Line] = [[(9, 2), (22, 2), (22, 22)], [(15, 22), (2, 22), (2, 2)], [(2, 9), (9, 9)], [(15, 15), (22, 15)]]
ROUTE: Line = [(5.5, 1), (5.5, 5.5), (12, 5.5), (12, 18.5), (18.5, 18.5), (18.5, 23)]
PEN_RADIUS = 1.1  # units
BACKGROUND, WALL_COLOUR, ROUTE_COLOUR = "#15161b", "#eeeef2", "#ff7aa8"
OVERSAMPLING = 3  # Pillow draws hard edges, which reducing smooths

# Each icon's side in pixels, and the share of it that the maze takes. Launchers may crop the
# large ones to a circle of 0.8 of the side, and a square of 0.56 fits in that.
ICONS = {"favicon.png": (64, 0.84), "icon-192.png": (192, 0.56), "icon-512.png": (512, 0.56)}


def draw(name: str) -> bytes:
    side, share = ICONS[name]
    icon = Image.new("RGB", (side * OVERSAMPLING,) * 2, BACKGROUND)
    pen = ImageDraw.Draw(icon)
    unit, margin = icon.width * share / UNITS, icon.width * (1 - share) / 2
    for line, colour in [*((wall, WALL_COLOUR) for wall in WALLS), (ROUTE, ROUTE_COLOUR)]:
        points = [(margin + x * unit, margin + y * unit) for x, y in line]
        pen.line(points, colour, width=round(2 * PEN_RADIUS * unit))
        for point in points:
            pen.circle(point, PEN_RADIUS * unit, colour)
    buffer = io.BytesIO()
    icon.reduce(OVERSAMPLING).save(buffer, "PNG")
    return buffer.getvalue()


def manifest(urls: Mapping[str, str]) -> bytes:
    """The web app manifest, which lies in assets/ beside the icons at `urls`."""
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
            "background_color": BACKGROUND,
            "theme_color": BACKGROUND,
            "icons": icons,
            # static/host/service-worker.js answers this address.
            "share_target": {
                "action": "../share",
                "method": "POST",
                "enctype": "multipart/form-data",
                "params": {"files": [{"name": "files", "accept": ["image/*", "application/pdf", ".pdf"]}]},
            },
        }
    ).encode()
