"""The kit for exercises: each is defined once, and marked alike in notebooks and on the website."""

from occam.exercises.assignment import Assignment
from occam.exercises.attempt import Attempt, exercise
from occam.exercises.catalogue import find, ids
from occam.exercises.code import Code, Slip
from occam.exercises.model import Model
from occam.exercises.questions import RIGHT, Choose, Exercise, Feedback, Number, Predict
from occam.exercises.unmarked import Analysis, Derivation, Unmarked
from occam.exercises.variants import varying

__all__ = [
    "RIGHT",
    "Analysis",
    "Assignment",
    "Attempt",
    "Choose",
    "Code",
    "Derivation",
    "Exercise",
    "Feedback",
    "Model",
    "Number",
    "Predict",
    "Slip",
    "Unmarked",
    "exercise",
    "find",
    "ids",
    "varying",
]
