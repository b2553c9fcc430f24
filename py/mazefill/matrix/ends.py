"""What a lone end may be paired with."""

from math import dist

from mazefill.matrix.border import opening_points
from mazefill.matrix.snap import snap
from mazefill.model.maze import Cell, Maze, Point

SAME = 1.5  # corridors: an opening or a mark this near to an end is that end


def partners(maze: Maze, given: Point) -> list[dict[Cell, Point]]:
    """The places that could be the other end, by their cells, in groups. Any of one group beats all of the next.

    Clear ends leave no other choice. Otherwise the guess comes first if it holds `given`, and then the openings.
    Marks inside a picture count only where there is no other opening, and only one of them.
    """
    leads = {point: snap(maze, point) for point in (given, *maze.ends, *maze.guess, *maze.candidates)}
    places = {point: maze.centres(lead[0])[0] for point, lead in leads.items() if lead is not None}
    openings = opening_points(maze)
    exact = set(openings) if maze.kind == "matrix" else None

    def at_door(point: Point) -> bool:
        if exact is not None:
            return point in exact
        return any(dist(places[point], door) <= SAME * maze.corridor for door in openings)

    def is_given(point: Point) -> bool:
        near = dist(places.get(point, point), places.get(given, given)) <= SAME * maze.corridor
        return point in (given, *maze.lone) or (near and (not any(maze.lone) or at_door(point)))

    def group(points: tuple[Point, ...]) -> dict[Cell, Point]:
        found = ((leads[point], point) for point in points if point in places and not is_given(point))
        return {(int(lead[-1, 0]), int(lead[-1, 1])): point for lead, point in found if lead is not None}

    if maze.ends or maze.kind == "matrix":
        return [group(maze.ends or maze.candidates)]
    guessed, others = group(maze.guess), group(maze.candidates)
    exits = {cell: point for cell, point in others.items() if at_door(point)}
    return [guessed if len(guessed) == 1 else {}, exits or (others if len(others) == 1 else {})]
