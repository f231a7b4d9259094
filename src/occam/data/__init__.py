"""The book's data sets: two simulated ones, and small extracts of published ones."""

from importlib.resources import files
from typing import Any

import numpy as np
from numpy.typing import NDArray

from occam.arrays import Array

CREDITS = {
    "arbuthnot": "Christenings in London, 1629–1710. Arbuthnot (1710), from R's HistData.",
    "attitude": "Percentage of favourable answers to seven questions in 30 departments of a "
    "financial firm. Chatterjee and Price (1977), from R.",
    "cars": "Speed (mph) and stopping distance (ft) of 1920s cars. Ezekiel (1930), from R.",
    "chicks": "Weight (g) of 71 chicks after six weeks on one of six feeds. Biometrika (1948), "
    "from R's chickwts.",
    "crime": "Crime rate `y` of 47 American states in 1960, and 15 predictors. Ehrlich (1973) and "
    "Vandaele (1978), from UScrime in R's MASS.",
    "digit_errors": "Mistakes (1) of two classifiers on 899 held-out images. The digits are by "
    "Alpaydin and Kaynak (UCI repository), from scikit-learn; the classifiers were fitted here.",
    "digit_folds": "Error rates of the classifiers of `digit_errors` in 10 runs of 10-fold "
    "cross-validation.",
    "faithful": "Length of 272 eruptions of Old Faithful, and the wait for the next (minutes). "
    "Härdle (1991), from R.",
    "forbes": "Boiling point of water (°F) and air pressure (inches of mercury) at 17 places. "
    "Forbes's data, by way of Weisberg (1980), from R's MASS.",
    "handedness": "An invented survey: the example in Wikipedia's “Contingency table”.",
    "hills": "Record times of 35 Scottish hill races in 1984. Atkinson (1986), from R's MASS.",
    "insect_sprays": "Insects counted on 72 plots, each treated with one of six sprays. Beall "
    "(1942), from R.",
    "lake_huron": "Level of Lake Huron (feet), 1875–1972. Brockwell and Davis (1991), from R.",
    "mammals": "Body weight (kg) and brain weight (g) of 62 species. Allison and Cicchetti (1976), "
    "from R's MASS.",
    "mtcars": "Fuel economy and ten other measures of 32 cars. Motor Trend (1974), by way of "
    "Henderson and Velleman (1981), from R.",
    "plant_growth": "Dried weight of 30 plants under a control and two treatments. Dobson (1983), "
    "from R.",
    "puromycin": "Rate of a reaction (counts/min²) at six concentrations (ppm), with the enzyme "
    "treated with puromycin. Treloar (1974), from R.",
    "radon": "Radon in 919 Minnesota homes. Gelman and Hill (2007), from R's HLMdiag.",
    "reaction_times": "Mean reaction time (ms) of 18 people on ten days of a sleep-restriction "
    "study. Belenky and colleagues (2003), from sleepstudy in R's lme4.",
    "shoes": "Wear of two materials, one on each foot of ten boys. Box, Hunter and Hunter "
    "(1978), "
    "from R's MASS.",
    "sleep": "Extra hours of sleep of ten patients on two drugs. Cushny and Peebles (1905) and "
    "Student (1908), from R.",
    "stackloss": "21 days of a plant that oxidises ammonia. Brownlee (1960), from R.",
    "tooth_growth": "Length of tooth-forming cells in 60 guinea pigs given vitamin C (mg a day) as "
    "orange juice (OJ) or ascorbic acid (VC). Bliss (1952), from R.",
    "trees": "Diameter (inches) and timber (cubic feet) of 31 black cherry trees. Ryan, Joiner and"
    " Ryan (1976), from R.",
    "wells": "Whether 3,020 households in Bangladesh switched from an unsafe well, its arsenic "
    "(hundreds of µg a litre) and the distance to a safe one (m). Gelman and Hill (2007), from "
    "R's carData.",
    "whiteside": "Weekly gas use (1,000 ft³) and outside temperature (°C) at one house, before "
    "and after insulation. Whiteside, in Hand and colleagues (1993), from R's MASS.",
    "women": "Average weight (lb) at each height (inches) of American women aged 30 to 39. The "
    "World Almanac (1975), from R.",
    "wtloss": "One patient's weight (kg) during a diet. Venables and Ripley (2002), from R's MASS.",
}


def load(name: str) -> dict[str, NDArray[Any]]:
    """The columns of a bundled data set. `CREDITS` lists the names and sources.

    Parameters
    ----------
    name : str
        One of the keys of `CREDITS`.

    Returns
    -------
    dict
        An array for each column.

    Examples
    --------
    >>> list(load("sleep"))
    ['drug_1', 'drug_2']
    """
    if name not in CREDITS:
        raise ValueError(f"name must be one of {', '.join(CREDITS)}, not {name!r}.")
    from occam.tables.table import parse_table  # Most pages start without it.

    return dict(parse_table((files(__name__) / f"{name}.csv").read_text("utf-8")))


def quadratic() -> tuple[Array, Array, Array]:
    """x, y and error bars of the running example: 50 points around 5 + 0.12x + 2.75x².

    Returns
    -------
    x, y, yerr : ndarray
        In order of x.

    Examples
    --------
    >>> [len(each) for each in quadratic()]
    [50, 50, 50]
    """
    random = np.random.RandomState(0)
    x = np.sort(10 * random.rand(50))
    yerr = 1 + 5 * random.rand(50)
    return x, 5 + 0.12 * x + 2.75 * x**2 + yerr * random.randn(50), yerr


def parabola(n: int, *, noise: float = 5, seed: int = 1) -> tuple[Array, Array]:
    """x and y around (x − 4)². The defaults are the recipe of Murphy (2022), section 5.2.

    Parameters
    ----------
    n : int
        How many points, with x from 0 to 10.
    noise : float
        Its standard deviation.
    seed : int
        Which data set.

    Returns
    -------
    x, y : ndarray
        In random order.

    Examples
    --------
    >>> x, y = parabola(3, noise=0)
    >>> bool((y == (x - 4) ** 2).all())
    True
    """
    random = np.random.RandomState(seed)
    x = random.uniform(0, 10, n)
    return x, (x - 4) ** 2 + noise * random.randn(n)
