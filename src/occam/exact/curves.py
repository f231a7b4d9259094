"""Compare the curves that scientists fit, exactly."""

import math
from collections.abc import Iterable
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import ArrayLike

from occam.exact import checks, criteria, shapes
from occam.exact.curve_fit import CurveFit, Points, fit_degree, fit_shape
from occam.exact.intervals import Interval
from occam.exact.linear import has_spread
from occam.exact.polynomial import HIGHEST_DEGREE
from occam.exact.predictors import DEFAULT_SCALE, checked_scale
from occam.exact.shapes import DEGREES, NAMED, Curve
from occam.results import Result, Summary


@dataclass(frozen=True, repr=False, eq=False)
class CurveComparison(Result):
    """Several curves fitted to the same data. Each attribute is a dict, by the curve's name.

    Attributes
    ----------
    fits : dict of CurveFit
        The curves that apply to these data.
    probabilities : dict
        Each one's posterior probability, if all were equally likely beforehand.
    left_out : dict
        Why each of the others does not apply.
    """

    fits: dict[str, CurveFit]
    probabilities: dict[str, float]
    left_out: dict[str, str]

    @property
    def best(self) -> CurveFit:
        """The fit with the highest evidence."""
        return max(self.fits.values(), key=lambda fit: fit.log_evidence)

    @property
    def log_evidence(self) -> dict[str, float]:
        """Each curve's, measured from that of a constant."""
        return {name: fit.log_evidence for name, fit in self.fits.items()}

    @property
    def parameters(self) -> dict[str, dict[str, Interval]]:
        """Each curve's parameters, as in `parameters["saturation"]["Km"].low`."""
        return {name: fit.parameters for name, fit in self.fits.items()}

    def table(self) -> Summary:
        """One row for each curve."""
        return ("curve", "probability", "log_evidence"), [
            (name, self.probabilities[name], fit.log_evidence) for name, fit in self.fits.items()
        ]


def compare_curves(
    x: ArrayLike,
    y: ArrayLike,
    curves: Iterable[str | int | Curve] = NAMED,
    *,
    yerr: ArrayLike | None = None,
    autocorrelation: float = 0,
    scale: float = DEFAULT_SCALE,
    width: float = 1,
) -> CurveComparison:
    """Weigh curves of the form y = a + b f(x) + normal noise by their evidence, without sampling.

    Each has the Zellner–Siow prior on b. A shape's parameters have log-normal priors that are
    scaled to x, so units do not matter.

    - "exponential" is 2^(−x / half_life) or, as likely, 2^(x / doubling_time). That time has a
      prior median of 0.23 of x's range, and a log sd of 1. The likelier form is reported.
    - "saturation" is x / (Km + x). Km has a median of 0.2 of the largest x, and a log sd of 1.5.
    - "sigmoid" is x^hill / (EC50^hill + x^hill). EC50 has Km's prior, and hill has a median of
      1.42 and a log sd of 0.7.
    - "power" is (x / largest x)^exponent. The exponent has a median of 1, and a log sd of 1.

    Parameters
    ----------
    x, y : array_like
        The data. The last three shapes need an x that is never negative, and not its log.
    curves : iterable
        Those names, "constant", "line", "quadratic" or "cubic", a polynomial's degree, or a
        `Curve` of your own. One that does not apply is left out, with its reason in `left_out`.
    yerr : array_like, optional
        Error bars. Only their ratios count: the size of the noise is still fitted.
    autocorrelation : float
        Of the noise in neighbouring rows, in the order given.
    scale : float
        Of the Cauchy prior on b, as for `compare_predictors`.
    width : float
        A factor for the standard deviation of every prior of a shape.

    Returns
    -------
    CurveComparison
        The probabilities, and each curve's parameters with their intervals.

    References
    ----------
    Liang, F., Paulo, R., Molina, G., Clyde, M. A. and Berger, J. O. (2008). Mixtures of g priors
    for Bayesian variable selection. Journal of the American Statistical Association 103, 410–423.

    Examples
    --------
    >>> from occam import data
    >>> diet = data.load("wtloss")
    >>> best = compare_curves(diet["days"], diet["weight"]).best
    >>> best.name, round(best.parameters["half_life"].estimate)
    ('exponential', 142)
    """
    x, y = checks.vector("x", x), checks.vector("y", y)
    checks.same_length(x=x, y=y)
    for name, values in ("x", x), ("y", y):
        if not has_spread(values):
            raise ValueError(f"{name} must vary, but it is {values[0]:g} in every row.")
    errors = None if yerr is None else checks.one_each("yerr", yerr, len(y))
    weights = None if errors is None else checks.positive("yerr", errors.min()) / errors
    if not abs(rho := checks.number("autocorrelation", autocorrelation)) < 1:
        raise ValueError(f"autocorrelation must be between −1 and 1, not {rho:g}.")
    points = Points(x, y, weights, rho, checked_scale(scale))
    width, distinct = checks.positive("width", width), len(np.unique(x))

    fits, left_out = dict[str, CurveFit](), dict[str, str]()
    for name, curve in _by_name(curves).items():
        if curve in ("saturation", "sigmoid", "power") and x.min() < 0:
            left_out[name] = "it needs an x that is never negative"
            continue
        forms = shapes.named(curve, x) if isinstance(curve, str) else [curve]
        size = forms[0] + 1 if isinstance(forms[0], int) else len(forms[0].parameters) + 2
        if size > min(distinct, len(x) - 1):
            left_out[name] = f"it needs {size} different values of x, and {size + 1} rows"
            continue
        each = [
            fit_degree(points, name, form)
            if isinstance(form, int)
            else fit_shape(points, _widened(form, width))
            for form in forms
        ]
        average = np.logaddexp.reduce([fit.log_evidence for fit in each]) - math.log(len(each))
        likelier = max(each, key=lambda fit: fit.log_evidence)
        fits[name] = replace(likelier, log_evidence=float(average), curve=curve)
    if not fits:
        reasons = "; ".join(f"{name}, as {why}" for name, why in left_out.items())
        raise ValueError(f"None of the curves applies: not {reasons}.")
    shares = criteria.model_probabilities([fit.log_evidence for fit in fits.values()])
    return CurveComparison(fits, dict(zip(fits, shares.tolist(), strict=True)), left_out)


def _by_name(curves: Iterable[str | int | Curve]) -> dict[str, str | int | Curve]:
    found = dict[str, str | int | Curve]()
    for curve in [curves] if isinstance(curves, str | int | Curve) else curves:
        if isinstance(curve, Curve):
            name = curve.name
        elif not isinstance(curve, str):
            curve = checks.count("A degree among curves", curve, most=HIGHEST_DEGREE)
            name = [*DEGREES][curve] if curve < len(DEGREES) else f"degree {curve}"
        elif (name := curve) not in (known := list(dict.fromkeys([*DEGREES, *NAMED]))):
            raise ValueError(f"curves must be among {known}, or be a Curve, not {curve!r}.")
        if name in found:
            raise ValueError(f"curves has two named {name!r}.")
        found[name] = DEGREES.get(curve, curve) if isinstance(curve, str) else curve
    if not found:
        raise ValueError("curves must name at least one curve.")
    return found


def _widened(curve: Curve, factor: float) -> Curve:
    normal, log_normal = (
        {name: (centre, factor * sd) for name, (centre, sd) in priors.items()}
        for priors in (curve.normal, curve.log_normal)
    )
    return replace(curve, normal=normal, log_normal=log_normal)
