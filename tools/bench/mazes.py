"""The mazes of the benchmark. Large ones take a while to make, so they are kept as 1-bit PNG files in the cache."""

from collections.abc import Callable
from pathlib import Path
from tempfile import NamedTemporaryFile
from typing import NamedTuple

import numpy as np
from PIL import Image
from platformdirs import user_cache_path

import mazefill
from mazefill.make.backtracker import square_walls
from mazefill.make.recipe import Recipe
from mazefill.matrix.border import openings
from mazefill.model.maze import Cell, Mask

SEED = 1
LOOPS = 0.05  # the share of inner walls that is knocked through in the maze with loops


class Case(NamedTuple):
    """A matrix in a .npy file, which another process can load with no passing peak of memory, and its ends."""

    name: str
    path: Path
    start: Cell
    end: Cell
    finds_ends: bool  # whether mazefill is left to find the ends itself

    def walls(self) -> Mask:
        return np.load(self.path)


def backtracker(width: int, height: int) -> Mask:
    """Long winding corridors and few junctions."""
    return square_walls(Recipe(width // 2, height // 2, seed=SEED))


def looped(width: int, height: int) -> Mask:
    """A backtracker maze with walls knocked through, most of which survives filling."""
    return square_walls(Recipe(width // 2, height // 2, seed=SEED, loops=LOOPS))


def kruskal(width: int, height: int) -> Mask:
    """A random spanning tree: three cells in ten are the tip of a dead end, and most dead ends are short."""
    from scipy.sparse import coo_array
    from scipy.sparse.csgraph import minimum_spanning_tree

    number = np.arange((height // 2) * (width // 2), dtype=np.int32).reshape(height // 2, -1)
    a, b = np.append(number[:-1], number[:, :-1]), np.append(number[1:], number[:, 1:])
    weights = 1 + np.random.default_rng(SEED).random(len(a))
    tree = minimum_spanning_tree(coo_array((weights, (a, b)), shape=(number.size, number.size))).tocoo()
    (y1, x1), (y2, x2) = (np.divmod(cells, width // 2) for cells in tree.coords)
    walls = np.ones((height, width), bool)
    walls[1::2, 1::2] = walls[y1 + y2 + 1, x1 + x2 + 1] = walls[0, 1] = walls[-1, -2] = False
    return walls


def winding(width: int, height: int) -> Mask:
    """One corridor that winds over the whole matrix. The way out is half way along it, and the rest is a dead end."""
    walls = np.ones((height, width), bool)
    walls[1::2, 1:-1] = walls[2:-1:4, -2] = walls[4:-1:4, 1] = walls[0, 1] = walls[height // 2 | 1, -1] = False
    return walls


def bypassed(width: int, height: int) -> Mask:
    """The same dead end beside a straight route: the best case for A*, which never enters it."""
    walls = np.ones((height, width), bool)
    walls[:, 1] = walls[1, 2] = walls[1::2, 3:-1] = walls[2:-1:4, -2] = walls[4:-1:4, 3] = False
    return walls


def noise(width: int, height: int) -> Mask:
    """Three cells in ten are wall, which leaves most of the floor connected."""
    walls = np.random.default_rng(SEED).random((height, width), np.float32) < 0.3
    walls[:8, :8] = walls[-8:, -8:] = False
    return walls


def checkerboard(width: int, height: int) -> Mask:
    return np.arange(height)[:, None] % 2 != np.arange(width) % 2


def room(width: int, height: int) -> Mask:
    return np.zeros((height, width), bool)


def picture(make: Callable[[int, int], Mask], width: int, height: int) -> Path:
    """The maze as a file."""
    path = user_cache_path("mazefill-bench", ensure_exists=True) / f"{make.__name__}-{width}x{height}-{SEED}.png"
    if not path.exists():
        partial = path.with_suffix(".part")
        Image.fromarray(~make(width, height)).save(partial, "PNG")
        partial.replace(path)
    return path


def case(folder: Path, make: Callable[[int, int], Mask], width: int, height: int) -> Case:
    """The matrix, kept in `folder`. Its ends are its two openings, or else two corners."""
    with Image.open(picture(make, width, height)) as image:
        walls = ~np.asarray(image)
    doors = openings(walls)
    start, end = doors if len(doors) == 2 else ((0, 0), (width - 1, height - 1))
    return _kept(folder, f"{make.__name__} {width}×{height}", walls, start, end, len(doors) == 2)


def case_of_file(folder: Path, path: Path) -> Case:
    """The matrix that mazefill reads from a picture or a text, so that every solver is given the same."""
    solution = mazefill.solve(path)
    if solution.maze is None or not solution.end_cells:
        raise mazefill.InputError(solution.message)
    start, end = solution.end_cells
    return _kept(folder, path.name, solution.maze.walls, start, end, False)


def standard(folder: Path) -> list[Case]:
    """The mazes on which mazefill is compared with its peers."""
    sizes = [(backtracker, 601, 401), (backtracker, 2001, 2001), (kruskal, 4001, 4001)]
    return [case(folder, *size) for size in [*sizes, *((make, 2001, 2001) for make in (looped, winding, bypassed))]]


def _kept(folder: Path, name: str, walls: Mask, start: Cell, end: Cell, finds_ends: bool) -> Case:
    with NamedTemporaryFile(dir=folder, suffix=".npy", delete=False) as file:
        np.save(file, walls)
    return Case(name, Path(file.name), start, end, finds_ends)
