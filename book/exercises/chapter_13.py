"""Which predictors?"""

import math

from occam.exercises import (
    RIGHT,
    Analysis,
    Choose,
    Code,
    Derivation,
    Number,
    Predict,
    Slip,
    varying,
)
from occam.figures.words import brief


@varying(a=range(2, 6), b=range(3, 9), both=range(1, 7))
def _include(a: int = 2, b: int = 10, both: int = 7) -> Number:
    total, held = 1 + a + b + both, a + both
    lesson = (
        ", less than it started with, although a alone beats the null model"
        if 2 * held < total
        else ""
    )
    return Number(
        id="13-include",
        level=1,
        title="An inclusion probability",
        prompt=(
            f"Against the null model, predictor a alone has a Bayes factor of {a}, b alone has "
            f"{b}, and both together have {both}. All four models were equally probable. What is "
            "a's inclusion probability?"
        ),
        answer=held / total,
        mistakes={
            a / total: "That is the model with a alone. Add the model that has both.",
            held / (total - 1): (
                "The null model counts too. Its Bayes factor against itself is 1."
            ),
            held / (total - held): "Those are the odds. Divide by the total of all four models.",
            (b + both) / total: "That is b's inclusion probability.",
            a / (a + 1): "That compares a alone with the null model, and forgets b.",
        },
        hint="Add up the models that have a, and divide by the sum of all four.",
        solution=(
            f"The total is 1 + {a} + {b} + {both} = {total}, and the models with a hold {a} + "
            f"{both} = {held}. That is {brief(held / total)}{lesson}."
        ),
    )


EXERCISES = [
    _include,
    Predict(
        id="13-twins",
        level=2,
        title="Twins, and many rows",
        explorer="inclusion",
        settings={"correlation": 0.999, "rows": 200},
        prompt=(
            "The twin's correlation with the real predictor is 0.999, and there are 200 rows. "
            "What will you be sure of?"
        ),
        questions={
            "Your prediction": {
                "That the real one is in": "The twin fits almost exactly as well.",
                "That both are in": "The second one adds almost no fit, and has its price.",
                "Only that at least one is in": RIGHT,
                "Nothing": "Models with neither of them fit far worse.",
            }
        },
        hint="Compare the fits of the four models: neither, one, the other and both.",
        solution=(
            "The model with neither is ruled out. The rest of the probability is shared, because "
            "the two columns differ too little for these rows to tell them apart."
        ),
    ),
    Choose(
        id="13-report",
        level=2,
        title="Umbrellas",
        prompt=(
            "In a city's daily records, the sales of umbrellas have an inclusion probability of "
            "99% for predicting road accidents. Rainfall was not recorded."
        ),
        questions={
            "What follows?": {
                "Selling fewer umbrellas would prevent accidents": (
                    "Rain raises both. Changing the sales would not change the rain."
                ),
                "The sales help to predict accidents": RIGHT,
                "The analysis has made a mistake": "It was asked what predicts, and it is right.",
            },
            "You add rainfall, measured well. What should you expect of the umbrellas?": {
                "Their probability falls": RIGHT,
                "It stays, since their data have not changed": (
                    "A predictor's value depends on which others are on offer."
                ),
                "It rises": "They were useful because they revealed the rain. Now you know it.",
            },
        },
        hint="Why do the sales know anything about accidents?",
        solution=(
            "Rain is a confounder. Without it, umbrellas are a useful stand-in. With it, they "
            "have little to add."
        ),
    ),
    Code(
        id="13-factor",
        level=2,
        title="The Bayes factor, in logarithms",
        prompt=(
            "The chapter's `given_g` overflows when there are thousands of rows. Return the "
            "logarithm of B(g), without computing B(g) itself."
        ),
        signature="log_given_g(n, k, r_squared, g)",
        body="""
            q = 1 - r_squared + r_squared / (1 + n * g)
            return -k / 2 * np.log(1 + n * g) - (n - 1) / 2 * np.log(q)
        """,
        cases=[((5, 1, 0.8, 3), math.log(4)), ((5, 2, 0.8, 3), 0)],
        inputs=lambda random: (
            int(random.choice([12, 30, 5000])),
            int(random.integers(1, 6)),
            random.uniform(0.3, 0.9),
            random.uniform(0.1, 3),
        ),
        mistakes=[
            Slip("(n - 1) / 2", "n / 2", "The mean uses up one row, which leaves N − 1."),
            Slip("-k / 2", "-1 / 2", "Each of the k predictors pays an Occam factor."),
        ],
        hint="The log of a product is a sum, and the log of a power is a product.",
        solution="The first term is the log of the price, and the second is the gain in fit.",
    ),
    Derivation(
        id="13-derive",
        level=3,
        title="Where BIC comes from, again",
        prompt=(
            "Set g = 1 in B(g), and let N be large while R² stays fixed, below one. Show that "
            "2 log B differs from the null model's BIC minus this model's by an amount that does "
            "not grow with N. For a regression, BIC "
            "is N log(RSS/N) + d log N plus a constant, where RSS is the residual sum of squares "
            "and d counts the parameters."
        ),
        checklist=[
            "I said why Q approaches 1 − R².",
            "I wrote both models' RSS in terms of T.",
            "I noted that the two models differ by k parameters.",
        ],
        hint="Take logarithms first. For large N, both N + 1 and N − 1 are nearly N.",
        solution=(
            "With g = 1, 2 log B = −k log(1 + N) − (N − 1) log Q.\n"
            "As N grows, R²/(1 + N) vanishes and Q approaches 1 − R². So 2 log B is about "
            "−k log N − N log(1 − R²). What we dropped does not grow with N.\n"
            "The null model has RSS = T, and this one has RSS = T(1 − R²) and k more parameters. "
            "The difference of their BICs is −N log(1 − R²) − k log N, which is the same.\n"
            "A g-prior with g = 1 is the unit information prior of chapter 6."
        ),
    ),
    Analysis(
        id="13-cars",
        level=3,
        title="What predicts a car's thirst?",
        prompt=(
            '`occam.data.load("mtcars")` has the miles per gallon, `mpg`, of 32 cars, and ten '
            "predictors. Among them are the weight `wt`, the horsepower `hp`, the cylinders "
            "`cyl`, and `am`, which is 1 for a manual gearbox. A magazine says that manual "
            "gearboxes save fuel. What do the data say?"
        ),
        checklist=[
            "I compared the gearbox alone with the gearbox among the others.",
            "I reported inclusion probabilities, and not only the best model.",
            "I tried another prior.",
            "I kept prediction apart from cause.",
        ],
        hint="Are the manual cars like the automatic ones in other ways?",
        solution=(
            "Alone, the gearbox beats the null model by 87 to 1. Among all ten predictors its "
            "inclusion probability is 22%, or 35% under the uniform prior.\n"
            "The manual cars are much lighter: the correlation with weight is −0.69. Weight is "
            "the only convincing predictor, at 92%, and the best single model has just 15%.\n"
            "So the gearbox adds little to a prediction, though these few cars cannot rule it "
            "out. Whether changing a gearbox would save fuel is a question for an experiment."
        ),
        body="""
            import numpy as np
            import occam

            cars = occam.data.load("mtcars")
            mpg = cars.pop("mpg")
            result = occam.compare_predictors(cars, mpg)
            print(f"alone: {np.exp(result.log_bayes_factor(['am'])):.0f}")
            for each in result, result.with_prior(model_prior="uniform"):
                print({name: round(chance, 2) for name, chance in each.inclusion.items()})
            print(result.best(1), np.corrcoef(cars["am"], cars["wt"])[0, 1])
        """,
    ),
]
