"""The measures of a few drawn pictures. They are stored with each fit, so that a test can tell when it is stale."""

from itertools import islice
from pathlib import Path

import numpy as np

import drawing
from drawing import wear
from mazefill.model.edits import AUTOMATIC
from mazefill.vision.compare import route_measures
from mazefill.vision.ends.places import Setting, pair_measures, places_in
from mazefill.vision.fit import Measures
from mazefill.vision.survey import Survey

STORED = Path(__file__).parents[2] / "tests" / "vision" / "probes.json"


def probes() -> dict[str, Measures]:
    """For each picture and reader, the measures of its first proposal, of its route, and of its first two places."""
    pictures = {
        "tilted": drawing.maze("square", 1, cells=8, corridor=16, wall=3).then(wear.perspective, wear.shadow),
        "round": drawing.maze("round", 2, cells=8, corridor=16, wall=4, ends="dots").then(wear.blur),
    }
    found = {}
    for name, drawn in pictures.items():
        start, end = ((x, y) for x, y in drawn.ends.tolist())
        rounds = islice(Survey(np.asarray(drawn.image), AUTOMATIC).rounds((), lambda _: True), 2)
        routed = [route for each in rounds for proposal in each if (route := proposal.route((start, end)))]
        for reader, route in {route.proposal.reader: route for route in reversed(routed)}.items():
            proposal, places = route.proposal, places_in([route.proposal])
            weighted = {
                "likeness",
                "a likelier one dissents",
                "share of the support",
                "no ends in a poor maze",
            }  # these move with the fit itself
            measures = route_measures(route, []) | pair_measures(tuple(places[:2]), places, Setting.of([proposal]))
            kept = {key: value for key, value in (measures | proposal.measures).items() if key not in weighted}
            found[f"{name}: {reader}"] = {key: round(float(value), 3) for key, value in kept.items()}
    return found
