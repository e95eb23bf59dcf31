"""How a keeper starts its command."""

import fcntl
import os
import resource
import signal
import socket
import sys
from contextlib import ExitStack, suppress

from arena.process.keeper import linux
from arena.process.keeper.orders import FILTER, OWN_PID, SET_UP, STDIN, STDOUT, Orders

CANNOT_RUN = 127
OPEN_FILES = 1024
_IGNORED_BY_PYTHON = (signal.SIGPIPE, signal.SIGXFSZ)  # exec would keep them so


def start_command(orders: Orders, pipes: list[int], set_up: socket.socket) -> int | None:
    """Returns its process id, if it got one. `set_up` gets a newline alone if its own code is reached.

    It inherits what it can from the keeper, since all that a fork of Python does is slow.
    """
    _set_limits(orders)
    with linux.standing_back(orders.cores):
        if orders.bubblewrap:
            return _spawn_bubblewrap(orders, pipes, set_up.fileno())
        child = os.fork()
        if not child:
            _become_command(orders, pipes, set_up)
    with suppress(OSError):  # the child does the same, and either may come first
        os.setpgid(child, child)
    return child


def _spawn_bubblewrap(orders: Orders, pipes: list[int], set_up: int) -> int | None:
    with ExitStack() as opened:
        filter_pipe, write_end = os.pipe()
        opened.callback(os.close, filter_pipe)
        opened.callback(os.close, write_end)
        os.write(write_end, orders.seccomp)
        # Bubblewrap's own processes keep descriptors 0 to 2 open, which would hide a bot's closed output.
        wanted = {2: pipes[2], STDIN: pipes[0], STDOUT: pipes[1], FILTER: filter_pipe, SET_UP: set_up}
        moves = []
        for place, descriptor in wanted.items():
            out_of_the_way = fcntl.fcntl(descriptor, fcntl.F_DUPFD_CLOEXEC, SET_UP + 1)
            opened.callback(os.close, out_of_the_way)
            moves.append((os.POSIX_SPAWN_DUP2, out_of_the_way, place))
        try:
            return os.posix_spawn(
                orders.argv[0],
                orders.argv,
                orders.environment,
                file_actions=moves,
                setpgroup=0,
                setsigdef=_IGNORED_BY_PYTHON,
            )
        except (OSError, ValueError) as error:
            os.write(pipes[2], _cannot_run(orders, error))
            return None


def _become_command(orders: Orders, pipes: list[int], set_up: socket.socket) -> None:
    """Never returns."""
    try:
        for number, pipe in enumerate(pipes):
            os.dup2(pipe, number)
        signal.set_wakeup_fd(-1)
        for number in _IGNORED_BY_PYTHON:
            signal.signal(number, signal.SIG_DFL)
        os.setpgid(0, 0)
        os.chdir(orders.folder)
        linux.die_with_parent()
        socket.send_fds(set_up, [b"\n"], _confine(orders) if orders.landlock else [])
        os.execvpe(orders.argv[0], orders.argv, orders.environment)
    except (OSError, ValueError) as error:
        set_up.send(b"failed")
        os.write(2, _cannot_run(orders, error))
    finally:
        os._exit(CANNOT_RUN)


def _cannot_run(orders: Orders, error: Exception) -> bytes:
    return f"cannot run {orders.argv[0]}: {getattr(error, 'strerror', error)}\n".encode(errors="replace")


def _confine(orders: Orders) -> list[int]:
    """Returns the descriptor on which the keeper is to answer system calls, if there is one."""
    linux.drop_privileges()
    linux.landlock(orders.landlock, orders.readable, orders.writable, network=orders.network)
    if not orders.seccomp:
        return []
    program = orders.seccomp.replace(_word(OWN_PID), _word(os.getpid()))
    listener = linux.seccomp(program, listen=orders.supervised)
    return [listener] if orders.supervised else []


def _word(number: int) -> bytes:
    return number.to_bytes(4, sys.byteorder)


def _set_limits(orders: Orders) -> None:
    """They cannot be raised again, so a keeper serves only orders with the same `limits`."""
    limits = {
        resource.RLIMIT_CORE: 0,
        resource.RLIMIT_FSIZE: orders.file_size,
        resource.RLIMIT_NOFILE: OPEN_FILES,
    }
    if sys.platform == "linux":
        # The watchdog holds the real caps. These stop a burst between two of its looks, and are loose
        # because runtimes map far more than they use, and the count of tasks is of all that the user has.
        limits[resource.RLIMIT_DATA] = 2 * orders.memory + (1 << 30)
        limits[resource.RLIMIT_NPROC] = orders.users_tasks
    for kind, wanted in limits.items():
        hard = resource.getrlimit(kind)[1]
        limit = wanted if hard == resource.RLIM_INFINITY else min(wanted, hard)
        with suppress(ValueError, OSError):
            resource.setrlimit(kind, (limit, limit))
