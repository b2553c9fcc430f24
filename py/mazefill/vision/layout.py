"""A proposal worked out: its floor, the places that may be its ends, and the measures that the judge goes by."""

import math
from dataclasses import dataclass
from math import log, log1p
from typing import NamedTuple

import numpy as np

from mazefill.masks.labels import regions
from mazefill.masks.morphology import bounds, dilate
from mazefill.masks.widths import evenness, lengths_by_width, usual_width
from mazefill.matrix.border import rim_of
from mazefill.model.maze import Floats, Mask, Point
from mazefill.vision.ends import Place, Scout
from mazefill.vision.floor import Floor, Gate, floor_of
from mazefill.vision.tones import Tones
from mazefill.vision.walls import FAINT, SOURCES, Proposal

Measures = dict[str, float]


@dataclass(frozen=True, eq=False)
class Brief:
    """All that the judge is told of a layout. Lengths are in picture pixels."""

    measures: Measures
    places: list[Place]
    given: tuple[Place, ...] | None  # if the user gave both ends: their places, or none if one is far from the floor
    gates: list[Gate]
    pitch: float
    span: float  # from corner to corner
    light_walls: bool


class Layout(NamedTuple):
    proposal: Proposal
    floor: Floor
    tones: Tones
    brief: Brief


def layout_of(proposal: Proposal, hints: list[Point]) -> Layout | None:
    """Work out a proposal. `hints` are the user's ends, in picture pixels."""
    if not (floor := floor_of(proposal)):
        return None
    view = proposal.view
    tones = Tones.of(view.colours, floor.walls, floor.part > 0, math.ceil(proposal.pitch))
    ink, off_tone = tones.over(view)
    scout = Scout(proposal, floor, ink, off_tone)
    found = tuple(filter(None, map(scout.place_of, hints)))
    given = found * (len(found) == 2) if len(hints) == 2 else None
    measures, light = _measures(proposal, floor, ink, scout.clearance), bool(tones.contrast.mean() > 0)
    measures |= {"contrast": log1p(float(abs(tones.contrast).mean())), "light walls": light}
    span = math.hypot(*(side.stop - side.start for side in bounds(~proposal.outside)))
    brief = Brief(measures, scout.places(), given, floor.gates, proposal.pitch * view.step, span * view.step, light)
    return Layout(proposal, floor, tones, brief)


def _measures(proposal: Proposal, floor: Floor, ink: Floats, clearance: Floats) -> Measures:
    view, (seen_from, seen), outside = proposal.view, proposal.sight, proposal.outside
    pitch, corridor = proposal.pitch, proposal.corridor
    walls, walkable, edging = floor.walls, floor.part > 0, floor.edging
    wall_seen, inside, bridge = (view.taken_from(seen_from, values) for values in (seen.wall, seen.inside, seen.bridge))
    shares = np.sort(edging) / edging.sum()
    box = bounds(~outside)
    body, main = ~outside, (floor.region == edging.argmax())[floor.part]
    reached = (main | (~walls & ~walkable & body))[box]
    lengths, wall_lengths = lengths_by_width(main[box] & walkable[box]), lengths_by_width(walls[box])
    built = body & (clearance < 2 * pitch)  # without the middles of large rooms
    steps = max(np.count_nonzero(built) / pitch**2, 1)
    islands = regions(~np.pad(reached, 1), diagonal=True)
    loops = int(np.count_nonzero(islands.extents()[2:] > corridor / 2))
    rim, clear = rim_of(outside), walkable & (clearance > min(corridor / 4, 1.5))
    sides = body[:, 0], body[0], body[:, -1], body[-1]
    beyond = ((wall_seen > 0.5) | (proposal.wall > 0.5)) & outside

    def share(mask: Mask, of: Mask) -> float:
        return int(np.count_nonzero(mask & of)) / max(int(np.count_nonzero(of)), 1)

    def strays(mask: Mask) -> float:
        """How many things as long as half a corridor lie across the floor."""
        return log1p(np.count_nonzero(regions(mask & clear, diagonal=True).extents() >= max(corridor / 2, 1)))

    return {source: float(proposal.source == source) for source in SOURCES} | {
        "rolled": proposal.rolled,
        "boxed": proposal.boxed,
        "swapped": proposal.swapped,
        "size": log(min(steps, 1000)),
        "breadth": log(min(min(walls[box].shape) / pitch, 12)),
        "pitch in view": log(min(pitch, 24)),
        "pitch in picture": log(min(pitch * view.step, 16)),
        "pitch seen": log(min(pitch * view.step / seen_from.step, 12)),
        "corridor's share": min(usual_width(lengths) / pitch, 1.5),
        "main share": shares[-1],
        "second share": shares[-2],
        "even corridors": evenness(lengths),
        "even walls": evenness(wall_lengths),
        "walls to a step": min(edging.sum() / (steps * pitch), 3),
        "loops": log1p(min(loops, 30)),
        "loops to a step": min(loops / steps, 0.5) ** 0.5,
        "regions to a step": min(np.count_nonzero(edging) / steps, 1) ** 0.5,
        "gates to a step": min(len(floor.gates) / steps, 1) ** 0.5,
        "gaps in the rim": share(~walls, rim) ** 0.5,
        "inside": float(inside[built].mean()),
        "all of the inside": share(body, inside > 0.5),
        "unsure walls": share(abs(proposal.wall - 0.5) < 0.5 - FAINT, body) ** 0.5,
        "network unsure": float((wall_seen * (1 - wall_seen))[body].mean()) ** 0.5,
        "network's walls missed": share(wall_seen > 0.5, clear) ** 0.5,
        "network's floor missed": share(dilate(wall_seen > FAINT) == 0, walls) ** 0.5,
        "network's walls across": strays(wall_seen > 0.5),
        "ink across": strays(ink > 0.5),
        "ink on the floor": share(ink > 0.5, clear) ** 0.5,
        "walls without ink": share(ink < FAINT, walls) ** 0.5,
        "fills its box": float(body[box].mean()),
        "floor's share": share(walkable, built),
        "cut off": log1p(sum(side.sum() for side, cut in zip(sides, view.cut, strict=True) if cut) / pitch),
        "bridges": log1p(min(len(floor.crossings), 10)),
        "needless tunnels": log1p(floor.needless),
        "bridges unused": float(bridge[body].mean()) ** 0.5 * (not floor.crossings),
        "bridges sure": float(bridge[bridge > FAINT].mean()) if floor.crossings else 0.0,
        "walls go on": log1p(min(np.count_nonzero(beyond & dilate(~beyond & walls)) / pitch, 10)),
        "walls beyond": share(beyond, beyond | walls) ** 0.5,
    }
