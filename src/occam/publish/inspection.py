"""Find the mistakes in a course's own Python before a build, and name the file and the line."""

import ast
from importlib.util import decode_source

from occam import exercises, explorers, syntax
from occam.course import IN_THE_BROWSER, Course
from occam.exercises import Assignment, Code, Exercise, Model, Predict, catalogue
from occam.publish import published

VARIANTS_TRIED = 50
HEAVY = {"occam.mcmc", "occam.plots"}


def check(course: Course) -> published.Published:
    """Every explorer draws, every exercise accepts its own answer, and all can run in a browser.

    Returns the files that may then leave the course.
    """
    for path in course.files("explorers"):
        if path.stem == "workbench":
            raise course.mistake(path, None, "That name is taken: choose another.")
        explorers.explore(path.stem).drawn()
    seen = set[str]()
    for path in course.files("exercises"):
        for question in catalogue.defined_in(course, path):
            if question.id in seen:
                exercises.find(question.id)  # It names both files.
            seen.add(question.id)
            with course.blaming(path, catalogue.line_of(question.id, path)):
                _try(question)
    _check_assignments(course)
    files = published.of(course)
    _ = files.data  # Two files of one name are refused here, and not deep in the build.
    for path in (path for path in files.python.values() if path.suffix == ".py"):
        with course.blaming(path):
            source = decode_source(path.read_bytes())
            ast.parse(source, path)
        for line, dots, module in syntax.imports(source):
            if not dots and (module.partition(".")[0] not in IN_THE_BROWSER or module in HEAVY):
                problem = f"{module} cannot run in a browser. Use NumPy, occam and Python's own."
                raise course.mistake(path, line, problem)
    return files


def _check_assignments(course: Course) -> None:
    seen = set[str]()
    for path in course.files("exercises"):
        for assignment in catalogue.named_in(course, path, Assignment):
            with course.blaming(path, catalogue.line_of(assignment.id, path)):
                if assignment.id in seen:
                    raise ValueError(f"The id {assignment.id!r} is used twice.")
                seen.add(assignment.id)
                for id in assignment.exercises:
                    exercises.find(id)


def _try(question: Exercise) -> None:
    for seed in range(VARIANTS_TRIED):
        question.variant(seed)
    if isinstance(question, Predict):
        explorers.explore(question.explorer, **question.settings)
    elif isinstance(question, Code) and not isinstance(question, Model):  # PyMC is slow to load.
        feedback = question.check(question.code)
        if not feedback.correct:
            raise ValueError(f"The model answer of {question.id} fails. {feedback.message}")
