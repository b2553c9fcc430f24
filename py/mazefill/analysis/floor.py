"""The floor that a maze's ends can reach: its connected pieces, its rooms, its loops and the route through it."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property

import numpy as np

from mazefill.analysis.loops import leave_cycles, leave_loops
from mazefill.masks.labels import components, regions
from mazefill.model.maze import Cell, Ints, Mask
from mazefill.solvers import corridors, fill
from mazefill.solvers.bridged import grid_of
from mazefill.solvers.graph import Graph
from mazefill.solvers.grid import Bytes, Grid, blocks, open_sides, rooms
from mazefill.solvers.reach import label_pieces, regions_holding
from mazefill.solvers.subgrid import Subgrid, subgrid_of, subgrid_origin


class ReachedFloor:
    """With no ends, the largest piece of floor counts as reached. Costly figures are worked out on first use."""

    def __init__(self, walls: Mask, bridges: Ints, ends: Sequence[Cell]) -> None:
        self.walls, self.bridges, self.ends = walls, bridges, list(ends)
        self.grid = grid_of(walls, bridges)
        self._has_subgrid = not len(bridges) and subgrid_origin(walls) is not None
        self.reached, parts, self.sealed_regions = self._reach()
        if self.sealed_regions:
            self.grid.sides[~self.reached] = 0

        self.blocks: Mask | None = None
        self.in_room: Mask | None = None
        if not self._has_subgrid:
            solid = ~self.grid.image(self.reached)
            solid[bridges[:, 1], bridges[:, 0]] = True  # one cannot turn on a bridge, so it is no part of a room
            if (block := blocks(solid)).any():
                self.blocks, self.in_room = block, rooms(solid)
        # Euler's formula. Each block is a ring of four steps, but no loop.
        rings = parts + self.grid.steps() - int(np.count_nonzero(self.reached))
        self.loops = rings - (0 if self.blocks is None else int(np.count_nonzero(self.blocks)))

    @cached_property
    def route(self) -> Ints | None:
        """The N×2 cells of a shortest route, if there is one."""
        return fill.route(self.walls, self.ends[0], self.ends[1], self.bridges) if len(self.ends) == 2 else None

    @cached_property
    def looped(self) -> Grid:
        """The grid with only those sides open that lie on loops."""
        if not self.loops:
            return replace(self.grid, sides=np.zeros_like(self.grid.sides))
        if self._has_subgrid:
            subgrid, edges, sides = self._graph
            leave_cycles(subgrid.grid, edges, sides)
            return replace(self.grid, sides=subgrid.spread(subgrid.grid.sides) & self.grid.sides)
        grid = self.grid.keeping()
        leave_loops(grid, self.blocks)
        return grid

    def is_unique(self) -> bool | None:
        """Whether no step of the route lies on a loop, or None if there is no route."""
        if self.route is None:
            return None
        if not self.loops:
            return True
        cells, sides = self.grid.walked(self.route)
        return not (self.looped.sides[cells[:-1]] & sides).any()

    def _reach(self) -> tuple[Mask, int, int]:
        """The cells of the grid that are reached, the number of their pieces, and the number of other pieces."""
        if len(self.bridges):
            piece, is_floor = label_pieces(self.grid), self.grid.sides != 0
            self.grid.image(is_floor)[~self.walls & (open_sides(self.walls) == 0)] = True
            areas, chosen = np.bincount(piece[is_floor], minlength=len(piece)), np.zeros(len(piece), bool)
            chosen[[piece[self.grid.number(end)] for end in self.ends] or areas.argmax()] = True
            return chosen[piece], int(np.count_nonzero(chosen)), int(np.count_nonzero(areas[~chosen]))
        if self._has_subgrid and self._is_one_piece():
            return ~self.walls.ravel(), 1, 0
        floor = regions(~self.walls)
        chosen = regions_holding(floor, self.ends)
        if not self.ends and floor.total:
            chosen[floor.areas().argmax()] = True
        parts = int(np.count_nonzero(chosen))
        return floor.mask(chosen).ravel(), parts, floor.total - parts

    @cached_property
    def _graph(self) -> tuple[Subgrid, Graph, Bytes]:
        """The subgrid with its short dead ends filled, and what `corridors.build_graph` gives for the rest."""
        subgrid = subgrid_of(self.walls)
        fill.fill_tips(subgrid.grid, leave=fill.FEW_TIPS)
        return subgrid, *corridors.build_graph(subgrid.grid)

    def _is_one_piece(self) -> bool:
        """Whether the graph proves all floor to be connected, which takes far less memory than labelling every cell."""
        subgrid, edges, _ = self._graph
        if not len(edges.cell) or edges.length.sum() != 2 * subgrid.grid.steps():  # a ring may have no node
            return False
        node = edges.nodes()
        total, cells = int(node[-1]) + 1, self.walls.size - int(np.count_nonzero(self.walls))
        # Filling and building the graph take away as many cells as steps, unless a piece vanishes.
        none_vanished = total - len(node) // 2 == cells - self.grid.steps()
        return none_vanished and not components(total, node, node[edges.twin]).any()
