"""Measures and removes the folders that a command writes."""

import os
from contextlib import suppress

from arena.process.keeper.orders import SCRATCH_PREFIX, Orders

MAX_BYTES = 256 << 20
MAX_FILES = 5_000
_NEARLY_FULL = 1 << 20  # a compiler that fails removes what it had written


def measure(folder: str) -> int | None:
    """Its bytes, or None if it is past the caps."""
    size = files = 0
    folders = [folder]
    for current in folders:
        try:
            with os.scandir(current) as entries:
                for entry in entries:
                    files += 1
                    size += entry.stat(follow_symlinks=False).st_blocks * 512
                    if size > MAX_BYTES or files > MAX_FILES:
                        return None
                    if entry.is_dir(follow_symlinks=False):
                        folders.append(entry.path)
        except (FileNotFoundError, NotADirectoryError):
            continue
        except OSError:
            return None  # what cannot be measured could be any size
    return size


def others_filled_the_disk(orders: Orders) -> bool:
    """Whether the command had no room to write, though it kept to the caps, and not through bots' doing."""
    for folder in orders.own_folders:
        with suppress(OSError):
            disk = os.statvfs(folder)
            if disk.f_files and not disk.f_favail:
                return measure(folder) is not None and disk.f_files > 2 * MAX_FILES
            if disk.f_blocks and disk.f_bavail * disk.f_frsize < _NEARLY_FULL:
                own, used = measure(folder), (disk.f_blocks - disk.f_bfree) * disk.f_frsize
                return own is not None and own + _rivals(orders.scratch) < used / 2
    return False


def _rivals(scratch: str) -> int:
    with os.scandir(os.path.dirname(scratch)) as entries:
        folders = [entry.path for entry in entries if entry.name.startswith(SCRATCH_PREFIX)]
    sizes = (measure(folder) for folder in folders if folder != scratch)
    return sum(MAX_BYTES if size is None else size for size in sizes)


def remove(folder: str) -> None:
    try:
        # Bubblewrap leaves an empty folder wherever it has mounted something.
        for name in os.listdir(folder):
            os.rmdir(f"{folder}/{name}")
        os.rmdir(folder)
    except OSError:
        # These cope with any depth, and with folders whose permissions were taken away.
        script = 'exec 2>/dev/null; rm -rf "$0" || { chmod -R u+rwx "$0"; rm -rf "$0"; }'
        with suppress(OSError):
            os.waitpid(os.posix_spawn("/bin/sh", ["sh", "-c", script, folder], {"PATH": os.defpath}), 0)
