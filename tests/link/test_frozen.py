"""Links that have been sent. They must open for ever: add to them, and never make them again."""

import zlib
from pathlib import Path

import numpy as np

from mazefill import link
from mazefill.load import load
from mazefill.pipeline import solve_maze

MATRIX = "1.34.4cRs0i8IM7QMB0596Elve3PraXkDTqLOkA06a91347"
LATTICE = "1.75.aDxC5Bi1xYThRPhqTHSEt6lprUceYiYdYRoXVIL_caI_JpckAEwiOIP3PU8PbNKwwXS-Yoe_nMAd959f930"
THINNED = (
    "1.227.UA9GSC0gt29X3CYXMCbMQq8y0ax8BuEjy73PWKXRSNFwZIHRK_80OCeityva5u39GLAVXqFHY0q7IadpIk29RR5Y9i15lOQwSpWstakO"
    "MAQHMURGQhRfDHd59E3DSehTrAP7VxcjWGpkLTi91muKTJHhPYK3XPKx_4ZPyJbRrxQQc5GUlrZFnpGL9umxcHxgdpd4snjazPJBfIImb-u7O3"
    "Ui3YrSsA3f03M93a0914f"
)


def checksum(mask):
    return zlib.crc32(np.packbits(mask).tobytes())


def test_a_matrix_of_version_1():
    maze, puzzle = link.decode(MATRIX)
    np.testing.assert_array_equal(maze.walls, load(Path(__file__).parents[1] / "examples/walker.txt").walls)
    assert (maze.kind, maze.ends, puzzle) == ("matrix", ((0, 2), (7, 8)), False)
    assert len(solve_maze(maze).route) == 14


def test_a_lattice_puzzle_of_version_1():
    maze, puzzle = link.decode(LATTICE)
    assert (maze.kind, maze.size, maze.ends, puzzle) == ("lattice", (200, 120), ((26.5, 10.5), (160.25, 106.5)), True)
    assert (maze.walls.shape, checksum(maze.walls)) == ((17, 25), 3611378624)
    assert (maze.xs[:5].tolist(), maze.ys[-1]) == ([19.5, 21.5, 31.5, 34.5, 43.75], 107.5)
    assert solve_maze(maze).status == "solved"


def test_a_round_maze_of_version_1():
    """The middle lines are worked out on opening, so only the drawn walls are pinned."""
    maze, puzzle = link.decode(THINNED)
    assert (maze.kind, maze.size, maze.ends, puzzle) == ("thinned", (207, 207), ((199.0, 103.0), (103.0, 103.0)), False)
    assert (maze.drawn.shape, checksum(maze.drawn), checksum(maze.outside)) == ((69, 69), 3305736613, 2384304836)
    assert solve_maze(maze).status == "solved"
