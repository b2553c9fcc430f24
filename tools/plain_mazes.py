"""Plain black-and-white square mazes, whose answer is exact: python tools/plain_mazes.py 0 1000

Each seed is one picture. Odd ones are solved with their ends given, and even ones with no help.
"""

import argparse
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from dataclasses import replace
from random import Random

import numpy as np
from PIL import Image

import drawing
import mazefill
from drawing import Drawn, wear

UNSOLVABLE = 0.4  # the share that one wall makes so
AT_A_DOOR = 0.3  # the share of those walls that stand just behind an opening


def plain_maze(seed: int, largest: int = 24) -> Drawn:
    """From 3×3 cells to long strips, with thin or thick walls and perhaps loops; as drawn, rescaled, or as a JPEG."""
    rng = Random(f"plain {seed}")
    side = round(3 * (largest / 3) ** rng.random())
    cells = (side, max(round(side * rng.uniform(0.6, 1.4)), 3))
    if rng.random() < 0.15:
        long, short = rng.randint(largest, 3 * largest), rng.randint(3, 4)
        cells = rng.choice([(long, short), (short, long)])
    corridor = rng.randint(7, max(min(400 // max(cells), 40), 10))
    wall = rng.choice([1, 2, 3, corridor // 2, corridor])
    unsolvable = rng.random() < UNSOLVABLE
    at_a_door = unsolvable and rng.random() < AT_A_DOOR
    loops = 0 if unsolvable else rng.choice([0, 0, 0.05, 0.15])
    drawn = drawing.maze(
        "square",
        seed,
        cells=cells,
        corridor=corridor,
        wall=wall,
        margin=rng.choice([0, 4, 20]),
        loops=loops,
        blocked=unsolvable and not at_a_door,
    )
    if at_a_door:
        drawn = _shut_behind_a_door(drawn, rng.choice([1, -1]))
    if rng.random() < 0.5:
        drawn = wear.rescale(drawn, rng.uniform(0.8 if wall > 1 else 1, 1.7))
    return wear.jpeg(drawn, rng.randint(60, 95)) if rng.random() < 0.5 else drawn


def _shut_behind_a_door(drawn: Drawn, direction: int) -> Drawn:
    """`drawn` with a wall where its route leaves the first cell, going in `direction`."""
    route, pitch = drawn.route[::direction], drawn.corridor + drawn.wall
    along = np.concatenate([[0], np.abs(np.diff(route, axis=0)).sum(1).cumsum()])
    place, ahead = (np.array([np.interp(at, along, axis) for axis in route.T]) for at in (pitch, pitch + 1))
    reach = np.where(np.abs(ahead - place) > 0.5, drawn.wall, drawn.corridor + 2 * drawn.wall) / 2
    (left, top), (right, bottom) = np.floor([place + 1 - reach, place + 1 + reach]).astype(int).clip(0)
    pixels, walls = np.array(drawn.image), drawn.walls.copy()
    pixels[top:bottom, left:right], walls[top:bottom, left:right] = drawn.wall_colour, True
    return replace(drawn, image=Image.fromarray(pixels), walls=walls, route=route[:0])


def verdict(seed: int, given_ends: bool, largest: int = 24) -> str:
    """Whether the picture's answer is right, declined or false. One with no way through must be said to have none."""
    drawn = plain_maze(seed, largest)
    ends = drawn.ends.clip(0, np.array(drawn.image.size) - 1).round().tolist() if given_ends else []
    solution = mazefill.solve(drawn.image, *ends)
    if solution.status == "no-route":
        return "false" if drawn.solvable else "right"
    if solution.status != "solved":
        return "declined"
    return "false" if drawing.fault(drawn, solution.route) else "right"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("first", type=int)
    parser.add_argument("stop", type=int)
    parser.add_argument("--largest", type=int, default=24, help="cells along a side, but for strips")
    options = parser.parse_args()
    seeds, counts = range(options.first, options.stop), Counter[str]()
    with ProcessPoolExecutor() as pool:
        found = pool.map(verdict, seeds, [seed % 2 == 1 for seed in seeds], [options.largest] * len(seeds))
        for seed, said in zip(seeds, found, strict=True):
            counts[said] += 1
            if said != "right":
                print(seed, said, flush=True)
    print(dict(counts))


if __name__ == "__main__":
    main()
