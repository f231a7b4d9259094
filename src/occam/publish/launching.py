"""Where the book is published, and the buttons that open a chapter on someone else's computer."""

import os
from typing import Any

import yaml

from occam.course import Course

UNKNOWN_SITE = (
    "https://the-site.invalid/"  # The download button puts the real address in its place.
)
BRANCH = "launch"  # The Pages workflow puts the notebooks that work alone on this branch.


def _config(course: Course, section: str) -> dict[str, Any]:
    """As the teacher wrote it. Jupyter Book's defaults name its own repository."""
    return yaml.safe_load((course.root / "_config.yml").read_bytes()).get(section) or {}


def site_address(course: Course) -> str:
    """From `OCCAM_SITE`, or else `html.baseurl` in `_config.yml`."""
    address = os.environ.get("OCCAM_SITE") or _config(course, "html").get("baseurl") or UNKNOWN_SITE
    return address.rstrip("/") + "/"


def theme_options(course: Course) -> dict[str, Any]:
    """Launch buttons, if the build knows both its repository and its site."""
    repository = _config(course, "repository")
    url = repository.get("url") or os.environ.get("OCCAM_REPOSITORY")
    if not url or site_address(course) == UNKNOWN_SITE:
        return {}
    buttons = {"notebook_interface": "jupyterlab", "binderhub_url": "https://mybinder.org"}
    return {
        "repository_url": url,
        "repository_branch": repository.get("branch", BRANCH),
        "launch_buttons": buttons | _config(course, "launch_buttons"),
    }
