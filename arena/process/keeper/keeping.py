"""Runs the commands that the arena orders, one at a time, and reports on each."""

import errno
import marshal
import os
import select
import signal
import socket
import time
from contextlib import suppress

from arena.process.keeper import attributes, family, linux, scratch
from arena.process.keeper.child import CANNOT_RUN, start_command
from arena.process.keeper.orders import LENGTH, Orders
from arena.process.keeper.reports import REPORT, Cause, News
from arena.process.keeper.watchdog import excess

WATCH_EVERY = 0.25  # a look takes most of a millisecond, and a core may have 14 keepers
_SIGNALS = frozenset(signal.Signals)


def serve(control: socket.socket) -> None:
    linux.adopt_orphans()
    os.chdir("/")
    signalled, wake = os.pipe()
    os.set_blocking(wake, False)
    signal.set_wakeup_fd(wake, warn_on_full_buffer=False)
    # Signals only wake the keeper: one meant for the whole run must not look like a crash.
    for number in (signal.SIGCHLD, signal.SIGTERM, signal.SIGINT, signal.SIGHUP):
        signal.signal(number, lambda *_: None)
    while (request := socket.recv_fds(control, LENGTH.size, 3))[0]:
        if length := LENGTH.unpack(request[0])[0]:
            orders = Orders()
            vars(orders).update(marshal.loads(_receive(control, length)))
            _Keeping(orders, request[1], control, signalled).run()


def _receive(control: socket.socket, length: int) -> bytes:
    data = b""
    while len(data) < length and (more := control.recv(length - len(data))):
        data += more
    return data


class _Keeping:
    """Of one command."""

    def __init__(self, orders: Orders, pipes: list[int], control: socket.socket, signalled: int) -> None:
        self._orders = orders
        self._pipes = pipes
        self._control = control
        self._signalled = signalled
        self._events = select.poll()
        self._child: int | None = None
        self._set_up: socket.socket | None = None  # the child says on it how its start went
        self._said = b""
        self._listener: int | None = None  # for the system calls that the filter hands over

    def run(self) -> None:
        try:
            self._start()
            if ending := self._watch() if self._child else (Cause.EXITED, CANNOT_RUN):
                self._explain(*ending)
        except OSError as error:
            self._report(News.KEEPER_FAILED, error.errno or 0)
        finally:
            self._clear()
        self._report(News.CLEARED)

    def _start(self) -> None:
        if len(self._pipes) < 3:
            raise OSError(errno.EMFILE, "no room for the pipes")
        for pipe in self._pipes:
            os.set_inheritable(pipe, False)
        os.mkdir(self._orders.scratch, 0o700)
        self._set_up, theirs = socket.socketpair()
        with theirs:
            self._child = start_command(self._orders, self._pipes, theirs)
        if self._child:
            self._report(News.FORKED, self._child)
        for source in (self._control, self._signalled, self._set_up):
            self._events.register(source, select.POLLIN)

    def _watch(self) -> tuple[Cause, int] | None:
        """None if the arena ends it first."""
        next_look = time.monotonic() + WATCH_EVERY
        while True:
            ready = dict(self._events.poll(max(0.0, next_look - time.monotonic()) * 1000))
            if self._control.fileno() in ready:
                return None
            if self._set_up and self._set_up.fileno() in ready:
                self._hear(self._set_up)
                continue
            if self._listener in ready:
                if ready[self._listener] & select.POLLIN:
                    attributes.answer(self._listener, self._orders)
                else:
                    self._events.unregister(self._listener)
            if self._signalled in ready:
                os.read(self._signalled, 4096)
                while (reaped := os.waitpid(-1, os.WNOHANG))[0]:
                    if reaped[0] == self._child:
                        return _ending(os.waitstatus_to_exitcode(reaped[1]))
            if time.monotonic() >= next_look:
                if ending := excess(self._orders):
                    return ending
                next_look = time.monotonic() + WATCH_EVERY

    def _hear(self, set_up: socket.socket) -> None:
        data, descriptors, *_ = socket.recv_fds(set_up, 16, 1)
        self._said += data
        for self._listener in descriptors:
            self._events.register(self._listener, select.POLLIN)
        # Bubblewrap's own processes may still hold the socket, within the command's reach.
        if data and not self._orders.bubblewrap:
            return
        self._events.unregister(set_up)
        set_up.close()
        self._set_up = None
        if self._said == b"\n" or (self._said and self._orders.bubblewrap):
            # Only the command may hold these, or the arena would not see them close.
            os.close(self._pipes.pop(0))
            os.close(self._pipes.pop(0))
        else:
            self._report(News.NOT_STARTED)

    def _explain(self, cause: Cause, number: int) -> None:
        if self._set_up:
            self._report(News.NOT_STARTED)
        if cause in (Cause.EXITED, Cause.KILLED) and scratch.others_filled_the_disk(self._orders):
            self._report(News.DISK_FULL)
        self._report(cause, number)

    def _clear(self) -> None:
        if self._child:
            family.kill_all(self._child)
        if self._set_up:
            self._set_up.close()
        if self._listener is not None:
            os.close(self._listener)
        scratch.remove(self._orders.scratch)
        for pipe in self._pipes:
            os.close(pipe)

    def _report(self, kind: Cause | News, number: int = 0) -> None:
        with suppress(OSError):
            self._control.send(REPORT.pack(kind, number))


def _ending(status: int) -> tuple[Cause, int]:
    # Shells and bubblewrap report signal n as status 128 + n. The ending must not depend on the sandbox.
    number = -status if status < 0 else status - 128
    return (Cause.KILLED, number) if number in _SIGNALS else (Cause.EXITED, status)
