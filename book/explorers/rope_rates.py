"""Chapter 8: a difference of two rates against a ROPE."""

from occam import rates_test
from occam.explorers import Axis, Slider, View, explorer, steps
from occam.figures.charts import rate_difference_density, rope_panels, rope_sentence

AXIS = Axis("Difference δ (percentage points)", -50, 50)
SIZES = [5, 10, 20, 30, 48, 52, 75, 100, 150, 200, 300, 500, 1000, 2000, 5000]


@explorer(
    "Does the difference in rates matter?",
    percent_1=Slider("First group: rate seen", range(41), 17, "%"),
    percent_2=Slider("Second group: rate seen", range(41), 8, "%"),
    rope=Slider("ROPE half-width ε", steps(0, 20, 0.5), 5, " points"),
    size_1=Slider("First group: size", SIZES, 52),
    size_2=Slider("Second group: size", SIZES, 48),
)
def rope_rates(percent_1: int, percent_2: int, rope: float, size_1: int, size_2: int) -> View:
    hits_1, hits_2 = round(size_1 * percent_1 / 100), round(size_2 * percent_2 / 100)
    test = rates_test(hits_1, size_1, hits_2, size_2, rope=rope / 100)
    difference, density = rate_difference_density(hits_1, size_1, hits_2, size_2)
    sentence = f"{hits_1:,} of {size_1:,} against {hits_2:,} of {size_2:,}. {rope_sentence(test)}"
    return View(rope_panels(AXIS, 100 * difference, density, rope, test), sentence, test)
