"""Run a reader's function: within a time limit, keeping what it prints, and naming its errors."""

import inspect
import io
import sys
import threading
import time
import traceback
from collections.abc import Callable
from types import CodeType
from typing import Any

TYPED = "<your code>"  # The file name of source that was typed into the page.
_TOOL = 4  # One of the two monitoring slots that Python reserves for nothing.
_MOST_PRINTED, _MOST_LINES = 1000, 12


class OutOfTime(BaseException):
    """Not an Exception, so that the reader's own `except Exception` lets it through."""


class Printed(io.StringIO):
    """Keeps only the start of what is printed, so that an endless loop cannot fill the memory."""

    def write(self, text: str) -> int:
        super().write(text[: max(_MOST_PRINTED + 1 - self.tell(), 0)])
        return len(text)

    def getvalue(self) -> str:
        whole = super().getvalue()
        start = "".join(whole[:_MOST_PRINTED].splitlines(keepends=True)[:_MOST_LINES])
        return whole if start == whole else f"{start.rstrip()}\n… and more."


def file_of(answer: Any) -> str:
    """The file name that Python gives to the lines of an answer: in a notebook, its cell's."""
    code = getattr(inspect.unwrap(answer), "__code__", None)
    return TYPED if code is None else code.co_filename


def within[Result](seconds: float, file: str, action: Callable[[], Result]) -> Result:
    """Carry out an action, raising `OutOfTime` in it once the seconds are over."""
    deadline, thread, raised = time.monotonic() + seconds, threading.get_ident(), False

    def watch(code: CodeType, *_: int) -> None:
        nonlocal raised
        if time.monotonic() < deadline or threading.get_ident() != thread:
            return
        # A library is interrupted once, and may then tidy up. The reader's code may not go on.
        if code.co_filename == file or not (raised or code.co_filename == __file__):
            raised = True
            raise OutOfTime(f"Stopped after {seconds:g} seconds. Is there a loop that never ends?")

    monitoring, events = sys.monitoring, sys.monitoring.events
    monitoring.use_tool_id(_TOOL, "occam")
    try:
        for event in events.JUMP, events.PY_START:
            monitoring.register_callback(_TOOL, event, watch)
        monitoring.set_events(_TOOL, events.JUMP | events.PY_START)
        return action()
    finally:
        monitoring.set_events(_TOOL, events.NO_EVENTS)
        monitoring.free_tool_id(_TOOL)


def describe(error: BaseException, file: str) -> str:
    """An error, and the last of the reader's lines that it passed through."""
    frames = traceback.extract_tb(error.__traceback__)
    lines = [frame.lineno for frame in frames if frame.filename == file]
    kind = "" if isinstance(error, OutOfTime) else f"{type(error).__name__}: "
    return f"{kind}{str(error)[:500]}" + (f" (line {lines[-1]})" if lines else "")
