"""Count how many drawn pictures the grid reader reads rightly by itself: `python tools/grid_accuracy.py [COUNT]`."""

import sys
from collections import Counter

import numpy as np

from drawing import Drawn, boards, fault, grids
from mazefill.model.maze import CellGrid, Floats, Mask
from mazefill.vision.readers.grid import GridReading, read_grid
from mazefill.vision.views import Picture

FIRST_SEED = 3000  # lower ones served to tune and test the reader
STEPS = (0, 1), (1, 0), (0, -1), (-1, 0)


def read(drawn: Drawn) -> list[GridReading]:
    """The readings of a whole picture, with its ends given."""
    picture = Picture(np.asarray(drawn.image))
    return read_grid(picture, (0, 0, *picture.size), [(x, y) for x, y in drawn.ends])


def shortest_route(grid: CellGrid, ends: Floats) -> Floats | None:
    """The middles of the elements between the floor nearest to each end, by a plain breadth-first search."""
    middles = (grid.corners[:-1, :-1] + grid.corners[1:, 1:]) / 2
    floor = [(y, x) for y, x in np.argwhere(~grid.walls).tolist()]
    start, goal = (floor[np.square(middles[~grid.walls] - end).sum(1).argmin()] for end in ends)
    is_floor, bridges = set(floor), {(y, x) for x, y, _ in grid.bridges.tolist()}
    ways, visited = [([start], (0, 0))], {(start, (0, 0))}
    for way, heading in ways:
        if way[-1] == goal:
            return np.array([middles[place] for place in way])
        for step in [heading] if any(heading) else STEPS:
            place = way[-1][0] + step[0], way[-1][1] + step[1]
            state = place, step if place in bridges else (0, 0)  # a bridge is only ever crossed straight on
            if place in is_floor and state not in visited:
                visited.add(state)
                ways.append(([*way, place], state[1]))
    return None


def judge(drawn: Drawn, matrix: Mask | None = None) -> str:
    """How the first reading compares with the true matrix, or without one, with the true route."""
    readings = read(drawn)
    if not readings:
        return "no reading"
    first = readings[0]
    if matrix is not None:
        verdict = "right" if np.array_equal(first.grid.walls, matrix) else "another matrix"
    elif (route := shortest_route(first.grid, drawn.ends)) is None:
        verdict = "no route" if drawn.solvable else "right"
    else:
        verdict = "false route" if fault(drawn, route) else "right"
    return verdict if verdict == "right" or first.fit >= 0.8 else f"{verdict}, with a fit under 0.8"


def main() -> None:
    """Print the verdicts for each set of pictures."""
    seeds = range(FIRST_SEED, FIRST_SEED + (int(sys.argv[1]) if len(sys.argv) > 1 else 100))
    print("plain", dict(Counter(judge(*grids.plain(seed)) for seed in seeds)))
    print("photos", dict(Counter(judge(*grids.photo(seed)) for seed in seeds)))
    print("boards", dict(Counter(judge(boards.board(seed)[0]) for seed in seeds)))
    print("weaves", dict(Counter(judge(grids.weave(seed)) for seed in seeds)))


if __name__ == "__main__":
    main()
