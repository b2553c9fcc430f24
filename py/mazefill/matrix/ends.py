"""What a lone end may be paired with, and whether parted ends can be believed."""

from math import dist

import numpy as np

from mazefill.matrix.border import opening_points
from mazefill.matrix.bridges import floor_regions
from mazefill.matrix.snap import snap
from mazefill.model.maze import Cell, Maze, Point

SAME = 1.5  # corridors: an opening or a mark this near to an end is that end
DOUBTED = 2  # corridors round a doubtful place in which a wall may be no wall
SURE = 0.8  # the confidence from which a route needs no warning, and parted ends mean that there is no way through
UNSURE = 0.5  # that of a reading which has been caught out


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


def may_be_misread(maze: Maze, *ends: Cell) -> bool:
    """Whether the reading is unsure, or doubts a wall between what one of the ends can reach and other floor."""
    if maze.confidence < SURE or not maze.doubts:
        return maze.confidence < SURE
    region, reach = floor_regions(maze.walls, maze.bridges), DOUBTED * maze.corridor
    reached = {int(region[row, col]) for col, row in ends}
    for x, y in maze.doubts:
        (left, top), (right, bottom) = maze.cell_at((x - reach, y - reach)), maze.cell_at((x + reach, y + reach))
        near = set(np.unique(region[top : bottom + 1, left : right + 1]).tolist()) - {0}
        if len(near) > 1 and near & reached:
            return True
    return False
