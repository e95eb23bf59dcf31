"""How much this machine can run at once."""

import os
import resource
from collections.abc import Sequence
from contextlib import suppress
from math import ceil
from pathlib import Path

from arena.errors import ArenaError
from arena.packaging.spec import BotSpec
from arena.process.clock import usable_cores
from arena.run.batch import MAX_LIVE_BOTS

WORKER_MEMORY = 150 << 20
BUILTIN_MEMORY = 200 << 20
_FILES_A_BOT, _FILES_A_JOB, _FILES_BESIDES = 4, 2, 32
_CGROUP = Path("/sys/fs/cgroup")


def default_jobs(bots: Sequence[BotSpec], players: int) -> int:
    """One a core, as long as each job's table could use all the memory that its bots are allowed."""
    needs = sorted(
        min(bot.limits.memory, BUILTIN_MEMORY) if bot.builtin else bot.limits.memory for bot in bots
    )
    return max(1, min(_cores(), _free_memory() // (WORKER_MEMORY + sum(needs[-players:]))))


def reserve_open_files(bots: int, jobs: int) -> None:
    """Raise the limit now, or refuse now, rather than fail in the middle of a game."""
    needed = _FILES_BESIDES + max(_FILES_A_BOT * min(bots, MAX_LIVE_BOTS), _FILES_A_JOB * jobs)
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    if soft == resource.RLIM_INFINITY or soft >= needed:
        return
    if hard != resource.RLIM_INFINITY and hard < needed:
        raise ArenaError(
            f"this run needs {needed} open files, but the limit is {hard}. Raise it: ulimit -n {needed}"
        )
    resource.setrlimit(resource.RLIMIT_NOFILE, (needed, hard))


def _cores() -> int:
    cores = len(usable_cores())
    quota = _numbers("cpu.max") or _numbers("cpu/cpu.cfs_quota_us") + _numbers("cpu/cpu.cfs_period_us")
    return min(cores, ceil(quota[0] / quota[1])) if len(quota) == 2 and quota[0] > 0 else cores


def _free_memory() -> int:
    limits = [os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE")]
    limits += _numbers("memory.max") + _numbers("memory/memory.limit_in_bytes")
    with suppress(OSError, IndexError):
        limits.append(1024 * int(Path("/proc/meminfo").read_text().split("MemAvailable:")[1].split()[0]))
    return min(limits)


def _numbers(cgroup_file: str) -> list[int]:
    """A container's limit: empty if there is none."""
    try:
        return [int(word) for word in (_CGROUP / cgroup_file).read_text().split()]
    except (OSError, ValueError):
        return []
