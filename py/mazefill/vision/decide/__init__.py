"""The one decision: which ends, which route, and whether it is confirmed."""

from collections.abc import Sequence
from dataclasses import replace

from mazefill.load.page import Word
from mazefill.model.maze import Point
from mazefill.vision.decide.ends import decide_ends, witnesses_of
from mazefill.vision.decide.routes import Decision, decide_route
from mazefill.vision.decide.thresholds import AS_LIKELY, SURELY_READ, TRUSTED
from mazefill.vision.ends.taps import ends_meant
from mazefill.vision.proposal import Proposal


def decide(
    proposals: Sequence[Proposal], given: Sequence[Point], avoid: Sequence[Point], words: Sequence[Word]
) -> Decision | None:
    """The maze that `proposals` are readings of, with its ends. None if both are given, and none leads between them."""
    witnesses = witnesses_of(proposals)
    # A reading that reaches out to a frame takes in the figures beside the maze, so it has to be among the best.
    likely = [each for each in proposals if each.likeness >= TRUSTED and each.wall_map.outline != "frame"]
    likely += [each for each in witnesses if each.likeness >= AS_LIKELY * witnesses[0].likeness]
    meant = ends_meant(given, witnesses, likely) if witnesses[0].likeness >= SURELY_READ else given
    decision: Decision | None
    if len(meant) < 2:
        decision = decide_ends(proposals, witnesses, meant, avoid, words)
    elif not (decision := decide_route(proposals, (meant[0], meant[1]), avoid)):
        return None
    taps = tuple((tap, end) for tap, end in zip(given, meant, strict=True) if tap != end)
    # A tap that seems to be beside the maze may be in a part of it that the cheap readers have missed.
    hasty = bool(taps) and not any(proposal.reader == "network" for proposal in proposals)
    return decision._replace(maze=replace(decision.maze, taps=taps), final=decision.final and not hasty)
