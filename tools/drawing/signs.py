"""How worksheets, games and people with pens show the ends: words, arrows, figures, and things that only look so."""

import cmath
from dataclasses import replace
from random import Random

import numpy as np
from PIL import Image, ImageDraw

from drawing import art
from drawing.drawn import Colour, Drawn, effect
from drawing.materials import unlike
from drawing.paint import blend

WORDS = [
    *[("Start", "Finish"), ("Start", "End")] * 4,
    ("Start", "Goal"), ("In", "Out"), ("Enter", "Exit"), ("Start", "Ziel"),
    ("Start here", "Home"), ("Départ", "Arrivée"), ("Entrada", "Salida"), ("Inicio", "Fin"), ("Início", "Chegada"),
    ("Partenza", "Arrivo"), ("Giriş", "Çıkış"), ("Старт", "Финиш"), ("Вход", "Выход"), ("Αρχή", "Τέλος"),
]  # fmt: skip
LETTERS = ["SE", "SE", "SF", "SG", "AB", "se", "12", "PX"]
AT_OPENINGS = {"arrow": 5, "word": 3, "word arrow": 2, "figure": 4, "figure arrow": 1.5, "figure word": 1.5}
AT_OPENINGS |= {"letter": 1, "dot": 1.5, "plug": 1.5, "bar": 0.4, "inner-arrow": 1.2}
IN_CELLS = {"dot": 5, "fill": 4, "square": 2.5, "symbol": 2, "letter": 2, "figure": 3, "fill letter": 0.7}
IN_CELLS |= {"word": 0.6, "arrow": 0.8, "fill figure": 0.4}


@effect
def signs(drawn: Drawn, which: tuple[bool, bool] = (True, True), room: float = 0) -> Drawn:
    """Show `which` of the ends. An end that is no opening has walls cleared for `room` pixels round it."""
    rng, unit = drawn.rng(), drawn.corridor
    gap = round(9 * unit + drawn.wall)
    page = drawn.padded(gap, gap, gap, gap)
    image, face = page.image.copy(), art.typeface(rng)
    vivid = unlike(rng, drawn.floor_colour, drawn.wall_colour, vivid=True)
    colours = rng.choice(
        [[vivid, unlike(rng, drawn.floor_colour, drawn.wall_colour, vivid, vivid=True)]] * 5
        + [[drawn.wall_colour] * 2] * 2
        + [[vivid] * 2, [unlike(rng, drawn.floor_colour)] * 2, [blend(vivid, drawn.floor_colour, 0.5), vivid]]
    )
    case = rng.choice([str.upper, str.lower, str.capitalize])
    texts = {"word": [case(word) for word in rng.choice(WORDS)], "letter": list(rng.choice(LETTERS))}
    line_art = drawn.wall_colour if rng.random() < 0.35 else None
    arrow, share = rng.choice(["arrow", "arrow", "line-arrow", "triangle"]), rng.uniform(0.35, 0.9)
    kinds: dict[bool, str] = {}

    for index, ((x, y), out, colour) in enumerate(zip(page.ends, drawn.outward, colours, strict=True)):
        if not which[index]:
            continue
        if bool(out) not in kinds or rng.random() < 0.25:
            choices = AT_OPENINGS if out else {"figure": 5, "word": 1, "dot": 1, "arrow": 1} if room else IN_CELLS
            kinds[bool(out)] = rng.choices(list(choices), list(choices.values()))[0] if unit >= 7 else "fill"
        point, side = complex(x, y), unit + 1.3 * room
        beyond = drawn.wall / 2 + rng.uniform(-0.1, 0.6) * unit
        for kind in reversed(kinds[bool(out)].split()) if out else kinds[False].split():
            if kind in ("fill", "plug", "bar") and colour == drawn.wall_colour:
                colour = vivid
            if kind in texts:
                height = unit * rng.uniform(0.5, 1.5) if out else side * (0.28 if kind == "word" else 0.3 + share / 2)
                sprite = art.words(texts[kind][index], height, colour, face)
                colour = vivid
                if out and abs(out.real) > 0.7 and rng.random() < 0.2:
                    sprite = sprite.rotate(90, expand=True)
            elif kind == "figure":
                sprite = art.figure(
                    rng, unit * (1.2 + 7 * rng.random() ** 1.7) if out else side * rng.uniform(0.7, 1.15), line_art
                )
            elif kind.endswith("arrow"):
                heading = out * (1 if index else -1) * cmath.rect(
                    1, rng.choice([0, 0, 0, 0.7, -0.7])
                ) or 1j ** rng.randrange(4)
                length = (
                    unit * rng.uniform(0.9, 1.3 if arrow == "triangle" else 3.8)
                    if kind == "arrow" and out
                    else side * (rng.uniform(0.8, 1.6) if out else 0.8)
                )
                sprite = art.symbol(arrow, length, colour, rng, heading)
            elif kind == "bar":
                sprite = Image.new("RGBA", (round(unit), max(round(drawn.wall), 2)), colour)
                sprite = sprite.rotate(90 - np.degrees(cmath.phase(out)), expand=True)
            elif kind == "fill":
                sprite = Image.new("RGBA", (round(unit),) * 2, colour)
                colour = unlike(rng, colour)
            else:
                shapes = {"symbol": ["ring", "star", "cross", "diamond", "triangle"], "square": ["square"]}
                shape = rng.choice(shapes.get(kind, ["dot", "dot", "blot", "square"][: 4 if kind == "plug" else 3]))
                sprite = art.symbol(shape, max(side * (1 if kind == "plug" else share), 2), colour, rng)
            sprite = sprite.crop(sprite.getbbox())
            if out and kind not in ("plug", "bar", "fill", "inner-arrow"):
                depth = abs(out.real) * sprite.width + abs(out.imag) * sprite.height
                aside = out * 1j * rng.uniform(-0.35, 0.35) * max(sprite.size) * (kind in ("word", "figure"))
                art.stamp(image, sprite, point + out * (beyond + depth / 2) + aside)
                beyond += depth + 0.2 * unit
            else:
                art.stamp(image, sprite, point - out * unit * (rng.random() if kind == "inner-arrow" else 0))
    if rng.random() < 0.7:  # otherwise a sign may hide a bit of wall
        image.paste(page.image, mask=Image.fromarray(page.walls))
    return _trimmed(replace(page, image=image, signed=which, marked=drawn.marked or all(which)), page.image, gap, rng)


@effect
def capped(drawn: Drawn) -> Drawn:
    """Draw a loop over an opening, or lines from the maze to the page's edge, as people do to help a flood fill."""
    rng, unit = drawn.rng(), drawn.corridor
    gap = round(3 * unit + drawn.wall)
    page = drawn.padded(gap, gap, gap, gap)
    image = page.image.copy()
    draw, width = ImageDraw.Draw(image), max(round(min(drawn.wall, unit / 3) * rng.uniform(0.5, 1.2)), 1)
    loop = rng.random() < 0.5
    for (x, y), out in list(zip(page.ends, drawn.outward, strict=True))[: rng.randint(1, 2)]:
        post = out * 1j * (unit + drawn.wall) / 2
        arc = [
            post * np.cos(turn) + out * unit * rng.uniform(1.3, 1.5) * np.sin(turn) for turn in np.linspace(0, np.pi, 9)
        ]
        line = [complex(x, y) + z for z in (arc if loop else [post, post + out * 40 * unit])]
        draw.line([(z.real, z.imag) for z in line], drawn.wall_colour, width)
    image.paste(page.image, mask=Image.fromarray(page.body))
    return _trimmed(page.showing(image), page.image, gap, rng)


@effect
def trinkets(drawn: Drawn) -> Drawn:
    """Strew the floor with like things to collect, none of which is an end."""
    rng, image, unit = drawn.rng(), drawn.image.copy(), drawn.corridor
    colour: Colour = rng.choice([drawn.wall_colour, unlike(rng, drawn.floor_colour)])
    side = max(unit * rng.uniform(0.2, 0.55), 2)
    sprite = rng.choice([art.symbol(rng.choice(["dot", "star"]), side, colour, rng), art.figure(rng, 1.4 * side)])
    rows, cols = np.nonzero(drawn.body & ~drawn.walls)
    reach, left = round(0.36 * unit), rng.randint(5, 25)
    for n in rng.choices(range(len(rows)), k=300):
        x, y = cols[n], rows[n]
        clear = not drawn.walls[max(y - reach, 0) : y + reach + 1, max(x - reach, 0) : x + reach + 1].any()
        if left and clear and np.hypot(*(drawn.ends - (x, y)).T).min() > 2 * unit:
            art.stamp(image, sprite, complex(x, y))
            left -= 1
    return drawn.showing(image)


@effect
def attempt(drawn: Drawn) -> Drawn:
    """Add somebody's try at the route, in pencil, crayon or a program's bright line."""
    rng, image, unit = drawn.rng(), drawn.image.copy(), drawn.corridor
    by_hand = rng.random() < 0.5
    colour = unlike(rng, drawn.floor_colour, drawn.wall_colour, vivid=True)
    colour = rng.choice([colour, blend(drawn.floor_colour, drawn.wall_colour, 0.4)]) if by_hand else colour
    route = drawn.route[: round(len(drawn.route) * (rng.uniform(0.3, 1.5) if by_hand else 1))].tolist()
    line = [(x + by_hand * rng.gauss(0, unit / 10), y + by_hand * rng.gauss(0, unit / 10)) for x, y in route]
    width = max(round(unit * (rng.uniform(0.05, 0.2) if by_hand else rng.choice([0.1, 0.2, 0.4, 0.9]))), 1)
    ImageDraw.Draw(image).line(line, colour, width, "curve")
    image.paste(drawn.image, mask=Image.fromarray(drawn.walls))
    return drawn.showing(image)


@effect
def smudge(drawn: Drawn) -> Drawn:
    """Shut one corridor of a maze without loops by a blot of ink. If that is on the route, there is none."""
    rng, radius = drawn.rng(), drawn.corridor * 0.6 + drawn.wall / 2
    floor = drawn.route if rng.random() < 0.5 else np.argwhere(drawn.body & ~drawn.walls)[:, ::-1]
    spot = floor[rng.randrange(len(floor))]
    nearest = np.hypot(*(drawn.route - spot).T).min()
    if np.hypot(*(drawn.ends - spot).T).min() < 4 * radius or 0 < nearest < 3 * radius:
        return drawn
    image, walls = drawn.image.copy(), Image.fromarray(drawn.walls).copy()
    for layer, ink in (image, drawn.wall_colour), (walls, 1):
        ImageDraw.Draw(layer).circle(spot.tolist(), radius, ink)
    return replace(drawn, image=image, walls=np.asarray(walls), route=drawn.route if nearest else drawn.route[:0])


def _trimmed(page: Drawn, before: Image.Image, gap: int, rng: Random) -> Drawn:
    """Take off as much of the `gap` all round as holds nothing new."""
    rows, cols = np.nonzero((np.asarray(page.image) != np.asarray(before)).any(2))
    if not len(rows):
        return page.padded(-gap, -gap, -gap, -gap)
    spare = cols.min(), rows.min(), before.width - cols.max(), before.height - rows.max()
    slack = rng.uniform(-0.3, 1) * page.corridor
    return page.padded(*(-int(np.clip(side - slack, 0, gap)) for side in spare))
