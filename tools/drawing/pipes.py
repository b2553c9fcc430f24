"""Mazes in which the passages are drawn, and not the walls: pipes, roads and stepping stones, with their bridges."""

from random import Random

import numpy as np
from PIL import Image, ImageChops

from drawing.colours import BLACK, WHITE, Painted
from drawing.drawn import Mask
from drawing.materials import any_colour, surface, unlike
from drawing.paint import Line, Size, Stencil, blend
from mazefill.make.carving import Plan


def piped(plan: Plan, size: Size, corridor: int, space: int, rng: Random) -> tuple[Painted, Mask]:
    """The picture, and its floor. `space` lies between two passages, and holds their outlines."""
    corners = rng.choice(["square", "square", "round", "curved", "curved"])
    look = rng.choice(["outline"] * 4 + ["filled"] * 3 + ["bare", "road", "road"] + ["stones"] * (not plan.crossings))
    edge = max(min(rng.uniform(0.15, 0.55) * space, rng.uniform(0.08, 0.3) * corridor), 1)
    lines = [line for fork in plan.forks for line in _lines(fork, corners == "curved")]
    reach = rng.choice([0, 0, 0.5]) * (corridor + space) + space / 2
    lines += [[end, end + out * reach] for end, out in zip(plan.ends, plan.outward, strict=True) if out]
    joints = [gate for fork in plan.forks for gate in fork[1:] if gate not in plan.ends]
    hubs = [fork[0] for fork in plan.forks if corners != "curved" or len(fork) != 3]
    along = [fork[1] - fork[0] if len(fork) > 1 else 1 for fork in plan.forks if corners != "curved" or len(fork) != 3]

    def stroked(width: float) -> Image.Image:
        stencil = Stencil(size)
        for line in lines:
            stencil.band(line, width)
        for hub, way in zip(hubs, along, strict=True):
            half = way / abs(way) * width / 2
            stencil.band([hub - half, hub + half], width) if corners == "square" else stencil.disc(hub, width / 2)
        for joint in joints if corners != "square" else ():
            stencil.disc(joint, width / 2)
        return stencil.mask()

    def rails(inner: float, outer: float, length: float) -> Image.Image:
        stencil = Stencil(size)
        for centre, gate, _ in plan.crossings:
            way = (gate - centre) / abs(gate - centre)
            for side in 1j, -1j:
                middle = centre + way * side * (inner + outer) / 2
                stencil.band([middle - way * length / 2, middle + way * length / 2], outer - inner)
        return stencil.mask()

    half, inside = corridor / 2, stroked(corridor)
    floor = ImageChops.subtract(inside, rails(half, half + max(edge, corridor / 8), corridor + 2))
    ground = rng.choice([WHITE, WHITE, any_colour(rng)])
    fill = ground if look == "outline" else unlike(rng, ground) if look == "bare" else any_colour(rng)
    ink = BLACK if min(sum(fill), sum(ground)) > 250 and rng.random() < 0.7 else unlike(rng, fill)
    rough = rng.choice([0, 0.3]) * (look in ("road", "stones"))
    image = surface(size, ground, corridor, rng, rough)
    if look == "stones":
        fill, stones = unlike(rng, ground), Stencil(size)
        for spot in (z for fork in plan.forks for z in fork):
            stones.disc(spot, half * rng.uniform(0.8, 1.05))
        return Painted(stones.onto(image, fill), ground, fill), np.asarray(floor) >= 128
    if look != "bare":
        image.paste(ink, mask=stroked(corridor + 2 * edge))
    image.paste(surface(size, fill, corridor, rng, rough), mask=inside)
    if look == "road" and corridor >= 9:
        dashes = [[fork[0] + (gate - fork[0]) * 0.6, gate] for fork in plan.forks for gate in fork[1:]]
        image = Stencil(size).lines(dashes, max(corridor / 12, 1)).onto(image, unlike(rng, fill))
    if look == "bare" or (rng.random() < 0.2 and space > 3 * edge):  # the lower passage stops short, or lies in shade
        shade = rng.choice([ground, blend(fill, BLACK if sum(fill) > 150 else WHITE, 0.45)])
        image.paste(
            shade, mask=rails(half, half + min(2.2 * edge, space / 2), corridor + 2 * edge * (shade == ground) + 1)
        )
    if look != "bare":
        image.paste(ink, mask=rails(half, half + edge, corridor + 2 * edge))
    return Painted(image, ground, ink if look != "bare" else fill), np.asarray(floor) >= 128


def _lines(fork: Line, curved: bool) -> list[Line]:
    """From a cell's centre to each open side, or round the bend from one side to the other."""
    centre, *gates = fork
    if not curved or len(gates) != 2:
        return [[centre, gate] for gate in gates]
    a, b = (gate - centre for gate in gates)
    return [
        [centre + a * (1 - np.sin(turn)) + b * (1 - np.cos(turn)) for turn in np.linspace(0, np.pi / 2, 7).tolist()]
    ]
