"""The curves that have names, each written as y = a + b f(x), and their priors."""

import math
from collections.abc import Callable, Mapping
from dataclasses import KW_ONLY, dataclass, field

import numpy as np

from occam.arrays import Array
from occam.exact import checks

DEGREES = {"constant": 0, "line": 1, "quadratic": 2, "cubic": 3}
NAMED = "line", "quadratic", "exponential", "saturation", "sigmoid", "power"
MOST_PARAMETERS = 2


@dataclass(frozen=True)
class Curve:
    """A shape f, for the curve y = a + b f(x). Its height b and its level a are fitted for you.

    Attributes
    ----------
    name : str
        What the results call it.
    function : callable
        f of x and up to two parameters, which it takes by name, as arrays that broadcast.
    normal : dict
        For each parameter that may have either sign, its prior's mean and standard deviation.
    log_normal : dict
        For each positive one, its prior's median, and the standard deviation of its log.
    formula : str
        How a report writes f(x).

    Examples
    --------
    >>> hump = Curve(
    ...     "hump",
    ...     lambda x, centre, width: np.exp(-(((x - centre) / width) ** 2)),
    ...     normal={"centre": (5, 3)},
    ...     log_normal={"width": (2, 1)},
    ... )
    """

    name: str
    function: Callable[..., Array]
    _: KW_ONLY
    normal: Mapping[str, tuple[float, float]] = field(default_factory=dict)
    log_normal: Mapping[str, tuple[float, float]] = field(default_factory=dict)
    formula: str = "f(x)"

    def __post_init__(self) -> None:
        names = self.parameters
        if len(names) > MOST_PARAMETERS or len({"a", "b", *names}) < len(names) + 2:
            raise ValueError(
                f"A curve takes up to two parameters besides a and b, each named once, not {names}."
            )
        for priors, check in (self.normal, checks.number), (self.log_normal, checks.positive):
            for name, prior in priors.items():
                if np.shape(prior) != (2,):
                    raise ValueError(f"The prior of {name} must be two numbers, not {prior!r}.")
                check(f"The centre of {name}'s prior", prior[0])
                checks.positive(f"The width of {name}'s prior", prior[1])

    @property
    def parameters(self) -> list[str]:
        """Their names."""
        return [*self.normal, *self.log_normal]

    def values(self, z: Array) -> dict[str, Array]:
        """The parameters that lie so many prior standard deviations out, a column of z each."""
        priors = [*self.normal.values(), *self.log_normal.values()]
        return {
            name: centre + sd * each if name in self.normal else centre * np.exp(sd * each)
            for name, (centre, sd), each in zip(self.parameters, priors, z.T, strict=True)
        }

    def scan(self) -> list[Array]:
        """For each of the coordinates that the integral is taken in, where to look for a peak."""
        size = len(self.parameters)
        return [np.linspace(-4, 4, 81) if size == 1 else np.linspace(-3.5, 3.5, 11)] * size

    def stretch(self, w: Array) -> tuple[Array, Array]:
        """The z at each row of those coordinates, and its slopes."""
        return w, np.ones_like(w)

    def lift(self, z: Array) -> Array:
        """What `heights` has taken off f, to keep its digits."""
        return np.zeros(len(z))

    def heights(self, x: Array, z: Array) -> Array:
        """f at each x, less its `lift`, with a row for each row of z."""
        with np.errstate(all="ignore"):
            values = {name: each[:, None] for name, each in self.values(z).items()}
            return np.broadcast_to(np.asarray(self.function(x, **values), float), (len(z), len(x)))


@dataclass(frozen=True, kw_only=True)
class _Sigmoid(Curve):
    """It is steep only if EC50 lies among the data, and there the coordinate is magnified."""

    ends: tuple[float, float]  # The logs of the least x above zero, and of the greatest.

    def scan(self) -> list[Array]:
        (centre, width), (hill, sd) = self._focus, self.log_normal["hill"]
        low, high = np.arcsinh((np.array([-3.5, 3.5]) - centre) / width)
        steepest = max(math.log(60 / (np.ptp(self.ends) or 1) / hill) / sd, 3.5)
        steps = max(11, round((high - low) / 0.7))
        return [np.linspace(low, high, steps), np.arange(-2.8, steepest + 0.1, 0.7)]

    @property
    def _focus(self) -> tuple[float, float]:
        (median, sd), (low, high) = self.log_normal["EC50"], self.ends
        low = max(low, high - 4)
        return ((low + high) / 2 - math.log(median)) / sd, (high - low or 1) / 2 / sd

    def stretch(self, w: Array) -> tuple[Array, Array]:
        (centre, width), first = self._focus, np.clip(w[:, 0], -300, 300)
        z = np.column_stack([centre + width * np.sinh(first), w[:, 1]])
        return z, np.column_stack([width * np.cosh(first), np.ones(len(w))])

    def lift(self, z: Array) -> Array:
        log_half, hill = self._shape(z)
        is_shallow = hill * np.abs(log_half - np.array(self.ends)).max(axis=1, keepdims=True) < 1
        return np.where(is_shallow, 0.5, log_half < self.ends[0])[:, 0]

    def heights(self, x: Array, z: Array) -> Array:
        (log_half, hill), lift = self._shape(z), self.lift(z)
        side, is_shallow = np.where(lift == 1, -1, 1)[:, None], lift == 0.5
        with np.errstate(all="ignore"):
            exponents = side * hill * (log_half - np.log(x))
            found = side / (1 + np.exp(exponents))
            found[is_shallow] = -np.tanh(exponents[is_shallow] / 2) / 2
        return found

    def _shape(self, z: Array) -> tuple[Array, Array]:
        (median, sd), (usual, hill_sd) = self.log_normal["EC50"], self.log_normal["hill"]
        hill = usual * np.exp(np.clip(hill_sd * z[:, 1:], -100, 100))
        # Further than this from the data, EC50 changes only f's size, which would underflow.
        low, high = self.ends[0] - 40 / hill, self.ends[1] + 40 / hill
        return np.clip(math.log(median) + sd * z[:, :1], low, high), hill


class _Power(Curve):
    """With a tiny exponent it is all but a logarithm, and all but 1."""

    def lift(self, z: Array) -> Array:
        return np.ones(len(z))

    def heights(self, x: Array, z: Array) -> Array:
        with np.errstate(all="ignore"):
            return np.expm1(
                self.values(z)["exponent"][:, None] * np.log(self.function(x, exponent=1))
            )


def named(name: str, x: Array) -> list[Curve]:
    """The equally likely forms of one of the curves that bend, with priors scaled to x."""
    low, high = float(x.min()), float(x.max())
    if name == "exponential":
        time = math.log(2) * (high - low) / 3, 1
        decay = Curve(
            name,
            lambda x, half_life: np.exp2((low - x) / half_life),
            log_normal={"half_life": time},
            formula=f"2^(−{shifted(low)} / half-life)",
        )
        growth = Curve(
            name,
            lambda x, doubling_time: np.exp2((x - high) / doubling_time),
            log_normal={"doubling_time": time},
            formula=f"2^({shifted(high)} / doubling time)",
        )
        return [decay, growth]
    half = 0.2 * high, 1.5
    if name == "saturation":
        curve: Curve = Curve(
            name, lambda x, Km: x / (Km + x), log_normal={"Km": half}, formula="x / (Km + x)"
        )
    elif name == "sigmoid":
        curve = _Sigmoid(
            name,
            lambda x, EC50, hill: 1 / (1 + (EC50 / x) ** hill),
            log_normal={"EC50": half, "hill": (math.exp(0.35), 0.7)},
            ends=(math.log(x[x > 0].min()), math.log(high)),
            formula="x^hill / (EC50^hill + x^hill)",
        )
    else:
        curve = _Power(
            name,
            lambda x, exponent: (x / high) ** exponent,
            log_normal={"exponent": (1, 1)},
            formula=f"(x / {high:.15g})^exponent",
        )
    return [curve]


def shifted(origin: float) -> str:
    """x, counted from an origin."""
    return f"(x {'−' if origin > 0 else '+'} {abs(origin):.15g})" if origin else "x"
