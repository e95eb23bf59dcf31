"""Measures what a command and its descendants use together, which no resource limit can."""

import os
from contextlib import suppress

from arena.process.keeper.family import descendants, read_proc
from arena.process.keeper.orders import Orders

MAX_SCRATCH_FILES = 5_000


def excess(orders: Orders) -> str | None:
    """Why the command must be stopped, if it must."""
    processes = descendants()
    if sum(map(len, processes.values())) > orders.tasks:
        return f"was stopped for having over {orders.tasks} processes and threads"
    resident = {pid: _sum(f"{pid}/status", (b"RssAnon:", b"RssShmem:", b"VmSwap:")) for pid in processes}
    if sum(resident.values()) > orders.memory:
        # Forked processes share pages. Counting each page once is slower, so it is the second opinion.
        shares = (b"Pss_Anon:", b"Pss_Shmem:", b"SwapPss:")
        if sum(_sum(f"{pid}/smaps_rollup", shares) or resident[pid] for pid in processes) > orders.memory:
            return f"was stopped for using over {orders.memory >> 20} MB of memory"
    if orders.scratch_size and _overfull(orders.scratch, orders.scratch_size, processes):
        limits = f"{orders.scratch_size >> 20} MB or {MAX_SCRATCH_FILES} files"
        return f"was stopped for keeping over {limits} in its temporary folder"
    return None


def _sum(proc_file: str, labels: tuple[bytes, ...]) -> int:
    lines = read_proc(proc_file).splitlines()
    return 1024 * sum(int(line.split()[1]) for line in lines if line.startswith(labels))


def _overfull(scratch: str, limit: int, processes: dict[int, list[str]]) -> bool:
    size = files = 0
    folders = [scratch]
    for folder in folders:
        try:
            with os.scandir(folder) as entries:
                for entry in entries:
                    files += 1
                    size += entry.stat(follow_symlinks=False).st_blocks * 512
                    if size > limit or files > MAX_SCRATCH_FILES:
                        return True
                    if entry.is_dir(follow_symlinks=False):
                        folders.append(entry.path)
        except (FileNotFoundError, NotADirectoryError):
            continue
        except OSError:
            return True  # what cannot be measured could be any size
    return size + _deleted_but_open(processes) > limit


def _deleted_but_open(processes: dict[int, list[str]]) -> int:
    sizes = {}
    for pid in processes:
        with suppress(OSError):
            for number in os.listdir(f"/proc/{pid}/fd"):
                status = os.stat(f"/proc/{pid}/fd/{number}")
                if not status.st_nlink:
                    sizes[status.st_ino] = status.st_blocks * 512
    return sum(sizes.values())
