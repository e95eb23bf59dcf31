"""Forks a keeper for each request, which costs a tenth of starting Python.

Its stdin is a socket. A request is one byte with four descriptors: the keeper's own socket, and the
command's stdin, stdout and stderr. The answer is the keeper's process id. It ends when the socket closes.
"""

import os
import signal
import socket
import sys
from contextlib import suppress

from arena.process.keeper.keeping import keep


def main() -> None:
    signal.signal(signal.SIGCHLD, signal.SIG_IGN)  # keepers need no burial
    requests = socket.socket(fileno=0)
    with suppress(ConnectionError):
        while descriptors := socket.recv_fds(requests, 1, 4)[1]:
            keeper = os.fork()
            if not keeper:
                _become_keeper(*descriptors)
            for descriptor in descriptors:
                os.close(descriptor)
            requests.sendall(b"%d" % keeper)


def _become_keeper(control: int, *pipes: int) -> None:
    try:
        # A session of its own gives each bot an equal share of the cores, where Linux groups by session.
        os.setsid()
        for number, pipe in enumerate(pipes):
            os.dup2(pipe, number)
            os.close(pipe)
        keep(control)
    except OSError as error:
        print(f"the keeper failed: {error}", file=sys.stderr, flush=True)
    finally:
        os._exit(0)
