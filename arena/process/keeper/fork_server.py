"""Forks a keeper for each request, which costs a tenth of starting Python.

Its stdin is a socket. A request is one byte with the keeper's own socket. The answer is the keeper's
process id, or minus an errno. It ends when the socket closes.
"""

import errno
import os
import signal
import socket
from contextlib import suppress

from arena.process.keeper.keeping import serve


def main() -> None:
    signal.signal(signal.SIGCHLD, signal.SIG_IGN)  # nobody waits for a keeper
    requests = socket.socket(fileno=0)
    with suppress(ConnectionError):
        while (request := socket.recv_fds(requests, 1, 1))[0]:
            requests.sendall(b"%d" % (_fork_keeper(*request[1]) if request[1] else -errno.EMFILE))


def _fork_keeper(control: int) -> int:
    try:
        return os.fork() or _become_keeper(control)
    except OSError as error:
        return -(error.errno or errno.EAGAIN)
    finally:
        os.close(control)


def _become_keeper(control: int) -> int:
    """Never returns."""
    try:
        # A session of its own gives each bot an equal share of the cores, where Linux groups by session.
        os.setsid()
        # Stdout leads nowhere. With the others there too, it holds open nothing of the arena's.
        os.dup2(1, 0)
        os.dup2(1, 2)
        os.set_inheritable(control, False)
        serve(socket.socket(fileno=control))
    finally:
        os._exit(0)
