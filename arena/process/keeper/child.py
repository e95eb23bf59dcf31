"""What the keeper's child does to itself before it becomes the bot."""

import fcntl
import os
import resource
import signal
import socket
import sys
from contextlib import suppress

from arena.process.keeper import family, linux
from arena.process.keeper.orders import FILTER, OWN_PID, SET_UP, STDIN, STDOUT, Orders

CANNOT_RUN = 127
OPEN_FILES = 1024


def start_command(orders: Orders, pipes: list[int], set_up: socket.socket) -> int:
    """Returns its process id. `set_up` gets one newline and no more if the command's own code was reached."""
    child = os.fork()
    if not child:
        _become_command(orders, pipes, set_up)
    with suppress(OSError):  # the child does the same, and either may come first
        os.setpgid(child, child)
    return child


def _become_command(orders: Orders, pipes: list[int], set_up: socket.socket) -> None:
    """Never returns."""
    try:
        for number, pipe in enumerate(pipes):
            os.dup2(pipe, number)
            os.close(pipe)
        signal.set_wakeup_fd(-1)
        for number in (signal.SIGPIPE, signal.SIGXFSZ):  # Python ignores these, and exec would keep that
            signal.signal(number, signal.SIG_DFL)
        os.setpgid(0, 0)
        os.chdir(orders.folder)
        linux.yield_to_arena()
        if orders.cores:
            os.sched_setaffinity(0, orders.cores)
        if orders.bubblewrap:
            _hand_over_descriptors(orders.seccomp, set_up.fileno())
        _set_limits(orders)
        if not orders.bubblewrap:
            socket.send_fds(set_up, [b"\n"], _confine(orders) if orders.landlock else [])
        os.execvpe(orders.argv[0], orders.argv, orders.environment)
    except (OSError, ValueError) as error:
        if not orders.bubblewrap:
            set_up.send(b"failed")
        reason = getattr(error, "strerror", error)
        os.write(2, f"cannot run {orders.argv[0]}: {reason}\n".encode(errors="replace"))
    finally:
        os._exit(CANNOT_RUN)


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


def _hand_over_descriptors(program: bytes, set_up: int) -> None:
    """Bubblewrap's own processes keep descriptors 0 to 2 open, which would hide a bot's closed output."""
    filter_pipe, write_end = os.pipe()
    os.write(write_end, program)
    sources = {STDIN: 0, STDOUT: 1, FILTER: filter_pipe, SET_UP: set_up}
    out_of_the_way = {to: fcntl.fcntl(at, fcntl.F_DUPFD_CLOEXEC, SET_UP + 1) for to, at in sources.items()}
    for to, at in out_of_the_way.items():
        os.dup2(at, to)
    nothing = os.open(os.devnull, os.O_RDWR)
    os.dup2(nothing, 0)
    os.dup2(nothing, 1)


def _set_limits(orders: Orders) -> None:
    limits = {
        resource.RLIMIT_CORE: 0,
        resource.RLIMIT_FSIZE: orders.file_size,
        resource.RLIMIT_NOFILE: OPEN_FILES,
    }
    if sys.platform == "linux":
        # The watchdog holds the real caps. These stop a burst between two of its looks, and are loose
        # because runtimes map far more than they use, and the count of tasks is of all that the user has.
        limits[resource.RLIMIT_DATA] = 2 * orders.memory + (1 << 30)
        limits[resource.RLIMIT_NPROC] = family.tasks_on_machine() + 16 * orders.tasks
    for kind, wanted in limits.items():
        hard = resource.getrlimit(kind)[1]
        limit = wanted if hard == resource.RLIM_INFINITY else min(wanted, hard)
        with suppress(ValueError, OSError):
            resource.setrlimit(kind, (limit, limit))
