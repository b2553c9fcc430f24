"""Draw the figure of docs/reading.md, by solving a drawn photo and showing each stage: python tools/stages.py"""

from pathlib import Path

import numpy as np
from PIL import Image, ImageDraw

import drawing
import mazefill
from drawing import wear
from mazefill.masks.morphology import dilate
from mazefill.matrix.full_size import to_elements
from mazefill.model.maze import Mask
from mazefill.vision.sites import settled, sites_in
from mazefill.vision.views import Picture

FIGURE = Path(__file__).parent.parent / "docs" / "stages.jpg"
PANEL, CAPTION, GAP = 420, 44, 16  # pixels
INK, OUTSIDE, FADED, ROUTE = "#1c1c24", "#cfe0f5", "#c8c8d0", "#d55e00"


def painted(*layers: tuple[Mask, str]) -> Image.Image:
    """Each mask in its colour, on white."""
    image = Image.new("RGB", layers[0][0].shape[::-1], "white")
    for mask, colour in layers:
        image.paste(colour, mask=Image.fromarray(mask))
    return image


def stages() -> dict[str, Image.Image]:
    """The panels, by caption."""
    drawn = drawing.maze("round", 3, cells=14, corridor=26, wall=4, margin=45, ends="centre")
    photo = drawn.then(wear.desk, wear.lamplight, wear.shadow, wear.noise).image
    solution, picture = mazefill.solve(photo), Picture(np.asarray(photo))
    if solution.status != "solved" or not (maze := solution.maze) or not (reading := maze.reading):
        raise SystemExit(f"The photo was not solved: {solution.message}")

    _, (view, seen) = settled(picture, next(sites_in(picture))[0])
    evidence = Image.new("RGB", seen.wall.shape[::-1], OUTSIDE)
    for chances, colour in (seen.inside, "white"), (seen.wall, INK), (seen.end, ROUTE):
        evidence.paste(colour, mask=Image.fromarray((255 * view.taken_from(view, chances)).astype(np.uint8)))
    chosen = painted((reading.outside, OUTSIDE), (reading.walls, INK))
    for end in reading.ends:
        spot = to_elements(reading, np.array([end]))[0].tolist()
        ImageDraw.Draw(chosen).circle(spot, 0.8 * reading.corridor / reading.step, outline=ROUTE, width=2)
    left = ~mazefill.fill_dead_ends(maze.walls, list(solution.end_cells))
    solved = photo.copy()
    ImageDraw.Draw(solved).line(solution.route.ravel().tolist(), ROUTE, 7, joint="curve")
    return {
        "The photo": photo,
        "What the network sees": evidence,
        "The judge's choice": chosen,
        "The floor, thinned": painted((maze.drawn, FADED), (~maze.walls, INK)),
        "Dead ends filled": painted((maze.drawn, FADED), (dilate(left), ROUTE)),
        "The route, proved": solved,
    }


def main() -> None:
    """Write the figure."""
    figure = Image.new("RGB", (3 * (PANEL + GAP) + GAP, 2 * (PANEL + CAPTION) + GAP), "white")
    for number, (caption, panel) in enumerate(stages().items()):
        x, y = GAP + number % 3 * (PANEL + GAP), number // 3 * (PANEL + CAPTION)
        scale = PANEL / max(panel.size)
        panel = panel.resize((round(panel.width * scale), round(panel.height * scale)), Image.Resampling.LANCZOS)
        figure.paste(panel, (x + (PANEL - panel.width) // 2, y + CAPTION + (PANEL - panel.height) // 2))
        ImageDraw.Draw(figure).text((x + PANEL / 2, y + CAPTION / 2), caption, INK, anchor="mm", font_size=22)
    figure.save(FIGURE, quality=85)


if __name__ == "__main__":
    main()
