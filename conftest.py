"""Joins each chapter's checks to its nbval run, and makes a skip a failure in CI."""

import os
from functools import cache
from pathlib import Path

import nbformat
import pytest
from nbval.plugin import IPyNbCell

ROOT = Path(__file__).parent
# The longest files run first, so that no worker is left with one at the end.
SLOW = (
    "tests/publish/test_installed.py",
    "tests/browser",
    "tests/mcmc",
    "notebooks",
    "src/occam/mcmc",
)
os.environ["OCCAM_UNATTENDED"] = "1"  # Your own saved answers must not reach the chapters' outputs.
os.environ["OPENBLAS_NUM_THREADS"] = "1"  # Each core has a worker, and a waiting thread spins.
os.environ["PYTHONSTARTUP"] = str(ROOT / "tests" / "no_network.py")


def pytest_collectstart(collector):
    if hasattr(collector, "skip_compare"):
        # Pictures differ in their last digit between machines. Their sentences are compared.
        collector.skip_compare += ("image/svg+xml",)


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    add_the_chapters_claims(items)
    items.sort(key=lambda item: turn_of(item.path))
    for item in items:
        if turn_of(item.path) == len(SLOW) and not item.get_closest_marker("slow"):
            item.add_marker("quick")


@cache
def turn_of(path):
    return [*(path.is_relative_to(ROOT / place) for place in SLOW), True].index(True)


def add_the_chapters_claims(items):
    """After a chapter's last cell, run tests/chapters/chapter_NN.py in the same kernel."""
    last_cells = {item.path: item for item in items if isinstance(item, IPyNbCell)}
    for path, last in last_cells.items():
        source = (
            f"__import__('sys').path.insert(0, {str(ROOT)!r})\n"
            "assert '_refuse' in globals(), 'The kernel was allowed the network.'\n"
            "from tests.chapters.prose import check_chapter\n"
            f"check_chapter({str(path)!r}, globals())"
        )
        checks = IPyNbCell.from_parent(
            last.parent,
            name="claims",
            cell_num=last.cell_num + 1,
            cell=nbformat.v4.new_code_cell(source),
            options=last.options | {"check": False},
        )
        items.insert(items.index(last) + 1, checks)


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    report = yield
    if report.skipped and os.environ.get("CI"):
        report.outcome = "failed"
    return report


def pytest_terminal_summary(terminalreporter):
    """Give each reason for skipping once, however many tests it stopped."""
    for reason in {report.longrepr[2] for report in terminalreporter.stats.get("skipped", [])}:
        terminalreporter.write_line(reason)
