"""Fit the decision's weights, and cross-validate them: python -m training.decision CORPUS

Run it after any change to a reader or a measure. CORPUS is a folder of labelled real pictures; see docs/reading.md.
"""

import argparse
import json
import pickle
import zlib
from collections import Counter
from collections.abc import Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from math import dist
from pathlib import Path
from typing import NamedTuple

import numpy as np

from mazefill.model.maze import Floats
from mazefill.routing import solve_maze
from mazefill.vision import fit
from mazefill.vision.decide.ends import witnesses_of
from mazefill.vision.decide.rating import rated_routes
from mazefill.vision.ends.places import Pair, Place, Setting, pair_measures, pairs_of, places_in
from mazefill.vision.fit import Measures
from mazefill.vision.sheet import mazes_among
from training.examples import Example, Source, example_of, read_example, so_far, sources
from training.probes import STORED, probes

FIT = Path(fit.__file__).with_name("fit.json")
FOLDS = 5
# How many drawn pictures: of all kinds, plain mazes, boards of tiles, small ruled ones, weaves, and no maze at all.
DRAWN = {"drawn": 400, "plain": 200, "board": 50, "worksheet": 40, "weave": 40, "other": 72}
COPY_WEIGHT, DRAWN_WEIGHT = 0.5, 0.4  # of an altered copy, and of a drawn picture, beside a real one
RIDGE = {"likeness": 0.05, "route": 0.3, "ends": 0.15, "ends without the network": 0.3}  # keeps the weights small
END_SLACK = 2  # corridors by which a place may miss a true end

Fit = dict[str, Measures]


class Choice(NamedTuple):
    """Options of which at least one is right. A question of yes or no has the measures, and all zeros for no."""

    question: str
    source: Source
    weight: float
    options: list[Measures]
    right: list[bool]


class Record(NamedTuple):
    """All that the fit needs of one picture. Routes and ends are listed for each stage of the reading."""

    source: Source
    proposals: list[tuple[Measures, bool]]
    routes: list[list[tuple[Measures, bool]]]
    ends: list[tuple[list[Place], Setting, list[bool]]]  # with whether each pair of the places is right


def fold_of(source: Source) -> int:
    return zlib.crc32(source.group.encode()) % FOLDS


def kept_record(folder: Path, source: Source) -> Record:
    """The picture's record, from `folder` if an earlier run left it there."""
    file = folder / f"{source.name}.pickle"
    if not file.exists():
        file.with_suffix(".part").write_bytes(pickle.dumps(record_of(read_example(source))))
        file.with_suffix(".part").replace(file)
    return pickle.loads(file.read_bytes())


def record_of(example: Example) -> Record:
    """Which proposals are traced, and where the ends are looked for, goes by the likeness that is stored."""
    record = Record(example.source, [], [], [])
    for proposals in so_far(example.rounds_with_ends):
        rated = rated_routes(proposals, example.ends_as_read, ()) if proposals else []
        record.routes.append(
            [(one.measures, example.is_solved_by(example.in_picture(one.route.line))) for one in rated]
        )
    # Of a sheet with several mazes only one has its answer, and a real maze with no route has no labelled walls.
    if (example.drawn and len(example.drawn.more_ends)) or (
        example.source.case and example.ends and not example.solvable
    ):
        return record
    record.proposals.extend((proposal.measures, right) for proposal, right in example.right.items())
    # A real picture without marked ends may still have two openings, so it cannot say that there are none.
    for proposals in so_far(example.rounds) if example.shows_ends or example.drawn else ():
        for readings in mazes_among(proposals, example.inner.survey.picture.pixels)[:1]:
            witnesses = witnesses_of(readings)
            places = places_in(witnesses)
            right = [_are_the_ends(example, pair) for pair in pairs_of(places)[1:]]
            record.ends.append((places, Setting.of(witnesses), [not (example.shows_ends and any(right)), *right]))
    return record


def choices_of(record: Record) -> Iterator[Choice]:
    """What the picture asks of each set of weights. One with many proposals counts for more, but not in proportion."""
    source = record.source
    weight = COPY_WEIGHT if source.is_copy else 1 if source.case else DRAWN_WEIGHT
    for question, cases in ("likeness", record.proposals), *(("route", routes) for routes in record.routes):
        for measures, right in cases:
            options = [measures, dict.fromkeys(measures, 0.0)]
            yield Choice(question, source, weight / len(cases) ** 0.5, options, [right, not right])
    for places, setting, right_pairs in record.ends:
        options = [pair_measures(pair, places, setting) for pair in pairs_of(places)]
        stages = sum(other.question == setting.question for _, other, _ in record.ends)
        yield Choice(setting.question, source, weight / stages, options, right_pairs)


def _are_the_ends(example: Example, pair: Pair) -> bool:
    if not example.ends:
        return False
    points = example.in_picture([place.point for place in pair]).tolist()
    return any(max(map(dist, order, example.ends)) <= END_SLACK * example.corridor for order in (points, points[::-1]))


def fitted_weights(choices: Sequence[Choice], ridge: float) -> Measures:
    """The weights under which the right options are likeliest (a conditional logit), by Newton's method."""
    names = list(choices[0].options[0])
    table = np.array([[option[name] for name in names] for choice in choices for option in choice.options], float)
    right = np.concatenate([choice.right for choice in choices])
    counts = [len(choice.options) for choice in choices]
    firsts, weights = np.cumsum([0, *counts[:-1]]), np.repeat([choice.weight for choice in choices], counts)

    def shares(odds: Floats) -> Floats:
        return odds / np.repeat(np.add.reduceat(odds, firsts), counts)

    found = np.zeros(len(names))
    for _ in range(60):
        odds = np.exp((table @ found).clip(-60, 60))
        predicted, wanted = shares(odds), shares(odds * right)
        centred = table - np.repeat(np.add.reduceat(table * predicted[:, None], firsts), counts, 0)
        curvature = (centred.T * (weights * predicted)) @ centred + ridge * np.eye(len(names))
        found += 0.5 * np.linalg.solve(curvature, table.T @ (weights * (wanted - predicted)) - ridge * found)
    return dict(zip(names, found.round(3).tolist(), strict=True))


def fits_of(choices: Sequence[Choice]) -> list[Fit]:
    """For each fold, the fit without it; and last the fit on everything."""
    questions = dict.fromkeys(choice.question for choice in choices)
    return [
        {
            question: fitted_weights(
                [c for c in choices if c.question == question and fold_of(c.source) != fold], RIDGE[question]
            )
            for question in questions
        }
        for fold in range(FOLDS + 1)
    ]


def outcomes(example: Example) -> list[str]:
    """Right, declined or false: with no help, and with the ends given."""
    found = []
    for given in not example.shows_ends and bool(example.source.case), True:
        ends = list(example.ends or ()) if given else []
        start, end = ends or (None, None)
        mazes = example.reader.mazes([example.placement.from_picture(end) for end in ends])
        maze = max(mazes, key=lambda maze: np.ptp(maze.xs) * np.ptp(maze.ys), default=None)
        solution = maze and solve_maze(example.placement.in_picture(maze), start, end)
        if solution and solution.status == "solved":
            found.append("right" if example.is_solved_by(solution.route) else "false")
        elif solution and solution.status == "no-route":
            found.append("false" if example.solvable else "right")
        else:
            found.append("declined" if example.solvable else "right")
    return found


def held_out_outcomes(fits: Sequence[Fit], source: Source) -> list[str]:
    """The outcomes for a picture, under the weights that were fitted without its fold."""
    fit.fitted().update(fits[fold_of(source)])
    return outcomes(example_of(source))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", type=Path)
    parser.add_argument("--folder", type=Path, default=Path("build/records"), help="where to go on from")
    options = parser.parse_args()
    options.folder.mkdir(parents=True, exist_ok=True)
    everything = sources(options.corpus, DRAWN)
    with ProcessPoolExecutor() as pool:
        records = pool.map(partial(kept_record, options.folder), everything)
        fits = fits_of([choice for record in records for choice in choices_of(record)])
        FIT.write_text(json.dumps(fits[-1], indent=2) + "\n")
        fit.fitted.cache_clear()
        STORED.write_text(json.dumps(probes(), indent=2) + "\n")
        real = [source for source in everything if source.case and not source.is_copy]
        found = list(pool.map(partial(held_out_outcomes, fits), real))
    report(real, found)


def report(real: Sequence[Source], found: Sequence[Sequence[str]]) -> None:
    """Print each picture that is not right, and the counts for each class, with no help and with the ends given."""
    classes: dict[str, list[Sequence[str]]] = {}
    for source, both in zip(real, found, strict=True):
        assert source.case
        classes.setdefault(source.case["class"], []).append(both)
        if set(both) != {"right"}:
            print(source.name, *both)
    print("Cross-validated, right / declined / false:")
    for name, rows in (*classes.items(), ("the last 50", found[-50:]), ("all", found)):
        columns = (Counter(column) for column in zip(*rows, strict=True))
        print(f"{name:12}", *(f"{n['right']:4} / {n['declined']} / {n['false']}" for n in columns))


if __name__ == "__main__":
    main()
