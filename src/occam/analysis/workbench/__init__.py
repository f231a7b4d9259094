"""The form through which a reader asks for an analysis, and its two hosts."""

from occam.analysis.workbench.card import Workbench

__all__ = ["Workbench"]
