"""Named curves against SciPy's quadrature, written from the definitions in unit x."""

import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy import integrate, optimize, special, stats

import occam

SCALE = 2**0.5 / 4


def log_factor(rss, n, columns=1):
    """Zellner and Siow's, by a plain sum over log g."""
    log_g = np.linspace(-12, 75, 700)
    g, prior = np.exp(log_g), stats.invgamma.logpdf(np.exp(log_g), 0.5, scale=n * SCALE**2 / 2)
    gain = (n - 1 - columns) * np.log1p(g) - (n - 1) * np.log1p(np.multiply.outer(rss, g))
    return special.logsumexp(gain / 2 + prior + log_g, axis=-1) + np.log(log_g[1] - log_g[0])


def left_over(f, y):
    f, y = f - f.mean(axis=-1, keepdims=True), y - y.mean()
    f = f / np.maximum(np.abs(f).max(axis=-1, keepdims=True), 1e-300)
    slope = f @ y / np.maximum((f**2).sum(axis=-1), 1e-300)
    return ((y - slope[..., None] * f) ** 2).sum(axis=-1) / (y @ y)


def along(log_f, low=-40, high=40):
    """The log integral of a function with one peak, by Simpson's rule on ever closer ranges."""
    while True:
        at = np.linspace(low, high, 121)
        heights = log_f(at)
        [inside] = np.nonzero(heights > heights.max() - 22)
        if inside[-1] - inside[0] > 50:
            return heights.max() + np.log(integrate.simpson(np.exp(heights - heights.max()), x=at))
        low, high = at[max(inside[0] - 1, 0)], at[min(inside[-1] + 1, 120)]


def oracle(name, x, y):
    n, u, v = len(x), (x - x.min()) / np.ptp(x), x / x.max()
    table = np.linspace(-62, 0, 3000)
    smooth = log_factor(np.exp(table), n) + (n - 1) / 2 * table

    def factor(f):
        log_rss = np.log(left_over(f, y))
        return np.interp(log_rss, table, smooth) - (n - 1) / 2 * log_rss

    def over(f, centre, sd):
        return along(lambda t: stats.norm.logpdf(t, centre, sd) + factor(f(np.exp(t)[:, None])))

    if name in ("line", "quadratic"):
        degree = 1 + (name == "quadratic")
        left = y - np.polyval(np.polyfit(u, y, degree), u)
        return log_factor(left @ left / (n * y.var()), n, degree)
    if name == "exponential":
        ends = [over(lambda k, w=w: np.expm1(-k * w), np.log(3), 1) for w in (u, 1 - u)]
        return np.logaddexp(*ends) - np.log(2)
    if name == "saturation":
        return over(lambda k: v / (k + v), np.log(0.2), 1.5)
    if name == "power":
        return over(lambda b: np.expm1(b * np.log(v)), 0, 1)

    def given(log_h):
        def f(k):
            return special.expit(np.exp(log_h) * (np.log(np.maximum(v, 1e-300)) - np.log(k)))

        return stats.norm.logpdf(log_h, 0.35, 0.7) + over(f, np.log(0.2), 1.5)

    return along(lambda each: np.array([given(t) for t in each]), -4, 4)


TRUTHS = {
    "flat": lambda x: 0 * x,
    "line": lambda x: x / 10,
    "decay": lambda x: np.exp(-x / 3),
    "growth": lambda x: np.exp(x / 3 - 3),
    "saturation": lambda x: x / (2 + x),
    "sigmoid": lambda x: x**3 / (64 + x**3),
    "power": lambda x: (x / 10) ** 1.7,
}


def sample(truth, n, noise, seed=0):
    rng = np.random.default_rng(seed)
    x = np.sort(rng.uniform(0.05, 10, n))
    return x, TRUTHS[truth](x) + noise * rng.normal(size=n)


@pytest.mark.slow
@pytest.mark.parametrize(("n", "noise"), [(8, 0.2), (40, 0.05), (25, 1e-7)])
@pytest.mark.parametrize("truth", TRUTHS)
def test_every_evidence_on_noisy_and_on_very_precise_data(truth, n, noise):
    x, y = sample(truth, n, noise)
    found = occam.compare_curves(x, y).log_evidence
    assert found == pytest.approx({name: oracle(name, x, y) for name in found}, abs=0.01)


@pytest.mark.parametrize("make", [np.log, lambda x: 1 / x, np.sign], ids=["log", "1/x", "step"])
def test_data_at_a_shapes_limit(make):
    x = np.linspace(0.5, 10, 60)
    y = make(x - 4 * (make is np.sign)) + 1e-7 * np.random.default_rng(0).normal(size=60)
    found = occam.compare_curves(x, y).log_evidence
    for name in "power", "saturation":
        assert found[name] == pytest.approx(oracle(name, x, y), abs=0.01)
    assert np.isfinite(found["sigmoid"])


@pytest.mark.slow
def test_a_sigmoid_in_years():
    x, y = sample("sigmoid", 30, 0.05)
    log_h, log_k = np.arange(-3.5, 8, 0.1), np.log(0.2) + 1.5 * np.linspace(-7, 7, 400)
    log_k = np.unique([*log_k, *np.linspace(-0.02, 0.01, 400), *np.linspace(-0.4, 0.4, 200)])
    rows = []
    for each in log_h:
        u = np.exp(each) * (np.log((1990 + x) / (1990 + x.max())) - log_k[:, None])
        log_f = special.log_expit(np.where(u.mean(axis=1, keepdims=True) > 0, -u, u))
        factors = log_factor(left_over(np.exp(log_f - log_f.max(axis=1, keepdims=True)), y), 30)
        factors += stats.norm.logpdf(log_k, np.log(0.2), 1.5) + stats.norm.logpdf(each, 0.35, 0.7)
        rows.append(special.logsumexp(factors, b=0.1 * np.gradient(log_k)))
    found = occam.compare_curves(1990 + x, y, "sigmoid").best.log_evidence
    assert found == pytest.approx(special.logsumexp(rows), abs=0.01)


def test_a_wide_and_skewed_interval():
    x, y = occam.data.load("puromycin").values()
    log_k, log_h = np.linspace(-9, 5, 141), np.linspace(-3, 3, 61)
    f = special.expit(np.exp(log_h)[:, None, None] * (np.log(x) - log_k[:, None]))
    mass = np.exp(log_factor(left_over(f, y), 12)) * stats.norm.pdf(log_k, np.log(0.22), 1.5)
    mass *= stats.norm.pdf(log_h, 0.35, 0.7)[:, None]
    found = occam.compare_curves(x, y, "sigmoid").best.shape
    for name, at, density in ("EC50", log_k, mass.sum(axis=0)), ("hill", log_h, mass.sum(axis=1)):
        below = integrate.cumulative_simpson(density, initial=0)
        expected = np.exp(np.interp([0.5, 0.025, 0.975], below / below[-1], at))
        assert_allclose(found[name], expected, rtol=0.02)


def test_parameters_are_in_the_datas_units():
    x, y = sample("saturation", 200, 0.01)
    fit = occam.compare_curves(50 * x, 7 + 300 * y).fits["saturation"]
    best, covariance = optimize.curve_fit(
        lambda x, km, a, b: a + b * x / (km + x), 50 * x, 7 + 300 * y, [100, 7, 300]
    )
    errors = np.sqrt(covariance.diagonal())
    found = (np.array(list(fit.parameters.values())) - best[:, None]) / errors[:, None]
    assert list(fit.parameters) == ["Km", "a", "b"]
    assert_allclose(found, [[0, -1.97, 1.97]] * 3, atol=0.15)


@pytest.mark.parametrize(
    ("truth", "curve", "name", "value"),
    [
        ("decay", "exponential", "half_life", 3 * np.log(2)),
        ("growth", "exponential", "doubling_time", 3 * np.log(2)),
        ("sigmoid", "sigmoid", "EC50", 4),
        ("sigmoid", "sigmoid", "hill", 3),
        ("power", "power", "exponent", 1.7),
        ("line", "quadratic", "b", 0.1),
    ],
)
def test_intervals_cover_the_truth(truth, curve, name, value):
    fits = (occam.compare_curves(*sample(truth, 20, 0.03, seed), curve).best for seed in range(60))
    covered = sum(fit.parameters[name].low < value < fit.parameters[name].high for fit in fits)
    assert covered >= stats.binom.ppf(0.002, 60, 0.95)


def test_error_bars_and_autocorrelation_are_generalised_least_squares():
    x, y = sample("decay", 30, 0.1)
    errors = np.linspace(1, 3, 30)
    covariance = 0.6 ** np.abs(np.subtract.outer(*[np.arange(30)] * 2)) * np.outer(errors, errors)
    whiten = np.linalg.inv(np.linalg.cholesky(covariance))
    rss = [np.linalg.lstsq(whiten @ np.vander(x, size), whiten @ y)[1][0] for size in (1, 3)]
    found = occam.compare_curves(x, y, [2], yerr=errors, autocorrelation=0.6)
    assert found.best.log_evidence == pytest.approx(log_factor(rss[1] / rss[0], 30, 2), abs=1e-6)


def test_a_shape_of_ones_own():
    x, y = sample("flat", 40, 0.1)
    y += np.exp(-((x - 6) ** 2))
    hump = occam.Curve("hump", lambda x, at: np.exp(-((x - at) ** 2)), normal={"at": (5, 2)})
    found = occam.compare_curves(x, y, ["line", hump, occam.Curve("log", np.log)])

    def log_f(at):
        return stats.norm.logpdf(at, 5, 2) + log_factor(
            left_over(hump.function(x, at[:, None]), y), 40
        )

    assert found.log_evidence["hump"] == pytest.approx(along(log_f, 0, 10), abs=0.01)
    assert found.log_evidence["log"] == pytest.approx(
        log_factor(left_over(np.log(x), y), 40), abs=0.01
    )
    assert found.best.parameters["at"].low < 6 < found.best.parameters["at"].high


def test_units_change_nothing_and_a_curve_that_does_not_apply_says_why():
    x, y = sample("decay", 30, 0.05)
    one, other = occam.compare_curves(x, y), occam.compare_curves(1e-6 * x, 1e9 - 1e4 * y)
    assert one.probabilities == pytest.approx(other.probabilities, abs=1e-5)
    shifted = occam.compare_curves(x - 5, y)
    assert shifted.log_evidence["exponential"] == pytest.approx(one.log_evidence["exponential"])
    assert list(shifted.left_out) == ["saturation", "sigmoid", "power"]
    assert "never negative" in shifted.left_out["power"]
    assert "4 different" in occam.compare_curves([1, 2, 3] * 2, y[:6]).left_out["sigmoid"]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"curves": ["logistic"]}, "curves must be among"),
        ({"curves": ["line", 1]}, "two named 'line'"),
        ({"curves": []}, "at least one"),
        ({"curves": [occam.Curve("log", np.log)]}, "not finite"),
        ({"x": [2] * 6}, "x must vary"),
        ({"y": 2.0 ** np.arange(6)}, "no noise"),
        ({"x": np.arange(6) - 1, "curves": ["power"]}, "None of the curves applies"),
        ({"yerr": 0}, "yerr must be positive"),
        ({"autocorrelation": 1}, "autocorrelation"),
    ],
    ids=range(9),
)
def test_bad_input_is_named(arguments, message):
    with pytest.raises(ValueError, match=message):
        occam.compare_curves(**{"x": range(6), "y": [1, 3, 2, 5, 4, 7]} | arguments)
