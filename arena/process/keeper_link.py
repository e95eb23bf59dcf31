"""The arena's end of a keeper, for one command."""

import marshal
import os
import select
import signal
import socket
import subprocess
import sys
import threading
import time
from collections.abc import Sequence
from contextlib import suppress
from functools import cache

from arena.errors import MachineError
from arena.paths import PACKAGE
from arena.process.ending import Ending
from arena.process.keeper import scratch
from arena.process.keeper.orders import LENGTH, Orders
from arena.process.keeper.reports import REPORT, Cause, News
from arena.process.shortage import refusals, shortage

_FORK_SERVER = (
    "import sys; sys.path.append(sys.argv[1]); from arena.process.keeper.fork_server import main; main()"
)
_one_request_at_a_time = threading.Lock()
# Keepers that wait for new orders: the limits that each has taken on, its socket and its process id.
_idle: list[tuple[tuple[int, ...], socket.socket, int]] = []


@cache
def _fork_server() -> tuple[socket.socket, subprocess.Popen[bytes]]:
    ours, theirs = socket.socketpair()
    with theirs:
        argv = [sys.executable, "-I", "-S", "-c", _FORK_SERVER, str(PACKAGE.parent)]
        # In a session of its own, it misses the terminal's Ctrl-C.
        return ours, subprocess.Popen(
            argv, stdin=theirs.fileno(), stdout=subprocess.DEVNULL, start_new_session=True
        )


def _disown_after_fork() -> None:
    """Two processes that gave orders on one socket would end each other's commands."""
    global _one_request_at_a_time
    _one_request_at_a_time = threading.Lock()
    while _idle:
        _idle.pop()[1].close()
    if _fork_server.cache_info().currsize:
        requests, process = _fork_server()
        requests.close()
        process.returncode = 0  # it is not ours to wait for
        _fork_server.cache_clear()


os.register_at_fork(after_in_child=_disown_after_fork)


def _fork_keeper() -> tuple[socket.socket, int]:
    ours, theirs = socket.socketpair()
    with _one_request_at_a_time, theirs:
        for _ in range(2):
            requests, process = _fork_server()
            with suppress(ConnectionError):
                socket.send_fds(requests, [b"!"], [theirs.fileno()])
                if (answer := int(requests.recv(32) or 0)) < 0:
                    raise OSError(-answer, os.strerror(-answer))
                if answer:
                    return ours, answer
            _fork_server.cache_clear()
            requests.close()
            process.wait()
    raise MachineError("cannot start a process: the arena's fork server keeps ending. Is memory short?")


def _idle_keeper(limits: tuple[int, ...]) -> tuple[socket.socket, int] | None:
    """If none fits, one is ended, so that there are never more than have been at work at once."""
    with _one_request_at_a_time:
        if not _idle:
            return None
        its_limits, link, pid = _idle.pop(next((at for at, idle in enumerate(_idle) if idle[0] == limits), 0))
    if its_limits == limits:
        return link, pid
    link.close()
    return None


def _give_orders(orders: Orders, pipes: Sequence[int]) -> tuple[socket.socket, int]:
    message = marshal.dumps(vars(orders))
    while True:
        used = _idle_keeper(orders.limits)
        link, pid = used or _fork_keeper()
        try:
            socket.send_fds(link, [LENGTH.pack(len(message))], pipes)
            link.sendall(message)
            return link, pid
        except OSError:
            link.close()
            if not used:
                raise


class Keeper:
    def __init__(self, orders: Orders, pipes: Sequence[int]) -> None:
        """`pipes` become the command's stdin, stdout and stderr."""
        self.refusals_before = refusals()
        self.socket, self.pid = _give_orders(orders, pipes)
        self.news: dict[News, int] = {}
        self._orders = orders
        self._ending: Ending | None = None
        self._listening = True

    def group(self) -> int | None:
        """The command's process group, while it runs."""
        self._read_reports()
        return None if self._ending or not self._listening else self.news.get(News.FORKED)

    def ending(self) -> Ending | None:
        """How the command ended, once it has. Raises MachineError if the keeper could not do its job."""
        self._read_reports()
        if News.KEEPER_FAILED in self.news:
            reason = os.strerror(self.news[News.KEEPER_FAILED])
            place = os.path.dirname(self._orders.scratch)
            raise MachineError(f"cannot start a process with a temporary folder in {place}: {reason}")
        return self._ending

    def rule_out_shortage(self) -> None:
        """Raises MachineError if the command has failed while the machine had no threads or files for it."""
        ending = self.ending()
        failed = ending and ending.cause in (Cause.EXITED, Cause.KILLED) and not ending.clean
        if failed and (lack := shortage(self._orders, self.refusals_before)):
            raise MachineError(f"this machine has run out of {lack}. Raise that limit, or use fewer --jobs.")

    def release(self) -> None:
        """Have it end the command, and all that the command started."""
        if self._listening:
            with suppress(OSError):
                self.socket.send(LENGTH.pack(0))

    def wait(self, seconds: float) -> None:
        """After `release`: until the last process and the temporary folder are gone."""
        deadline = time.monotonic() + seconds
        events = select.poll()
        events.register(self.socket, select.POLLIN)
        while self._listening and events.poll(max(0.0, deadline - time.monotonic()) * 1000):
            self._read_reports()
        self._listening = False
        if News.CLEARED in self.news:
            _idle.append((self._orders.limits, self.socket, self.pid))
        else:
            self.socket.close()

    def _read_reports(self) -> None:
        while self._listening:
            try:
                data = self.socket.recv(REPORT.size, socket.MSG_DONTWAIT)
            except BlockingIOError:
                return
            except OSError:
                data = b""
            if not data:
                self._clear_up_for_it()
                return
            kind, number = REPORT.unpack(data)
            if kind < News.FORKED:
                self._ending = Ending(Cause(kind), number)
            else:
                self.news[News(kind)] = number
                self._listening = kind != News.CLEARED

    def _clear_up_for_it(self) -> None:
        self._listening = False
        if not self._ending and News.FORKED in self.news:
            with suppress(OSError):
                os.killpg(self.news[News.FORKED], signal.SIGKILL)
        self._ending = self._ending or Ending(Cause.KEEPER_LOST)
        scratch.remove(self._orders.scratch)
