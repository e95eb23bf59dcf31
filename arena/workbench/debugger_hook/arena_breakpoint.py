"""What `breakpoint()` calls in a bot under `arena replay --debug`. It runs in the bot's own Python."""

import pdb
import sys


def set_trace() -> None:
    terminal = open("/dev/tty")  # noqa: PTH123, SIM115 (the debugger keeps it)
    debugger = pdb.Pdb(stdin=terminal, stdout=sys.stderr)
    debugger.set_trace(sys._getframe(1))
