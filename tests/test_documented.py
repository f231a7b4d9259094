"""The package's page is whole and true, and the book needs nothing that it leaves out."""

import inspect
import pickle
import pkgutil
import re
from annotationlib import Format
from contextlib import suppress

import numpy as np
import pandas as pd
import pytest

import occam
from occam import analysis, colours, contents
from occam.course import BOOK
from tests.publish.test_released_course import occam_names

PAGE = (BOOK.root / "book" / "api.md").read_text("utf-8")


def resolve(name):
    module, _, last = name.rpartition(".")
    return getattr(pkgutil.resolve_name(module), last)


@pytest.mark.slow
def test_every_public_function_has_its_sections():
    for name in re.findall(r"autofunction:: (\S+)", PAGE):
        function = resolve(name)
        text, signature = (
            inspect.getdoc(function),
            inspect.signature(function, annotation_format=Format.STRING),
        )
        sections = dict(re.findall(r"^(\w+)\n-+\n(.*?)(?=^\w+\n-|\Z)", text, re.M | re.S))
        headings = re.findall(r"^\S[^:\n]*", sections.get("Parameters", ""), re.M)
        assert set(re.findall(r"\w+", " ".join(headings))) == set(signature.parameters), name
        assert ("Returns" in sections) == (signature.return_annotation != "None"), name
        assert "Examples" in sections, name


def test_the_book_takes_only_documented_names():
    documented = set(re.findall(r"occam(?:\.\w+)+", PAGE))
    parts = (
        (BOOK.root / "book" / "your-own-explorer.md").read_text("utf-8").partition("## The parts")
    )
    documented |= {f"occam.explorers.{name}" for name in re.findall(r"`(\w+)\(", parts[2])}
    documented |= {f"occam.colours.{name}" for name in re.findall(r"`(\w+)`", colours.__doc__)}
    documented |= {"occam.exercises.RIGHT"}  # Under `Choose`.
    sources = [contents.source(path).code for path in (*contents.chapters(BOOK), *BOOK.python())]
    used = {name for code in sources for name in occam_names("\n".join(code))}
    assert len(used) > 100
    unknown = [
        name
        for name in used
        if not any(f"{each}.".startswith(f"{name}.") for each in documented)
        and name.rpartition(".")[0] != "occam.exact.design.Design"
    ]
    assert unknown == []


def results():
    cars, (x, y) = occam.data.load("mtcars"), occam.data.parabola(30)
    curve = analysis.polynomials({"x": x, "y": y}, "x", "y")
    subsets = analysis.predictors(cars, "mpg", list(cars)[1:4])
    groups = analysis.groups({"a": x, "b": y}, ["a", "b"], rope=1)
    x[0] = y[0] = 0  # The reader's own arrays stay theirs.
    fit = curve.result.best
    inner = curve.result, curve.equation, fit, fit.prior, fit.predict([1.0]), fit.draw(5)
    return curve, subsets, groups, subsets.result, groups.result, *inner


def test_no_change_to_what_a_result_gives_reaches_the_result():
    tried = 0
    for result in results():
        for name in (name for name in dir(result) if not name.startswith("_")):
            if isinstance(value := getattr(result, name), np.ndarray | dict | list):
                before, tried = repr(value), tried + 1
                with suppress(ValueError, TypeError):
                    value.fill(7) if isinstance(value, np.ndarray) else value.clear()
                assert repr(getattr(result, name)) == before, (type(result), name)
    assert tried > 30


def test_a_read_only_dict_still_serves_as_a_dict():
    inclusion = results()[3].inclusion
    with pytest.raises(TypeError, match="copy"):
        inclusion["mine"] = 1
    assert pd.Series(inclusion).to_dict() == pickle.loads(pickle.dumps(inclusion)) == inclusion
    inclusion.copy().clear()
