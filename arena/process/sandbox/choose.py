"""Takes the best confinement that works on this machine."""

import os
import shutil
import sys
from collections.abc import Iterator

from arena.errors import ArenaError
from arena.process.command import sandbox_works
from arena.process.keeper.linux import landlock_version
from arena.process.sandbox import seccomp
from arena.process.sandbox.level import Sandbox

KINDS = ("bubblewrap", "landlock")
_proven: set[Sandbox] = set()  # a failure is not remembered, since it may be one of the moment


def choose_sandbox(mode: str) -> Sandbox:
    """`mode` is the roster's: auto, required or off."""
    if mode == "off":
        return Sandbox()
    only = os.environ.get("ARENA_SANDBOX", "")
    if only and only not in KINDS:
        raise ArenaError(f"ARENA_SANDBOX is {only!r}; it must be {' or '.join(KINDS)}, or not set")
    best = next(filter(_works, _candidates(only)), None)
    if best is None:
        reason = f"{only} does not work here" if only else "neither bubblewrap nor Landlock works here"
        best = Sandbox(why_none=reason if sys.platform == "linux" else "only Linux has one")
    if mode == "required" and not best.confines_network:
        raise ArenaError(
            f"the roster says `sandbox: required`, but the sandbox is {best.summary}. "
            "On Linux, install bubblewrap (apt install bubblewrap), or use a kernel with Landlock."
        )
    return best


def _candidates(only: str) -> Iterator[Sandbox]:
    if only != "landlock" and (bwrap := shutil.which("bwrap")):
        yield Sandbox(bubblewrap=bwrap)
    if only != "bubblewrap" and (version := landlock_version()):
        if seccomp.available():
            yield Sandbox(landlock=version, supervised=True)
        yield Sandbox(landlock=version)


def _works(sandbox: Sandbox) -> bool:
    """Being installed is not enough: containers and some distributions forbid namespaces."""
    if sandbox not in _proven and sandbox_works(sandbox):
        _proven.add(sandbox)
    return sandbox in _proven
