"""What `breakpoint()` calls in a bot under `arena replay --debug`. It runs in the bot's own Python."""

import os
import pdb
import sys
from pathlib import Path


def set_trace() -> None:
    if Path(os.environ["ARENA_EARLIER_GAME"]).exists():
        return
    terminal = open("/dev/tty")  # noqa: PTH123, SIM115 (the debugger keeps it)
    debugger = pdb.Pdb(stdin=terminal, stdout=sys.stderr)
    debugger.set_trace(sys._getframe(1))
