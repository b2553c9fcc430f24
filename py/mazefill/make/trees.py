"""Growing passages among numbered cells, and finding the way along them."""

from collections.abc import Callable, Iterable, Mapping
from random import Random

Links = Mapping[int, Iterable[int]]

LONGEST_TUNNEL = 4  # passages that one may run under in a row


def spanning_tree(
    near: Links,
    centres: list[complex],
    trunk: list[int],
    along: Callable[[int, int], bool],
    bushiness: float | None,
    grain: float | None,
    weave: float,
    rng: Random,
) -> tuple[dict[int, set[int]], dict[tuple[int, int], list[int]]]:
    """Grow passages from `trunk` with the growing-tree algorithm. `CarvingStyle` explains the three weights.

    Gives each cell's links, and the cells that each tunnel among them runs under.
    """
    # Both are drawn even if they are not used: the maze of a seed depends on the order of the draws.
    by_chance = rng.choice([0, 0, 0, 0.1, 0.4]), rng.choice([1, 1, 1, 4])
    bushiness, grain = by_chance[0] if bushiness is None else bushiness, grain or by_chance[1]
    links = {cell: {*trunk[max(at - 1, 0) : at + 2]} - {cell} for at, cell in enumerate(trunk)}
    tunnels: dict[tuple[int, int], list[int]] = {}
    crossed: set[int] = set()

    def tunnel(cell: int, under: int | None) -> list[int]:
        """The straight passages that lie across the way from `cell`, then the fresh cell beyond them; or nothing."""
        way: list[int] = []
        while under in links and len(way) < LONGEST_TUNNEL:
            step = centres[under] - centres[cell]
            sides = {centres[other] - centres[under] for other in links[under]}
            if under in crossed or len(sides) != 2 or any((side / step).real for side in sides):
                return []
            way.append(under)
            cell, under = under, next((n for n in near[under] if centres[n] - centres[under] == step), None)
        return [*way, under] if way and under is not None and under not in links else []

    growing = trunk[:-1] or trunk[:]  # nothing branches off at the end, where nobody would try it
    rng.shuffle(growing)
    while growing:
        index = rng.randrange(len(growing)) if rng.random() < bushiness else -1
        cell = growing[index]
        ways = [[other] for other in near[cell] if other not in links]
        if weave and cell not in crossed:
            ways += filter(None, (tunnel(cell, other) for other in near[cell]))
        if ways:
            weights = [weave if len(way) > 1 else grain if along(cell, way[0]) else 1 for way in ways]
            [[*under, chosen]] = rng.choices(ways, weights)
            links[cell].add(chosen)
            links[chosen] = {cell}
            growing.append(chosen)
            if under:
                tunnels[cell, chosen] = under
                crossed.update(under)
        else:
            growing.pop(index)
    return links, tunnels


def dig(inner: set[int], steps: tuple[int, ...], rng: Random) -> set[int]:
    """Tunnel through `inner` without ever breaking into another tunnel, not even at a corner."""
    trail = [min(inner)]
    floor = set(trail)
    while trail:
        for step in rng.sample(steps, len(steps)):
            cell = trail[-1] + step
            sideways = [other for other in steps if abs(other) != abs(step)]
            around = [cell, cell + step] + [cell + side + ahead for side in sideways for ahead in (0, step)]
            if cell in inner and floor.isdisjoint(around):
                floor.add(cell)
                trail.append(cell)
                break
        else:
            trail.pop()
    return floor


def flood(links: Links, source: int) -> dict[int, int]:
    """Each cell that `source` reaches, nearest first, with the cell that it is reached from."""
    previous = {source: source}
    queue = [source]
    for cell in queue:
        for other in sorted(links[cell]):
            if other not in previous:
                previous[other] = cell
                queue.append(other)
    return previous


def way_between(links: Links, first: int, last: int) -> list[int]:
    """The cells of a shortest way, or none."""
    previous = flood(links, last)
    path = [first] if first in previous else []
    while path and path[-1] != last:
        path.append(previous[path[-1]])
    return path
