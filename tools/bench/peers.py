"""mazefill beside the other route finders for Python. Each function sets one up, and returns the work to be timed."""

from collections.abc import Iterator
from statistics import geometric_mean

import numpy as np

import mazefill
from bench.mazes import Case
from bench.measure import Work, agreed, measured, ms, print_table


def ours(case: Case) -> Work:
    """The whole public call: it checks and copies the array, finds the openings, and orders the route."""
    walls, ends = case.walls(), () if case.finds_ends else (case.start, case.end)
    return lambda: len(mazefill.solve(walls, *ends).route)


def a_star(case: Case) -> Work:
    """A* in C++, with its array of costs made beforehand."""
    import pyastar2d

    costs = np.where(case.walls(), np.float32(np.inf), np.float32(1))

    def work() -> int:
        route = pyastar2d.astar_path(costs, case.start[::-1], case.end[::-1], allow_diagonal=False)
        return 0 if route is None else len(route)

    return work


def breadth_first(case: Case) -> Work:
    """SciPy's search, with the building of its graph: floor cells only, written straight into the form it uses."""
    from scipy.sparse import csr_array
    from scipy.sparse.csgraph import breadth_first_order

    walls = case.walls()

    def work() -> int:
        floor = np.pad(~walls, 1)
        cells, width = np.flatnonzero(floor), floor.shape[1]
        own = np.arange(len(cells), dtype=np.int32)
        number = np.full(floor.size, -1, np.int32)
        number[cells] = own
        around = np.column_stack([number.take(cells + step) for step in (-width, -1, 1, width)])
        joined = around >= 0
        begins = np.zeros(len(cells) + 1, np.int32)
        np.cumsum(np.bitwise_count(joined.view(np.uint32)), out=begins[1:])
        graph = csr_array((np.ones(begins[-1]), around.compress(joined.ravel()), begins), shape=(len(cells),) * 2)
        start, cell = (int(number[(y + 1) * width + x + 1]) for x, y in (case.start, case.end))
        came_from, route = breadth_first_order(graph, start)[1].data, []
        while cell >= 0:
            route.append(cell)
            cell = came_from[cell]
        return len(route) if route[-1] == start else 0

    return work


def least_cost(case: Case) -> Work:
    """scikit-image's `route_through_array`, with its array of costs made beforehand."""
    from skimage.graph import route_through_array

    costs = np.where(case.walls(), -1.0, 1.0)  # it leaves out cells of negative cost

    def work() -> int:
        try:
            route, _ = route_through_array(  # type: ignore[no-untyped-call, unused-ignore]
                costs, case.start[::-1], case.end[::-1], fully_connected=False, geometric=False
            )
        except ValueError:  # there is no route
            return 0
        return len(route)

    return work


SOLVERS = {"mazefill": ours, "pyastar2d": a_star, "SciPy": breadth_first, "scikit-image": least_cost}


def compare(cases: list[Case], with_mean: bool) -> None:
    """Print the time and memory of every solver on every case."""
    gains = []

    def rows() -> Iterator[list[str]]:
        for case in cases:
            results = {name: measured(prepare, case) for name, prepare in SOLVERS.items()}
            length = agreed(case.name, {name: found.result for name, found in results.items()})
            gains.append(results["pyastar2d"].seconds / results["mazefill"].seconds)
            figures = [f"{ms(found.seconds)} ms, {found.megabytes:,.0f} MB" for found in results.values()]
            yield [case.name, f"{length:,}", *figures, f"{gains[-1]:.2f}×"]

    heading = "Against other route finders" if with_mean else "Your files"
    print_table(heading, ["Maze", "Route", *SOLVERS, "Speed against pyastar2d"], rows())
    if with_mean:
        mean = geometric_mean(gains)
        print(f"\nOver all {len(gains)} mazes the geometric mean is {mean:.2f}×, and the least is {min(gains):.2f}×.")
