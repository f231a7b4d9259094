"""The browser's code agrees with the Python around it."""

import re

import pytest

from occam.publish import scripts
from occam.worker import dispatch
from tests.browser import harness


@pytest.mark.slow
def test_the_widgets_bundles_are_current(tmp_path):
    harness.require_node()
    scripts.write_widgets(tmp_path)
    fresh, kept = (
        {path.name: path.read_text("utf-8") for path in folder.iterdir()}
        for folder in (tmp_path, scripts.SOURCE / "built")
    )
    assert kept == fresh, "Run `make widgets`."


def test_both_ends_of_the_worker_know_the_same_actions_and_arguments():
    source = (scripts.SOURCE / "shared" / "actions.ts").read_text("utf-8")
    declared = re.findall(
        r"^  (\w+)\(\s*args: (Explorer)?(?: & )?(\{.*?\})?,?\s*\)", source, re.M | re.S
    )
    assert [name for name, *_ in declared] == [
        n for each in dispatch.ACTIONS.values() for n in each
    ]
    for name, explorer, fields in declared:
        sent = set(re.findall(r"(\w+)\??:", fields)) | ({"name", "source"} if explorer else set())
        assert sent == dispatch.function_for(name)[1] - {"upload", "progress"}
