"""A notebook that repeats an analysis. The reader's words enter it only as string literals."""

import json
import textwrap
from typing import Any

import numpy as np
from numpy.typing import NDArray

from occam.analysis.report import Report

SAMPLE_UP_TO = 5000  # Rows. Beyond that the reader should choose whether to wait.


def as_notebook(report: Report) -> str:
    """The JSON of a notebook that holds the data, repeats the analysis and writes it in PyMC."""
    function, settings = report.call
    columns = "".join(
        f"    {name!r}: [\n{_listed(values)}\n    ],\n"
        for name, values in report.rows.given.items()
    )
    said = "".join(f"    {sentence!r},\n" for sentence in report.sentences)
    sample = (
        "idata = pm.sample(model=model, chains=4, random_seed=1, quiet=True)\n"
        'az.summary(idata, var_names=wanted, round_to="none")'
    )
    if len(report.rows.numbers) > SAMPLE_UP_TO:
        sample = (
            "# With this many rows sampling is slow. Remove the marks to run it.\n"
            + textwrap.indent(sample, "# ")
        )
    cells = [
        (
            "markdown",
            "# Your analysis\n\nThis notebook needs the `occam` package from Occam's Workbook. "
            "It holds a copy of the columns that you chose.",
        ),
        (
            "code",
            "import arviz as az\nimport numpy as np\nimport pymc as pm\nfrom IPython.display "
            "import SVG\nfrom numpy import inf, nan\n\nfrom occam import analysis",
        ),
        (
            "code",
            f"# The report as downloaded, with how the file was read.\nreported = [\n{said}]\n"
            f"methods = {report.methods!r}",
        ),
        (
            "data",
            f"class Columns(dict):\n    row_numbers = (  # As in the file.\n"
            f"{_listed(report.rows.all_numbers)}\n    )\n\n\ntable = Columns({{\n{columns}}})",
        ),
        (
            "code",
            f"settings = {settings!r}\nreport = analysis.{function}(table, **settings)\nreport",
        ),
        ("code", "SVG(data=report.to_svg())"),
        (
            "markdown",
            "## The model in PyMC\n\nA starting point: change the likelihood, the priors or the "
            "curve, and compare the results with `az.compare`.",
        ),
        ("code", report.pymc_code),
        ("code", sample),
    ]
    kernel = {"name": "python3", "display_name": "Python 3", "language": "python"}
    notebook = {
        "nbformat": 4,
        "nbformat_minor": 5,
        "metadata": {"kernelspec": kernel},
        "cells": [_cell(number, *cell) for number, cell in enumerate(cells)],
    }
    return json.dumps(notebook, indent=1)


def _listed(values: NDArray[Any]) -> str:
    if values.dtype.kind == "M":
        values = np.where(np.isnat(values), None, np.datetime_as_string(values, "auto"))  # type: ignore[call-overload]
    items = [f"{value!r}," for value in values.tolist()]
    return "\n".join(" " * 8 + " ".join(items[at : at + 8]) for at in range(0, len(items), 8))


def _cell(number: int, kind: str, source: str) -> dict[str, Any]:
    cell = {"id": f"cell-{number}", "cell_type": "markdown", "metadata": {}, "source": source}
    if kind == "markdown":
        return cell
    folded = {"jupyter": {"source_hidden": kind == "data"}}
    return cell | {"cell_type": "code", "metadata": folded, "outputs": [], "execution_count": None}
