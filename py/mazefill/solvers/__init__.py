"""Ways through a matrix of walls. Solvers never see pixels."""

from collections import deque

import numpy as np

from mazefill.maze import Cell, Ints, Mask

METHODS = ("fill", "bricks", "wand")


def find_route(walls: Mask, start: Cell, end: Cell, method: str = "fill", outside: Mask | None = None) -> Ints | None:
    """The N×2 cells of a route from `start` to `end`, or None if there is none."""
    width = walls.shape[1] + 2
    floor = bytearray(np.pad(~walls, 1).tobytes())
    first, last = ((y + 1) * width + x + 1 for x, y in (start, end))
    came = {first: first}
    queue = deque([first])
    while queue and last not in came:
        here = queue.popleft()
        for there in (here + width, here + 1, here - width, here - 1):
            if floor[there] and there not in came:
                came[there] = here
                queue.append(there)
    if last not in came:
        return None
    route = [last]
    while route[-1] != first:
        route.append(came[route[-1]])
    y, x = np.divmod(route[::-1], width)
    return np.column_stack([x - 1, y - 1])
