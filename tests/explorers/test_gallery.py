"""No position of the controls breaks an explorer."""

import itertools
import re
from xml.etree import ElementTree

import numpy as np
import pytest

from occam.explorers import Line, explore, names
from occam.figures.svg import figure_html, figure_svg


def corners_and_random_settings(controls):
    ends = [(control.values[0], control.values[-1]) for control in controls.values()]
    rng = np.random.default_rng(0)
    inside = [[c.values[rng.integers(len(c.values))] for c in controls.values()] for _ in range(60)]
    return [
        dict(zip(controls, values, strict=True)) for values in [*itertools.product(*ends), *inside]
    ]


@pytest.mark.parametrize("name", names())
def test_any_settings_give_a_sentence_and_a_figure_whose_axes_hold_still(name):
    explorer = explore(name)
    limits = set()
    for settings in corners_and_random_settings(explorer.controls):
        explorer.set(**settings)
        view = explorer.view
        assert view.sentence.endswith(".")
        assert not re.search(r"\b(nan|inf)\b", view.sentence + figure_html(view.panels)), settings
        assert not re.search(r"\b1 heads|\b1\.0 to 1", view.sentence), settings
        for mark in (mark for panel in view.panels for mark in panel.marks):
            assert getattr(mark, "y", None) is None or not np.isnan(mark.y).any(), settings
        limits.add(tuple((p.x.low, p.x.high, p.y.low, p.y.high) for p in view.panels))
    assert len(limits) == 1
    assert ElementTree.fromstring(figure_svg(view.panels)).tag.endswith("svg")


@pytest.mark.parametrize(
    ("name", "settings", "message"),
    [
        ("razer", {}, "name must be one of"),
        ("coin", {"toses": 5}, "toses is not a control"),
        ("coin", {"tosses": 260}, "tosses cannot be 260: the nearest stop is 250"),
        ("coin", {"alpha": float("nan")}, "alpha must be one of"),
    ],
)
def test_bad_settings_are_named(name, settings, message):
    with pytest.raises(ValueError, match=message):
        explore(name, **settings)


def test_the_limit_of_k_depends_on_the_number_of_draws():
    few = [explore("outlier", draws=250, height=height / 2) for height in range(31)]
    between = [each for each in few if 0.584 < each.result["k"] < 0.7]
    assert between
    assert all("is 0.58, so the estimate comes with a warning" in repr(each) for each in between)


def test_even_odds_favour_neither():
    assert "favour neither" in repr(explore("coin", tosses=5, percent_heads=60, alpha=1000))


def test_copies_are_independent():
    explore("coin").set(tosses=5)
    assert explore("coin").settings["tosses"] == 250


@pytest.mark.parametrize(
    ("name", "settings"),
    [
        ("two_groups", {"n_1": 500, "n_2": 500}),
        ("two_groups", {"n_1": 2000, "n_2": 2000, "difference": 10, "sd_1": 1, "sd_2": 1}),
        ("two_groups", {"n_1": 2000, "n_2": 2000, "difference": 0}),
        *(("reweighting", {"point": 9, "degree": degree}) for degree in range(2, 7)),
    ],
)
def test_the_curves_to_be_compared_stay_in_view(name, settings):
    panel = explore(name, **settings).view.panels[1]
    heights = np.concatenate([mark.y for mark in panel.marks if isinstance(mark, Line)])
    assert panel.y.low <= heights.min() < heights.max() <= panel.y.high


def test_a_bar_beyond_its_axis_has_its_number_once():
    drawn = explore("forecasting", correlation=0.95, ahead=10, data_set=30).drawn()["figure"]
    numbers = re.findall(r">(\d\.\d\d)<", drawn)
    assert len(numbers) == len(set(numbers)) == 4
