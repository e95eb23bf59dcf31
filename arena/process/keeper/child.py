"""What the keeper's child does to itself before it becomes the bot."""

import os
import resource
import signal
import sys
from contextlib import suppress

from arena.process.keeper import family, linux
from arena.process.keeper.orders import FILTER, OWN_PID, STDIN, STDOUT, Orders

CANNOT_RUN = 127
OPEN_FILES = 1024


def become_command(orders: Orders) -> None:
    """Never returns."""
    try:
        signal.set_wakeup_fd(-1)
        for number in (signal.SIGPIPE, signal.SIGXFSZ):  # Python ignores these, and exec would keep that
            signal.signal(number, signal.SIG_DFL)
        os.setpgid(0, 0)
        os.chdir(orders.folder)
        linux.yield_to_arena()
        if orders.cores:
            os.sched_setaffinity(0, orders.cores)
        if orders.bubblewrap:
            _hand_over_descriptors(orders.seccomp)
        _set_limits(orders)
        if orders.landlock:
            linux.drop_privileges()
            linux.landlock(orders.landlock, orders.readable, orders.writable, network=orders.network)
            if orders.seccomp:
                linux.seccomp(orders.seccomp.replace(_word(OWN_PID), _word(os.getpid())))
        os.execvpe(orders.argv[0], orders.argv, orders.environment)
    except (OSError, ValueError) as error:
        reason = getattr(error, "strerror", error)
        os.write(2, f"cannot run {orders.argv[0]}: {reason}\n".encode(errors="replace"))
    finally:
        os._exit(CANNOT_RUN)


def _word(number: int) -> bytes:
    return number.to_bytes(4, sys.byteorder)


def _hand_over_descriptors(program: bytes) -> None:
    """Bubblewrap's own processes keep descriptors 0 to 2 open, which would hide a bot's closed output."""
    os.closerange(STDIN, FILTER + 1)
    os.dup2(0, STDIN)
    os.dup2(1, STDOUT)
    filter_pipe, write_end = os.pipe()
    os.write(write_end, program)
    os.close(write_end)
    os.set_inheritable(os.dup2(filter_pipe, FILTER), True)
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
