"""Numbers as a sentence should give them."""

import math

from occam.phrases import signed as signed

_DEGREES = ("constant", "line", "quadratic", "cubic", "quartic", "quintic")
_NUMBERS = (
    *("zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"),
    *("eleven", "twelve", "thirteen", "fourteen", "fifteen", "sixteen"),
)


def percent(probability: float, bar: float = 1) -> str:
    """A probability, never rounded to a certainty.

    Parameters
    ----------
    probability : float
        From 0 to 1.
    bar : float
        A threshold that it is not rounded up to.

    Returns
    -------
    str
        With a decimal only near the ends.

    Examples
    --------
    >>> percent(0.323), percent(0.0021), percent(0.99999)
    ('32%', '0.2%', '>99.9%')
    """
    if not 0.001 <= probability <= 0.999:
        return "<0.1%" if probability < 0.5 else ">99.9%"
    if probability < bar <= round(probability, 2) < 1:
        return f"{math.floor(1000 * probability) / 1000:.1%}"
    return f"{probability:.0%}" if 0.02 < probability < 0.98 else f"{probability:.1%}"


def factor(log_factor: float, precise: bool = False) -> str:
    """The size of a ratio or of its inverse, whichever is above 1, given its log.

    Examples
    --------
    >>> factor(-0.74), factor(6.53), factor(100)
    ('2.1', '685', '10⁴³')
    """
    size = abs(log_factor)
    if precise and math.log(1e6) < size < math.log(1e100):
        return brief(math.exp(size), 4).removeprefix("1.0×")
    if size > math.log(1e6):
        return power_of_ten(round(size / math.log(10)))
    return f"{math.exp(size):.1f}" if size < math.log(20) else f"{math.exp(size):,.0f}"


def favours(log_factor: float, over: str, under: str, precise: bool = False) -> str:
    """What a Bayes factor favours and by how much: `over` if its log is above zero, else `under`.

    Parameters
    ----------
    log_factor : float
        The log Bayes factor.
    over, under : str
        The two hypotheses.
    precise : bool
        Whether odds above a million keep two digits, and not just their power of ten.

    Returns
    -------
    str
        What follows the word "favours".

    Examples
    --------
    >>> favours(-0.74, "bias", "fairness"), favours(0.01, "bias", "fairness")
    ('fairness by 2.1 to 1', 'neither bias nor fairness')
    """
    if factor(log_factor) == "1.0":
        return f"neither {over} nor {under}"
    return f"{over if log_factor > 0 else under} by {factor(log_factor, precise)} to 1"


def count(number: int, noun: str) -> str:
    """A number of things.

    Parameters
    ----------
    number : int
        How many.
    noun : str
        In the singular. Its plural must end in s.

    Returns
    -------
    str
        The two together.

    Examples
    --------
    >>> count(1000, "head")
    '1,000 heads'
    """
    return f"{number:,} {noun}" if number == 1 else f"{number:,} {noun}s"


def spelled(number: int) -> str:
    """A small whole number in words, and any other in digits.

    Parameters
    ----------
    number : int
        Up to sixteen is small.

    Returns
    -------
    str
        In lower case.

    Examples
    --------
    >>> spelled(3), spelled(30)
    ('three', '30')
    """
    return _NUMBERS[number] if 0 <= number < len(_NUMBERS) else f"{number:,}"


def brief(value: float, digits: int = 3) -> str:
    """A number in few characters.

    Parameters
    ----------
    value : float
        Of any size.
    digits : int
        How many are significant, at a usual size.

    Returns
    -------
    str
        With a power of ten if it is tiny or huge.

    Examples
    --------
    >>> brief(-2816.4), brief(0.012345), brief(3.2e-76), brief(1e7)
    ('−2,816', '0.0123', '3×10⁻⁷⁶', '10⁷')
    """
    if math.isinf(value):
        return "∞" if value > 0 else "−∞"
    if value == 0 or 1e-3 <= abs(value) < 10 ** (digits + 2):
        whole = abs(value) >= 10 ** (digits - 1)
        return (f"{value:,.0f}" if whole else f"{value:z.{digits}g}").replace("-", "−")
    lead, _, exponent = f"{value:.{digits - 3}e}".partition("e")
    return f"{lead}×".replace("-", "−").removeprefix("1×") + power_of_ten(int(exponent))


def power_of_ten(exponent: int) -> str:
    """Ten with a raised exponent."""
    return "10" + raised(exponent)


def raised(exponent: int) -> str:
    """A whole number as a superscript.

    Parameters
    ----------
    exponent : int
        Of either sign.

    Returns
    -------
    str
        In Unicode's raised digits.

    Examples
    --------
    >>> raised(-12)
    '⁻¹²'
    """
    return str(exponent).translate(str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹"))


def curve(name: str) -> str:
    """A curve's name as a noun."""
    return {"saturation": "saturation curve", "power": "power law"}.get(name, name)


def polynomial(degree: int) -> str:
    """The everyday name of a polynomial.

    Parameters
    ----------
    degree : int
        The highest power.

    Returns
    -------
    str
        With no article.

    Examples
    --------
    >>> polynomial(3)
    'cubic'
    """
    return _DEGREES[degree] if degree < len(_DEGREES) else f"degree-{degree} polynomial"
