"""Whole analyses of a reader's own table, each with a plain verdict."""

from occam.analysis.curves import curves, polynomials
from occam.analysis.equation import Equation
from occam.analysis.group_comparison import GroupComparison
from occam.analysis.grouping import groups
from occam.analysis.pairs import paired
from occam.analysis.proportions import rates
from occam.analysis.report import Report
from occam.analysis.selection import predictors
from occam.analysis.workbench import Workbench

__all__ = [
    "Equation",
    "GroupComparison",
    "Report",
    "Workbench",
    "curves",
    "groups",
    "paired",
    "polynomials",
    "predictors",
    "rates",
]
