"""Ctrl-C and SIGTERM stop any command, whenever they come."""

import signal
import sys
import threading

STOP_SIGNALS = (signal.SIGINT, signal.SIGTERM)
_AGAIN_AFTER = 0.02


def stop_on_signals() -> None:
    """Both become a KeyboardInterrupt, which trio handles safely."""
    signal.signal(signal.SIGINT, signal.default_int_handler)  # a script's background job has it ignored
    signal.signal(signal.SIGTERM, lambda *_: signal.raise_signal(signal.SIGINT))
    sys.unraisablehook = _interrupt_again


def came_of_interrupt(error: BaseException | None) -> bool:
    """Python and compiled libraries turn one that falls in an import into errors of other kinds."""
    return error is not None and (
        isinstance(error, KeyboardInterrupt) or came_of_interrupt(error.__context__)
    )


def mark_handled() -> None:
    """An interrupt that left an `exec` counts as unhandled until the next: Python would die of it."""
    exec("")


def _interrupt_again(lost: "sys.UnraisableHookArgs") -> None:
    """Python drops an exception that falls in a finaliser, or in the hooks of an import or a fork."""
    if not issubclass(lost.exc_type, KeyboardInterrupt):
        sys.__unraisablehook__(lost)
        return
    again = threading.Timer(_AGAIN_AFTER, signal.pthread_kill, (threading.get_ident(), signal.SIGINT))
    again.daemon = True
    again.start()
