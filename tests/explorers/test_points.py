"""Explorers whose points the reader can drag."""

import re

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy import integrate, stats

from occam.explorers import explore, links
from occam.explorers.widget import ExplorerWidget
from occam.worker.explorers import draw

NAMES = ["razor", "outlier", "leave_one_out"]
OWN = [(-1.0, 0.5), (0.0, -0.25), (1.5, 2.0), (0.125, 1e-05)]


def test_the_razor_scores_the_readers_points():
    x, y = np.transpose(OWN)

    def given_noise(noise):
        covariance = 1 + np.outer(x, x) + noise**2 * np.eye(4)
        return stats.multivariate_normal.pdf(y, cov=covariance) * np.exp(-noise)

    expected = np.log(integrate.quad(given_noise, 0.01, 30)[0])
    assert explore("razor", data=OWN).result.fits[1].log_evidence == pytest.approx(expected)


@pytest.mark.parametrize("name", NAMES)
@settings(max_examples=25, deadline=None, derandomize=True)
@given(points=st.lists(st.tuples(st.integers(0, 2), st.integers(-2, 2)), max_size=6))
def test_any_points_give_a_sentence_and_stay_within_reach(name, points):
    drawn = explore(name, data=points).drawn()
    assert not re.search(r"\b(nan|inf)\b|must", drawn["sentence"] + drawn["figure"])
    assert f'data-points="{[[float(x), float(y)] for x, y in points]}"' in drawn["figure"]


@pytest.mark.parametrize("name", NAMES)
def test_points_with_no_answer_get_the_reason(name):
    assert repr(explore(name, data=[])).startswith("Tap the panel to add")
    on_a_line = [(0, 1), (0.5, 1.5), (1, 2), (2, 3)]
    assert "lie exactly on a line" in repr(explore(name, data=on_a_line))


@pytest.mark.parametrize("points", [OWN, []])
def test_a_link_keeps_them(points):
    moved = explore("razor", data=points, degree=1)
    assert links.decode(explore("razor"), links.encode(moved)) == (moved.settings, "")


@pytest.mark.parametrize("text", ["1_2~3", "nan_1", "1e99_0", "<b>_1", "~".join(["1_1"] * 201)])
def test_damaged_points_in_a_link_are_named(text):
    settings, problem = links.decode(explore("razor"), f"?explorer=razor&degree=2&data={text}")
    assert settings == {"degree": 2}
    assert problem.startswith("These are not the link's points")


def test_bad_points_are_named_and_change_nothing():
    razor = explore("razor", data=OWN)
    for bad, message in ([1, 2], "pairs"), ([(0, np.nan)], "within"), (OWN * 51, "at most 200"):
        with pytest.raises(ValueError, match=message):
            razor.set(degree=0, data=bad)
    assert razor.settings == explore("razor", data=OWN).settings


def test_the_sliders_that_make_data_rest_in_a_notebook():
    razor = explore("razor")
    widget = ExplorerWidget(razor)
    razor.set(data=OWN)
    assert widget.inputs["noise"].disabled
    assert not widget.inputs["degree"].disabled
    razor.set(data=None)
    assert not widget.inputs["noise"].disabled


def test_the_page_can_go_back_to_the_books_points():
    piece = {"piece": "&data=-1.0_0.5~0.0_-0.25~1.5_2.0~0.125_1e-05"}
    assert draw("razor", {}, OWN) == explore("razor", data=OWN).drawn() | piece
    assert draw("razor", {}) == explore("razor").drawn() | {"piece": ""}
