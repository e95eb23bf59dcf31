"""The arena's end of one keeper."""

import marshal
import socket
import subprocess
import sys
import threading
from collections.abc import Sequence
from contextlib import suppress
from functools import cache

from arena.errors import ArenaError
from arena.paths import PACKAGE
from arena.process.keeper.orders import Orders

_FORK_SERVER = (
    "import sys; sys.path.append(sys.argv[1]); from arena.process.keeper.fork_server import main; main()"
)
_CANNOT_START = "cannot start a process for a bot: is the temporary folder full, or memory short?"
_one_request_at_a_time = threading.Lock()


@cache
def _fork_server() -> tuple[socket.socket, subprocess.Popen[bytes]]:
    ours, theirs = socket.socketpair()
    with theirs:
        argv = [sys.executable, "-I", "-S", "-c", _FORK_SERVER, str(PACKAGE.parent)]
        # In a session of its own, it misses the terminal's Ctrl-C.
        return ours, subprocess.Popen(
            argv, stdin=theirs.fileno(), stdout=subprocess.DEVNULL, start_new_session=True
        )


def _fork_keeper(descriptors: Sequence[int]) -> int:
    with _one_request_at_a_time:
        for _ in range(2):
            requests, process = _fork_server()
            with suppress(ConnectionError):
                socket.send_fds(requests, [b"!"], descriptors)
                if answer := requests.recv(32):
                    return int(answer)
            _fork_server.cache_clear()
            requests.close()
            process.wait()
    raise ArenaError(_CANNOT_START)


class Keeper:
    def __init__(self, orders: Orders, pipes: Sequence[int]) -> None:
        """`pipes` become the command's stdin, stdout and stderr."""
        self.socket, theirs = socket.socketpair()
        with theirs:
            self.pid = _fork_keeper([theirs.fileno(), *pipes])
        with suppress(ConnectionError):
            self.socket.sendall(marshal.dumps(vars(orders)))
        self.socket.setblocking(False)
        self._reports = b""
        self._gone = False

    def group(self) -> int | None:
        """The command's process group, while it runs."""
        lines = self._read_reports()
        return int(lines[0]) if len(lines) == 1 and not self._gone else None

    def ending(self) -> str | None:
        """How the command ended, once it has."""
        lines = self._read_reports()
        if len(lines) > 1:
            return lines[1]
        if self._gone and not lines:
            raise ArenaError(_CANNOT_START)
        return "was killed by SIGKILL" if self._gone else None

    def release(self) -> None:
        """Have it end the command, and all that the command started."""
        with suppress(OSError):
            self.socket.shutdown(socket.SHUT_WR)

    def wait(self, seconds: float) -> None:
        """After `release`: until the last process and the temporary folder are gone."""
        with self.socket, suppress(OSError):
            self.socket.settimeout(seconds)
            while self.socket.recv(4096):
                pass

    def _read_reports(self) -> list[str]:
        try:
            while data := self.socket.recv(4096):
                self._reports += data
            self._gone = True
        except BlockingIOError:
            pass
        except OSError:
            self._gone = True
        return self._reports.decode().split("\n")[:-1]
