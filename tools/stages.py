"""Draw the figure of docs/reading.md, by solving a drawn photo and showing each stage: python tools/stages.py"""

from pathlib import Path

import numpy as np
from PIL import Image, ImageDraw

import drawing
import mazefill
from drawing import wear
from mazefill.masks.morphology import dilate
from mazefill.model.edits import AUTOMATIC
from mazefill.model.maze import Mask
from mazefill.vision.decide.ends import witnesses_of
from mazefill.vision.survey import Survey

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
    solution = mazefill.solve(photo)
    if solution.status != "solved" or not (maze := solution.maze):
        raise SystemExit(f"The photo was not solved: {solution.message}")

    rounds = Survey(np.asarray(photo), AUTOMATIC).rounds((), lambda _: True)
    seen = {
        proposal.reader: painted((proposal.wall_map.outside, OUTSIDE), (proposal.floor.walls, INK))
        for proposal in witnesses_of(next(rounds) + next(rounds))
    }
    left = ~mazefill.fill_dead_ends(maze.walls, list(solution.end_cells))
    solved = photo.copy()
    ImageDraw.Draw(solved).line(solution.route.ravel().tolist(), ROUTE, 7, joint="curve")
    return {
        "The photo": photo,
        "The pixel reader's walls": seen["pixels"],
        "The network's walls": seen["network"],
        "The floor, thinned": painted((maze.drawn, FADED), (~maze.walls, INK)),
        "Dead ends filled": painted((maze.drawn, FADED), (dilate(left), ROUTE)),
        "The route, confirmed": solved,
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
