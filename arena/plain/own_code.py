"""Runs code that a game's author wrote, so that whatever goes wrong there names its file and line."""

import io
import signal
import sys
import threading
import traceback
from collections.abc import Iterator
from contextlib import contextmanager

from arena.errors import GameFault
from arena.text import shorten

MAX_SECONDS = 10  # of processor time, for one call


class _TooSlow(BaseException):
    """Past the reach of the game's own `except Exception`."""


def _interrupt(*_: object) -> None:
    raise _TooSlow


@contextmanager
def own_code(module: str, place: str) -> Iterator[None]:
    """`place` is for an error that no line of the module was running at."""
    # A worker's stdin and stdout carry its batches, and a command's stdout its result.
    streams, timed = (sys.stdin, sys.stdout), threading.current_thread() is threading.main_thread()
    sys.stdin, sys.stdout = io.StringIO(), sys.stderr
    if timed:
        signal.signal(signal.SIGVTALRM, _interrupt)
        signal.setitimer(signal.ITIMER_VIRTUAL, MAX_SECONDS)
    try:
        yield
    except (Exception, SystemExit, _TooSlow) as error:
        problem = f"{type(error).__name__}: {shorten(str(error), 500)}"
        for frame, line in traceback.walk_tb(error.__traceback__):
            if frame.f_globals.get("__name__") == module:
                place = f"{frame.f_code.co_filename}:{line}"
        if isinstance(error, SyntaxError) and error.filename:
            place, problem = f"{error.filename}:{error.lineno}", f"SyntaxError: {error.msg}"
        elif isinstance(error, _TooSlow):
            problem = f"still running after the limit of {MAX_SECONDS} s for one call"
        raise GameFault(place, problem) from error
    finally:
        if timed:
            signal.setitimer(signal.ITIMER_VIRTUAL, 0)
        sys.stdin, sys.stdout = streams


def place_of(state: type, method: str) -> str:
    code = getattr(getattr(state, method), "__code__", None)
    return f"{code.co_filename}:{code.co_firstlineno}" if code else state.__name__
