"""What a page can ask of the workbench."""

from collections.abc import Callable
from typing import Any

from occam.analysis.workbench import Workbench
from occam.analysis.workbench.markup import respond

_bench = Workbench()


def workbench(
    request: dict[str, Any], upload: bytes, progress: Callable[[float], None]
) -> dict[str, str]:
    """The reply to a file, some text, an example, some choices or a download."""
    return respond(_bench, request, upload, progress)
