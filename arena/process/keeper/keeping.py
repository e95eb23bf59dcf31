"""Starts the command in `Orders`, and reports two lines on the socket: its process id, then how it ended."""

import marshal
import os
import select
import signal
from contextlib import suppress

from arena.process.keeper import family, linux
from arena.process.keeper.child import become_command
from arena.process.keeper.orders import Orders
from arena.process.keeper.watchdog import excess

WATCH_EVERY = 0.25  # a look takes most of a millisecond, and a core may have 14 keepers


def keep(control: int) -> None:
    os.set_inheritable(control, False)
    orders = Orders()
    with open(control, "rb", closefd=False) as stream:
        try:
            vars(orders).update(marshal.load(stream))
        except EOFError:
            return
    linux.adopt_orphans()
    signalled, wake = os.pipe()
    os.set_blocking(wake, False)
    signal.set_wakeup_fd(wake, warn_on_full_buffer=False)
    for number in (signal.SIGCHLD, signal.SIGTERM, signal.SIGINT, signal.SIGHUP):
        signal.signal(number, lambda *_: None)
    os.mkdir(orders.scratch, 0o700)
    try:
        _run(orders, control, signalled)
    finally:
        os.set_inheritable(control, True)  # the arena takes its closing to mean that nothing is left
        _remove(orders.scratch)


def _run(orders: Orders, control: int, signalled: int) -> None:
    child = os.fork()
    if not child:
        become_command(orders)
    try:
        with suppress(OSError):  # the child does the same, and either may come first
            os.setpgid(child, child)
        _report(control, str(child))
        # Only the command may hold its pipes, or the arena would not see them close.
        nothing = os.open(os.devnull, os.O_RDWR)
        os.dup2(nothing, 0)
        os.dup2(nothing, 1)
        if ending := _watch(orders, child, control, signalled):
            _report(control, ending)
    finally:
        family.kill_all(child)


def _watch(orders: Orders, child: int, control: int, signalled: int) -> str | None:
    events = select.poll()
    events.register(control, select.POLLIN)
    events.register(signalled, select.POLLIN)
    while True:
        ready = dict(events.poll(WATCH_EVERY * 1000))
        # Signals only wake the keeper: one meant for the whole run must not look like a crash.
        if signalled in ready:
            os.read(signalled, 4096)
        if control in ready:
            return None
        while (reaped := os.waitpid(-1, os.WNOHANG))[0]:
            if reaped[0] == child:
                return _describe(os.waitstatus_to_exitcode(reaped[1]))
        if reason := excess(orders):
            return reason


def _describe(status: int) -> str:
    # Shells and bubblewrap report signal n as status 128 + n. The words must not depend on the sandbox.
    with suppress(ValueError):
        if status < 0 or status > 128:
            return f"was killed by {signal.Signals(-status if status < 0 else status - 128).name}"
    return f"exited with status {status}"


def _report(control: int, line: str) -> None:
    with suppress(OSError):
        os.write(control, f"{line}\n".encode())


def _remove(folder: str) -> None:
    try:
        os.rmdir(folder)
    except OSError:
        # These cope with any depth, and with folders whose permissions were taken away.
        script = 'rm -rf "$0" || { chmod -R u+rwx "$0"; rm -rf "$0"; }'
        os.execve("/bin/sh", ["sh", "-c", f"exec 2>/dev/null; {script}", folder], {"PATH": os.defpath})
