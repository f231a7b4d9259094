"""Occam's Workbook: exact Bayesian model comparison, and explorers to learn it with."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from occam import data
from occam.exact.anova import anova_log_bayes_factor
from occam.exact.coin import CoinTest, coin_test
from occam.exact.criteria import model_probabilities
from occam.exact.draws import Draws
from occam.exact.polynomial import (
    PolynomialComparison,
    PolynomialFit,
    compare_polynomials,
    fit_polynomial,
)
from occam.exact.prediction import Prediction
from occam.exact.predictors import PredictorComparison, compare_predictors
from occam.exact.psis import psis
from occam.exact.rope import (
    IndependentTest,
    PairedTest,
    RopeTest,
    independent_test,
    paired_test,
    rates_test,
)
from occam.exact.t_test import t_test_log_bayes_factor
from occam.explorers import explore

if TYPE_CHECKING:
    from occam.classroom.notebook import hand_in, homework, load_answers
    from occam.exact.curve_fit import CurveFit
    from occam.exact.curves import CurveComparison, compare_curves
    from occam.exact.shapes import Curve
    from occam.exercises import exercise
    from occam.tables.table import Table, read_table

# Loaded on first use, which lets a page start sooner.
_LATER = dict.fromkeys(["Table", "read_table"], "tables.table")
_LATER |= dict.fromkeys(["hand_in", "homework", "load_answers"], "classroom.notebook")
_LATER |= dict.fromkeys(["CurveComparison", "compare_curves"], "exact.curves")
_LATER |= {"Curve": "exact.shapes", "CurveFit": "exact.curve_fit", "exercise": "exercises"}

__version__ = "0.1.0"

__all__ = [
    "CoinTest",
    "Curve",
    "CurveComparison",
    "CurveFit",
    "Draws",
    "IndependentTest",
    "PairedTest",
    "PolynomialComparison",
    "PolynomialFit",
    "Prediction",
    "PredictorComparison",
    "RopeTest",
    "Table",
    "anova_log_bayes_factor",
    "coin_test",
    "compare_curves",
    "compare_polynomials",
    "compare_predictors",
    "data",
    "exercise",
    "explore",
    "fit_polynomial",
    "hand_in",
    "homework",
    "independent_test",
    "load_answers",
    "model_probabilities",
    "paired_test",
    "psis",
    "rates_test",
    "read_table",
    "t_test_log_bayes_factor",
]


def __getattr__(name: str) -> Any:
    """Load the heavy parts, such as `occam.mcmc`, on first use."""
    if name in _LATER:
        return getattr(import_module(f"{__name__}.{_LATER[name]}"), name)
    if name in ("analysis", "exercises", "mcmc", "plots"):
        return import_module(f"{__name__}.{name}")
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")


def __dir__() -> list[str]:
    return sorted({*globals(), *_LATER})
