"""One colour for each model, in every figure. They extend Okabe and Ito's colour-blind-safe set.

The plain ones are `BLUE`, `RED`, `GREEN`, `PINK`, `AMBER`, `SKY`, `PURPLE` and `GREY`. `DEGREE`
lists those of the polynomials. `FAIR`, `BIASED` and `NEARLY_FAIR` are for coins, and `LESS`, `ROPE`
and `GREATER` for the three regions of a difference.
"""

BLUE = "#2383c4"
RED = "#d55e00"
GREEN = "#009e73"
PINK = "#cc79a7"
AMBER = "#e69f00"
SKY = "#56b4e9"
PURPLE = "#8572d6"
GREY = "#868e96"

DEGREE = (GREY, BLUE, RED, GREEN, PINK, AMBER, SKY, PURPLE, "#999933", "#b5516f")
FAIR, BIASED, NEARLY_FAIR = BLUE, RED, GREEN
LESS, ROPE, GREATER = PURPLE, GREY, AMBER


def of_degree(degree: int) -> str:
    """The colour of a polynomial of this degree.

    Parameters
    ----------
    degree : int
        The colours repeat after ten.

    Returns
    -------
    str
        As #rrggbb.

    Examples
    --------
    >>> of_degree(1) == BLUE
    True
    """
    return DEGREE[degree % len(DEGREE)]
