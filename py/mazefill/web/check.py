"""What Check shows of a design."""

from typing import Any

import numpy as np

from mazefill.analysis.report import Design
from mazefill.model.errors import InputError
from mazefill.solution import Solution
from mazefill.web.layers import bits

VERDICTS = {True: "There is only one way through.", False: "There is more than one way through."}


def figures(solution: Solution) -> dict[str, Any]:
    """The verdict, the report's rows, a few other routes, and in each cell a bit for loops and one for sealed floor."""
    if solution.maze is None:
        raise InputError("There is no maze to check.")
    design = Design(solution.maze, solution.end_cells)
    report = design.report()
    rows = dict(report.rows())
    if solution.status == "unsure":
        verdict = "I am not sure of the walls. Accept or mend the route to have it judged."
    elif report.unique is not None:
        verdict = VERDICTS[report.unique]
    else:
        verdict = "There is no way through." if solution.status == "no-route" else "Choose the ends to judge the route."
    others = design.other_routes() if report.unique is False else []
    reply = {
        "verdict": verdict,
        "figures": [[label, text] for label, text in rows.items() if label not in ("Unique solution", "Route")],
        "length": rows.get("Route length", ""),
        "others": [{"line": line.astype(np.float32).ravel(), "length": length} for line, length in others],
        "present": {"loops": report.loops > 0, "sealed": report.sealed_regions > 0},
    }
    return {**reply, "highlights": bits(design.flaws())} if report.loops or report.sealed_regions else reply
