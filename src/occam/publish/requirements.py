"""What the package needs, as its own metadata lists it."""

from importlib import metadata

from packaging.requirements import Requirement

PYTHON = 3, 14
PYTHON_TEXT = ".".join(map(str, PYTHON))


def listed() -> list[Requirement]:
    """All but the extras. Those with a marker have no build for some Pythons."""
    everything = map(Requirement, metadata.requires("occam-workbook") or [])
    return [each for each in everything if "extra" not in str(each.marker)]
