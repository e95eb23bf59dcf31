"""Measures what a command and its descendants use together, which no resource limit can."""

import os
from contextlib import suppress

from arena.process.keeper import scratch
from arena.process.keeper.family import descendants, read_proc
from arena.process.keeper.orders import Orders
from arena.process.keeper.reports import Cause


def excess(orders: Orders) -> tuple[Cause, int] | None:
    """The cap that the command is past, if any."""
    processes = descendants()
    if sum(map(len, processes.values())) > orders.tasks:
        return Cause.TOO_MANY_TASKS, orders.tasks
    resident = {pid: _sum(f"{pid}/status", (b"RssAnon:", b"RssShmem:", b"VmSwap:")) for pid in processes}
    if sum(resident.values()) > orders.memory:
        # Forked processes share pages. Counting each page once is slower, so it is the second opinion.
        shares = (b"Pss_Anon:", b"Pss_Shmem:", b"SwapPss:")
        if sum(_sum(f"{pid}/smaps_rollup", shares) or resident[pid] for pid in processes) > orders.memory:
            return Cause.TOO_MUCH_MEMORY, orders.memory
    if orders.scratch_capped:
        size = scratch.measure(orders.scratch)
        if size is None or size + _deleted_but_open(processes) > scratch.MAX_BYTES:
            return Cause.TOO_MUCH_SCRATCH, scratch.MAX_BYTES
    return None


def _sum(proc_file: str, labels: tuple[bytes, ...]) -> int:
    lines = read_proc(proc_file).split(b"\n")  # a process may have other line breaks in its name
    return 1024 * sum(int(line.split()[1]) for line in lines if line.startswith(labels))


def _deleted_but_open(processes: dict[int, list[str]]) -> int:
    sizes = {}
    for pid in processes:
        with suppress(OSError):
            for number in os.listdir(f"/proc/{pid}/fd"):
                status = os.stat(f"/proc/{pid}/fd/{number}")
                if not status.st_nlink:
                    sizes[status.st_ino] = status.st_blocks * 512
    return sum(sizes.values())
