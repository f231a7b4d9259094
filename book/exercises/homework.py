"""The assignments. Each is on the homework page, and in the gradebook."""

from occam.exercises import Assignment

ASSIGNMENTS = [
    Assignment(
        id="evidence",
        title="An example: evidence",
        exercises=["1-run", "1-rare", "2-three", "3-factor", "1-update", "1-derive"],
    ),
]
