"""Smooth bendings of the plane, in units of a cell, that turn a regular grid into an irregular one."""

import cmath
import math
from collections.abc import Callable
from random import Random

Move = Callable[[complex], complex]

WAVES = ((14, 0.4), (5, 0.09), (1.7, 0.035))  # length and height, in cells, of the bends in a wobble of 1


def wobbling(amount: float, rng: Random, bends: tuple[tuple[float, float], ...] = WAVES) -> Move:
    """Two waves of each length, each pushing across its own direction."""
    waves = [
        (cmath.rect(1, angle + quarter), math.tau / length, amount * height / 2, rng.uniform(0, math.tau))
        for length, height in bends
        for angle in [rng.uniform(0, math.tau)]
        for quarter in (0, math.pi / 2)
    ]
    return lambda z: z + sum(1j * way * high * math.sin((z / way).real * rate + lag) for way, rate, high, lag in waves)


def _uneven(rng: Random) -> Move:
    """Rows and columns of unequal widths, as when nobody measures."""
    rates, lags = [rng.uniform(0.6, 2.4) for _ in "xy"], [rng.uniform(0, math.tau) for _ in "xy"]
    depth = rng.uniform(0.25, 0.5)
    return lambda z: complex(
        *(
            at + depth / rate * math.sin(rate * at + lag)
            for at, rate, lag in zip((z.real, z.imag), rates, lags, strict=True)
        )
    )


def _stretched(rng: Random) -> Move:
    stretch = rng.uniform(1.1, 1.45) ** rng.choice([1, -1])
    return lambda z: complex(z.real * stretch, z.imag / stretch)


def _sheared(rng: Random) -> Move:
    lean, turn = rng.choice([0, 0.5, -0.5]), cmath.rect(1, rng.choice([0, math.pi / 6, math.pi / 4]))
    return lambda z: (z + lean * z.imag) * turn


WARPS: dict[str, Callable[[Random], Move]] = {
    "uneven": _uneven,
    "stretched": _stretched,
    "sheared": _sheared,
    "squiggly": lambda rng: wobbling(rng.uniform(0.6, 1), rng, ((7, 0.6), (3.1, 0.3), (1.9, 0.14))),
    "flowing": lambda rng: wobbling(rng.uniform(0.6, 1), rng, ((23, 3), (11, 0.9))),
}
