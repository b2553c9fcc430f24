"""The thresholds of confidence. They were chosen on the results for the corpus and for drawn pictures."""

# Chances. A likeness is the chance that one reading is the maze.
A_MAZE, ANOTHER_MAZE = 0.35, 0.5  # the likeness from which something is a maze; and a second one in the picture
ENDS_SETTLED = 0.58  # from which two places are taken for the ends without asking
CONFIRMED = 0.8  # from which a route is the solution, and not a draft
SUPPORTED = 0.7  # that some reading which gives the route is the maze. Without that, agreement proves nothing
SECONDED = 0.3  # the likeness from which another reader's agreement counts as a second opinion
CERTAIN = 0.9  # of the ends and the route together, from which no more readers are asked
TIE = 0.05  # by which the chances of two routes may differ and be as good as equal
WORTH_OFFERING = 0.08  # of a place being an end
POSSIBLE = 0.3  # of a route, from which it cannot be said that there is none
TRUSTED = 0.4  # the likeness from which a reading counts as evidence that there is no way through
SURELY_READ = 0.75  # and from which its word alone is taken: on a route, on its outline, or on a barrier

SOLID_LINE = 0.6  # of the walls' contrast: a line as plain as this can be what leaves a maze with no way through
BOLD_RULING = 0.5  # of the walls' contrast: lines as plain as this may be walls, though a route crosses many
FAINT_GATE = 0.4  # the strength from which a place that was opened is pointed out
WELL_FITTED = 0.5  # of a grid, from which its matrix is preferred to one that was made by thinning
MAJORITY = 0.6  # of the likenesses of the readings that have a way: the share that must give a route of no sure one
STRUCK = 0.5  # by which a route's chance is multiplied for a plain line on it, or a place that the user struck out
NEGLIGIBLE = 0.03  # of the best likeness: a reading with less is not listened to
AS_LIKELY = 0.8  # of another's likeness: a reading with more is about as likely
