"""Chapter 14: two independent groups, by the ROPE and by the Bayes factor."""

import numpy as np

from occam import independent_test, t_test_log_bayes_factor
from occam.explorers import Axis, Slider, View, explorer, steps
from occam.figures import words
from occam.figures.charts import robustness_panel, rope_chances, rope_panels

SIZES = [3, 5, 10, 20, 30, 50, 100, 200, 500, 1000, 2000]
AXIS, DEFAULT = Axis("Difference δ, first minus second", -15, 15), 0.5**0.5
LOG_FACTORS = Axis("log B for a difference", -10, 10_000, signed_log=True)
SCALES = DEFAULT * 8 ** np.linspace(-1, 1, 9)


@explorer(
    "Two groups, two methods",
    difference=Slider("Difference of the means", steps(-10, 10, 0.1), 3.7),
    n_1=Slider("Size of the first group", SIZES, 30),
    n_2=Slider("Size of the second", SIZES, 30),
    sd_1=Slider("Spread of the first", steps(1, 20, 0.1), 6.6),
    sd_2=Slider("Spread of the second", steps(1, 20, 0.1), 8.3),
    rope=Slider("ROPE half-width ε", steps(0, 5, 0.25), 1),
)
def two_groups(
    difference: float, n_1: int, n_2: int, sd_1: float, sd_2: float, rope: float
) -> View:
    first, second = np.linspace(-1, 1, n_1), np.linspace(-1, 1, n_2)  # Only means and sds count.
    first, second = sd_1 * first / first.std(ddof=1), sd_2 * second / second.std(ddof=1)
    test = independent_test(difference + first, second, rope=rope)
    u = np.sinh(np.linspace(-1, 1, 101) * np.arcsinh(25 / test.scale))
    posterior, _ = rope_panels(AXIS, difference + test.scale * u, test.density(u), rope, test)

    pooled = (first @ first + second @ second) / (n_1 + n_2 - 2)
    t = float(difference / np.sqrt(pooled * (1 / n_1 + 1 / n_2)))
    curve = [t_test_log_bayes_factor(t, n_1, n2=n_2, scale=scale) for scale in SCALES]
    log_factor = curve[len(curve) // 2]
    sentence = (
        f"The difference is {rope_chances(test)}. The default Bayes factor favours "
        f"{words.favours(log_factor, 'a difference', 'equal means')}."
    )
    panels = [posterior, robustness_panel(SCALES, curve, LOG_FACTORS)]
    return View(panels, sentence, {"test": test, "B": np.exp(min(log_factor, 700)), "curve": curve})
