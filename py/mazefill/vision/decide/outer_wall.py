"""A reading with two doors in a whole outer wall has the shape of a puzzle, which a misreading seldom has by chance.

So it outweighs likelier readings that contradict it. The walls of a maze with no way through hang together, and taken
for floor they make a better maze than the true one.
"""

from collections.abc import Sequence

from mazefill.masks.morphology import bounds
from mazefill.vision.decide.thresholds import TRUSTED
from mazefill.vision.floor import are_way_in_and_out
from mazefill.vision.proposal import Proposal
from mazefill.vision.views import area_of, shared_area

WHOLE = 0.45  # of the measure of gaps in the rim, under which an outer wall is whole but for its doors
MOST = 0.9  # of a box's area
BEYOND = 1  # pitches from a reading to a door, from which it has left out the way to that door


def has_two_doors(proposal: Proposal) -> bool:
    """Whether it is likely, and its outer wall is whole but for two doors that lead to most of the floor."""
    likely = proposal.likeness >= TRUSTED and proposal.wall_map.outline != "frame"
    return (
        likely and proposal.measures["gaps in the rim"] < WHOLE and are_way_in_and_out(proposal.doors, proposal.floor)
    )


def without_negatives(proposals: Sequence[Proposal]) -> list[Proposal]:
    """`proposals`, less those that take the walls of a reading with two doors for their floor."""
    puzzles = [each for each in proposals if has_two_doors(each)]

    def rules_out(puzzle: Proposal, other: Proposal) -> bool:
        # The outermost corridor of a small maze can pass for an outer wall too. The true one is round it.
        if other in puzzles and area_of(other.box) > MOST * area_of(puzzle.box):
            return False
        if not (other.is_negative_of(puzzle) and puzzle.is_negative_of(other)):
            return False
        floor = other.wall_map.view.box_of(*bounds(other.floor.region == other.floor.lengths.argmax()))
        return shared_area(puzzle.box, floor) > MOST * area_of(floor)

    return [each for each in proposals if not any(rules_out(puzzle, each) for puzzle in puzzles)]


def leaves_out_a_door(part: Proposal, whole: Proposal) -> bool:
    """Whether `whole` has two doors, and `part` has neither that shape nor the floor that leads to one of them."""
    if has_two_doors(part) or not has_two_doors(whole):
        return False
    return any(part.distance_outside(door.point) > BEYOND * whole.pitch for door in whole.doors)
