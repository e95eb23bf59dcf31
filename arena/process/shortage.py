"""Whether the whole machine has run out of threads or open files, for which no bot is to blame."""

import os
import resource
from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from pathlib import Path

from arena.process.keeper.family import read_proc, tasks_on_machine
from arena.process.keeper.orders import Orders

CGROUPS = Path("/sys/fs/cgroup")
# Most limits keep no count of what they refuse. A runtime that died of one has given back about this many.
_FEW = 64


def refusals() -> int:
    """How often a container's or a service's limit has refused a thread or a process."""
    return sum(_number(group / "pids.events") or 0 for group in _limited_groups())


def shortage(orders: Orders, refusals_before: int) -> str | None:
    """Asked once the command has ended, so that what it took itself does not count."""
    if refusals() > refusals_before:
        for group in _limited_groups():
            if _room_in(group) < orders.tasks:
                return f"processes and threads ({group / 'pids.max'})"
    return next((what for what, room in _rooms(orders) if room < _FEW), None)


def _rooms(orders: Orders) -> Iterator[tuple[str, int]]:
    if (files := read_proc("sys/fs/file-nr").split()) and int(files[2]):
        yield "open files (fs.file-max)", int(files[2]) - int(files[0])
    if not (threads := read_proc("sys/kernel/threads-max")):
        return
    tasks = tasks_on_machine()
    yield "processes and threads (kernel.threads-max)", int(threads) - tasks
    if ids := read_proc("sys/kernel/pid_max"):
        yield "processes and threads (kernel.pid_max)", int(ids) - tasks
    hard = resource.getrlimit(resource.RLIMIT_NPROC)[1]
    limit = orders.users_tasks if hard == resource.RLIM_INFINITY else min(hard, orders.users_tasks)
    if os.getuid() and limit - tasks < _FEW:  # root has no such limit, and counting is slow
        yield "processes and threads (ulimit -u)", limit - _own_tasks()


def _own_tasks() -> int:
    count = 0
    for tasks in Path("/proc").glob("[0-9]*/task"):
        with suppress(OSError):
            count += len(os.listdir(tasks)) if tasks.stat().st_uid == os.getuid() else 0
    return count


@cache
def _limited_groups() -> list[Path]:
    """Those that hold this process, under either version of cgroups."""
    groups: list[Path] = []
    for line in os.fsdecode(read_proc("self/cgroup")).splitlines():
        _, controllers, name = line.split(":", 2)
        if controllers in ("", "pids"):
            own = CGROUPS / controllers / name.lstrip("/")
            groups += (group for group in (own, *own.parents) if _number(group / "pids.max") is not None)
    return groups


def _room_in(group: Path) -> float:
    return (_number(group / "pids.max") or float("inf")) - (_number(group / "pids.current") or 0)


def _number(path: Path) -> int | None:
    try:
        return int(path.read_text().split("\n")[0].removeprefix("max "))
    except (OSError, ValueError):
        return None
