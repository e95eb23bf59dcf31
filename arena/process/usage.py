"""What Linux's scheduler knows of a bot's threads and processes at one moment. See proc(5)."""

import os
import time
from collections.abc import Collection
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cache

from arena.process.keeper.family import read_proc, threads_by_process

_TICK = 1 / os.sysconf("SC_CLK_TCK")
# Places in /proc/PID/stat, counted from the state, which follows the name.
_CHILD_FAULTS, _CHILD_USER_TIME, _CHILD_SYSTEM_TIME = 8, 13, 14


@dataclass(slots=True)
class Usage:
    computed: dict[int, float] = field(default_factory=dict)  # seconds by process, its ended threads too
    reaped: float = 0.0  # seconds computed by children that have ended
    reaped_faults: int = 0  # rises whenever a child has ended, however short its life
    waited: dict[str, float] = field(default_factory=dict)  # seconds by thread; booked when it gets a core
    runnable: bool = False
    sleepers: list[str] = field(default_factory=list)  # the speakers that are in a timed sleep


@cache
def measurable() -> bool:
    own = f"self/task/{os.getpid()}"
    return read_proc(f"{own}/schedstat").split()[2:] not in ([], [b"0"]) and os.path.exists(
        f"/proc/{own}/children"
    )


def _computed(pid: int) -> float:
    return time.clock_gettime(~pid << 3 | 2)  # as clock_getcpuclockid(3) makes the id


def computed_below(root: int) -> float:
    """Seconds, of its present descendants."""
    seconds = 0.0
    for pid in threads_by_process(root).keys() - {root}:
        with suppress(OSError):
            seconds += _computed(pid)
    return seconds


def measure(root: int, speakers: Collection[str]) -> Usage:
    usage = Usage()
    for pid, threads in threads_by_process(root).items():
        with suppress(OSError, IndexError):  # it has just ended
            usage.computed[pid] = _computed(pid)
            for thread in threads:
                task = f"{pid}/task/{thread}"
                status = read_proc(f"{task}/stat").rpartition(b")")[2].split(maxsplit=_CHILD_SYSTEM_TIME + 1)
                usage.waited[thread] = int(read_proc(f"{task}/schedstat").split()[1]) / 1e9
                if status[0] == b"R":
                    usage.runnable = True
                elif thread in speakers and b"nanosleep" in read_proc(f"{task}/wchan"):
                    usage.sleepers.append(thread)
                if thread == threads[0]:
                    usage.reaped += (int(status[_CHILD_USER_TIME]) + int(status[_CHILD_SYSTEM_TIME])) * _TICK
                    usage.reaped_faults += int(status[_CHILD_FAULTS])
    return usage


def find_speakers(root: int) -> set[str]:
    """The threads that have written anything. Just after the handshake, those are the ones that reply."""
    return {
        thread
        for pid, threads in threads_by_process(root).items()
        for thread in threads
        if read_proc(f"{pid}/task/{thread}/io").split()[3:4] not in ([], [b"0"])
    }


def oom_kills() -> int:
    """How many processes the kernel has killed for lack of memory."""
    return int(read_proc("vmstat").partition(b"\noom_kill ")[2].partition(b"\n")[0] or 0)
