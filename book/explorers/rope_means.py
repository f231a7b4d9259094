"""Chapter 8: a mean difference against a ROPE."""

import numpy as np

from occam import paired_test, t_test_log_bayes_factor
from occam.exact.distributions import student_density
from occam.explorers import Axis, Slider, View, decades, explorer, steps
from occam.figures import words
from occam.figures.charts import rope_panels, rope_sentence

AXIS = Axis("Mean difference δ (hours)", -4, 4)


@explorer(
    "Does the difference in means matter?",
    mean=Slider("Mean of the differences", steps(-3, 3, 0.02), 1.58, " h"),
    sd=Slider("Their standard deviation", steps(0.2, 4, 0.01), 1.23, " h"),
    pairs=Slider("Pairs", decades(2, 2000), 10),
    rope=Slider("ROPE half-width ε", steps(0, 2.5, 0.05), 1, " h"),
)
def rope_means(mean: float, sd: float, pairs: int, rope: float) -> View:
    pattern = np.linspace(-1, 1, pairs)  # Any differences with this mean and sd give one answer.
    test = paired_test(mean + sd * pattern / pattern.std(ddof=1), np.zeros(pairs), rope=rope)
    t = np.sinh(np.linspace(-1, 1, 161) * np.arcsinh(7 / test.scale))
    panels = rope_panels(AXIS, mean + test.scale * t, student_density(t, test.dof), rope, test)

    log_factor = t_test_log_bayes_factor(mean / test.scale, pairs)
    favoured = words.favours(log_factor, "some effect", "no effect")
    sentence = f"The default Bayes factor favours {favoured}."
    return View(panels, f"{rope_sentence(test)} {sentence}", test)
